"""How alike the encoder finds the words of two sentences."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np

from wsdkg.document import Sentence

_LAYER = 8  # higher ones blur words into their sentence


class Similarity:
    """Returns, for each pair of sentences, the cosine of every two words in their contexts."""

    def __init__(self, base: str) -> None:
        from wsdkg.neural import Encoder

        self._encoder = Encoder(base, layers=[_LAYER])

    def __call__(
        self, sources: Sequence[Sentence], targets: Sequence[Sentence]
    ) -> list[np.ndarray]:
        passages = [[token.form for token in s.tokens] for s in (*sources, *targets)]
        words = [*map(_centred, self._encoder.words(passages))]
        return [a @ b.T for a, b in zip(words, words[len(sources) :], strict=False)]


def _centred(words: np.ndarray) -> np.ndarray:
    """Return unit vectors without what the whole sentence shares, such as its language."""
    words = words - words.sum(0) / (len(words) + 3)
    return words / np.linalg.norm(words, axis=1, keepdims=True)
