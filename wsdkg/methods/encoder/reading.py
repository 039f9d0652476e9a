"""Reads words in their context into the space of the sense vectors."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import islice
from pathlib import Path
from typing import NamedTuple

import numpy as np

from wsdkg.document import Document, Sentence, all_targets
from wsdkg.errors import ResourceError
from wsdkg.methods.encoder.table import DIMENSIONS, unit
from wsdkg.neural import Encoder, arrays
from wsdkg.neural.subwords import split

TAPS = (8, 12)  # the layers that a word's vector is read from
# Subwords of consecutive sentences that are read together. Short sentences need their neighbours;
# longer ones gain nothing from them, and lose where a file is a list of unrelated sentences.
PASSAGE = 40
_GROUP = 64  # passages whose subword vectors are held at once


class Text(NamedTuple):
    """Words to read together, and the positions of each thing to make a vector of."""

    words: list[str]
    spans: list[Sequence[int]]


def spelling(sentence: Sentence) -> list[str]:
    """Return the words as the encoder reads them. Shouting would be cut into rare subwords."""
    words = [token.form for token in sentence.tokens]
    if len(words) > 1 and " ".join(words).isupper():
        return [words[0].capitalize(), *map(str.lower, words[1:])]
    return words


def texts(document: Document, size: int = PASSAGE) -> Iterator[Text]:
    """Yield runs of sentences, whose spans are the document's targets in order."""
    spans: dict[int, list[tuple[int, ...]]] = {}
    for sentence, target in all_targets([document]):
        spans.setdefault(id(sentence), []).append(target.tokens)
    text, length = Text([], []), 0
    for sentence in document.sentences:
        words = spelling(sentence)
        subwords = sum(map(len, split(words)))
        if length + subwords > size:
            if text.spans:
                yield text
            text, length = Text([], []), 0
        shift = len(text.words)
        text.spans.extend([shift + n for n in span] for span in spans.get(id(sentence), ()))
        text.words.extend(words)
        length += subwords
    if text.spans:
        yield text


class Reader:
    """A tuned encoder with its head."""

    def __init__(self, base: str, path: Path) -> None:
        head = arrays.read(path, "head.")
        self.encoder = Encoder(base, layers=TAPS, tuning=path)
        if np.shape(head.get("head.weight", ())) != (DIMENSIONS, self.encoder.width):
            raise ResourceError(f"{path} is no encoder that wsdkg trained")
        self._weight, self._bias = head["head.weight"].T, head["head.bias"]

    def features(self, passages: Sequence[Text]) -> Iterator[np.ndarray]:
        """Yield, in blocks, the mean of each span's subwords, standardised layer by layer."""
        remaining = iter(passages)
        while group := list(islice(remaining, _GROUP)):
            read = self.encoder.subwords([text.words for text in group])
            for text, (vectors, owners) in zip(group, read, strict=True):
                ends = owners.searchsorted(np.arange(len(text.words) + 1)).tolist()
                sums = np.empty((len(text.spans), vectors.shape[1]), np.float32)
                for total, span in zip(sums, text.spans, strict=True):
                    rows = [row for word in span for row in range(ends[word], ends[word + 1])]
                    total[:] = vectors[rows[0]] if len(rows) == 1 else vectors[rows].sum(0)
                layers = sums.reshape(len(sums), len(TAPS), -1)
                centred = unit(layers - layers.mean(2, keepdims=True))
                yield centred.reshape(sums.shape) * layers.shape[2] ** 0.5

    def project(self, features: np.ndarray) -> np.ndarray:
        """Return *features* as unit vectors among the senses."""
        return unit(features @ self._weight + self._bias)

    def read(self, passages: Sequence[Text]) -> np.ndarray:
        """Return a unit vector for each span."""
        blocks = [self.project(block) for block in self.features(passages)]
        return np.concatenate(blocks) if blocks else np.empty((0, DIMENSIONS), np.float32)
