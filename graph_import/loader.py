"""Adds sources to a graph and removes them."""

from __future__ import annotations

import gc
from collections.abc import Iterable, Iterator
from contextlib import contextmanager

from wsdkg.errors import GraphError, InputError
from wsdkg.graph import Graph
from wsdkg.graph_import.assembly import assemble
from wsdkg.graph_import.records import Source
from wsdkg.progress import log


@contextmanager
def _no_collection() -> Iterator[None]:
    """Millions of records make no cycles, and scanning them would double an import's time."""
    enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if enabled:
            gc.enable()


def change(graph: Graph, add: Iterable[Source] = (), remove: Iterable[str] = ()) -> None:
    """Add and remove sources in one atomic step. A source replaces an earlier one of its id."""
    with _no_collection(), graph.writing():
        stored = graph.stored()
        for name in remove:
            if stored.pop(name, None) is None:
                raise InputError(f"the graph has no source {name!r}: see wsdkg import --list")
        sources = {source.about.id: source for source in add}
        stored |= {name: source.to_bytes() for name, source in sources.items()}
        for name in stored.keys() - sources.keys():
            if not stored[name]:
                raise GraphError(f"the stored {name} is damaged: import it again, or remove it")
            sources[name] = Source.from_bytes(stored[name])
        log.info("Joining the lexicons")
        tables = assemble(sources.values())
        del sources
        log.info("Writing the graph")
        graph.replace(stored, tables)
