"""Teaches the slim encoder, which stops at layer nine, to read as the accurate model does."""

from __future__ import annotations

from collections.abc import Iterable
from itertools import count
from pathlib import Path
from random import Random

import numpy as np
import torch
from torch.nn import functional

from wsdkg.methods.encoder.model import Model
from wsdkg.methods.encoder.reading import ENCODERS
from wsdkg.methods.encoder.scoring import SCALE
from wsdkg.methods.encoder.training.batches import Batch
from wsdkg.methods.encoder.training.loop import Loop, Rates
from wsdkg.methods.encoder.training.material import Material
from wsdkg.methods.encoder.training.network import Network
from wsdkg.methods.encoder.training.records import Passage
from wsdkg.methods.encoder.training.trainer import losses
from wsdkg.neural import Text, arrays, tuning
from wsdkg.neural.subwords import split
from wsdkg.progress import task

_FROZEN = 2
_RATES = Rates(full=2e-4)
_LIKENESS = 6.0  # weight of the cosine with the teacher's vector
_BLOCK = 1000  # passages


class _Pupil(Loop):
    def __init__(self, network: Network, senses: np.ndarray, taught: np.ndarray) -> None:
        super().__init__([network], _RATES)
        self.senses, self.taught = torch.from_numpy(senses), torch.from_numpy(taught)

    def gradients(self, batch: Batch, pace: float) -> list[float]:
        # No dropout: the aim is the teacher's very vectors.
        words = self.networks[0].eval()(batch.ids, batch.positions, batch.pooling)
        taught, senses = self.taught[batch.lessons].float(), SCALE * self.senses[batch.concepts].T
        loss, figure = losses(words @ senses, batch, taught @ senses)
        distance = 1 - functional.cosine_similarity(words, taught)
        ((loss + _LIKENESS * distance) @ batch.weights).backward()
        return [figure, distance.mean().item()]


def _lessons(teacher: Model, passages: list[Passage]) -> np.ndarray:
    """Return the teacher's vector for each mark."""
    blocks = []
    with task("Reading with the teacher", len(passages)) as advance:
        for start in range(0, len(passages), _BLOCK):
            block = passages[start : start + _BLOCK]
            texts = [Text(each.words, [mark.words for mark in each.marks]) for each in block]
            blocks.append(teacher.read([texts]).astype(np.float16))
            advance(len(block))
    return np.concatenate(blocks)


def distil(
    teacher: Model, material: Material, lines: Iterable[str], steps: int, work: Path, output: Path
) -> None:
    """Write the slim encoder to *output*, taught on *material* and on unlabelled *lines*."""
    passages = [*material.epoch(Random("pupil")), *map(material.unlabelled, lines)]
    numbers = count()
    passages = [
        Passage(each.words, [mark._replace(lesson=next(numbers)) for mark in each.marks])
        for each in passages
    ]
    lessons = work / "lessons.safetensors"
    if not lessons.exists():
        arrays.write(lessons, {"lessons": _lessons(teacher, passages)})
    network = Network(*ENCODERS["slim"], teacher.folder / "small.safetensors", frozen=_FROZEN)
    pupil = _Pupil(network, teacher.table.vectors(slice(None)), arrays.read(lessons)["lessons"])
    checkpoint = work / "slim-checkpoint.safetensors"
    pupil.run(lambda random: random.sample(passages, len(passages)), split, steps, checkpoint)
    tuning.save(output / "slim.safetensors", network.base, network.learnt())
