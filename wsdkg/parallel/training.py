"""Learns a translation dictionary from parallel text, by aligning it and recounting in turns."""

from __future__ import annotations

import tempfile
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import IO

import numpy as np

from wsdkg.errors import InputError
from wsdkg.parallel.dictionary import MAX_ENTRIES, NONE, Counts, Dictionary, add_counts
from wsdkg.parallel.evidence import Batch, Side, probabilities
from wsdkg.parallel.yawa import Aligner
from wsdkg.progress import task

_FAINT = 0.02  # a link less likely than this is not counted
_RARE = 0.3  # nor is a pair with fewer links in all kept


def _save(batch: Batch, spool: IO[bytes]) -> None:
    for side in (batch.source, batch.target):
        keys = np.frombuffer("\n".join(side.keys).encode(), np.uint8)
        for array in (keys, side.classes, side.words, side.lengths):
            np.save(spool, array)
    for matrix in (batch.wordnet, batch.cognate, batch.unfit, batch.similarity):
        if matrix is not None:
            np.save(spool, matrix)


def _load(spool: IO[bytes], count: int, with_encoder: bool) -> Iterator[Batch]:
    def array() -> np.ndarray:
        return np.load(spool)

    def side() -> Side:
        return Side(array().tobytes().decode().split("\n"), array(), array(), array())

    spool.seek(0)
    for _ in range(count):
        yield Batch(side(), side(), array(), array(), array(), array() if with_encoder else None)


def _count(batch: Batch, dictionary: Dictionary, aligner: Aligner, counts: Counts) -> None:
    forward, backward = probabilities(batch, dictionary, aligner.weights)
    agreed = forward * backward
    pair, i, j = cells = np.nonzero(agreed > _FAINT)
    sources, targets = batch.source.words[pair, i].tolist(), batch.target.words[pair, j].tolist()
    for a, b, chance in zip(sources, targets, agreed[cells].tolist(), strict=True):
        counts[batch.source.keys[a], batch.target.keys[b]] += chance
    for side, axis in ((batch.source, 2), (batch.target, 1)):
        real = np.arange(side.words.shape[1]) < side.lengths[:, None]
        alone = np.bincount(side.words[real], (1 - agreed.sum(axis)[real]).clip(0))
        for key, chance in zip(side.keys, alone.tolist(), strict=True):
            counts[(key, NONE) if axis == 2 else (NONE, key)] += chance
    if len(counts) > MAX_ENTRIES:  # keep memory bounded: the rarer half goes
        middle = np.median(list(counts.values()))
        for rare in [pair for pair, count in counts.items() if count <= middle]:
            del counts[rare]


def train(
    aligner: Aligner, pairs: Iterable[Sequence[str]], *, tokenized: bool = False, rounds: int = 3
) -> Counts:
    """Return how often the words of *pairs* are linked, starting from what *aligner* knows.

    The text is tagged once, and waits between the rounds in a temporary file.
    """
    counts: Counts = {}
    with tempfile.TemporaryFile() as spool:
        batches = 0
        with task("Reading pairs") as advance:
            for sources, targets in aligner.prepare(pairs, tokenized=tokenized):
                sides = [s.sentence for s in sources], [t.sentence for t in targets]
                for _, _, batch in aligner.gather(*sides):
                    _save(batch, spool)
                    batches += 1
                advance(len(sources))
        if not batches:
            raise InputError("no pair has words on both sides")
        with task("Counting links", rounds * batches) as advance:
            for _ in range(rounds):
                dictionary = Dictionary(add_counts([aligner.counts, counts]))
                counts = defaultdict(float)
                for batch in _load(spool, batches, bool(aligner.similarity)):
                    _count(batch, dictionary, aligner, counts)
                    advance(1)
    return {pair: count for pair, count in counts.items() if count >= _RARE}
