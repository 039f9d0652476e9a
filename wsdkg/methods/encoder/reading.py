"""Reads words in their context into the space of the sense vectors."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from pathlib import Path

import numpy as np

from wsdkg.document import Document, Sentence
from wsdkg.errors import ResourceError
from wsdkg.methods.encoder.table import DIMENSIONS, unit
from wsdkg.neural import Encoder, Text, arrays
from wsdkg.neural.bases import BASES
from wsdkg.neural.subwords import split

# Each encoder's base model, and the layers that a word's vector is read from.
ENCODERS = {
    "slim": (BASES["small"], (7, 9)),
    "small": (BASES["small"], (8, 12)),
    "base": (BASES["base"], (8, 12)),
}
# Subwords of consecutive sentences that are read together. Short sentences need their neighbours;
# longer ones gain nothing from them, and lose where a file is a list of unrelated sentences.
PASSAGE = 40
_GROUP = 1024  # passages whose subword vectors are held at once


def spelling(sentence: Sentence) -> list[str]:
    """Return the words as the encoder reads them. Shouting would be cut into rare subwords."""
    words = [token.form for token in sentence.tokens]
    if len(words) > 1 and " ".join(words).isupper():
        return [words[0].capitalize(), *map(str.lower, words[1:])]
    return words


def texts(document: Document, size: int = PASSAGE) -> Iterator[Text]:
    """Yield runs of sentences, whose spans are the document's targets in order."""
    words: list[str] = []
    spans: list[list[int]] = []
    length = 0
    for sentence in document.sentences:
        own = spelling(sentence)
        subwords = sum(map(len, split(own)))
        if length + subwords > size:
            if spans:
                yield Text(words, spans)
            words, spans, length = [], [], 0
        shift = len(words)
        for target in sentence.targets:
            spans += [[shift + at for at in each.tokens] for each in (target, *target.parts)]
        words += own
        length += subwords
    if spans:
        yield Text(words, spans)


class Reader:
    """A tuned encoder with its head."""

    def __init__(self, name: str, folder: Path) -> None:
        (base, taps), path = ENCODERS[name], folder / f"{name}.safetensors"
        head = arrays.read(path, "head.")
        self.encoder = Encoder(base, layers=taps, tuning=path)
        if np.shape(head.get("head.weight", ())) != (DIMENSIONS, self.encoder.width):
            raise ResourceError(f"{path} is no encoder that wsdkg trained")
        self._weight, self._bias = head["head.weight"].T, head["head.bias"]

    def features(self, passages: Sequence[Text]) -> np.ndarray:
        """Return the mean of each span's subwords, standardised layer by layer."""
        means = self.encoder.read(passages)
        layers = means.reshape(-1, self.encoder.base.width)
        layers -= layers.mean(1, keepdims=True)
        layers /= np.sqrt(np.vecdot(layers, layers) / layers.shape[1]).clip(1e-9)[:, None]
        return means

    def read(self, passages: Sequence[Text]) -> np.ndarray:
        """Return a unit vector among the senses for each span."""
        groups = (passages[at : at + _GROUP] for at in range(0, len(passages) or 1, _GROUP))
        return np.concatenate([unit(self.features(x) @ self._weight + self._bias) for x in groups])
