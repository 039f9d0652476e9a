"""Loads Neo4j with unlabelled nodes, and swaps generations in one transaction.

That transaction must fit in the server's heap, so it changes just one label of each node.
"""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from itertools import islice
from typing import TYPE_CHECKING, Any

from neo4j.exceptions import Neo4jError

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
    _run(session, "delete_nodes")
    _index(session, "create_index")
    elements = _stage(session, tables, {})
    elements[_RECORDS] = _stage_records(session, "source", stored)
    elements[_RECORDS] |= _stage_records(session, "collection", saved)
    state = {
        "format": FORMAT_VERSION,
        "schema": SCHEMA_VERSION,
        "version": version_of(stored) if stored else "",
        "types": sorted({edges.type for edges in tables.edges}),
    }
    elements[_STATE] = {"": _create(session, [state])[0]}

    log.info("Switching to the new graph")
    if not _swap(session, elements):
        # Changes to indexes take most of the swap's memory.
        log.info("The server is short of memory: switching without the indexes")
        try:
            _index(session, "drop_index")
            if not _swap(session, elements):
                raise GraphError(
                    "Neo4j has too little memory to switch to the new graph, and keeps the "
                    "earlier one: raise server.memory.heap.max_size"
                )
        finally:
            _index(session, "create_index")
    _run(session, "delete_nodes")


def _index(session: neo4j.Session, query: str) -> None:
    for label, name in (*((label, "id") for label in LABELS), *INDEXES):
        _run(session, query, {"INDEX": f"wsdkg_{label}_{name}", "LABEL": label, "PROPERTY": name})
    _run(session, "await_indexes")


def _swap(session: neo4j.Session, elements: Elements) -> bool:
    """Give the staged nodes their labels, and return whether the server's memory allowed it."""
    try:
        with session.begin_transaction(timeout=0) as transaction:
            _carry_over(transaction, elements)
            for label in _ALL_LABELS:
                _run(transaction, "remove_label", {"LABEL": label})
                _label(transaction, label, elements)
            transaction.commit()
    except Neo4jError as error:
        if "Memory" not in str(error.code):
            raise
        return False
    return True


def save(session: neo4j.Session, name: str, data: bytes | None, tables: Tables) -> None:
    """Replace the collection *name* with *tables*, whose edges may end at existing synsets."""
    _run(session, "delete_nodes")
    ids = {
        i for e in tables.edges if e.target_label == "Synset" for i in e.table["target"].to_pylist()
    }
    synsets = {row["id"]: row["element"] for row in _run(session, "synset_elements", ids=list(ids))}
    elements = _stage(session, tables, {"Synset": synsets})
    elements[_RECORDS] = _stage_records(session, "collection", {name: data or b""})
    with session.begin_transaction(timeout=0) as transaction:
        _carry_over(transaction, elements, name)
        for label in (*SAVED_LABELS, _RECORDS):
            _run(transaction, "delete_saved", {"LABEL": label}, collection=name)
            _label(transaction, label, elements)
        transaction.commit()


def _create(session: neo4j.Session, rows: list[Row]) -> list[str]:
    elements: list[str] = _run(session, "create_nodes", rows=rows)[0]["elements"]
    return elements


def _label(transaction: neo4j.Transaction, label: str, elements: Elements) -> None:
    staged = iter(elements.get(label, {}).values())
    while some := list(islice(staged, _BATCH)):
        _run(transaction, "add_label", {"LABEL": label}, elements=some)


def _stage_records(session: neo4j.Session, kind: str, files: Mapping[str, bytes]) -> dict[str, str]:
    made = []
    for name, data in files.items():
        starts = range(0, len(data), _RECORD_BYTES)
        rows = [{kind: name, "offset": at, "data": data[at : at + _RECORD_BYTES]} for at in starts]
        made += _create(session, rows)
    return {element: element for element in made}  # they have no id


def _batches(table: pa.Table) -> Iterator[list[Row]]:
    for batch in table.to_batches(_BATCH):
        yield [{k: v for k, v in row.items() if v is not None} for row in batch.to_pylist()]


def _stage(session: neo4j.Session, tables: Tables, existing: Elements) -> Elements:
    elements: Elements = existing | {label: {} for label in tables.nodes}
    total = sum(map(len, tables.nodes.values())) + sum(len(edges.table) for edges in tables.edges)
    with task("Loading Neo4j", total) as advance:
        for label, table in tables.nodes.items():
            for rows in _batches(table):
                ids = (row["id"] for row in rows)
                elements[label].update(zip(ids, _create(session, rows), strict=True))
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
