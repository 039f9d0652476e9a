"""WSDTool (Ion 2007, 3.2): a word and its translation mean the same."""

from __future__ import annotations

from collections.abc import Sequence
from pathlib import Path
from typing import Literal

from wsdkg.document import Document, Inventory
from wsdkg.errors import InputError
from wsdkg.graph import Graph
from wsdkg.methods.base import Method, Verdict
from wsdkg.methods.wsdtool import thesis
from wsdkg.methods.wsdtool.occurrences import Translator
from wsdkg.methods.wsdtool.weighing import Weigher


class WSDTool(Method):
    """Weighs the translations' evidence with the encoder *model*'s or, if *pure*, uses it alone.

    *align* is the aligner's encoder (by default ``small``, and ``none`` if pure). *dictionary*
    is a file of ``wsdkg train dictionary``.
    """

    calibrated = True

    def __init__(
        self,
        graph: Graph,
        inventory: Inventory,
        *,
        pure: bool = False,
        model: str = "default",
        align: Literal["small", "base", "none"] | None = None,
        dictionary: Path | None = None,
    ) -> None:
        super().__init__(graph, inventory)
        align = align or ("none" if pure else "small")
        self.translator = Translator(graph, None if align == "none" else align, dictionary)
        self.weigher = None if pure else Weigher(graph, model)

    def score(self, documents: Sequence[Document]) -> list[Verdict]:
        if not all(document.translations for document in documents):
            raise InputError("wsdtool needs a translation: give one with --translation")
        occurrences = self.translator(documents)
        if self.weigher:
            return self.weigher(documents, occurrences)
        return [verdict for own in occurrences for verdict in thesis.decide(own)]


METHOD = WSDTool
