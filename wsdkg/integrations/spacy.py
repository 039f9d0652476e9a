"""``nlp.add_pipe("wsdkg")``. spaCy imports this for every pipeline, so it stays light."""

from __future__ import annotations

import os
import threading
from bisect import bisect_right
from collections.abc import Iterable, Iterator
from itertools import groupby
from typing import TYPE_CHECKING, Any, NamedTuple

from spacy.language import Language
from spacy.tokens import Doc, Span, SpanGroup, Token
from spacy.util import minibatch

from wsdkg import document as ours
from wsdkg.errors import InputError, ResourceError
from wsdkg.integrations import synsets
from wsdkg.text.spacy import copy_tags, tokens_of

if TYPE_CHECKING:
    from wsdkg.pipeline import Disambiguator

GROUP = "senses"
_FORMAT = 1


class Sense(NamedTuple):
    """What ``token._.sense`` holds: the fields of the word's JSON record."""

    lemma: str
    pos: str
    synset: str
    sense: str | None
    ili: str | None
    pwn30: str | None
    gloss: str | None
    sumo: str | None
    domains: list[str]
    score: float
    labels: list[str]
    alternatives: list[dict[str, Any]]
    parts: list[dict[str, Any]]

    def to_wn(self, wordnet: Any = None) -> Any:
        """Return the ``wn`` synset, or None."""
        return synsets.to_wn(self, wordnet)

    def to_nltk(self, wordnet: Any = None) -> Any:
        """Return NLTK's English synset, or None."""
        return synsets.to_nltk(self, wordnet)


def _stored(doc: Doc, index: str, key: str) -> Sense | None:
    # A span group's attributes are the one place that DocBin keeps with its default settings.
    attrs = doc.spans[GROUP].attrs if GROUP in doc.spans else {}
    if attrs.get("wsdkg", _FORMAT) != _FORMAT:
        raise ResourceError("these senses were stored by a newer wsdkg: upgrade wsdkg")
    at = attrs.get(index, {}).get(key)
    return None if at is None else Sense(**attrs["senses"][at])


def _token_sense(token: Token) -> Sense | None:
    return _stored(token.doc, "tokens", str(token.idx))


def _span_sense(span: Span) -> Sense | None:
    return _stored(span.doc, "spans", f"{span.start_char}-{span.end_char}")


def _register(*, force: bool) -> None:
    getters: dict[Any, Any] = {Token: _token_sense, Span: _span_sense}
    for kind, getter in getters.items():
        if force or not kind.has_extension("sense"):
            kind.set_extension("sense", getter=getter, force=True)


_register(force=False)  # on import, so that stored documents can be read without the component


def _annotate(doc: Doc, document: ours.Document) -> None:
    from wsdkg.formats.jsonl import record

    positions = {word.idx: word.i for word in doc}
    attrs: dict[str, Any] = {"wsdkg": _FORMAT, "senses": [], "tokens": {}, "spans": {}}
    spans: list[Span] = []
    for sentence in document.sentences:
        for target in sentence.targets:
            if sense := target.choice:
                starts = [sentence.tokens[at].start for at in target.tokens]
                first, last = positions[min(starts)], positions[max(starts)]
                span = Span(doc, first, last + 1, sense.synset, kb_id=sense.ili or "")
                attrs["tokens"] |= dict.fromkeys(map(str, starts), len(spans))
                attrs["spans"][f"{span.start_char}-{span.end_char}"] = len(spans)
                found = record(target, "", sentence.number)
                attrs["senses"].append({name: found[name] for name in Sense._fields})
                spans.append(span)
    doc.spans[GROUP] = SpanGroup(doc, name=GROUP, attrs=attrs, spans=spans)


class Component:
    """Gives a ``Doc``'s own tokens their senses. The model loads on first use in each process."""

    def __init__(self, options: dict[str, Any], retag: bool) -> None:
        self._options, self._retag = options, retag
        self._loaded: dict[int, Disambiguator] = {}  # a fork must not use its parent's sockets
        self._lock = threading.Lock()
        _register(force=True)

    def __reduce__(self) -> tuple[Any, ...]:
        return Component, (self._options, self._retag)

    @property
    def wsd(self) -> Disambiguator:
        """Return the disambiguator behind the component."""
        from wsdkg.pipeline import load

        with self._lock:
            if os.getpid() not in self._loaded:
                self._loaded[os.getpid()] = load(**self._options)
            return self._loaded[os.getpid()]

    def __call__(self, doc: Doc) -> Doc:
        return next(self.pipe([doc]))

    def pipe(self, docs: Iterable[Doc], batch_size: int = 128) -> Iterator[Doc]:
        """Yield *docs* with their senses."""
        for batch in minibatch(docs, batch_size):
            for doc, done in zip(batch, self.wsd.process(map(self._read, batch)), strict=True):
                _annotate(doc, done)
                yield doc

    def _read(self, doc: Doc) -> ours.Document:
        document = ours.Document(doc.text)
        document.lang = self.wsd.analyser.identify(document)
        if not document.lang:
            return document
        if doc.has_annotation("SENT_START"):
            sentences = [tokens_of(span) for span in doc.sents]
        else:
            sentences = self._split(document, tokens_of(doc[:]))
        document.sentences = [ours.Sentence(tokens) for tokens in sentences if tokens]
        if not self._retag and doc.has_annotation("POS") and doc.has_annotation("LEMMA"):
            words = {word.idx: word for word in doc}
            for tokens in sentences:
                for token in tokens:
                    copy_tags(words[token.start], token)
        return document

    def _split(self, document: ours.Document, tokens: list[ours.Token]) -> list[list[ours.Token]]:
        """Return *tokens* grouped by the sentences that wsdkg's own splitter finds."""
        splitter = self.wsd.analyser.preprocessor(document.lang)
        starts = [sentence.tokens[0].start for sentence in splitter.split(document)]
        return [list(run) for _, run in groupby(tokens, lambda t: bisect_right(starts, t.start))]


@Language.factory(
    "wsdkg",
    assigns=["doc.spans", "token._.sense", "span._.sense"],
    default_config={
        "lang": None,
        "method": None,
        "model": None,
        "inventory": "synset",
        "combine": "mean",
        "min_score": 0.0,
        "graph": None,
        "retag": False,
    },
)
def make_component(
    nlp: Language,
    name: str,
    lang: str | None,
    method: str | list[str] | None,
    model: str | None,
    inventory: str,
    combine: str,
    min_score: float,
    graph: str | None,
    retag: bool,
) -> Component:
    """Return the component. The settings are those of ``wsdkg.load``, and *retag*."""
    if graph and "://" in graph and "@" in graph:
        raise InputError(
            "spaCy saves its configuration: put the login in NEO4J_USERNAME and NEO4J_PASSWORD"
        )
    options = {
        "lang": lang or (None if nlp.lang in ("xx", "mul") else nlp.lang),
        "method": method,
        "model": model,
        "inventory": inventory,
        "combine": combine,
        "min_score": min_score,
        "graph": graph,
    }
    return Component(options, retag)
