"""The default method: a multilingual encoder compares each word with its candidates' vectors."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import reduce
from operator import add

from wsdkg.document import Document, Inventory, all_targets
from wsdkg.graph import Graph
from wsdkg.methods.base import Method, Verdict
from wsdkg.methods.encoder.evidence import evidence
from wsdkg.methods.encoder.model import Model
from wsdkg.methods.encoder.outside import Outside
from wsdkg.methods.encoder.reading import texts
from wsdkg.methods.encoder.scoring import Evidence, probabilities


class EncoderMethod(Method):
    """*model* is ``default``, ``accurate`` or a folder written by ``wsdkg train encoder``."""

    calibrated = True

    def __init__(self, graph: Graph, inventory: Inventory, *, model: str = "default") -> None:
        super().__init__(graph, inventory)
        self.model = Model(model)
        self.outside = Outside(graph, self.model)

    def evidence(self, documents: Sequence[Document]) -> Iterator[Evidence]:
        """Yield the evidence for ``all_targets(documents)``, in groups."""
        targets = [[target for _, target in all_targets([document])] for document in documents]
        cuts = self.model.passages
        views = ([list(texts(each, size)) for each in documents] for size in cuts)
        return evidence(targets, reduce(add, map(self.model.read, views)) / len(cuts), self.outside)

    def score(self, documents: Sequence[Document]) -> list[Verdict]:
        targets = [target for _, target in all_targets(documents)]
        verdicts = [Verdict()] * len(targets)
        for found in self.evidence(documents):
            weights = self.model.weights(targets[found.positions[0]].lang)
            scores, literal = (each.tolist() for each in probabilities(found, weights))
            for position, row, apart in zip(found.positions, scores, literal, strict=True):
                verdicts[position] = Verdict(row, apart and bool(targets[position].parts))
        return verdicts


METHOD = EncoderMethod
