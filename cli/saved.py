"""``wsdkg saved``"""

from __future__ import annotations

from typing import Annotated

from typer import Option

from wsdkg.cli import options
from wsdkg.cli.output import print_rows


def command(
    remove: Annotated[str | None, Option(metavar="NAME", help="Delete a collection.")] = None,
    style: options.RowFormatOption = options.RowFormat.table,
    graph: options.GraphOption = None,
) -> None:
    """List the results that disambiguate --save keeps in the graph."""
    from wsdkg import saved
    from wsdkg.graph import open_graph

    with open_graph(graph) as opened:
        if remove:
            saved.remove(opened, remove)
        rows = opened.run("saved_collections")
    print_rows(["collection", "documents", "mentions"], [list(row.values()) for row in rows], style)
