"""Plain text, cut into stretches at the places that disturb it least."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from typing import TextIO

from wsdkg.document import Document
from wsdkg.errors import InputError

_BLOCK = 1 << 15
STRETCH = 40_000  # characters
MAX_LINE = 1_000_000  # of a format with one record a line

# In order of preference: a paragraph's end, a sentence's, a line's, a word's.
_BREAKS = (
    re.compile(r"\n[^\S\n]*+\n|\r\r"),
    re.compile(r"(?<=[^\W\d_]{5})[.!?…][\"”»’)]?\s++(?![a-z\d])"),
    re.compile(r"(?<![-\u00ad\r])\r?\n"),
    re.compile(r"\s++"),
)


def blocks(stream: TextIO) -> Iterator[str]:
    """Yield *stream* in pieces of bounded size, however long its lines are."""
    return iter(lambda: stream.read(_BLOCK), "")


def _cut(text: str, start: int) -> int:
    for pattern in _BREAKS:
        if ends := [
            match.end() for match in pattern.finditer(text, start + STRETCH // 2, start + STRETCH)
        ]:
            return ends[-1]
    return start + STRETCH


def read(pieces: Iterable[str], name: str = "") -> Iterator[Document]:
    """Yield the text that *pieces* spell. Where it is cut doesn't depend on their sizes."""
    pending, offset = "", 0
    for block in pieces:
        pending, start = pending + block, 0
        while len(pending) - start > STRETCH:
            end = _cut(pending, start)
            yield Document(pending[start:end], name, offset=offset + start)
            start = end
        pending, offset = pending[start:], offset + start
    yield Document(pending, name, offset=offset)


def lines(pieces: Iterable[str], name: str) -> Iterator[str]:
    """Yield the lines that *pieces* spell, without their ends."""
    pending = ""
    for block in pieces:
        # A final \r may be half of \r\n, so it waits for the next block.
        *whole, pending = re.split(r"\r\n|\n|\r(?!\Z)", pending + block)
        yield from whole
        if len(pending) > MAX_LINE:
            raise InputError(f"{name} has a line of more than {MAX_LINE:,} characters")
    yield pending.rstrip("\r")
