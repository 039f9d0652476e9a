"""Trains the shipped models from their base models."""

from __future__ import annotations

import json
from collections.abc import Sequence
from pathlib import Path

import torch

from wsdkg.corpora import semcor
from wsdkg.graph import Graph
from wsdkg.methods.encoder import model, table
from wsdkg.methods.encoder.reading import ENCODERS
from wsdkg.methods.encoder.training.distil import distil
from wsdkg.methods.encoder.training.linking import write_links
from wsdkg.methods.encoder.training.loop import Rates
from wsdkg.methods.encoder.training.material import Material
from wsdkg.methods.encoder.training.network import Network
from wsdkg.methods.encoder.training.records import HELD_OUT
from wsdkg.methods.encoder.training.senses import ConceptSenses
from wsdkg.methods.encoder.training.sources import embed_glosses, read_corpus, read_wordnets
from wsdkg.methods.encoder.training.trainer import Trainer
from wsdkg.methods.encoder.training.workspace import workspace
from wsdkg.neural import arrays, tuning
from wsdkg.neural.subwords import split
from wsdkg.progress import log

STEPS, _SLIM_STEPS = 4200, 11_000
# The teacher first: its lowest layer that learns, and its LoRA rank, or 0 to learn in full.
_PLANS = {"base": (4, 32), "small": (2, 0)}


def rebuild(
    graph: Graph, output: Path, *, steps: int = STEPS, sentences: Sequence[str] = ()
) -> None:
    """Train the encoders and sense vectors into *output*. The slim one also reads *sentences*."""
    with workspace(output, ("rebuild", graph.version, steps, sentences)) as work:
        log.info("Reading the wordnets and the corpus")
        wordnets = read_wordnets(graph)
        lexicon = wordnets.lexicon
        documents = (d for d in semcor() if d.name not in HELD_OUT)
        material = Material(lexicon, read_corpus(documents, wordnets))
        glosses = work / "glosses.safetensors"
        if not glosses.exists():
            arrays.write(glosses, {"glosses": embed_glosses(lexicon)})
        torch.manual_seed(0)
        networks = {
            name: Network(*ENCODERS[name], frozen=frozen, rank=rank)
            for name, (frozen, rank) in _PLANS.items()
        }
        senses = ConceptSenses(lexicon, arrays.read(glosses)["glosses"])
        trainer = Trainer(list(networks.values()), senses, Rates())
        trainer.run(material.epoch, split, steps, work / "checkpoint.safetensors", material.rivals)

        counts = [0] * lexicon.literal
        for concept, count in (pair for pairs in lexicon.senses.values() for pair in pairs):
            counts[concept] += count
        pos = "".join(concept.pos for concept in lexicon.concepts)
        table.write(output / model.SENSES, senses.table(), wordnets.concept_keys, pos, counts)
        for name, network in networks.items():
            tuning.save(output / f"{name}.safetensors", network.base, network.learnt())
        write_links(output, lexicon)
        del networks, trainer, senses  # the teacher and its pupil need the memory

        teacher = model.Model(_copy_settings("accurate", output))
        distil(teacher, material, sentences, round(_SLIM_STEPS * steps / STEPS), work, output)
        _copy_settings("default", output)  # last, because it makes the folder a model


def _copy_settings(name: str, output: Path) -> Path:
    model.write_settings(
        path := output / f"{name}.json", json.loads(model.locate(name).read_bytes())
    )
    return path
