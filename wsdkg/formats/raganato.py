"""The XML of Raganato et al.'s evaluation framework, in which ``instance`` marks the targets."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from itertools import chain

from lxml import etree

from wsdkg.document import Document, Sentence, Token
from wsdkg.errors import InputError
from wsdkg.formats.layout import MAX_SENTENCE, lay_out
from wsdkg.text.normalise import clean

_UPOS = {".": "PUNCT", "PRT": "PART", "CONJ": "CCONJ"}


def _events(blocks: Iterable[str], name: str) -> Iterator[tuple[str, etree._Element]]:
    parser = etree.XMLPullParser(
        ("start", "end"), resolve_entities=False, no_network=True, encoding="utf-8"
    )
    try:
        for block in blocks:
            parser.feed(block.encode())
            yield from parser.read_events()  # type: ignore[misc]
        parser.close()
    except etree.XMLSyntaxError as error:
        raise InputError(f"{name} is not well-formed XML: {error.msg}") from error


def _token(element: etree._Element, name: str) -> Token:
    pos = element.get("pos", "")
    lemma = clean(element.get("lemma", "")).replace("_", " ")
    token = Token((element.text or "").strip() or "_", 0, 0, lemma, _UPOS.get(pos, pos))
    if element.tag == "instance":
        token.id, token.given = element.get("id"), element.get("sense")
        if not token.id:
            raise InputError(f"{name}, line {element.sourceline}: an instance has no id")
    return token


def _sentences(
    events: Iterable[tuple[str, etree._Element]], name: str
) -> Iterator[Sentence | None]:
    held = 0
    for event, element in events:
        edge = element.tag in ("sentence", "text")
        held = 0 if edge else held + (event == "start")
        if held > MAX_SENTENCE:
            raise InputError(
                f"{name}, line {element.sourceline}: a sentence of over {MAX_SENTENCE:,} words"
            )
        if event == "end" and edge:
            words = element.iterchildren("wf", "instance")
            tokens = [_token(word, name) for word in words]
            yield Sentence(tokens) if element.tag == "sentence" else None
            element.clear()
            while element.getprevious() is not None:
                del element.getparent()[0]  # type: ignore[union-attr]


def read(blocks: Iterable[str], name: str) -> Iterator[Document]:
    """Yield the documents in the XML that *blocks* spell."""
    events = _events(blocks, name)
    first = next(events, None)
    if first is None or first[1].tag != "corpus":
        raise InputError(f"{name} is XML, but not Raganato's: its root should be <corpus>")
    sentences = _sentences(chain([first], events), name)
    yield from lay_out(sentences, name, first[1].get("lang", ""), marked=True)
