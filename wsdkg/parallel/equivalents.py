"""Translation equivalents: which targets of two sentences are linked."""

from __future__ import annotations

import threading
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import TYPE_CHECKING

from wsdkg.document import Document, Sentence, Target
from wsdkg.errors import InputError
from wsdkg.files import File
from wsdkg.parallel.dictionary import languages_of
from wsdkg.parallel.links import Link
from wsdkg.parallel.yawa import Aligner

if TYPE_CHECKING:
    from wsdkg.graph import Graph


def every_target(sentence: Sentence) -> Iterator[Target]:
    """Yield each target of *sentence*, followed by its parts."""
    for target in sentence.targets:
        yield target
        yield from target.parts


def partners(links: Iterable[Link]) -> dict[int, dict[int, float]]:
    """Return the target positions of each source position, with their links' scores."""
    found: dict[int, dict[int, float]] = defaultdict(dict)
    for link in links:
        found[link.source][link.target] = link.score
    return found


def equivalents(ours: Sentence, theirs: Sentence, links: Iterable[Link]) -> list[list[Target]]:
    """Return the translations of each of ``every_target(ours)``, the best linked first."""
    linked = partners(links)
    covering = defaultdict(list)
    for target in every_target(theirs):
        for at in target.tokens:
            covering[at].append(target)
    found = []
    for target in every_target(ours):
        scores = sorted((-s, j) for i in target.tokens for j, s in linked.get(i, {}).items())
        found.append(list({id(t): t for _, j in scores for t in covering.get(j, ())}.values()))
    return found


class Aligners:
    """An aligner for each pair of languages, made when first needed. Safe to share."""

    def __init__(self, graph: Graph, encoder: str | None, dictionary: File | None = None) -> None:
        self.graph, self._encoder = graph, encoder
        self._own = {frozenset(languages_of(dictionary)): [dictionary]} if dictionary else {}
        self._aligners: dict[tuple[str, str], Aligner] = {}
        self._lock = threading.Lock()

    def links(self, pairs: Sequence[tuple[Document, Document]]) -> list[list[list[Link]]]:
        """Return the links of each sentence of each pair of tagged documents."""
        groups = defaultdict(list)
        for number, (text, other) in enumerate(pairs):
            if text.lang and other.lang:  # else one of them has no letters
                if len(text.sentences) != len(other.sentences):
                    raise InputError(
                        f"{text.name or 'the text'} has {len(text.sentences):,} sentences "
                        f"but its translation has {len(other.sentences):,}"
                    )
                groups[text.lang, other.lang].append(number)
        present = {lang for langs in groups for lang in langs}
        for langs_of, (file,) in self._own.items():
            if present and not langs_of <= present:
                raise InputError(f"{file} is for {'-'.join(sorted(langs_of))}, unlike these texts")
        found: list[list[list[Link]]] = [[[] for _ in text.sentences] for text, _ in pairs]
        for langs, numbers in groups.items():
            with self._lock:
                if langs not in self._aligners:
                    self._aligners[langs] = Aligner(
                        self.graph,
                        *langs,
                        encoder=self._encoder,
                        dictionaries=self._own.get(frozenset(langs), ()),
                    )
            sources, targets = ([s for n in numbers for s in pairs[n][k].sentences] for k in (0, 1))
            links = iter(self._aligners[langs].link(sources, targets))
            for number in numbers:
                found[number] = [next(links) for _ in found[number]]
        return found
