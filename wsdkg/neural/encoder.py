"""The torch-free encoder."""

from __future__ import annotations

import threading
from collections import defaultdict
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from itertools import chain
from pathlib import Path
from typing import NamedTuple

import numpy as np

from wsdkg.errors import InputError
from wsdkg.neural.bases import BASES, LAYERS, Base
from wsdkg.neural.session import open_session
from wsdkg.neural.subwords import END, START, VOCABULARY, sentencepiece, split

WINDOW = 160  # subwords read at once
_MARGIN = 16  # context shared by the windows of a longer passage
_ROWS = 384  # subwords in one call: enough to pay for fetching the weights


class Text(NamedTuple):
    """Words to read together, and the positions of each thing to make a vector of."""

    words: Sequence[str]
    spans: Sequence[Sequence[int]]


class Encoder:
    """Gives each word of a tokenised passage, in any language, a vector in context.

    *base* is ``small`` (384 numbers a layer) or ``base`` (768). *layers*, from 0 to 12, are
    returned side by side, and nothing above them is computed. *tuning* is a file of trained
    changes. A vector never depends on what else is in the call. Safe to share between threads.

    >>> Encoder("small", layers=[6]).words([["Na", "wzgórzu", "stoi", "zamek"]])[0].shape
    (4, 384)
    """

    def __init__(
        self,
        base: str | Base = "small",
        *,
        layers: Sequence[int] = (LAYERS,),
        tuning: Path | None = None,
    ) -> None:
        if isinstance(base, str) and base not in BASES:
            raise InputError(f"unknown encoder {base!r}: choose from {', '.join(BASES)}")
        if not layers or not all(0 <= layer <= LAYERS for layer in layers):
            raise InputError(f"an encoder's layers run from 0 to {LAYERS}")
        self.base = BASES[base] if isinstance(base, str) else base
        self.width = self.base.width * len(layers)
        with ThreadPoolExecutor(1) as pool:  # both are slow to load, and free the interpreter
            splitter = pool.submit(sentencepiece)
            self._run, self._workers = open_session(self.base, layers, tuning)
            splitter.result()
        # The subwords' vectors in the order of first use: a text needs few of them.
        self._table = np.empty((0, self.base.width), np.float32)
        self._rows, self._lock = np.full(VOCABULARY, -1), threading.Lock()

    def read(self, texts: Sequence[Text], *, first: bool = False) -> np.ndarray:
        """Return a row for each span: the mean of its subwords, or just the *first*."""
        pieces = split([word for text in texts for word in text.words])
        ids = np.fromiter(chain.from_iterable(pieces), int)
        bounds = np.cumsum([0, *map(len, pieces)]).tolist()
        passages, members, sizes, shift = [], [], [], 0
        for text in texts:
            passages.append((bounds[shift], bounds[shift + len(text.words)]))
            for span in text.spans:
                own = [n for at in span for n in range(bounds[shift + at], bounds[shift + at + 1])]
                members += own[:1] if first else own
                sizes.append(1 if first else len(own))
            shift += len(text.words)
        wanted, rows = np.unique(np.array(members, int), return_inverse=True)
        return _means(self._states(ids, passages, wanted), rows, np.array(sizes, int))

    def words(self, passages: Sequence[Sequence[str]]) -> list[np.ndarray]:
        """Return a matrix for each passage, with the mean of each word's subwords as a row."""
        means = self.read([Text(words, [(n,) for n in range(len(words))]) for words in passages])
        return np.split(means, np.cumsum([len(words) for words in passages], dtype=int))[:-1]

    def _load(self, ids: np.ndarray) -> None:
        with self._lock:
            new, filled = np.unique(ids[self._rows[ids] < 0]), self._rows.max() + 1
            if filled + len(new) > len(self._table):
                self._table = np.pad(self._table[:filled], ((0, filled // 2 + len(new)), (0, 0)))
            self._table[filled : filled + len(new)] = self.base.subword_vectors(new.tolist())
            self._rows[new] = np.arange(filled, filled + len(new))

    def _states(
        self, ids: np.ndarray, passages: list[tuple[int, int]], wanted: np.ndarray
    ) -> np.ndarray:
        """Return the vectors at the positions *wanted* of *ids*, which *passages* divide."""
        self._load(np.append(ids, (START, END)))
        slots = np.full(len(ids), -1)
        slots[wanted] = np.arange(len(wanted))
        states = np.empty((len(wanted), self.width), np.float32)
        places, feeds = [], []
        for windows in _batches(passages):
            left, start, stop, right = np.array(windows).T[..., None]
            at = left + np.arange(-1, right[0, 0] - left[0, 0] + 1)
            batch, own = ids.take(at, mode="clip"), slots.take(at, mode="clip")
            batch[:, 0], batch[:, -1] = START, END
            kept = (start <= at) & (at < stop) & (own >= 0)
            if kept.any():
                places.append(own[kept])
                feeds.append(
                    {"subwords": self._table[self._rows[batch]], "wanted": np.flatnonzero(kept)}
                )
        # The workers run no Python but this one call, so they seldom wait for the interpreter.
        with ThreadPoolExecutor(self._workers) as pool:
            outputs = pool.map(self._run, feeds)
            for place, (output,) in zip(places, outputs, strict=True):
                states[place] = output
        return states


def _means(vectors: np.ndarray, rows: np.ndarray, sizes: np.ndarray) -> np.ndarray:
    """Return the mean of ``vectors[rows]`` over consecutive groups of these *sizes*."""
    starts = sizes.cumsum() - sizes
    means = vectors[rows[starts]]
    for size in np.unique(sizes[sizes > 1]):
        groups = np.flatnonzero(sizes == size)
        means[groups] = vectors[rows[starts[groups, None] + np.arange(size)]].mean(1)
    return means


def _batches(passages: list[tuple[int, int]]) -> Iterator[list[list[int]]]:
    """Yield windows of one length, which need no padding. The longest come first."""
    by_length = defaultdict(list)
    for start, stop in passages:
        for window in _windows(stop - start):
            by_length[window[3] - window[0]].append([start + at for at in window])
    for length, windows in sorted(by_length.items(), reverse=True):
        count = -(-len(windows) // (_ROWS // length))
        yield from (windows[number::count] for number in range(count))


def _windows(length: int) -> Iterator[tuple[int, int, int, int]]:
    """Yield (left, start, stop, right): read from left to right, keep from start to stop."""
    count = min(length, 1) if length <= WINDOW else -(-length // (WINDOW - 2 * _MARGIN))
    for number in range(count):
        start, stop = length * number // count, length * (number + 1) // count
        yield max(0, start - _MARGIN), start, stop, min(length, stop + _MARGIN)
