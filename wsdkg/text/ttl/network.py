"""The default tagger: a small convolutional network over each word's features (ours)."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from itertools import chain

import numpy as np

from wsdkg.text.ttl.lexicon import Lexicon, Word
from wsdkg.text.ttl.model import Model

# How far to each side every layer looks. In all, a word sees the sum of them.
REACH = (1, 2, 1, 3)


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
        self._rows = dict(zip(features, range(len(features)), strict=True))
        self._embeddings = model.arrays["embeddings"]
        self._weights = {
            name.removeprefix("network."): array.astype(np.float32)
            for name, array in model.arrays.items()
            if name.startswith("network.")
        }

    def tag(self, sentences: Sequence[Sequence[Word]]) -> list[int]:
        """Return the label of every word, sentence after sentence."""
        words = list(chain.from_iterable(sentences))
        places: dict[int, int] = {}
        order = [places.setdefault(id(word), len(places)) for word in words]
        types = list({id(word): word for word in words}.values())
        weights = self._weights
        vectors = self._summed(types) @ weights["input"]
        vectors += weights["input_bias"]
        state = np.zeros((len(words) + 1, vectors.shape[1]), np.float32)
        state[:-1] = np.maximum(vectors, 0)[order]
        state = forward(weights, state, neighbours([len(sentence) for sentence in sentences]))
        scores = state @ weights["output"]
        scores += weights["output_bias"]
        best = scores.argmax(axis=1)
        limited = [n for n, word in enumerate(words) if word.allowed is not None]
        if limited:
            best[limited] = _best_allowed(scores, limited, [words[n].allowed for n in limited])
        return best.tolist()

    def _summed(self, types: list[Word]) -> np.ndarray:
        """Return the sum of each word's embeddings."""
        row_of, features = self._rows.get, self._lexicon.features
        for word in types:
            if not word.rows:  # row 0 is the empty feature
                word.rows = list(filter(None, map(row_of, features(word)))) or [0]
        sizes = np.array([len(word.rows) for word in types])
        padded = np.zeros((len(types), sizes.max()), np.intp)
        padded[np.arange(padded.shape[1]) < sizes[:, None]] = list(
            chain.from_iterable([word.rows for word in types])
        )
        return self._embeddings.take(padded.T, axis=0).sum(axis=0, dtype=np.int16).astype("f4")


def _best_allowed(scores: np.ndarray, rows: list[int], allowed: list) -> np.ndarray:
    """Return for each of *rows* its best column among those allowed."""
    sizes = np.fromiter(map(len, allowed), np.intp, len(allowed))
    columns = np.concatenate(allowed)
    values = scores[np.repeat(rows, sizes), columns]
    starts = sizes.cumsum() - sizes
    tops = np.flatnonzero(values == np.repeat(np.maximum.reduceat(values, starts), sizes))
    return columns[tops[np.searchsorted(tops, starts)]]
