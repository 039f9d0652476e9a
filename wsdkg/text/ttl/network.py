"""The default tagger: a small convolutional network over each word's features (ours)."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from itertools import chain, count

import numpy as np

from wsdkg.text.ttl.lexicon import Lexicon, Word
from wsdkg.text.ttl.model import Model

# How far to each side every layer looks. In all, a word sees the sum of them.
REACH = (1, 2, 1, 3)
_FIRST_ROW = 32  # the character for row 0, the empty feature


def neighbours(lengths: Sequence[int]) -> dict[int, np.ndarray]:
    """Return for each reach the rows (left, own, right); past a sentence's edge, the last row."""
    sizes = np.asarray(lengths)
    total = int(sizes.sum())
    own = np.arange(total)
    before = own - np.repeat(sizes.cumsum() - sizes, sizes)
    after = np.repeat(sizes, sizes) - before - 1
    return {
        reach: np.stack(
            [
                np.where(before >= reach, own - reach, total),
                own,
                np.where(after >= reach, own + reach, total),
            ],
            axis=1,
        )
        for reach in set(REACH)
    }


def forward(
    weights: Mapping[str, np.ndarray],
    state: np.ndarray,
    rows: Mapping[int, np.ndarray],
    masks: Sequence[np.ndarray] = (),
    trace: list[tuple[np.ndarray, np.ndarray]] | None = None,
) -> np.ndarray:
    """Return the words in context. *state* ends in a row of zeros and is changed in place.

    Training passes dropout *masks*, and a *trace* that collects each layer's input and output.
    """
    for layer, reach in enumerate(REACH):
        window = state.take(rows[reach], axis=0).reshape(len(state) - 1, -1)
        update = window @ weights[f"layer{layer}"]
        update += weights[f"bias{layer}"]
        np.maximum(update, 0, out=update)
        if trace is not None:
            update *= masks[layer]
            trace.append((window, update))
        state[:-1] += update
    return state[:-1]


class Network:
    """Tags many sentences in a few matrix products."""

    def __init__(self, model: Model, lexicon: Lexicon) -> None:
        self._lexicon = lexicon
        features = model.table("features")
        self._rows = dict(zip(features, map(chr, count(_FIRST_ROW)), strict=False))
        # Worked out in training for the commonest words.
        self._ready = model.table("rows")
        self._embeddings = model.arrays["embeddings"]
        self._weights = {
            name.removeprefix("network."): array.astype(np.float32)
            for name, array in model.arrays.items()
            if name.startswith("network.")
        }
        self._by_label = self._weights["output"].T.copy()

    def tag(self, sentences: Sequence[Sequence[Word]]) -> list[int]:
        """Return the label of every word, sentence after sentence."""
        words = list(chain.from_iterable(sentences))
        types = list(dict.fromkeys(words))
        order = list(map(dict(zip(types, range(len(types)), strict=True)).__getitem__, words))
        weights = self._weights
        vectors = self._summed(types) @ weights["input"]
        vectors += weights["input_bias"]
        state = np.zeros((len(words) + 1, vectors.shape[1]), np.float32)
        state[:-1] = np.maximum(vectors, 0)[order]
        state = forward(weights, state, neighbours([len(sentence) for sentence in sentences]))
        best = np.zeros(len(words), np.intp)
        sizes = np.array([0 if word.allowed is None else len(word.allowed) for word in words])
        if len(free := np.flatnonzero(sizes == 0)):
            scores = state[free] @ weights["output"]
            scores += weights["output_bias"]
            best[free] = scores.argmax(axis=1)
        if len(limited := np.flatnonzero(sizes)):
            allowed = np.concatenate([word.allowed for word in words if word.allowed is not None])
            best[limited] = self._best_allowed(state[limited], allowed, sizes[limited])
        return best.tolist()

    def _best_allowed(self, state: np.ndarray, labels: np.ndarray, sizes: np.ndarray) -> np.ndarray:
        """Return each word's best label among its own, of which *labels* holds *sizes* in turn."""
        scores = np.einsum("ij,ij->i", state.repeat(sizes, axis=0), self._by_label[labels])
        scores += self._weights["output_bias"][0, labels]
        starts = sizes.cumsum() - sizes
        tops = np.flatnonzero(scores == np.maximum.reduceat(scores, starts).repeat(sizes))
        return labels[tops[np.searchsorted(tops, starts)]]

    def rows(self, word: Word) -> str:
        """Return the rows of the embeddings that describe *word*."""
        found = map(self._rows.get, self._lexicon.features(word))
        return "".join(filter(None, found)) or chr(_FIRST_ROW)

    def _summed(self, types: list[Word]) -> np.ndarray:
        """Return the sum of each word's embeddings."""
        for word in types:
            if not word.rows:
                word.rows = (not word.bare and self._ready.get(word.form)) or self.rows(word)
        # Longest first, so that the words with an n-th feature are a slice.
        sizes = np.array([len(word.rows) for word in types])
        order = np.argsort(-sizes, kind="stable")
        starts = (sizes.cumsum() - sizes)[order]
        text = "".join([word.rows for word in types])
        rows = np.frombuffer(text.encode("utf-32-le"), "<i4") - _FIRST_ROW
        sums = np.zeros((len(types), self._embeddings.shape[1]), np.int16)
        for n, having in enumerate((len(types) - np.bincount(sizes).cumsum()[:-1]).tolist()):
            sums[:having] += self._embeddings.take(rows[starts[:having] + n], axis=0)
        summed = np.empty(sums.shape, np.float32)
        summed[order] = sums
        return summed
