"""Trains the shipped models from their base models."""

from __future__ import annotations

import json
from collections.abc import Iterable
from pathlib import Path

import torch

from wsdkg.corpora import semcor
from wsdkg.document import Document
from wsdkg.graph import Graph
from wsdkg.methods.encoder import model, table
from wsdkg.methods.encoder.training.linking import write_links
from wsdkg.methods.encoder.training.loop import Rates, Trainer
from wsdkg.methods.encoder.training.material import Material
from wsdkg.methods.encoder.training.network import Network
from wsdkg.methods.encoder.training.records import HELD_OUT
from wsdkg.methods.encoder.training.senses import ConceptSenses
from wsdkg.methods.encoder.training.sources import embed_glosses, read_corpus, read_wordnets
from wsdkg.methods.encoder.training.workspace import workspace
from wsdkg.neural import arrays, tuning
from wsdkg.neural.bases import BASES
from wsdkg.neural.subwords import split
from wsdkg.progress import log

STEPS = 4200
# The teacher first: its lowest layer that learns, and its LoRA rank, or 0 to learn in full.
_PLANS = {"base": (4, 32), "small": (2, 0)}


def rebuild(
    graph: Graph, output: Path, *, steps: int = STEPS, corpus: Iterable[Document] | None = None
) -> None:
    """Train both encoders and the sense vectors into *output*, by default on SemCor."""
    with workspace(output, ("rebuild", graph.version, steps)) as work:
        log.info("Reading the wordnets and the corpus")
        wordnets = read_wordnets(graph)
        lexicon = wordnets.lexicon
        documents = (d for d in corpus or semcor() if d.name not in HELD_OUT)
        material = Material(lexicon, read_corpus(documents, wordnets))
        glosses = work / "glosses.safetensors"
        if not glosses.exists():
            arrays.write(glosses, {"glosses": embed_glosses(lexicon)})
        torch.manual_seed(0)
        networks = {
            name: Network(BASES[name], BASES[name].weights(), frozen=frozen, rank=rank)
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
        # Last, because these files make the folder a model.
        for name in reversed(model.NAMES):
            model.write_settings(
                output / f"{name}.json", json.loads(model.locate(name).read_bytes())
            )
