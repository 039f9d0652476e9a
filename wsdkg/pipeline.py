"""The object that users call on their texts."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import chain
from pathlib import Path
from typing import get_args

from wsdkg import formats, methods
from wsdkg.collector import no_collection
from wsdkg.document import Document, Inventory
from wsdkg.errors import InputError
from wsdkg.formats import text as plain_text
from wsdkg.graph import Graph, open_graph
from wsdkg.methods.decision import Combine, Rules, decide
from wsdkg.overlap import overlapped
from wsdkg.progress import log
from wsdkg.text.analyser import Analyser


def ready_graph(address: str | Path | Graph | None = None) -> Graph:
    """Return the graph at *address*, importing the default lexicons if it is empty."""
    graph = open_graph(address)
    if not graph.version:
        from wsdkg.graph_import.sources import import_sources

        log.info("The graph is empty: importing the default lexicons, once")
        import_sources(graph)
    return graph


def method_specs(
    method: str | Sequence[str] | None, model: str | Path | None = None, *, translated: bool = False
) -> list[str]:
    """Return the methods to run, with *model* set on those that use the encoder."""
    specs = [method] if isinstance(method, str) else list(method or ())
    specs = specs or ["wsdtool" if translated else "encoder"]
    users = [spec for spec in specs if methods.name_of(spec) in ("encoder", "wsdtool")]
    if model is None:
        return specs
    if not users:
        raise InputError("--model is the encoder's: other methods take NAME:model=...")
    return [f"{s}{',' if ':' in s else ':'}model={model}" if s in users else s for s in specs]


class Disambiguator:
    """Gives words their senses. Safe to share between threads. ``wsdkg.load`` makes one."""

    def __init__(self, analyser: Analyser, voters: Sequence[methods.Method], rules: Rules) -> None:
        self.analyser, self.methods, self.rules = analyser, voters, rules
        self.graph = voters[0].graph

    def __call__(self, text: str) -> Document:
        """Return *text* with its senses."""
        return next(self.pipe([text]))

    def pipe(self, texts: Iterable[str]) -> Iterator[Document]:
        """Yield one document for each of *texts*, which are read as they are needed."""
        if isinstance(texts, str):
            raise TypeError("pipe takes many texts: call the object itself on one")
        stretches = self.process(part for text in texts for part in plain_text.read([text]))
        parts: list[Document] = []
        for part in chain(stretches, [Document("")]):
            if parts and not part.offset:
                lang = next((each.lang for each in parts if each.lang), "")
                sentences = [sentence for each in parts for sentence in each.sentences]
                yield Document("".join(each.text for each in parts), "", lang, 0, sentences)
                parts = []
            parts.append(part)

    def files(self, *paths: str | Path, encoding: str | None = None) -> Iterator[Document]:
        """Yield files, and those in folders, with their senses, in stretches of bounded size."""
        return self.process(formats.read_all(paths, encoding))

    def process(self, documents: Iterable[Document]) -> Iterator[Document]:
        """Yield *documents* with their senses, each followed by its translations with theirs."""
        for batch in overlapped(self.disambiguate, self.analyser.batches(documents)):
            for document in batch:
                yield from (document, *document.translations)

    @no_collection()
    def disambiguate(self, documents: Sequence[Document]) -> None:
        """Answer the targets of prepared *documents* and of their translations, in place."""
        # Every side is scored before any is answered, because answering can split multiwords.
        sides = [list(documents)]
        for at in range(max((len(document.translations) for document in documents), default=0)):
            sides.append([_turned(each, at) for each in documents if at < len(each.translations)])
        scored = [[method.score(side) for method in self.methods] for side in sides]
        for side, verdicts in zip(sides, scored, strict=True):
            decide(side, self.methods, verdicts, self.rules)


def _turned(document: Document, at: int) -> Document:
    """Return a translation as the text, with the other sides as its translations."""
    others = document.translations[:at] + document.translations[at + 1 :]
    original = replace(document, translations=[])
    return replace(document.translations[at], translations=[original, *others])


def load(
    lang: str | None = None,
    *,
    method: str | Sequence[str] | None = None,
    model: str | Path | None = None,
    inventory: Inventory = "synset",
    combine: Combine = "mean",
    min_score: float = 0.0,
    preprocessor: str = "ttl",
    graph: str | Path | Graph | None = None,
) -> Disambiguator:
    """Return an object that disambiguates texts in *lang*, or detects each one's language.

    The options are those of ``wsdkg disambiguate``.

    >>> wsd = load(lang="pl")
    >>> [word.lemma for word in wsd("Na wzgórzu stoi zamek.").words]
    ['wzgórze', 'stać', 'zamek']
    """
    for value, kind in ((inventory, Inventory), (combine, Combine)):
        if value not in get_args(kind):
            raise InputError(f"{value!r} is not one of {', '.join(get_args(kind))}")
    if not 0 <= min_score <= 1:
        raise InputError("the minimum score must lie between 0 and 1")
    specs = method_specs(method, model)
    opened = ready_graph(graph)
    analyser = Analyser(opened, lang, preprocessor)
    voters = [methods.create(spec, opened, inventory) for spec in specs]
    return Disambiguator(analyser, voters, Rules(inventory, combine, min_score))
