"""The linker: rules of combination, and the attraction between words that it learns from text."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np

from wsdkg.document import Sentence
from wsdkg.lexpar.linking import link_text
from wsdkg.lexpar.rules import GOVERNED, MARK, MARKER, Text, rules_of
from wsdkg.lexpar.tally import MAX_PAIRS, Table, Tally, pair, unpair

UNPARSED = -2
TURNS = 2
ATTRACTION = 0.3  # the weight of mutual information beside the rules'
SMOOTHING = 0.5


class Linked(NamedTuple):
    """The linkages of a text."""

    heads: np.ndarray  # the position in the text of each token's head, -1 for a root
    markers: np.ndarray  # a name for the preposition that governs the token, or 0
    marks: np.ndarray  # whether the token is punctuation


class Linker:
    """Gives each tagged sentence a connected, planar, acyclic linkage. Threads may share it.

    *counts* says how often two lemmas were linked; without them the rules alone decide.
    """

    def __init__(self, lang: str, counts: Tally | None = None) -> None:
        self.lang = lang
        self.rules = rules_of(lang)
        self.counts = counts or Tally()
        keys, seen = self.counts.items()
        self._attraction = Table.of(keys, ATTRACTION * _mutual_information(keys, seen))

    def __reduce__(self) -> tuple:
        return type(self), (self.lang, self.counts)

    def link(self, sentences: Sequence[Sentence]) -> None:
        """Set each token's ``head``, and its ``deprel`` to ``root``, ``punct`` or ``dep``."""
        text = self.rules.encode(sentences)
        linked = self.linkages(text)
        first = np.repeat(text.bounds[:-1], np.diff(text.bounds))
        heads = np.where(linked.heads < 0, 0, linked.heads - first + 1)
        tokens = (token for sentence in sentences for token in sentence.tokens)
        for token, head, mark in zip(tokens, heads.tolist(), linked.marks.tolist(), strict=True):
            token.head, token.deprel = head, "root" if not head else "punct" if mark else "dep"
            token.deps = ""  # a parser's enhanced graph would contradict the new heads
        for sentence in sentences:
            sentence.empty_nodes.clear()

    def linkages(self, text: Text, parsed: np.ndarray | None = None) -> Linked:
        """Return the linkages of *text*, or the heads *parsed* where they are not UNPARSED."""
        classes = self.rules.classify(text)
        last = np.maximum.accumulate(np.where(classes[MARKER], np.arange(len(text.lemmas)), 0))
        # Inverted, to tell "rely ... on" from the link between a noun and its own preposition.
        markers = np.where(classes[GOVERNED], ~text.lemmas[last], np.uint32(0))
        heads = link_text(text, classes, markers, self.rules.grammar, self._attraction)
        if parsed is not None:
            heads = np.where(parsed == UNPARSED, heads, parsed)
        return Linked(heads, markers, classes[MARK])

    def count(self, texts: Iterable[Text], limit: int = MAX_PAIRS) -> Tally:
        """Return how often this linker links each two lemmas of *texts*."""
        counts = Tally(limit)
        for text in texts:
            heads, markers, marks = self.linkages(text)
            words = (heads >= 0) & ~marks
            counts.add(pair(text.lemmas[heads[words]], text.lemmas[words]))
            words &= markers > 0
            counts.add(pair(text.lemmas[heads[words]], markers[words]))
        return counts


def learn(lang: str, texts: Iterable[Text], turns: int = TURNS, limit: int = MAX_PAIRS) -> Linker:
    """Return a linker that has linked and recounted *texts* in turns (Yuret 1998)."""
    linker = Linker(lang)
    for _ in range(turns):
        linker = Linker(lang, linker.count(texts, limit))
    return linker


def _mutual_information(keys: np.ndarray, seen: np.ndarray) -> np.ndarray:
    """Return each pair's pointwise mutual information, drawn towards 0 where it is rare."""
    expected = np.full(len(keys), 1 / max(seen.sum(), 1))
    for side in unpair(keys):
        words = np.unique(side, return_inverse=True)[1]
        expected = expected * np.bincount(words, seen)[words]
    # One sighting is discounted, or every link of the last turn would confirm itself.
    return np.log((seen - 1 + SMOOTHING) / (expected + SMOOTHING)).clip(0)
