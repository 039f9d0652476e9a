"""WSDTool's first two steps: find each word's translations, and intersect their senses."""

from __future__ import annotations

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from wsdkg.document import Document, Target
from wsdkg.graph import Graph
from wsdkg.parallel.equivalents import Aligners, equivalents, every_target, partners
from wsdkg.parallel.senses import Match, Matcher
from wsdkg.text.targets import WORDNET_POS


class Equivalent(NamedTuple):
    """A word's translation that the other wordnet knows."""

    target: Target
    matches: list[Match]  # the shared senses, else the closest, else none


class Rendering(NamedTuple):
    """What one translation makes of a word."""

    tokens: tuple[int, ...]  # the linked content words, in the wordnet or not
    lemmas: tuple[str, ...]
    equivalents: list[Equivalent]

    @property
    def closest(self) -> list[tuple[Target, Match]]:
        """Return the matches that have the fewest links, each with its equivalent."""
        found = [(each.target, match) for each in self.equivalents for match in each.matches]
        fewest = min((match.links for _, match in found), default=0)
        return [(target, match) for target, match in found if match.links == fewest]


class Occurrence(NamedTuple):
    """A target, with its rendering in each translation."""

    target: Target
    sentence: int  # its place in the document
    renderings: list[Rendering]


class Translator:
    """Returns the occurrences of each document, in the order of ``all_targets``."""

    def __init__(self, graph: Graph, encoder: str | None, dictionary: Path | None) -> None:
        self.aligners = Aligners(graph, encoder=encoder, dictionary=dictionary)
        self.matcher = Matcher(graph)

    def __call__(self, documents: Sequence[Document]) -> list[list[Occurrence]]:
        aligned = iter(self.aligners.links([(d, t) for d in documents for t in d.translations]))
        found, asked = [], []
        for document in documents:
            rows = [
                [Occurrence(target, number, []) for target in every_target(sentence)]
                for number, sentence in enumerate(document.sentences)
            ]
            for translation in document.translations:
                sides = document.sentences, translation.sentences
                for row, ours, theirs, links in zip(rows, *sides, next(aligned), strict=False):
                    linked = partners(links)
                    for each, others in zip(row, equivalents(ours, theirs, links), strict=True):
                        every = {j for i in each.target.tokens for j in linked.get(i, ())}
                        at = tuple(j for j in sorted(every) if theirs.tokens[j].upos in WORDNET_POS)
                        lemmas = tuple(theirs.tokens[j].lemma.lower() for j in at)
                        rendering = Rendering(at, lemmas, [Equivalent(t, []) for t in others])
                        each.renderings.append(rendering)
                        asked += [(each.target, other) for other in rendering.equivalents]
            found.append([each for row in rows for each in row])
        answers = self.matcher((ours.candidates, other.target.candidates) for ours, other in asked)
        for (_, other), matches in zip(asked, answers, strict=True):
            other.matches.extend(matches)
        return found
