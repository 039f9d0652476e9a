"""Loads Neo4j under staging labels, and swaps generations in one transaction."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from typing import TYPE_CHECKING, Any

from wsdkg import cypher
from wsdkg.errors import GraphError
from wsdkg.graph.base import SCHEMA_VERSION, Row, version_of
from wsdkg.graph.tables import INDEXES, LABELS, Tables
from wsdkg.progress import log, task

if TYPE_CHECKING:
    import neo4j
    import pyarrow as pa

FORMAT_VERSION = 1
MARK = "wsdkg"  # the property that tells our nodes from the user's
_STAGED, _OLD = "WsdkgStaged", "WsdkgOld"
_ALL_LABELS = (*LABELS, "WsdkgRecords", "WsdkgState")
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
    for label in _ALL_LABELS:
        if _run(session, "foreign_node", {"LABEL": label}):
            raise GraphError(
                f"the database has :{label} nodes that wsdkg did not create: use another database"
            )


def replace(session: neo4j.Session, stored: Mapping[str, bytes], tables: Tables) -> None:
    """Make *tables* the graph. Whatever an interrupted import left is cleared first."""
    _clear(session)
    for label, name in (*((label, "id") for label in LABELS), *INDEXES):
        names = {"INDEX": f"wsdkg_{label}_{name}", "LABEL": label, "PROPERTY": name}
        _run(session, "create_index", names)
    _run(session, "await_indexes")
    elements = _stage(session, tables)
    for source, data in stored.items():
        rows = [
            {"source": source, "offset": at, "data": data[at : at + _RECORD_BYTES]}
            for at in range(0, len(data), _RECORD_BYTES)
        ]
        _run(session, "create_nodes", {"LABEL": f"{_STAGED}WsdkgRecords"}, rows=rows)
    state = {
        "format": FORMAT_VERSION,
        "schema": SCHEMA_VERSION,
        "version": version_of(stored) if stored else "",
        "types": sorted({edges.type for edges in tables.edges}),
    }
    _run(session, "create_nodes", {"LABEL": f"{_STAGED}WsdkgState"}, rows=[state])

    log.info("Switching to the new graph")
    with session.begin_transaction(timeout=0) as transaction:
        _carry_over(transaction, elements)
        for label in _ALL_LABELS:
            _run(transaction, "relabel", {"LABEL": label, "NEW": _OLD})
            _run(transaction, "relabel", {"LABEL": _STAGED + label, "NEW": label})
        transaction.commit()
    _clear(session)


def _clear(session: neo4j.Session) -> None:
    for label in (_OLD, *(_STAGED + label for label in _ALL_LABELS)):
        _run(session, "delete_nodes", {"LABEL": label})


def _batches(table: pa.Table) -> Iterator[list[Row]]:
    for batch in table.to_batches(_BATCH):
        yield [{k: v for k, v in row.items() if v is not None} for row in batch.to_pylist()]


def _stage(session: neo4j.Session, tables: Tables) -> Elements:
    elements: Elements = {label: {} for label in tables.nodes}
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


def _carry_over(transaction: neo4j.Transaction, elements: Elements) -> None:
    """Move the user's own relationships to the new nodes, keeping old nodes that have no heir."""
    types = [kind for state in _run(transaction, "state") for kind in state["types"]]
    foreign = {
        row["element"]: row
        for label in LABELS
        for row in _run(transaction, "foreign_edges", {"LABEL": label}, types=types)
    }
    for row in foreign.values():
        ends = []
        for node in row["ends"]:
            label = next((label for label in node["labels"] if label in LABELS), None)
            heir = elements.get(label or "", {}).get(node["id"])
            if label and not heir:
                _run(transaction, "keep_node", {"LABEL": label}, element=node["element"])
            ends.append(heir or node["element"])
        names = {"TYPE": row["type"]}
        _run(transaction, "move_edge", names, element=row["element"], start=ends[0], end=ends[1])
