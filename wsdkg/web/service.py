"""The models that all requests share."""

from __future__ import annotations

import threading
from collections.abc import AsyncIterator, Sequence
from dataclasses import replace
from functools import lru_cache, partial
from typing import TYPE_CHECKING

from wsdkg import methods
from wsdkg.document import Document, Inventory
from wsdkg.errors import InputError
from wsdkg.formats import text as plain_text
from wsdkg.graph import Graph
from wsdkg.methods.decision import Rules
from wsdkg.pipeline import Disambiguator, method_specs
from wsdkg.text.analyser import Analyser
from wsdkg.web.batching import Batcher

if TYPE_CHECKING:
    from wsdkg.parallel.yawa import Aligner

_BATCH = 30_000  # characters
_ALIGNERS = 4  # language pairs kept in memory


class Service:
    """Offers every method with its default settings, and *specs*, whose first is the default.

    Settings can name files and each loads a model, so clients choose only among these.
    """

    def __init__(
        self,
        graph: Graph,
        specs: Sequence[str] = (),
        *,
        lang: str | None = None,
        model: str | None = None,
        inventory: Inventory = "synset",
        preprocessor: str = "ttl",
    ) -> None:
        self.graph, self.rules = graph, Rules(inventory)
        self.analyser = Analyser(graph, None, preprocessor)
        self.lang = self.analyser.identify(Document("", lang=lang or ""))
        names = list(dict.fromkeys([*specs, *methods.NAMES]))
        self.specs = dict(zip(names, method_specs(names, model), strict=True))
        self.default = names[0]
        self._loaded: dict[str, Disambiguator] = {}
        self._locks = {name: threading.Lock() for name in names}
        self._batchers: dict[str, Batcher[Document, Document]] = {
            name: Batcher(partial(self._answer, name), lambda job: len(job.text) + 20, _BATCH)
            for name in names
        }
        self.aligner = lru_cache(_ALIGNERS)(self._aligner)

    def _offered(self, method: str | None) -> str:
        if method and method not in self.specs:
            raise InputError(
                f"the method {method[:100]!r} is not offered: use {', '.join(self.specs)}; "
                "wsdkg serve --method adds one with settings"
            )
        return method or self.default

    def disambiguator(self, method: str | None = None) -> Disambiguator:
        """Return the one instance of an offered method, loading it on first use."""
        name = self._offered(method)
        with self._locks[name]:
            if name not in self._loaded:
                voter = methods.create(self.specs[name], self.graph, self.rules.inventory)
                self._loaded[name] = Disambiguator(self.analyser, [voter], self.rules)
            return self._loaded[name]

    def _aligner(self, lang: str, target_lang: str, encoder: str | None) -> Aligner:
        from wsdkg.parallel.yawa import Aligner

        return Aligner(self.graph, lang, target_lang, encoder=encoder, analyser=self.analyser)

    def _answer(self, method: str, jobs: Sequence[Document]) -> list[Document]:
        documents = [replace(job, sentences=[]) for job in jobs]
        self.analyser.prepare(documents)
        self.disambiguator(method).disambiguate(documents)
        return documents

    async def stretches(
        self, text: str, lang: str | None, method: str | None
    ) -> AsyncIterator[Document]:
        """Yield *text* with its senses, cut where the command line cuts it.

        Each stretch queues by itself, so a long text doesn't hold up the short ones.
        """
        batcher, number = self._batchers[self._offered(method)], 0
        for stretch in plain_text.read([text]):
            document = await batcher(replace(stretch, lang=lang or self.lang))
            lang = document.lang
            for sentence in document.sentences:
                number = sentence.number = number + 1
            yield document
