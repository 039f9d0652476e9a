"""Adapts a trained model to a user's own labelled texts."""

from __future__ import annotations

import shutil
from collections.abc import Iterable, Iterator
from pathlib import Path
from random import Random

import numpy as np
import torch

from wsdkg.document import Candidate, Document, Target, all_targets
from wsdkg.errors import InputError
from wsdkg.evaluation.gold import read_gold
from wsdkg.evaluation.trial import Trial
from wsdkg.graph import Graph
from wsdkg.methods.encoder import table
from wsdkg.methods.encoder.evidence import candidate_rows
from wsdkg.methods.encoder.model import OUTSIDE, SENSES, Model, write_settings
from wsdkg.methods.encoder.outside import Outside
from wsdkg.methods.encoder.reading import ENCODERS, spelling
from wsdkg.methods.encoder.training.batches import pack
from wsdkg.methods.encoder.training.loop import Rates
from wsdkg.methods.encoder.training.material import SOURCE, join
from wsdkg.methods.encoder.training.network import Network
from wsdkg.methods.encoder.training.records import Mark, Passage
from wsdkg.methods.encoder.training.senses import AdaptedSenses
from wsdkg.methods.encoder.training.trainer import Trainer
from wsdkg.methods.encoder.training.workspace import workspace
from wsdkg.neural import tuning
from wsdkg.neural.subwords import split
from wsdkg.progress import log
from wsdkg.text.analyser import Analyser

_EPOCHS, _MIN_STEPS = 3, 30
_FROZEN, _RANK = 6, 8
# Gentle on the encoders, which every word shares; most goes into the labelled senses' vectors.
_RATES = Rates(full=0, lora=1.5e-4, head=3e-5, offsets=0.15)


class _Labels:
    """Labelled sentences, whose senses are numbered as they come."""

    def __init__(self, model: Model) -> None:
        self.table = model.table
        self.numbers: dict[int | str, int] = {}  # by row in the table, or else by synset id
        self.new: dict[str, Candidate] = {}
        self.texts: list[list[Passage]] = []

    def add(self, document: Document) -> None:
        sentences = []
        for sentence in document.sentences:
            marks = [mark for target in sentence.targets for mark in self._marks(target)]
            sentences.append(Passage(spelling(sentence), marks))
        if any(sentence.marks for sentence in sentences):
            self.texts.append(sentences)

    def _marks(self, target: Target) -> Iterable[Mark]:
        for part in target.parts if target.given is None else ():
            yield from self._marks(part)
        if target.given is not None and len(target.candidates) > 1:
            numbers = []
            for sense, row in zip(
                target.candidates, candidate_rows(self.table, target.candidates), strict=True
            ):
                if row < 0:
                    self.new[sense.synset] = sense
                key = sense.synset if row < 0 else int(row)
                numbers.append(self.numbers.setdefault(key, len(self.numbers)))
            own = target.lang == SOURCE
            counts = tuple(c.tag_count if own else c.concept_count for c in target.candidates)
            yield Mark(target.tokens, tuple(numbers), numbers[target.given], counts)

    def epoch(self, random: Random) -> list[Passage]:
        passages = [passage for text in self.texts for passage in join(text, random)]
        random.shuffle(passages)
        return passages


def read_labelled(
    paths: Iterable[Path], analyser: Analyser, encoding: str | None = None
) -> Iterator[Document]:
    """Yield the documents of labelled sets, with each answer as its target's given sense."""
    for path in paths:
        gold = read_gold(path, encoding=encoding)
        usable = 0
        for document in Trial(gold, analyser).documents:
            for _, target in all_targets([document]):
                answer = gold.answers.get(target.id or (document.name, target.start, target.end))
                names = answer.senses if answer else ()
                right = (n for n, c in enumerate(target.candidates) if any(map(c.is_called, names)))
                target.given = next(right, None)
                usable += target.given is not None
            yield document
        if not usable:
            raise InputError(f"{path}: none of its labels is a sense of its word in this graph")
        if unusable := len(gold.answers) - usable:
            log.warning("%s: left out %d labels that are no sense of their word", path, unusable)


def adapt(
    graph: Graph,
    documents: Iterable[Document],
    output: Path,
    *,
    start: str | Path = "default",
    steps: int | None = None,
) -> int:
    """Write to *output* the model *start*, tuned on the targets that have a given sense.

    Return how many of those had a choice of senses.
    """
    model = Model(start)
    labels = _Labels(model)
    for document in documents:
        labels.add(document)
    count = sum(len(sentence.marks) for text in labels.texts for sentence in text)
    if not count:
        raise InputError("nothing to learn from: no word with several senses has a label")
    steps = steps or max(_MIN_STEPS, _EPOCHS * sum(1 for _ in pack(labels.epoch(Random(0)), split)))
    job = ("adapt", model.table.digest, model.settings, labels.texts, list(labels.numbers), steps)
    with workspace(output, job) as work:
        log.info("Learning from %s labelled words in %d steps", f"{count:,}", steps)
        estimates = Outside(graph, model).estimates(labels.new.values())
        vectors = np.vstack(
            [model.table.vectors(slice(None)), *(estimates[synset].guess for synset in labels.new)]
        )
        added = {synset: len(model.table.codes) + n for n, synset in enumerate(labels.new)}
        rows = [added[key] if isinstance(key, str) else key for key in labels.numbers]
        senses = AdaptedSenses(vectors[rows])
        torch.manual_seed(0)
        networks = {
            name: Network(
                *ENCODERS[name], model.folder / f"{name}.safetensors", frozen=_FROZEN, rank=_RANK
            )
            for name in sorted(model.shares)
        }
        trainer = Trainer(list(networks.values()), senses, _RATES, distil=False)
        trainer.run(labels.epoch, split, steps, work / "checkpoint.safetensors")

        vectors[rows] = senses.table()
        known, synsets = model.table, [*model.table.synsets, *labels.new]
        table.write(output / SENSES, vectors, known.keys, known.pos, known.counts, synsets)
        for name, network in networks.items():
            file = f"{name}.safetensors"
            tuning.save(output / file, network.base, network.learnt(), model.folder / file)
        # Synsets outside the ILI are always read by the small encoder.
        for file in (OUTSIDE,) if "small" in networks else (OUTSIDE, "small.safetensors"):
            shutil.copyfile(model.folder / file, output / file)
        write_settings(output / "default.json", model.settings)
    return count
