"""Streams XML through expat, which is never allowed to open a DTD, a file or a URL."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator
from html.entities import html5
from typing import Any
from xml.etree.ElementTree import Element, TreeBuilder
from xml.parsers import expat

from wsdkg.errors import InputError
from wsdkg.files import File, open_bytes, open_text
from wsdkg.graph_import.readers.base import Malformed

MAX_ENTITY_CHARACTERS = 200  # ontologies abbreviate their namespaces with entities
MAX_DEPTH = 100
MAX_RECORD_BYTES = 16 << 20
_BLOCK = 1 << 20

Attributes = dict[str, str]


class Parser:
    """Set ``handlers`` by tag, then ``run``. What they raise gets the file's name and line."""

    def __init__(self, file: File, encoding: str | None = None) -> None:
        self.file, self._encoding = file, encoding
        self.handlers: dict[str, Callable[[Attributes], None]] = {}
        self.depth = 0
        self._text: list[str] = []
        self._take: Callable[[str], None] | None = None
        self.expat = expat.ParserCreate()
        self.expat.buffer_text = True
        self.expat.StartElementHandler, self.expat.EndElementHandler = self.start, self.end
        self.expat.EntityDeclHandler = _check_entity
        self.expat.SkippedEntityHandler = self._undeclared_entity
        self.expat.UseForeignDTD(True)  # only so that undeclared entities reach the handler

    def start(self, tag: str, attributes: Attributes) -> None:
        self.depth += 1
        if self.depth > MAX_DEPTH:
            raise Malformed(f"elements are nested more than {MAX_DEPTH} deep")
        if handle := self.handlers.get(tag):
            handle(attributes)

    def end(self, tag: str) -> None:
        self.depth -= 1
        if take := self._take:
            self._take = self.expat.CharacterDataHandler = None
            take("".join(self._text))

    def text(self, take: Callable[[str], None]) -> None:
        """Call *take* with the text up to the next end tag. Other text costs no callback."""
        self._text, self._take = [], take
        self.expat.CharacterDataHandler = self._text.append

    def _undeclared_entity(self, name: str, parameter: bool) -> None:
        # BalkaNet's files spell letters as &abreve;, which a DTD that isn't read declares.
        if f"{name};" not in html5:
            raise Malformed(f"the entity &{name}; is not declared in the file")
        if self.expat.CharacterDataHandler:
            self.expat.CharacterDataHandler(html5[f"{name};"])

    def _blocks(self) -> Iterator[Any]:
        if self._encoding is None:  # XML declares its own
            with open_bytes(self.file) as stream:
                yield from iter(lambda: stream.read(_BLOCK), b"")
        else:
            with open_text(self.file, self._encoding) as text:
                yield from iter(lambda: text.read(_BLOCK), "")

    def run(self, rootless: str | None = None) -> None:
        """Parse the file, which may be a bare run of *rootless* elements."""
        closing, fed, tagged = "", 0, 0
        try:
            for block in self._blocks():
                if rootless and not fed:
                    block, closing = _rooted(block, rootless)
                self.expat.Parse(block, False)
                fed += len(block)
                tagged = fed if (b"<" if isinstance(block, bytes) else "<") in block else tagged
                if fed - min(tagged, self.expat.CurrentByteIndex) > MAX_RECORD_BYTES:
                    raise Malformed(f"one tag or text is longer than {MAX_RECORD_BYTES >> 20} MB")
            self.expat.Parse(closing.encode(), True)
        except expat.ExpatError as error:
            cause = expat.ErrorString(error.code)
            if cause in (expat.errors.XML_ERROR_NO_ELEMENTS, expat.errors.XML_ERROR_UNCLOSED_TOKEN):
                cause = "the file is cut short"
            elif cause == expat.errors.XML_ERROR_INVALID_TOKEN:
                cause += ": a stray character, or the wrong --encoding"
            raise InputError(f"{self.file}, line {error.lineno}: bad XML: {cause}") from error
        except (ValueError, LookupError) as error:
            missing = isinstance(error, KeyError)
            cause = f"the attribute {error} is missing" if missing else str(error)
            raise InputError(f"{self.file}, line {self.expat.CurrentLineNumber}: {cause}") from None


def _check_entity(name: str, parameter: bool, value: str | None, *rest: object) -> None:
    if parameter or value is None or "&" in value or len(value) > MAX_ENTITY_CHARACTERS:
        raise Malformed(f"the entity {name} is external, nested or long, which is not allowed")


def _rooted(block: Any, tag: str) -> tuple[Any, str]:
    text = block if isinstance(block, str) else block.decode("latin-1")
    first = re.search(r"<(?![?!])(\w+)", text)
    if not first or first[1] != tag:
        return block, ""
    root = "<root>" if isinstance(block, str) else b"<root>"
    return block[: first.start()] + root + block[first.start() :], "</root>"


def each_element(
    file: File, encoding: str | None, tag: str, take: Callable[[Element], None]
) -> None:
    """Call *take* with each *tag* element, holding only one in memory."""
    parser = Parser(file, encoding)
    builder, depth = TreeBuilder(), 0

    def start(name: str, attributes: Attributes) -> None:
        nonlocal builder, depth
        parser.start(name, attributes)
        if not depth:
            if name != tag:
                return
            builder = TreeBuilder()
            parser.expat.CharacterDataHandler = builder.data
        depth += 1
        builder.start(name, attributes)

    def end(name: str) -> None:
        nonlocal depth
        parser.end(name)
        if depth:
            depth -= 1
            element = builder.end(name)
            if not depth:
                parser.expat.CharacterDataHandler = None
                take(element)

    parser.expat.StartElementHandler, parser.expat.EndElementHandler = start, end
    parser.run(rootless=tag)
