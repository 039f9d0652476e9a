"""The paper's LSTM, which tells a real nine-word window from a garbled one.

It is trained with torch and run here with NumPy. A word's *gates* are its vector times the input
weights, plus the bias: all that the network needs of it.
"""

from __future__ import annotations

from collections.abc import Sequence
from itertools import chain
from pathlib import Path

import numpy as np

from wsdkg.methods.substitution import store
from wsdkg.methods.substitution.slots import REACH, Slot, per_slot
from wsdkg.neural import Encoder

WIDTH = 2 * REACH + 1
_WEIGHTS = ("recurrent", "output", "output_bias", "background")
_WINDOWS_AT_ONCE = 2048

Window = Sequence[str]  # nine words; beyond the sentence they are empty


def _padded(left: list[str], right: list[str]) -> tuple[list[str], list[str]]:
    return [""] * (REACH - len(left)) + left, right + [""] * (REACH - len(right))


def _log_probabilities(model: store.Model, gates: np.ndarray) -> np.ndarray:
    """Return the log probability that each window is real, from gates by step, gate and window."""
    size = len(model["output"])
    hidden = cell = np.zeros((size, gates.shape[2]), np.float32)
    for step in gates:
        total = step + model["recurrent"] @ hidden
        # In torch's order: input, forget, cell, output. NumPy's tanh is its fastest sigmoid.
        opened = 0.5 + 0.5 * np.tanh(0.5 * total)
        cell = opened[size : 2 * size] * cell + opened[:size] * np.tanh(total[2 * size : 3 * size])
        hidden = opened[3 * size :] * np.tanh(cell)
    return -np.logaddexp(0, -(model["output"] @ hidden + model["output_bias"]))


class WordLstm:
    """The LSTM over word2vec or fastText vectors. Row 0 is the zero vector."""

    def __init__(self, lang: str, folder: Path | None = None) -> None:
        self.model = store.read(folder, lang, "lstm", (*_WEIGHTS, "gates", "words", "forms"))
        self._rows = {word: row for row, word in enumerate(self.model["words"])}

    def _ids(self, words: Sequence[str]) -> list[int]:
        return [self._rows.get(word, 0) for word in words]

    def _score(self, contexts: np.ndarray, owners: np.ndarray, words: np.ndarray) -> np.ndarray:
        scores = np.empty(len(words), np.float32)
        for start in range(0, len(words), _WINDOWS_AT_ONCE):
            part = slice(start, start + _WINDOWS_AT_ONCE)
            windows = contexts[owners[part]]
            windows[:, REACH] = words[part]
            gates = self.model["gates"][windows.T].transpose(0, 2, 1)
            scores[part] = _log_probabilities(self.model, np.ascontiguousarray(gates))
        return scores

    def scores(self, slots: Sequence[Slot], corrected: bool = False) -> list[np.ndarray]:
        contexts, tried = [], []
        for slot in slots:
            left, words, right = slot.words(REACH, self.model["forms"])
            left, right = _padded(left, right)
            contexts.append(self._ids([*left, "", *right]))
            tried.append(self._ids(words))
        sizes = np.array([len(each) for each in tried], int)
        ids = np.fromiter(chain.from_iterable(tried), int)
        owners = np.repeat(np.arange(len(slots)), sizes)
        judged = ids > 0
        judged[sizes.cumsum() - sizes] = True  # an unknown target is read as in training
        scores = np.full(len(ids), np.nan, np.float32)
        scores[judged] = self._score(np.array(contexts), owners[judged], ids[judged])
        if corrected:
            background = np.array([self._ids(window) for window in self.model["background"]])
            distinct, which = np.unique(ids, return_inverse=True)
            count = len(background)
            owners = np.tile(np.arange(count), len(distinct))
            usual = self._score(background, owners, np.repeat(distinct, count))
            scores -= usual.reshape(-1, count).mean(1)[which]
        return per_slot(scores, slots)


def window_encoder() -> Encoder:
    """Return what stands in for ELMo: like it, two layers deep."""
    return Encoder("small", layers=[2])


def contextual_vectors(encoder: Encoder, windows: Sequence[Window]) -> np.ndarray:
    """Return the vectors of each window's words, read together. Padding is a zero vector."""
    vectors = np.zeros((len(windows), WIDTH, encoder.width), np.float32)
    present = np.array([[bool(word) for word in window] for window in windows])
    vectors[present] = np.concatenate(encoder.words([list(filter(None, w)) for w in windows]))
    return vectors


class ContextualLstm:
    """The LSTM over contextual vectors of forms. Each substitute's window is encoded afresh."""

    def __init__(self, lang: str, folder: Path | None = None) -> None:
        self.model = store.read(folder, lang, "contextual", (*_WEIGHTS, "input", "bias"))
        self._encoder = window_encoder()

    def _score(self, windows: Sequence[Window]) -> np.ndarray:
        scores = np.empty(len(windows), np.float32)
        for start in range(0, len(windows), _WINDOWS_AT_ONCE):
            part = slice(start, start + _WINDOWS_AT_ONCE)
            vectors = contextual_vectors(self._encoder, windows[part])
            gates = vectors @ self.model["input"].T + self.model["bias"]
            scores[part] = _log_probabilities(self.model, gates.transpose(1, 2, 0))
        return scores

    def scores(self, slots: Sequence[Slot], corrected: bool = False) -> list[np.ndarray]:
        windows = []
        for slot in slots:
            left, words, right = slot.words(REACH, forms=True)
            left, right = _padded(left, right)
            windows += [[*left, word, *right] for word in words]
        scores = self._score(windows)
        if corrected:
            background = self.model["background"]
            distinct, which = np.unique([window[REACH] for window in windows], return_inverse=True)
            usual = self._score(
                [[*w[:REACH], word, *w[REACH + 1 :]] for word in distinct for w in background]
            )
            scores -= usual.reshape(-1, len(background)).mean(1)[which]
        return per_slot(scores, slots)
