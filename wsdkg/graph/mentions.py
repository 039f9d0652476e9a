"""Saved results: their stored form, and the nodes and edges that it stands for."""

from __future__ import annotations

import io
from collections import Counter
from collections.abc import Callable, Iterable, Mapping
from typing import NamedTuple

import pyarrow as pa
import pyarrow.parquet as pq

from wsdkg.errors import GraphError
from wsdkg.graph.base import check_format
from wsdkg.graph.tables import Edges, Tables

FORMAT_VERSION = 1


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


def _from_bytes(name: str, data: bytes) -> Iterable[Mention]:
    if not data:
        raise GraphError(f"the saved {name!r} is damaged: run wsdkg saved --remove {name}")
    table = pq.ParquetFile(io.BytesIO(data)).read()
    check_format(int(table.schema.metadata[b"format"]), FORMAT_VERSION)
    return map(Mention, *(table[column].to_pylist() for column in Mention._fields))


def tables(saved: Mapping[str, bytes], synset_of: Callable[[Mention], str | None]) -> Tables:
    """Return the nodes and edges of *saved* collections."""
    nodes: dict[str, dict[str, dict[str, object]]] = {"Document": {}, "Sentence": {}, "Mention": {}}
    edges: dict[tuple[str, str, str], dict[tuple[str, str], None]] = {}
    sizes: Counter[str] = Counter()

    def link(kind: str, labels: tuple[str, str], start: str, end: str) -> None:
        edges.setdefault((kind, *labels), {})[start, end] = None

    for name, data in sorted(saved.items()):
        for number, m in enumerate(_from_bytes(name, data)):
            document = f"{name}/{m.document}"
            sentence, mention = f"{document}/{m.sentence}", f"{document}/{m.sentence}/{number}"
            sizes[document] += 1
            shared = {"collection": name, "lang": m.lang}
            nodes["Document"][document] = {**shared, "file": m.file, "mentions": sizes[document]}
            nodes["Sentence"][sentence] = {**shared, "number": m.sentence, "text": m.sentence_text}
            nodes["Mention"][mention] = shared | dict(zip(m._fields[5:], m[5:], strict=True))
            link("HAS_SENTENCE", ("Document", "Sentence"), document, sentence)
            link("HAS_MENTION", ("Sentence", "Mention"), sentence, mention)
            if synset := synset_of(m):
                link("REFERS_TO", ("Mention", "Synset"), mention, synset)
    result = Tables()
    for label, rows in nodes.items():
        if rows:
            result.nodes[label] = pa.Table.from_pylist(
                [{"id": i, **row} for i, row in rows.items()]
            )
    for ends, pairs in edges.items():
        columns = {"source": [pair[0] for pair in pairs], "target": [pair[1] for pair in pairs]}
        result.edges.append(Edges(*ends, pa.table(columns)))
    return result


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
    more = tables(saved, lambda m: m.synset if m.synset in langs else heirs.get((m.lang, m.ili)))
    return Tables(lexicons.nodes | more.nodes, lexicons.edges + more.edges)
