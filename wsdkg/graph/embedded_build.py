"""Writes kglite's folders. They are in disk mode, whose files are mapped and so open at once."""

from __future__ import annotations

import shutil
from pathlib import Path
from typing import TYPE_CHECKING, Any

import kglite

from wsdkg import cypher
from wsdkg.graph.tables import INDEXES, Tables

if TYPE_CHECKING:
    import pyarrow as pa


def _frame(table: pa.Table) -> Any:
    import pandas as pd

    # Object columns keep integers with gaps from becoming floats.
    columns = {
        name: pd.Series(table[name].to_pylist(), dtype=object) for name in table.column_names
    }
    return pd.DataFrame(columns)


def _add(graph: Any, tables: Tables) -> None:
    for label, table in tables.nodes.items():
        graph.add_nodes(_frame(table), label, "id")
    for kind, start, end, table in tables.edges:
        graph.add_relationships(_frame(table), kind, start, "source", end, "target")


def create(tables: Tables, folder: Path) -> None:
    """Write *tables* as a graph in *folder*."""
    graph = kglite.KnowledgeGraph()
    _add(graph, tables)
    graph.enable_disk_mode(str(folder))
    # Only indexes made in disk mode, and then saved, answer after a load.
    for label, name in INDEXES:
        table = tables.nodes.get(label)
        if table is not None and table[name].null_count < len(table):
            graph.create_index(label, name)
    graph.save()
    graph.close()
    _drop_earlier_generations(folder)


def extend(original: Path, tables: Tables, without: str | None, folder: Path) -> None:
    """Write the graph in *original* to *folder*, with *tables* and *without* a saved collection."""
    shutil.copytree(original, folder)
    graph = kglite.load(str(folder))
    if without:
        graph.cypher(
            cypher.text("embedded/delete_saved"), params={"collection": without}, timeout_ms=0
        )
    _add(graph, tables)
    graph.save()
    graph.close()
    _drop_earlier_generations(folder)


def _drop_earlier_generations(folder: Path) -> None:
    """kglite keeps the state before a save, for readers that a new folder cannot have."""
    for generation in sorted(folder.glob("generations/gen_*"))[:-1]:
        shutil.rmtree(generation, ignore_errors=True)
