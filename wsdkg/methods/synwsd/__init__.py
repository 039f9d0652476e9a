"""SynWSD (Ion 2007, section 4.3): the senses that linked words are most used to having together.

Training (``training``) links a corpus with LexPar, and counts the pairs of meanings of each two
linked words (``counts``). Disambiguation links the sentence, measures the affinity between the
meanings at the two ends of each link (``affinity``), and finds the reading of the whole sentence
with the highest total (``decoding``). What goes beyond the thesis is in ``smoothing``.
"""

from __future__ import annotations

import threading
from collections import defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Literal

import numpy as np

from wsdkg.document import Document, Inventory, Sentence, Target, all_targets
from wsdkg.graph import Graph
from wsdkg.methods.base import Method, Verdict
from wsdkg.methods.synwsd.affinity import Affinity
from wsdkg.methods.synwsd.decoding import best_readings
from wsdkg.methods.synwsd.lattice import Lattice, lattice_of
from wsdkg.methods.synwsd.model import Model, open_model
from wsdkg.methods.synwsd.words import LinkSource, with_context
from wsdkg.text.analyser import Analyser

_TIE = 1e-12
_SENTENCES = 400  # decoded at once


class SynWSD(Method):
    """*affinity* is one of the thesis's four functions, or our smoothed mutual information.

    The thesis's functions never use sense *labels*, sense counts or the first sense. *links* says
    whose links to follow, and *model* names a folder that ``wsdkg train synwsd`` wrote.
    """

    def __init__(
        self,
        graph: Graph,
        inventory: Inventory,
        *,
        affinity: Literal[Affinity, "smoothed"] = "smoothed",
        labels: bool = True,
        links: LinkSource = "auto",
        model: Path | None = None,
    ) -> None:
        super().__init__(graph, inventory)
        self.affinity, self.links, self._folder = affinity, links, model
        self.labels = self.backoff = self.calibrated = labels and affinity == "smoothed"
        self.ties = "first" if self.labels else "all"
        self._analyser = Analyser(graph)
        self._models: dict[str, Model] = {}
        self._lock = threading.Lock()

    def read(self, sentences: Sequence[Sentence], model: Model) -> tuple[Lattice, np.ndarray]:
        """Return the meanings of the words of *sentences*, and a weight for each."""
        if self.affinity == "smoothed":
            lattice = lattice_of(sentences, model.linker, "synset", self.links)
            own, affinities = model.smoothed(labels=self.labels).scores(lattice, labels=self.labels)
            loss = best_readings(lattice.parents, lattice.bounds, lattice.barred + own, affinities)
            return lattice, np.exp(loss)
        lattice = lattice_of(sentences, model.linker, self.inventory, self.links)
        affinities = model.pairs(self.inventory).affinities(self.affinity, lattice)
        loss = best_readings(lattice.parents, lattice.bounds, lattice.barred, affinities)
        return lattice, _on_one_scale(loss, lattice.bounds)

    def score(self, documents: Sequence[Document]) -> list[Verdict]:
        by_lang: dict[str, list[Sentence]] = defaultdict(list)
        for document in documents:
            if any(sentence.targets for sentence in document.sentences):
                by_lang[document.lang] += with_context(document, self._analyser)
        verdicts: dict[int, Verdict] = {}
        for lang, sentences in by_lang.items():
            # A multiword's parts are read too, in a sentence where they stand in its place.
            every = [*filter(None, map(_literally, sentences)), *sentences]
            for at in range(0, len(every), _SENTENCES):
                verdicts.update(self._verdicts(every[at : at + _SENTENCES], self._model(lang)))
        return [verdicts[id(target)] for _, target in all_targets(documents)]

    def _verdicts(self, sentences: list[Sentence], model: Model) -> Iterator[tuple[int, Verdict]]:
        if not any(sentence.targets for sentence in sentences):
            return
        lattice, weights = self.read(sentences, model)
        totals = np.repeat(np.add.reduceat(weights, lattice.bounds[:-1]), np.diff(lattice.bounds))
        shares, at = (weights / totals)[lattice.slots].tolist(), 0
        by_label = self.affinity == "smoothed" and self.inventory != "synset" and not self.labels
        for target in lattice.targets:
            scores = shares[at : (at := at + len(target.candidates))]
            yield (
                id(target),
                Verdict(_pooled(target, scores, self.inventory) if by_label else scores),
            )

    def _model(self, lang: str) -> Model:
        with self._lock:
            if lang not in self._models:
                self._models[lang] = open_model(self.graph, lang, self._folder)
            return self._models[lang]


def _literally(sentence: Sentence) -> Sentence | None:
    if not any(target.parts for target in sentence.targets):
        return None
    return Sentence(
        sentence.tokens, 0, [w for each in sentence.targets for w in each.parts or [each]]
    )


def _on_one_scale(loss: np.ndarray, bounds: np.ndarray) -> np.ndarray:
    """Return 1 for each word's tied best meanings and less for others, whatever the function."""
    worst = np.minimum.reduceat(np.where(np.isfinite(loss), loss, 0), bounds[:-1])
    scale = np.repeat(np.maximum(-worst, _TIE), np.diff(bounds))
    return np.where(loss > -_TIE, 1, np.exp(2 * loss / scale - 1))


def _pooled(target: Target, scores: list[float], inventory: Inventory) -> list[float]:
    """Give the scores of all senses with one label to the best of them.

    The shared way of doing so lets the first sense settle a tie, which would be a back-off.
    """
    pooled = [0.0] * len(scores)
    best: dict[tuple[str, ...], int] = {}
    for at in sorted(range(len(scores)), key=scores.__getitem__, reverse=True):
        if labels := target.candidates[at].labels(inventory):
            pooled[best.setdefault(labels, at)] += scores[at]
    return pooled if any(pooled) else scores


METHOD = SynWSD
