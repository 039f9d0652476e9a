"""Takes documents from raw text to targets, doing only what the input hasn't done."""

from __future__ import annotations

import threading
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from importlib import import_module

from wsdkg.collector import no_collection
from wsdkg.document import Document, Sentence
from wsdkg.errors import InputError, WsdkgError, raise_together
from wsdkg.graph import Graph
from wsdkg.lexicon import Lexicon
from wsdkg.text.base import Preprocessor
from wsdkg.text.language import detect
from wsdkg.text.lookup import Lookup
from wsdkg.text.targets import find_targets

PREPROCESSORS = ("ttl", "spacy")
_BUILT_IN = ("en", "pl", "ro")
_BATCH = 30_000  # characters


class Analyser:
    """Without a *graph* it only splits and tags. Safe to share between threads."""

    def __init__(
        self,
        graph: Graph | None = None,
        lang: str | None = None,
        preprocessor: str = "ttl",
        *,
        retag: bool = False,
    ) -> None:
        self.graph, self.retag = graph, retag
        self._name, _, self._model = preprocessor.partition(":")
        if self._name not in PREPROCESSORS:
            raise InputError(f"unknown preprocessor {self._name!r}: use ttl or spacy")
        self.languages = graph.languages() if graph else list(_BUILT_IN)
        self.lang = self._checked(lang) if lang else None
        self._preprocessors: dict[str, Preprocessor] = {}
        self._lookups: dict[str, Lookup] = {}
        self._lock = threading.Lock()

    def _checked(self, lang: str) -> str:
        code = lang if lang in self.languages else lang.lower().replace("_", "-").partition("-")[0]
        if self.graph and code not in self.languages:
            raise InputError(
                f"no wordnet for the language {lang!r}: the graph has "
                f"{', '.join(self.languages) or 'none'}, and wsdkg import adds more"
            )
        return code

    def preprocessor(self, lang: str) -> Preprocessor:
        """Return the splitter and tagger of *lang*."""
        with self._lock:
            if lang not in self._preprocessors:
                module = import_module(f"wsdkg.text.{self._name}")
                self._preprocessors[lang] = module.load(lang, self._model or None)
            return self._preprocessors[lang]

    def lookup(self, lang: str) -> Lookup:
        """Return what finds words in the wordnet of *lang*."""
        assert self.graph is not None
        known = self._lookups
        return known.get(lang) or known.setdefault(lang, Lookup(Lexicon(self.graph, lang)))

    def identify(self, document: Document) -> str:
        """Return the language of *document*: the one told, its own, or the one detected."""
        if self.lang:
            return self.lang
        if document.lang:
            return self._checked(document.lang)
        if not any(map(str.isalpha, document.text)):
            return ""
        return detect(document.text, self.languages, document.name)

    @no_collection()
    def prepare(self, documents: Sequence[Document]) -> None:
        """Split, tag and find the targets of *documents* and their translations, in place."""
        by_lang = defaultdict(list)
        for document in documents:
            for side in (document, *document.translations):
                side.lang = self._checked(side.lang) if side.lang else self.identify(side)
                by_lang[side.lang].append(side)
        aligned = {id(s) for d in documents if d.translations for s in (d, *d.translations)}
        by_lang.pop("", None)  # texts without a letter
        for lang, group in by_lang.items():
            for document in group:
                if not document.sentences:
                    document.sentences = self.preprocessor(lang).split(document)
                    if id(document) in aligned:  # one sentence each keeps the sides one to one
                        tokens = [token for each in document.sentences for token in each.tokens]
                        document.sentences = [Sentence(tokens)]
            sentences = (sentence for document in group for sentence in document.sentences)
            if untagged := [s for s in sentences if self.retag or not _is_tagged(s)]:
                self.preprocessor(lang).tag(untagged)
            if self.graph:
                find_targets(group, self.lookup(lang))

    def batches(self, documents: Iterable[Document]) -> Iterator[list[Document]]:
        """Yield *documents* prepared, a few at a time, with their sentences numbered.

        The stretches of one input share the language of its first.
        """
        number = 0
        for batch in self._gather(documents):
            self.prepare(batch)
            for document in batch:
                number = number if document.offset else 0
                for sentence in document.sentences:
                    number = sentence.number = sentence.number or number + 1
            yield batch

    def _identified(self, documents: Iterable[Document]) -> Iterator[Document]:
        """Yield *documents* with their languages. An unclear file raises only after the rest."""
        lang, unclear = "", {}
        for document in documents:
            if document.name in unclear:
                continue
            document.lang = document.lang or (lang if document.offset else "")
            try:
                lang = document.lang = self.identify(document)
            except InputError as error:
                if not document.name:  # a caller pairs nameless texts with results by position
                    raise
                unclear[document.name] = str(error)
                continue
            yield document
        raise_together(list(unclear.values()))

    def _gather(self, documents: Iterable[Document]) -> Iterator[list[Document]]:
        batch: list[Document] = []
        size = 0
        try:
            for document in self._identified(documents):
                batch.append(document)
                size += len(document.text) + 20
                if size >= _BATCH:
                    full, batch, size = batch, [], 0
                    yield full
        except WsdkgError:
            if batch:  # what was read before a bad input still gets its results
                yield batch
            raise
        if batch:
            yield batch


def _is_tagged(sentence: Sentence) -> bool:
    tokens = sentence.tokens
    return not tokens or (any(t.upos for t in tokens) and any(t.lemma or t.id for t in tokens))
