"""A graph on a Neo4j server."""

from __future__ import annotations

import os
import re
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from itertools import islice
from typing import Any
from urllib.parse import unquote, urlsplit

import neo4j
from neo4j import exceptions

from wsdkg import cypher
from wsdkg.errors import GraphError, QueryError
from wsdkg.graph import server_load
from wsdkg.graph.base import SCHEMA_VERSION, Graph, Row, check_format
from wsdkg.graph.result import Node, Relationship, Result, Walk
from wsdkg.graph.tables import Tables

# Other procedures can read files, reach URLs or run further Cypher, even in a read transaction.
_SAFE_PROCEDURE = re.compile(
    r"(db\.(labels|relationshipTypes|propertyKeys|schema\.\w+)|gds\.[\w.]+\.(stream|stats))\("
)


class Neo4jGraph(Graph):
    """Credentials come from ``NEO4J_USERNAME`` and ``NEO4J_PASSWORD``."""

    def __init__(self, address: str) -> None:
        url = urlsplit(address.rpartition("@")[2] if address.count("://") > 1 else address)
        self.address = f"{url.scheme}://{address.partition('://')[2].rpartition('@')[2]}"
        user = unquote(url.username or "") or os.environ.get("NEO4J_USERNAME", "neo4j")
        password = unquote(url.password or "") or os.environ.get("NEO4J_PASSWORD")
        self._database = os.environ.get("NEO4J_DATABASE")
        self._version = ""
        try:
            self._driver = neo4j.GraphDatabase.driver(
                self.address,
                auth=(user, password) if password else None,
                connection_timeout=10,
                liveness_check_timeout=1,  # an idle connection may predate a restart
                notifications_min_severity="OFF",
                telemetry_disabled=True,
            )
        except (exceptions.DriverError, ValueError):
            raise GraphError(f"{self.address} is not an address such as bolt://host:7687") from None

    def __str__(self) -> str:
        return self.address

    @contextmanager
    def session(self, access: str = neo4j.READ_ACCESS) -> Iterator[neo4j.Session]:
        """Yield a driver session whose errors become one-line errors."""
        try:
            with self._driver.session(
                database=self._database,
                default_access_mode=access,
                fetch_size=20_000,
                # Without it, a cluster may answer from before our own last write.
                bookmark_manager=self._driver.execute_query_bookmark_manager,
            ) as session:
                yield session
        except exceptions.AuthError:
            raise GraphError(
                f"Neo4j at {self} refused the login: set NEO4J_USERNAME and NEO4J_PASSWORD"
            ) from None
        except exceptions.Neo4jError as error:
            if "TransactionTimedOut" in str(error.code):
                raise QueryError("the query ran past its timeout") from error
            line = str(error.message).strip().partition("\n")[0]
            if ".Statement." in str(error.code):
                raise QueryError(f"Cypher: {line}") from error
            raise GraphError(f"Neo4j at {self}: {line}") from error
        except exceptions.DriverError as error:
            raise GraphError(f"cannot reach Neo4j at {self}: is it running?") from error

    @property
    def version(self) -> str:
        if not self._version:
            for state in self.run("neo4j/state"):
                check_format(state["format"], server_load.FORMAT_VERSION)
                check_format(state["schema"], SCHEMA_VERSION)
                self._version = state["version"]
        return self._version

    def _rows(self, text: str, parameters: Row, access: str = neo4j.READ_ACCESS) -> list[Row]:
        with self.session(access) as session:
            result = session.run(text, parameters)
            columns = result.keys()
            return [dict(zip(columns, tuple.__iter__(row), strict=True)) for row in result]

    def _query(self, text: str, parameters: Row, timeout: float, limit: int) -> Result:
        with self.session() as session:
            transaction = session.begin_transaction(timeout=timeout)
            try:
                plain = re.sub(r"(?i)^\s*(EXPLAIN|PROFILE)\b", "", text)
                summary = transaction.run(f"EXPLAIN {plain}", parameters).consume()
                if summary.query_type != "r":
                    raise QueryError("Cypher: only queries that read are allowed")
                _check_plan(summary.plan or {})
                result = transaction.run(text, parameters)
                rows = [tuple(map(_value, row)) for row in islice(result, limit)]
                return Result(list(result.keys()), rows)
            finally:
                transaction.close()  # rolls back

    @contextmanager
    def writing(self) -> Iterator[None]:
        # The server releases a transaction's lock when its client dies.
        with self.session(neo4j.WRITE_ACCESS) as session:
            server_load.refuse_foreign_nodes(session)
            session.run(cypher.text("neo4j/lock_constraint")).consume()
            session.run(cypher.text("neo4j/lock")).consume()
            with session.begin_transaction(timeout=0) as transaction:
                transaction.run(cypher.text("neo4j/lock")).consume()
                self._version = ""  # whoever held the lock may have changed the graph
                yield

    def _read(self, *, saved: bool) -> dict[str, bytes]:
        pieces: dict[str, list[bytes]] = {}
        # Only a cluster's leader is sure to have what another client has just imported.
        for row in self._rows(cypher.text("neo4j/records"), {"saved": saved}, neo4j.WRITE_ACCESS):
            pieces.setdefault(row["owner"], []).append(row["data"])
        return {owner: b"".join(data) for owner, data in pieces.items()}

    def stored(self) -> dict[str, bytes]:
        self.version  # noqa: B018 (it refuses a newer format)
        return self._read(saved=False)

    def saved(self) -> dict[str, bytes]:
        return self._read(saved=True)

    def replace(self, stored: Mapping[str, bytes], tables: Tables) -> None:
        from wsdkg.graph.mentions import with_saved

        saved = self.saved()
        with self.session(neo4j.WRITE_ACCESS) as session:
            server_load.replace(session, stored, saved, with_saved(tables, saved))
        self._version = ""

    def save(self, name: str, data: bytes | None, tables: Tables) -> None:
        with self.session(neo4j.WRITE_ACCESS) as session:
            server_load.save(session, name, data, tables)

    def close(self) -> None:
        self._driver.close()


def _check_plan(plan: Mapping[str, Any]) -> None:
    """Refuse by the plan, which no spelling of the query can disguise."""
    operator, details = plan.get("operatorType", ""), str(plan.get("args", {}).get("Details", ""))
    if operator.startswith("LoadCSV"):
        raise QueryError("LOAD CSV is not allowed: queries cannot read files")
    unsafe = operator.startswith("ProcedureCall") and not _SAFE_PROCEDURE.match(details)
    if unsafe or re.search(r"\b(apoc|genai)\.[\w.]+\(", details):
        raise QueryError(f"Cypher: {details.partition('(')[0]} is not allowed in a query")
    if operator.startswith(("Terminate", "ShowTransactions", "ShowSettings")):
        raise QueryError("Cypher: only queries that read the graph are allowed")
    for child in plan.get("children", ()):
        _check_plan(child)


def _value(value: Any) -> Any:
    match value:
        case neo4j.graph.Node():
            return Node(tuple(sorted(value.labels)), _value(dict(value)), value.element_id)
        case neo4j.graph.Relationship():
            start, end = (node.element_id if node is not None else "" for node in value.nodes)
            return Relationship(value.type, dict(value), start, end)
        case neo4j.graph.Path():
            return Walk(_value(list(value.nodes)), _value(list(value.relationships)))
        case list():
            return [_value(item) for item in value]
        case dict():
            return {key: _value(item) for key, item in value.items() if key != server_load.MARK}
    return value
