"""The Cypher graph: embedded, or on a Neo4j server."""

from __future__ import annotations

import os
from pathlib import Path

from wsdkg.graph.base import Graph
from wsdkg.graph.result import Node, Relationship, Result, Walk
from wsdkg.storage import home

__all__ = ["Graph", "Node", "Relationship", "Result", "Walk", "open_graph"]


def open_graph(address: str | Path | Graph | None = None) -> Graph:
    """Return the graph at *address*: ``bolt://host``, or a folder for the embedded engine.

    The default is ``WSDKG_GRAPH``, else the embedded graph under ``WSDKG_HOME``.
    """
    if isinstance(address, Graph):
        return address
    address = address or os.environ.get("WSDKG_GRAPH") or home() / "graph"
    if isinstance(address, str) and "://" in address:
        from wsdkg.graph.server import Neo4jGraph

        return Neo4jGraph(address)
    from wsdkg.graph.embedded import EmbeddedGraph

    return EmbeddedGraph(Path(address).expanduser())
