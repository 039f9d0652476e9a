"""Fits the maps that give vectors to synsets outside the ILI."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from random import Random

import numpy as np

from wsdkg.methods.encoder.descriptions import Wording, or_broader
from wsdkg.methods.encoder.model import OUTSIDE, SENSES
from wsdkg.methods.encoder.outside import affine, plain_readings, tuned_readings
from wsdkg.methods.encoder.reading import Reader
from wsdkg.methods.encoder.table import DIMENSIONS, Table
from wsdkg.methods.encoder.training.material import SOURCE
from wsdkg.methods.encoder.training.records import Lexicon
from wsdkg.neural import Encoder, arrays
from wsdkg.progress import task

_SAMPLES = {"en": 5000, "pl": 3500, "ro": 4000}
_WHITENING = 0.35  # the power of its variance that each axis is divided by


def wording(lexicon: Lexicon, concept: int, lang: str) -> Wording:
    """Return how *lang* words a concept."""

    def own(number: int) -> Wording:
        found = lexicon.concepts[number]
        return Wording(tuple(sorted(found.lemmas.get(lang, ()))), found.glosses.get(lang, ""))

    return or_broader(own(concept), map(own, lexicon.concepts[concept].hypernyms))


def write_links(folder: Path, lexicon: Lexicon) -> None:
    """Write the maps for the model in *folder*."""
    table = Table(folder / SENSES)
    rows = np.flatnonzero(table.counts)
    described = [wording(lexicon, row, SOURCE) for row in rows.tolist()]
    glosses = _read(partial(plain_readings, Encoder("small")), described)
    variances, axes = np.linalg.eigh(np.cov(glosses.T))
    whiten = (axes * variances.clip(1e-6) ** -_WHITENING)[:, -DIMENSIONS:]
    whiten = np.vstack([whiten, -glosses.mean(0) @ whiten]).astype(np.float32)
    glosses = affine(glosses, whiten)

    pairs = _examples(lexicon)
    reader = Reader("small", folder)
    tuned = _read(partial(tuned_readings, reader), [wording(lexicon, *pair) for pair in pairs])
    maps = {
        "rows": rows.astype(np.int32),
        "glosses": glosses,
        "whiten": whiten,
        "plain": _ridge(glosses, table.vectors(rows), 3),
        "tuned": _ridge(tuned, table.vectors(np.array([number for number, _ in pairs])), 2000),
    }
    arrays.write(folder / OUTSIDE, maps, {"glosses": 0.3, "tuned": 0.05})


def _examples(lexicon: Lexicon) -> list[tuple[int, str]]:
    """Return (concept, language) pairs: senses of ambiguous words, but in Romanian of no such word.

    That keeps Romanian, with its links hidden, a test of these maps.
    """
    random, pairs = Random(0), []
    for lang, size in _SAMPLES.items():
        words = (senses for key, senses in lexicon.senses.items() if key[0] == lang)
        pool = {concept for senses in words if len(senses) > 1 for concept, _ in senses}
        if lang == "ro":
            pool = {
                n for n, concept in enumerate(lexicon.concepts) if lang in concept.lemmas
            } - pool
        pairs += [(concept, lang) for concept in random.sample(sorted(pool), min(size, len(pool)))]
    return pairs


def _read(read: Callable[[Sequence[Wording]], np.ndarray], described: list[Wording]) -> np.ndarray:
    blocks = []
    with task("Reading definitions", len(described)) as advance:
        for start in range(0, len(described), 256):
            blocks.append(read(described[start : start + 256]))
            advance(len(blocks[-1]))
    return np.concatenate(blocks)


def _ridge(inputs: np.ndarray, outputs: np.ndarray, penalty: float) -> np.ndarray:
    centred = inputs - inputs.mean(0)
    gram = centred.T @ centred + penalty * np.eye(inputs.shape[1])
    matrix = np.linalg.solve(gram, centred.T @ (outputs - outputs.mean(0)))
    return np.vstack([matrix, outputs.mean(0) - inputs.mean(0) @ matrix]).astype(np.float32)
