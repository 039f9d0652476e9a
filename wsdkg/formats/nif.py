"""NIF 2.0 in Turtle: each input is a context, and a word's ``taIdentRef`` is its ILI concept."""

from __future__ import annotations

import shutil
import tempfile
from collections import Counter
from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING, TextIO
from urllib.parse import quote

import orjson

from wsdkg.document import Document, Target

if TYPE_CHECKING:
    from wsdkg.formats import Detail

_PREFIXES = """\
@prefix nif: <http://persistence.uni-leipzig.org/nlp2rdf/ontologies/nif-core#> .
@prefix itsrdf: <http://www.w3.org/2005/11/its/rdf#> .
@prefix xsd: <http://www.w3.org/2001/XMLSchema#> .
@prefix wsdkg: <urn:wsdkg:term:> .
"""
_ILI = "http://globalwordnet.org/ili/"
_SUMO = "http://www.ontologyportal.org/SUMO.owl#"
_IN_MEMORY = 1 << 20  # characters of an input; the rest waits on the disk


def _literal(text: str) -> str:
    return orjson.dumps(text).decode()  # every escape of JSON is one of Turtle's


def _escaped(name: str) -> str:
    return quote(name, errors="backslashreplace")


def _indexes(start: int, end: int) -> str:
    kind = "^^xsd:nonNegativeInteger"
    return f'nif:beginIndex "{start}"{kind} ; nif:endIndex "{end}"{kind}'


def _sense(target: Target) -> Iterator[str]:
    yield f"nif:lemma {_literal(target.lemma)} ; wsdkg:pos {_literal(target.pos)}"
    if sense := target.choice:
        base, name = (_ILI, sense.ili) if sense.ili else ("urn:wsdkg:synset:", sense.synset)
        yield f"itsrdf:taIdentRef <{base}{_escaped(name)}>"
        yield f'itsrdf:taConfidence "{target.score:.4f}"^^xsd:double'
        if sense.sumo:
            yield f"itsrdf:taClassRef <{_SUMO}{_escaped(sense.sumo)}>"
        values = [("synset", sense.synset), ("sense", sense.sense), ("pwn30", sense.pwn30)]
        values += [("domain", domain) for domain in sense.domains]
        values += [("label", label) for label in target.labels]
        yield " ; ".join(f"wsdkg:{key} {_literal(value)}" for key, value in values if value)


class _Context:
    """One input. Its text is a single literal, so it is written after its words."""

    def __init__(self, iri: str) -> None:
        self._iri, self._length = iri, 0
        self._name = f"<{iri}#char=0,>"
        self._text = tempfile.SpooledTemporaryFile(_IN_MEMORY, "w+", encoding="utf-8")  # noqa: SIM115

    def _span(self, start: int, end: int) -> str:
        return f"<{self._iri}#char={start},{end}>"

    def _string(self, document: Document, kind: str, start: int, end: int, *more: str) -> str:
        lines = (
            f"\n{self._span(start, end)} a nif:{kind}, nif:RFC5147String",
            f"nif:referenceContext {self._name}",
            _indexes(start, end),
            f"nif:anchorOf {_literal(document.slice(start, end))}",
        )
        return " ;\n  ".join((*lines, *more)) + " .\n"

    def add(self, document: Document) -> Iterator[str]:
        """Yield the statements about one stretch."""
        text = "\n" * (document.offset - self._length) + document.text
        self._text.write(_literal(text)[1:-1])
        self._length += len(text)
        for sentence in document.sentences:
            ends = sentence.tokens[0].start, sentence.tokens[-1].end
            yield self._string(document, "Sentence", *ends, f"wsdkg:lang {_literal(document.lang)}")
            for whole in sentence.targets:
                for target in (whole, *whole.parts):
                    kind = "Phrase" if len(target.tokens) > 1 else "Word"
                    facts = [f"nif:sentence {self._span(*ends)}", *_sense(target)]
                    if target is not whole:
                        facts.append(f"wsdkg:partOf {self._span(whole.start, whole.end)}")
                    yield self._string(document, kind, target.start, target.end, *facts)

    def finish(self, out: TextIO) -> None:
        out.write(f"\n{self._name} a nif:Context, nif:RFC5147String ;\n")
        out.write(f'  {_indexes(0, self._length)} ;\n  nif:isString "')
        with self._text:
            self._text.seek(0)
            shutil.copyfileobj(self._text, out)
        out.write('" .\n')


def write(documents: Iterable[Document], out: TextIO, detail: Detail) -> None:
    out.write(_PREFIXES)
    contexts: dict[int, _Context] = {}  # of the text and of each of its translations
    seen: Counter[str] = Counter()
    side = sides = 0
    try:
        for document in documents:
            side, sides = (side + 1, sides) if side < sides else (0, len(document.translations))
            if not document.offset and side in contexts:
                contexts.pop(side).finish(out)
            if side not in contexts:
                seen[document.name] += 1
                again = f";{seen[document.name]}" if seen[document.name] > 1 else ""
                contexts[side] = _Context(f"urn:wsdkg:doc:{_escaped(document.name)}{again}")
            out.writelines(contexts[side].add(document))
    finally:
        for context in contexts.values():
            context.finish(out)
