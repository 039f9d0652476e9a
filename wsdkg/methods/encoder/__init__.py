"""The default method: a multilingual encoder compares each word with its candidates' vectors."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import reduce
from operator import add

from wsdkg.document import Document, Inventory, Target, all_targets
from wsdkg.graph import Graph
from wsdkg.methods.base import Method, Verdict
from wsdkg.methods.encoder.model import Model
from wsdkg.methods.encoder.outside import Outside
from wsdkg.methods.encoder.reading import texts
from wsdkg.methods.encoder.scoring import Evidence, evidence, probabilities


class EncoderMethod(Method):
    """*model* is ``default``, ``accurate`` or a folder written by ``wsdkg train encoder``."""

    calibrated = True

    def __init__(self, graph: Graph, inventory: Inventory, *, model: str = "default") -> None:
        super().__init__(graph, inventory)
        self.model = Model(model)
        self.outside = Outside(graph, self.model)

    def evidence(self, documents: Sequence[Document]) -> Iterator[tuple[int, Target, Evidence]]:
        """Yield each word's evidence, after its document's first position and a target."""
        targets = [[target for _, target in all_targets([document])] for document in documents]
        cuts = self.model.passages
        views = ([text for each in documents for text in texts(each, size)] for size in cuts)
        words = reduce(add, map(self.model.read, views)) / len(cuts)
        outside = self.outside.estimates(c for own in targets for t in own for c in t.candidates)
        start = 0
        for own in targets:
            for found in evidence(self.model.table, own, words[start : start + len(own)], outside):
                yield start, own[found.positions[0]], found
            start += len(own)

    def score(self, documents: Sequence[Document]) -> list[Verdict]:
        targets = [target for _, target in all_targets(documents)]
        verdicts = [Verdict()] * len(targets)
        for start, target, found in self.evidence(documents):
            scores, literal = probabilities(found, self.model.weights(target.lang))
            for position, row, apart in zip(found.positions, scores.tolist(), literal, strict=True):
                splits = bool(apart and targets[start + position].parts)
                verdicts[start + position] = Verdict(row, literal=splits)
        return verdicts


METHOD = EncoderMethod
