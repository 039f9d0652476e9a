"""Edges that the graph doesn't hold: senses that meet in SemCor, and the words of definitions."""

from __future__ import annotations

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import cache

from wsdkg.document import Document
from wsdkg.graph import Graph
from wsdkg.graph.base import Row

_SPAN = 3  # labelled words on each side
_NAMES = ("person%1:03", "group%1:03", "location%1:03")  # SemCor's labels for proper names
_GLOSS_WORD = re.compile(r"[a-z]{3,}")
_DOMINANT = 0.5  # of a word's uses

Edge = tuple[str, str, float]


def collocations(documents: Iterable[Document]) -> Counter[tuple[str, str]]:
    """Return how often each pair of given senses stands close together in a sentence."""
    pairs: Counter[tuple[str, str]] = Counter()
    for sentence in (sentence for document in documents for sentence in document.sentences):
        keys = [t.given for t in sentence.tokens if t.given and not t.given.startswith(_NAMES)]
        for distance in range(1, _SPAN + 1):
            pairs.update(zip(keys, keys[distance:], strict=False))
    return pairs


def semcor_edges(senses: Sequence[Row]) -> Iterator[Edge]:
    """Yield SemCor's collocations between those of *senses* that have WordNet's keys."""
    from wsdkg.corpora import semcor

    synsets = {row["sense"]: row["synset"] for row in senses if "%" in (row["sense"] or "")}
    for (first, second), count in collocations(semcor() if synsets else ()).items():
        if first in synsets and second in synsets:
            yield synsets[first], synsets[second], count


def gloss_edges(graph: Graph, senses: Sequence[Row]) -> Iterator[Edge]:
    """Yield an edge from each English synset to the dominant sense of each word defining it."""
    from simplemma import lemmatize

    uses: dict[str, dict[str, int]] = defaultdict(dict)
    for row in senses:
        uses[row["lemma"].lower()][row["synset"]] = 1 + (row["count"] or 0)

    @cache
    def dominant(word: str) -> tuple[str, float]:
        counts = uses.get(lemmatize(word, "en").lower())
        if not counts:
            return "", 0.0
        synset = max(sorted(counts), key=counts.__getitem__)
        return synset, counts[synset] / sum(counts.values())

    for row in graph.run("w2w_glosses", lang="en"):
        for synset, share in map(dominant, _GLOSS_WORD.findall(row["gloss"])):
            if share >= _DOMINANT:
                yield row["synset"], synset, share
