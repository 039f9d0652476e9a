"""The JSON records as a Parquet table, with the same columns whatever the text."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING, TextIO

import pyarrow as pa

from wsdkg.document import Document
from wsdkg.formats.jsonl import records

if TYPE_CHECKING:
    from wsdkg.formats import Detail

_GROUP = 100_000  # rows held in memory, and written as one row group


def _strings(names: str) -> list[tuple[str, pa.DataType]]:
    return [(name, pa.string()) for name in names.split()]


_ALTERNATIVE = [*_strings("synset sense ili pwn30"), ("score", pa.float64()), *_strings("gloss")]
_WORD = [
    *(("doc", pa.string()), ("sentence", pa.int64()), ("id", pa.string())),
    *(("start", pa.int64()), ("end", pa.int64())),
    *_strings("text lemma pos lang synset sense ili pwn30 gloss sumo"),
    ("domains", pa.list_(pa.string())),
    ("score", pa.float64()),
    ("alternatives", pa.list_(pa.struct(_ALTERNATIVE))),
    ("labels", pa.list_(pa.string())),
    ("step", pa.string()),
]
SCHEMA = pa.schema([*_WORD, ("parts", pa.list_(pa.struct(_WORD)))], {"wsdkg.format": "1"})


def write(documents: Iterable[Document], out: TextIO, detail: Detail) -> None:
    from pyarrow.parquet import ParquetWriter

    out.flush()
    batches, rows = [], 0
    with ParquetWriter(out.buffer, SCHEMA, compression="zstd") as writer:
        try:
            for document in documents:
                found = list(records(document, explain=detail.explain))
                batches.append(pa.RecordBatch.from_pylist(found, SCHEMA))
                rows += len(found)
                if rows >= _GROUP:
                    writer.write_table(pa.Table.from_batches(batches))
                    batches, rows = [], 0
        finally:  # what was read before a bad input still gets its results
            if rows:
                writer.write_table(pa.Table.from_batches(batches))
