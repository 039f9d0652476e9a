"""Reads words in their context into the space of the sense vectors."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from pathlib import Path

import numpy as np

from wsdkg.document import Document, Sentence, all_targets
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
        targets = all_targets([Document("", sentences=[sentence])])
        spans += [[shift + at for at in target.tokens] for _, target in targets]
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

    def read(self, documents: Sequence[Sequence[Text]]) -> np.ndarray:
        """Return a unit vector among the senses for each span of each document's passages."""
        vectors = [np.empty((0, DIMENSIONS), np.float32)]
        for group in _groups(documents):
            features = self.features([text for document in group for text in document])
            ends = np.cumsum([sum(len(text.spans) for text in document) for document in group])
            # BLAS rounds by a matrix's shape, and no document may depend on another.
            vectors += [own @ self._weight + self._bias for own in np.split(features, ends[:-1])]
        return unit(np.concatenate(vectors))


def _groups(documents: Sequence[Sequence[Text]]) -> Iterator[Sequence[Sequence[Text]]]:
    start = size = 0
    for end, document in enumerate(documents, 1):
        size += len(document)
        if size >= _GROUP or end == len(documents):
            yield documents[start:end]
            start, size = end, 0
