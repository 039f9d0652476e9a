"""Reading texts, and writing them with their senses."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from importlib import import_module
from itertools import chain
from pathlib import Path
from typing import NamedTuple, TextIO

from wsdkg.document import Document
from wsdkg.errors import InputError, raise_together
from wsdkg.files import File, expand, open_text, plain_name

SUFFIXES = {
    "table": ".txt",
    "jsonl": ".jsonl",
    "tsv": ".tsv",
    "conllu": ".conllu",
    "html": ".html",
    "key": ".key",
    "parquet": ".parquet",
    "nif": ".ttl",
}
WRITERS = tuple(SUFFIXES)

_CONLLU = re.compile(r"\s*+(?>(?:#[^\n]*+\n\s*+)*)\d+(?:[-.]\d+)?\t[^\t\n]*\t")
_RAGANATO = re.compile(r"\s*+(?>(?:<[?!][^>]*+>\s*+)*)<corpus\b")
_BINARY = re.compile(r"[\x00-\x08]|\A%PDF-")


class Detail(NamedTuple):
    """What to show besides the senses, in the formats that can."""

    explain: bool = False  # the runners-up, with glosses
    skipped: bool = False  # the words without a sense, and why


def read(file: File, encoding: str | None = None, name: str = "") -> Iterator[Document]:
    """Yield the plain text, CoNLL-U or Raganato XML in *file*, in stretches of bounded size."""
    from wsdkg.formats import text

    name = name or str(file)
    with open_text(file, encoding) as stream:
        head = next(text.blocks(stream), "")
        if _BINARY.search(head):
            raise InputError(f"{name} is a binary file, not text")
        blocks = chain([head], text.blocks(stream))
        suffix = Path(plain_name(file)).suffix.lower()
        if suffix == ".conllu" or _CONLLU.match(head):
            from wsdkg.formats import conllu

            documents = conllu.read(text.lines(blocks, name), name)
        elif suffix == ".xml" or _RAGANATO.match(head):
            from wsdkg.formats import raganato

            documents = raganato.read(blocks, name)
        else:
            documents = text.read(blocks, name)
        empty = True
        for document in documents:
            empty = empty and not document.text.strip()
            yield document
    if empty:
        raise InputError(f"{name} is empty")


def read_all(files: Iterable[str | Path], encoding: str | None = None) -> Iterator[Document]:
    """Yield the documents of files and folders. A bad file raises only after the good ones."""
    failures = []
    for file in expand(files):
        try:
            yield from read(file, encoding)
        except InputError as error:
            failures.append(str(error))
    raise_together(failures)


def check(style: str) -> None:
    """Refuse a *style* that is none of ``WRITERS``."""
    if style not in WRITERS:
        raise InputError(f"unknown format {style!r}: use {', '.join(WRITERS)}")


def write(
    documents: Iterable[Document], out: TextIO, style: str, detail: Detail | None = None
) -> None:
    """Write *documents* as they come, in one of ``WRITERS``. Parquet needs ``out.buffer``."""
    check(style)
    if style == "parquet" and out.isatty():
        raise InputError("Parquet is not for a terminal: name a file with --output")
    # An input that fails at once must not leave a header behind.
    documents = iter(documents)
    if first := next(documents, None):
        writer = import_module(f"wsdkg.formats.{style}").write
        writer(chain([first], documents), out, detail or Detail())
