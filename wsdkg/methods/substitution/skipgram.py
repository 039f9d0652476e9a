"""Taddy's composite likelihood under a hierarchical-softmax skip-gram, as gensim scores it."""

from __future__ import annotations

from collections.abc import Sequence
from pathlib import Path

import numpy as np
from numba import njit

from wsdkg.errors import ResourceError
from wsdkg.methods.substitution import store
from wsdkg.methods.substitution.slots import REACH, Slot

_SENTENCE_REACH = 250  # more than a tagger's longest sentence
_TREE = ("inputs", "nodes", "starts", "points", "signs")

# Gensim reads the log sigmoid from a table of 1,000 steps, and counts nothing beyond ±6.
_LIMIT, _STEPS = 6, 1000
_LOG_SIGMOID = -np.logaddexp(0, -(np.arange(_STEPS) / _STEPS * 2 - 1) * _LIMIT)

Tree = tuple[np.ndarray, ...]


@njit(cache=True, nogil=True, fastmath=True, inline="always")
def _pair(tree: Tree, word: int, given: int) -> float:
    """Return log P(word | given): the sum over the path to *word* in the Huffman tree."""
    inputs, nodes, starts, points, signs = tree
    total = 0.0
    for step in range(starts[word], starts[word + 1]):
        node, dot = points[step], np.float32(0)
        for at in range(inputs.shape[1]):
            dot += inputs[given, at] * nodes[node, at]
        dot *= signs[step]
        if -_LIMIT < dot < _LIMIT:
            total += _LOG_SIGMOID[int((dot + _LIMIT) * (_STEPS // _LIMIT // 2))]
    return total


@njit(cache=True, nogil=True, fastmath=True)
def _likelihoods(
    tree: Tree, window: int, text: np.ndarray, slot: int, words: np.ndarray
) -> np.ndarray:
    """Return the likelihood of *text* with each of *words* at *slot*."""
    rest = 0.0  # the pairs without the slot are the same for every word
    for i in range(len(text)):
        for j in range(max(0, i - window), min(len(text), i + window + 1)):
            if i != j and i != slot and j != slot:
                rest += _pair(tree, text[i], text[j])
    scores = np.full(len(words), rest)
    for n, word in enumerate(words):
        for j in range(max(0, slot - window), min(len(text), slot + window + 1)):
            if j != slot:
                scores[n] += _pair(tree, word, text[j]) + _pair(tree, text[j], word)
    return scores


class SkipGram:
    """Scores the nine-word window or the whole *sentence*. Unknown words drop out of either."""

    def __init__(self, lang: str, folder: Path | None = None, *, sentence: bool = False) -> None:
        keys = (*_TREE, "counts", "window", "words", "forms")
        model = self.model = store.read(folder, lang, "skipgram", keys)
        self._reach = _SENTENCE_REACH if sentence else REACH
        self._rows = {word: row for row, word in enumerate(model["words"])}
        self._log_frequency = np.log(model["counts"] / model["counts"].sum())
        self._tree = inputs, nodes, starts, points, signs = tuple(model[key] for key in _TREE)
        if not (  # compiled code checks no index
            inputs.shape == nodes.shape
            and len(model["words"]) == len(inputs) == len(starts) - 1
            and 0 <= starts.min() <= starts.max() <= len(points) == len(signs)
            and 0 <= points.min() <= points.max() < len(nodes)
        ):
            raise ResourceError(f"the skipgram model is damaged: run wsdkg train lm --lang {lang}")

    def scores(self, slots: Sequence[Slot], corrected: bool = False) -> list[np.ndarray]:
        rows, window, result = self._rows, self.model["window"], []
        for slot in slots:
            before, words, after = slot.words(self._reach, self.model["forms"])
            left, right = ([rows[w] for w in side if w in rows] for side in (before, after))
            ids = np.array([rows.get(word, -1) for word in words])
            # Dropping an unknown substitute would shorten the text, and so make it the likeliest.
            scores, known = np.full(len(ids), np.nan), ids >= 0
            text = np.array([*left, 0, *right])
            scores[known] = _likelihoods(self._tree, window, text, len(left), ids[known])
            if corrected:
                predictions = min(len(left), window) + min(len(right), window)
                scores -= predictions * self._log_frequency[ids]
            result.append(scores)
        return result
