"""A random sense, the same for the same sentence and seed."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from wsdkg.document import Document, Inventory, all_targets
from wsdkg.methods.base import Method, Verdict

if TYPE_CHECKING:
    from wsdkg.graph import Graph


class Random(Method):
    ties = "random"

    def __init__(self, graph: Graph, inventory: Inventory, *, seed: int = 0) -> None:
        super().__init__(graph, inventory)
        self.seed = seed

    def score(self, documents: Sequence[Document]) -> list[Verdict]:
        sizes = (len(target.candidates) for _, target in all_targets(documents))
        return [Verdict([1 / size] * size) for size in sizes]


METHOD = Random
