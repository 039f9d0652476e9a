"""The records as a spreadsheet, without alternatives and parts."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING, Any, TextIO

from wsdkg.document import Document
from wsdkg.formats.cells import printable, row_writer
from wsdkg.formats.jsonl import records

if TYPE_CHECKING:
    from wsdkg.formats import Detail

_COLUMNS = (
    *("doc", "sentence", "id", "start", "end", "text", "lemma", "pos", "lang"),
    *("synset", "sense", "ili", "pwn30", "gloss", "sumo", "domains", "score", "labels"),
)


def _flat(value: Any) -> Any:
    value = " ".join(value) if isinstance(value, list) else value
    return printable(value) if isinstance(value, str) else value


def write(documents: Iterable[Document], out: TextIO, detail: Detail) -> None:
    write_row = row_writer(out, "\t")
    write_row(_COLUMNS)
    for document in documents:
        for record in records(document):
            write_row(_flat(record[column]) for column in _COLUMNS)
