"""The best planar tree over a row of words, by Eisner's algorithm."""

from __future__ import annotations

import numpy as np
from numba import njit


@njit(cache=True, nogil=True)
def _best_split(first: np.ndarray, second: np.ndarray) -> tuple[float, int]:
    best, where = -np.inf, 0
    for k in range(len(first)):
        if first[k] + second[k] > best:
            best, where = first[k] + second[k], k
    return best, where


@njit(cache=True, nogil=True)
def best_tree(links: np.ndarray, roots: np.ndarray) -> np.ndarray:
    """Return each word's head, -1 for the root, in the planar tree of the highest score.

    ``links[d, h]`` is the score of hanging word *d* on *h*, and ``roots[r]`` that of starting from
    *r*. With symmetric *links* and equal *roots*, this is the best undirected planar tree.
    """
    n = len(roots)
    # [h, e]: the span from its head h to e, with e hung on h (opened) or finished (closed).
    opened, closed = np.zeros((n, n)), np.zeros((n, n))
    ending = np.zeros((n, n))  # closed, transposed, so that every inner loop reads along a row
    opened_at, closed_at = np.zeros((n, n), np.int32), np.zeros((n, n), np.int32)
    for width in range(1, n):
        for i in range(n - width):
            j = i + width
            best, k = _best_split(closed[i, i:j], closed[j, i + 1 : j + 1])
            opened[i, j], opened[j, i] = best + links[j, i], best + links[i, j]
            opened_at[i, j] = opened_at[j, i] = i + k
            best, k = _best_split(opened[i, i + 1 : j + 1], ending[j, i + 1 : j + 1])
            closed[i, j] = ending[j, i] = best
            closed_at[i, j] = i + 1 + k
            best, k = _best_split(opened[j, i:j], ending[i, i:j])
            closed[j, i] = ending[i, j] = best
            closed_at[j, i] = i + k

    heads = np.full(n, -1, np.int32)
    root = np.int64(np.argmax(roots + ending[0] + ending[n - 1]))
    spans = [(root, np.int64(0)), (root, np.int64(n - 1))]
    while spans:
        head, end = spans.pop()
        if head != end:
            word = np.int64(closed_at[head, end])
            heads[word] = head
            split = np.int64(opened_at[head, word])
            spans.append((word, end))
            spans.append((min(head, word), split))
            spans.append((max(head, word), split + 1))
    return heads


@njit(cache=True, nogil=True)
def hang_marks(heads: np.ndarray, words: np.ndarray) -> None:
    """Hang the punctuation between *words* on the phrase that it sets off, crossing no link.

    *heads* holds the tree over the positions *words*, and is filled in for all others.
    """
    root = words[0]
    while heads[root] >= 0:
        root = heads[root]
    heads[: words[0]] = root
    heads[words[-1] + 1 :] = root
    for k in range(len(words) - 1):
        left, right = words[k], words[k + 1]
        if right - left > 1:
            before, after = left, right
            while 0 <= heads[before] <= left:
                before = heads[before]
            while heads[after] >= right:
                after = heads[after]
            # Both have climbed to a link over the gap, or to the root: take the shorter link.
            closes = heads[before] >= 0 and (
                heads[after] < 0 or heads[before] - before < after - heads[after]
            )
            heads[left + 1 : right] = before if closes else after
