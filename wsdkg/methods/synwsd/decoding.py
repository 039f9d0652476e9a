"""The best reading of a whole sentence, exactly: max-sum dynamic programming on its linkage."""

from __future__ import annotations

import numpy as np
from numba import njit


@njit(cache=True, nogil=True)
def from_the_roots(parents: np.ndarray) -> np.ndarray:
    """Return the words of a forest, each after its parent; those on or below a cycle are absent."""
    n = len(parents)
    child, sibling = np.full(n, -1), np.full(n, -1)
    order, end = np.empty(n, np.int64), 0
    for word in range(n):
        if parents[word] < 0:
            order[end] = word
            end += 1
        else:
            sibling[word], child[parents[word]] = child[parents[word]], word
    at = 0
    while at < end:
        word = child[order[at]]
        while word >= 0:
            order[end] = word
            end += 1
            word = sibling[word]
        at += 1
    return order[:end]


@njit(cache=True, nogil=True)
def link_bounds(parents: np.ndarray, bounds: np.ndarray) -> np.ndarray:
    """Return where each word's block of affinities starts, and the last one ends."""
    starts = np.zeros(len(parents) + 1, np.int64)
    for word, parent in enumerate(parents):
        size = 0 if parent < 0 else bounds[parent + 1] - bounds[parent]
        starts[word + 1] = starts[word] + size * (bounds[word + 1] - bounds[word])
    return starts


@njit(cache=True, nogil=True)
def pairs(parents: np.ndarray, bounds: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Return the parent's and the word's meaning for each affinity that the decoder wants."""
    size, k = link_bounds(parents, bounds)[-1], 0
    above, below = np.empty(size, np.int64), np.empty(size, np.int64)
    for word, parent in enumerate(parents):
        if parent >= 0:
            for a in range(bounds[parent], bounds[parent + 1]):
                for b in range(bounds[word], bounds[word + 1]):
                    above[k], below[k] = a, b
                    k += 1
    return above, below


@njit(cache=True, nogil=True)
def best_readings(
    parents: np.ndarray, bounds: np.ndarray, own: np.ndarray, affinities: np.ndarray
) -> np.ndarray:
    """Return, for each meaning, how far the best reading with it falls short of the best of all.

    So the meanings of the best reading, and those tied with them, get 0 and others less. Word *w*
    has the meanings ``bounds[w]:bounds[w + 1]``, each with a score of its *own*, and a block of
    *affinities* with a row for each meaning of its parent (-1: it has none).
    """
    order, starts = from_the_roots(parents), link_bounds(parents, bounds)
    best = own.astype(np.float64)
    for upward in (True, False):
        for word in order[::-1] if upward else order:
            mine, parent = best[bounds[word] : bounds[word + 1]], parents[word]
            if parent < 0:
                mine -= mine.max()
                continue
            theirs = best[bounds[parent] : bounds[parent + 1]]
            block = affinities[starts[word] : starts[word + 1]].reshape(len(theirs), len(mine))
            outside = np.full(len(mine), -np.inf)
            for a in range(len(theirs)):
                below = -np.inf  # the best that this word's branch does if its parent means a
                for b in range(len(mine)):
                    below = max(below, mine[b] + block[a, b])
                if upward:
                    theirs[a] += below
                else:
                    for b in range(len(mine)):
                        outside[b] = max(outside[b], theirs[a] - below + block[a, b])
            if not upward:
                mine += outside
                mine -= mine.max()
    return best
