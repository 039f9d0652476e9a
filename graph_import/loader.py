"""Adds sources to a graph and removes them."""

from __future__ import annotations

from collections.abc import Collection, Iterable

from wsdkg.collector import no_collection
from wsdkg.errors import GraphError, InputError
from wsdkg.graph import Graph
from wsdkg.graph_import.assembly import assemble
from wsdkg.graph_import.readers import cili
from wsdkg.graph_import.records import About, Source
from wsdkg.progress import log


def change(graph: Graph, add: Iterable[Source] = (), remove: Iterable[str] = ()) -> None:
    """Add and remove sources in one atomic step. A source replaces an earlier one of its id."""
    with no_collection():
        sources = {source.about.id: source for source in add}
        with graph.writing():
            stored = _remaining(graph.stored(), sources.values(), set(remove))
            new = set(sources)
            for name, data in stored.items():
                if not data:
                    raise GraphError(f"the stored {name} is damaged: import it again, or remove it")
                sources[name] = Source.from_bytes(data)
            _check_maps(sources.values())
            stored |= {name: sources[name].to_bytes() for name in new}
            log.info("Joining the lexicons")
            tables = assemble(sources.values(), new)
            del sources
            log.info("Writing the graph")
            graph.replace(stored, tables)


def _remaining(
    stored: dict[str, bytes], added: Collection[Source], removed: set[str]
) -> dict[str, bytes]:
    groups = {name: About.from_bytes(data).group for name, data in stored.items() if data}
    for name in sorted(removed - stored.keys() - set(groups.values())):
        raise InputError(f"the graph has no source {name!r}: see wsdkg import --list")
    ids = removed | {source.about.id for source in added}
    whole = removed | {source.about.group for source in added if source.about.group}
    return {n: data for n, data in stored.items() if n not in ids and groups.get(n) not in whole}


def _check_maps(sources: Collection[Source]) -> None:
    """Refuse offsets of a WordNet version that no source maps to the ILI."""
    mapped = {"pwn30"} | {s.aliases[0].ref.partition(":")[0] for s in sources if s.aliases}
    for source in sources:
        refs = [link.ref for link in source.links if link.type == "HAS_ILI"]
        refs += (label.subject for label in (*source.sumo, *source.domains))
        used = {ref.partition(":")[0] for ref in refs if ref.startswith("pwn") and ":" in ref}
        for scheme in sorted(used - mapped):
            raise InputError(
                f"{source.about.id} has WordNet {cili.version(scheme)} ids, so it needs CILI's "
                f"map ili-map-{scheme}.tab, from {cili.ADDRESS}: import that before it or with it"
            )
