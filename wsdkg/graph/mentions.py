"""Saved results: their stored form, and the nodes and edges that it stands for."""

from __future__ import annotations

import io
from collections.abc import Callable, Mapping
from typing import NamedTuple

import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq

from wsdkg.errors import GraphError
from wsdkg.graph.base import check_format
from wsdkg.graph.tables import Edges, Tables

FORMAT_VERSION = 1

SynsetOf = Callable[[str, str, str | None], str | None]  # of a mention's synset, language and ILI


class Mention(NamedTuple):
    document: int  # its place in the collection: two files may have one name
    file: str
    lang: str
    sentence: int
    sentence_text: str
    start: int
    end: int
    text: str
    lemma: str
    pos: str
    synset: str
    ili: str | None
    score: float


def to_bytes(mentions: list[Mention]) -> bytes:
    """Return the stored form of *mentions*: one Parquet file."""
    columns = {name: [m[at] for m in mentions] for at, name in enumerate(Mention._fields)}
    sink = io.BytesIO()
    table = pa.table(columns, metadata={"format": str(FORMAT_VERSION)})
    pq.write_table(table, sink, compression="zstd")
    return sink.getvalue()


def _from_bytes(name: str, data: bytes) -> pa.Table:
    """Return a collection's mentions, with the id of each one's three nodes."""
    if not data:
        raise GraphError(f"the saved {name!r} is damaged: run wsdkg saved --remove {name}")
    table = pq.ParquetFile(io.BytesIO(data)).read()
    check_format(int(table.schema.metadata[b"format"]), FORMAT_VERSION)
    ids = pa.repeat(name, len(table))
    table = table.append_column("collection", ids)
    for label, numbers in (
        ("Document", table["document"]),
        ("Sentence", table["sentence"]),
        ("Mention", pa.array(range(len(table)))),
    ):
        ids = pc.binary_join_element_wise(ids, numbers.cast(pa.string()), "/")
        table = table.append_column(label, ids)
    return table


def _columns(table: pa.Table, *same: str, **renamed: str) -> pa.Table:
    return pa.table({name: table[renamed.get(name, name)] for name in (*renamed, *same)})


def _firsts(table: pa.Table, label: str) -> pa.Table:
    """Return the first row of each node of *label*, with the number of its mentions."""
    counted = pc.value_counts(table[label])
    firsts = table.take(pc.index_in(counted.field("values"), table[label]))
    return firsts.append_column("mentions", counted.field("counts"))


def tables(saved: Mapping[str, bytes], synset_of: SynsetOf) -> Tables:
    """Return the nodes and edges of one or more *saved* collections."""
    each = [_from_bytes(name, data) for name, data in sorted(saved.items())]
    rows = pa.concat_tables(each, promote_options="default")
    documents, sentences = _firsts(rows, "Document"), _firsts(rows, "Sentence")
    shared = "collection", "lang"
    nodes = {
        "Document": _columns(documents, *shared, "file", "mentions", id="Document"),
        "Sentence": _columns(
            sentences, *shared, id="Sentence", number="sentence", text="sentence_text"
        ),
        "Mention": _columns(rows, *shared, *Mention._fields[5:], id="Mention"),
    }
    synsets = map(synset_of, *(rows[name].to_pylist() for name in ("synset", "lang", "ili")))
    rows = rows.append_column("Synset", pa.array(synsets, pa.string()))
    edges = [
        Edges(kind, start, end, _columns(table, source=start, target=end).drop_null())
        for kind, start, end, table in (
            ("HAS_SENTENCE", "Document", "Sentence", sentences),
            ("HAS_MENTION", "Sentence", "Mention", rows),
            ("REFERS_TO", "Mention", "Synset", rows),
        )
    ]
    return Tables(nodes, [kind for kind in edges if len(kind.table)])


def with_saved(lexicons: Tables, saved: Mapping[str, bytes]) -> Tables:
    """Return *lexicons* and the *saved* results. A mention whose synset is gone follows its ILI."""
    if not saved:
        return lexicons
    synsets = lexicons.nodes.get("Synset", pa.table({"id": [], "lang": []}))
    langs = dict(zip(synsets["id"].to_pylist(), synsets["lang"].to_pylist(), strict=True))
    heirs = {
        (langs[row["source"]], row["target"]): row["source"]
        for edges in lexicons.edges
        if edges.type == "HAS_ILI"
        for row in edges.table.to_pylist()
    }
    more = tables(saved, lambda own, lang, ili: own if own in langs else heirs.get((lang, ili)))
    return Tables(lexicons.nodes | more.nodes, lexicons.edges + more.edges)
