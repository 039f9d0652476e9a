"""What the graph says of synsets that have no exact ILI link."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Collection, Iterable
from typing import NamedTuple

from wsdkg.graph import Graph
from wsdkg.neural import Text

WORD = re.compile(r"\w+(?=n't)|n't|'s\b|\w+(?:-\w+)*|\S")
BROADER = ("HYPERNYM", "INSTANCE_HYPERNYM")
NUMEROUS = ("HYPONYM", "INSTANCE_HYPONYM", "HAS_DOMAIN_TOPIC", "MERO_MEMBER", "MERO_PART")
# Labels that say nothing of meaning, and imported associations, which are no wordnet's own.
IGNORED = {"DOMAIN_REGION", "HAS_DOMAIN_REGION", "EXEMPLIFIES", "IS_EXEMPLIFIED_BY"}
IGNORED |= {"COLLOCATION", "GLOSS_LINK"}
_LEMMAS, _GLOSS_WORDS = 4, 24


class Wording(NamedTuple):
    """A synset's own words."""

    lemmas: tuple[str, ...]
    gloss: str

    def text(self) -> Text:
        """Return "lemma, lemma: gloss", with a span over the lemmas and one over it all."""
        words = " , ".join(self.lemmas[:_LEMMAS]).split() or ["?"]
        lemmas = [number for number, word in enumerate(words) if word != ","] or [0]
        if self.gloss:
            words += [":", *WORD.findall(self.gloss)[:_GLOSS_WORDS]]
        return Text(words, [lemmas, range(len(words))])


class Link(NamedTuple):
    """A relation to a synset, which may have a concept, or an inexact link to a concept."""

    relation: str
    synset: str
    concept: str


def or_broader(own: Wording, hypernyms: Iterable[Wording]) -> Wording:
    """Return *own*, with its hypernyms' lemmas in place of a missing gloss."""
    return own._replace(gloss=own.gloss or " , ".join(x for h in hypernyms for x in h.lemmas[:2]))


def wordings(graph: Graph, synsets: Collection[str]) -> dict[str, Wording]:
    """Return the wording of those *synsets* that have words."""
    lemmas, glosses = defaultdict(set), defaultdict(set)
    for row in graph.run("encoder_synsets", ids=sorted(synsets)):
        lemmas[row["id"]].add(row["lemma"])
        glosses[row["id"]].add(row["gloss"] or "")
    return {s: Wording(tuple(sorted(lemmas[s])), max(glosses[s])) for s in lemmas}


def links(graph: Graph, synsets: Collection[str]) -> dict[str, list[Link]]:
    """Return the links of *synsets* and of their senses, the most telling first."""
    found: dict[str, set[Link]] = {synset: set() for synset in synsets}
    for row in graph.run("encoder_links", ids=sorted(synsets)):
        if row["relation"] not in IGNORED and row["other"] != row["id"]:
            found[row["id"]].add(Link(row["relation"], row["other"] or "", row["concept"] or ""))

    def order(link: Link) -> tuple[bool, bool, str, str]:
        return link.relation not in BROADER, link.relation in NUMEROUS, link.synset, link.concept

    return {synset: sorted(sorted(own), key=order) for synset, own in found.items()}
