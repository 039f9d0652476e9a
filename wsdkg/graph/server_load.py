"""Loads Neo4j under staging labels, and swaps generations in one transaction."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from typing import TYPE_CHECKING, Any

from wsdkg import cypher
from wsdkg.errors import GraphError
from wsdkg.graph.base import SCHEMA_VERSION, Row, version_of
from wsdkg.graph.tables import INDEXES, LABELS, SAVED_LABELS, SAVED_TYPES, Tables
from wsdkg.progress import log, task

if TYPE_CHECKING:
    import neo4j
    import pyarrow as pa

FORMAT_VERSION = 1
MARK = "wsdkg"  # the property that tells our nodes from the user's
_STAGED, _OLD = "WsdkgStaged", "WsdkgOld"
_RECORDS, _STATE = "WsdkgRecords", "WsdkgState"
_ALL_LABELS = (*LABELS, *SAVED_LABELS, _RECORDS, _STATE)
_BATCH = 20_000
_RECORD_BYTES = 256 * 1024

Elements = dict[str, dict[str, str]]  # label -> id -> element id


def _run(
    runner: neo4j.Session | neo4j.Transaction,
    name: str,
    names: Mapping[str, str] | None = None,
    **parameters: Any,
) -> list[Row]:
    """Run a query with *names* in its slots: labels and types as parameters defeat the planner."""
    text = cypher.text(f"neo4j/{name}")
    for slot, value in (names or {}).items():
        text = text.replace(f"`{slot}`", "`{}`".format(value.replace("\\", "").replace("`", "``")))
    return runner.run(text, parameters).data()


def refuse_foreign_nodes(session: neo4j.Session) -> None:
    """Fail if a node that wsdkg didn't create has one of its labels."""
    # Document and the like are common labels, and no query of a method reads them.
    for label in LABELS:
        if _run(session, "foreign_node", {"LABEL": label}):
            raise GraphError(
                f"the database has :{label} nodes that wsdkg did not create: use another database"
            )


def replace(
    session: neo4j.Session, stored: Mapping[str, bytes], saved: Mapping[str, bytes], tables: Tables
) -> None:
    """Make *tables* the graph. Whatever an interrupted import left is cleared first."""
    _clear(session)
    for label, name in (*((label, "id") for label in LABELS), *INDEXES):
        names = {"INDEX": f"wsdkg_{label}_{name}", "LABEL": label, "PROPERTY": name}
        _run(session, "create_index", names)
    _run(session, "await_indexes")
    elements = _stage(session, tables, {})
    for source, data in stored.items():
        _stage_records(session, {"source": source}, data)
    for name, data in saved.items():
        _stage_records(session, {"collection": name}, data)
    state = {
        "format": FORMAT_VERSION,
        "schema": SCHEMA_VERSION,
        "version": version_of(stored) if stored else "",
        "types": sorted({edges.type for edges in tables.edges}),
    }
    _run(session, "create_nodes", {"LABEL": _STAGED + _STATE}, rows=[state])

    log.info("Switching to the new graph")
    with session.begin_transaction(timeout=0) as transaction:
        _carry_over(transaction, elements)
        for label in _ALL_LABELS:
            _run(transaction, "relabel", {"LABEL": label, "NEW": _OLD})
            _run(transaction, "relabel", {"LABEL": _STAGED + label, "NEW": label})
        transaction.commit()
    _clear(session)


def save(session: neo4j.Session, name: str, data: bytes | None, tables: Tables) -> None:
    """Replace the collection *name* with *tables*, whose edges may end at existing synsets."""
    _clear(session)
    ids = {
        i for e in tables.edges if e.target_label == "Synset" for i in e.table["target"].to_pylist()
    }
    synsets = {row["id"]: row["element"] for row in _run(session, "synset_elements", ids=list(ids))}
    elements = _stage(session, tables, {"Synset": synsets})
    _stage_records(session, {"collection": name}, data or b"")
    with session.begin_transaction(timeout=0) as transaction:
        _carry_over(transaction, elements, name)
        for label in (*SAVED_LABELS, _RECORDS):
            _run(transaction, "delete_saved", {"LABEL": label}, collection=name)
            _run(transaction, "relabel", {"LABEL": _STAGED + label, "NEW": label})
        transaction.commit()


def _stage_records(session: neo4j.Session, owner: Row, data: bytes) -> None:
    starts = range(0, len(data), _RECORD_BYTES)
    rows = [{**owner, "offset": at, "data": data[at : at + _RECORD_BYTES]} for at in starts]
    _run(session, "create_nodes", {"LABEL": _STAGED + _RECORDS}, rows=rows)


def _clear(session: neo4j.Session) -> None:
    for label in (_OLD, *(_STAGED + label for label in _ALL_LABELS)):
        _run(session, "delete_nodes", {"LABEL": label})


def _batches(table: pa.Table) -> Iterator[list[Row]]:
    for batch in table.to_batches(_BATCH):
        yield [{k: v for k, v in row.items() if v is not None} for row in batch.to_pylist()]


def _stage(session: neo4j.Session, tables: Tables, existing: Elements) -> Elements:
    elements: Elements = existing | {label: {} for label in tables.nodes}
    total = sum(map(len, tables.nodes.values())) + sum(len(edges.table) for edges in tables.edges)
    with task("Loading Neo4j", total) as advance:
        for label, table in tables.nodes.items():
            for rows in _batches(table):
                (made,) = _run(session, "create_nodes", {"LABEL": _STAGED + label}, rows=rows)
                elements[label].update(zip(made["ids"], made["elements"], strict=True))
                advance(len(rows))
        for kind, start, end, table in tables.edges:
            for rows in _batches(table):
                edges = [
                    [elements[start][row.pop("source")], elements[end][row.pop("target")], row]
                    for row in rows
                ]
                _run(session, "create_edges", {"TYPE": kind}, rows=edges)
                advance(len(rows))
    return elements


def _carry_over(
    transaction: neo4j.Transaction, elements: Elements, collection: str | None = None
) -> None:
    """Move the user's own relationships to the new nodes, keeping old nodes that have no heir."""
    types = [
        *SAVED_TYPES,
        *(kind for state in _run(transaction, "state") for kind in state["types"]),
    ]
    labels = SAVED_LABELS if collection else (*LABELS, *SAVED_LABELS)
    foreign = {
        row["element"]: row
        for label in labels
        for row in _run(
            transaction, "foreign_edges", {"LABEL": label}, types=types, collection=collection
        )
    }
    for row in foreign.values():
        ends = []
        for node in row["ends"]:
            ours = [label for label in node["labels"] if label in labels and node["replaced"]]
            heir = elements.get(ours[0], {}).get(node["id"]) if ours else None
            if ours and not heir:
                _run(transaction, "keep_node", {"LABEL": ours[0]}, element=node["element"])
            ends.append(heir or node["element"])
        names = {"TYPE": row["type"]}
        _run(transaction, "move_edge", names, element=row["element"], start=ends[0], end=ends[1])
