"""Query results that look the same from both engines."""

from __future__ import annotations

import io
import json
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

from wsdkg.errors import QueryError

if TYPE_CHECKING:
    import networkx as nx


@dataclass(frozen=True)
class Node:
    labels: tuple[str, ...]
    properties: dict[str, Any]
    element: str = field(compare=False, repr=False)  # the engine's own handle

    def __str__(self) -> str:
        return f"(:{':'.join(self.labels)} {self.properties.get('id', self.properties)})"


@dataclass(frozen=True)
class Relationship:
    type: str
    properties: dict[str, Any]
    start: str = field(compare=False, repr=False)  # elements of its nodes
    end: str = field(compare=False, repr=False)

    def __str__(self) -> str:
        return f"[:{self.type}]"


@dataclass(frozen=True)
class Walk:
    """A Cypher path."""

    nodes: list[Node]
    relationships: list[Relationship]

    def __str__(self) -> str:
        text = str(self.nodes[0])
        for edge, node in zip(self.relationships, self.nodes[1:], strict=True):
            text += f"-{edge}->{node}" if edge.end == node.element else f"<-{edge}-{node}"
        return text


def plain(value: Any) -> Any:
    """Return *value* as JSON types."""
    match value:
        case Node():
            return {"labels": list(value.labels), "properties": plain(value.properties)}
        case Relationship():
            return {"type": value.type, "properties": plain(value.properties)}
        case Walk():
            return {"nodes": plain(value.nodes), "relationships": plain(value.relationships)}
        case dict():
            return {key: plain(item) for key, item in value.items()}
        case list() | tuple():
            return [plain(item) for item in value]
        case None | str() | int() | float():
            return value
    return str(value)


def _elements(values: Iterable[Any]) -> Iterator[Node | Relationship]:
    for value in values:
        match value:
            case Node() | Relationship():
                yield value
            case Walk():
                yield from value.nodes
                yield from value.relationships
            case dict():
                yield from _elements(value.values())
            case list() | tuple():
                yield from _elements(value)


@dataclass
class Result:
    """The columns and rows of a query."""

    columns: list[str]
    rows: list[tuple[Any, ...]]

    def to_dicts(self) -> list[dict[str, Any]]:
        """Return the rows as JSON objects."""
        return [dict(zip(self.columns, plain(row), strict=True)) for row in self.rows]

    def to_networkx(self) -> nx.MultiDiGraph:
        """Return the nodes, relationships and paths in the result, with nodes keyed by ``id``."""
        import networkx as nx

        graph, found = nx.MultiDiGraph(), list(_elements(self.rows))
        if self.rows and not found:
            raise QueryError("the result has no nodes: return nodes, relationships or paths")
        names: dict[str, str] = {}
        for node in found:
            if isinstance(node, Node) and node.element not in names:
                name = str(node.properties.get("id", node.element))
                names[node.element] = name = name if name not in graph else f"{name}#{node.element}"
                graph.add_nodes_from([(name, {**node.properties, "label": ":".join(node.labels)})])
        for edge in found:
            if isinstance(edge, Relationship):
                if edge.start not in names or edge.end not in names:
                    raise QueryError("return both nodes of each relationship too, or the path")
                data = {**edge.properties, "type": edge.type}
                graph.add_edges_from([(names[edge.start], names[edge.end], edge.type, data)])
        return graph

    def to_graphml(self) -> str:
        """Return ``to_networkx`` as GraphML, which has no lists: they become JSON text."""
        import networkx as nx

        graph, buffer = self.to_networkx(), io.BytesIO()
        for *_, data in (*graph.nodes(data=True), *graph.edges(data=True)):
            for key, value in plain(data).items():
                data[key] = (
                    json.dumps(value, ensure_ascii=False) if isinstance(value, list) else value
                )
        edges = ((*ends, f"e{n}", data) for n, (*ends, data) in enumerate(graph.edges(data=True)))
        numbered = nx.MultiDiGraph()  # GraphML wants edge ids that are unique in the file
        numbered.add_nodes_from(graph.nodes(data=True))
        numbered.add_edges_from(edges)
        nx.write_graphml(numbered, buffer)
        return buffer.getvalue().decode()
