"""``wsdkg intersect``"""

from __future__ import annotations

from typing import Annotated

from typer import Argument

from wsdkg.cli import options
from wsdkg.cli.output import print_rows


def command(
    words: Annotated[list[str], Argument(metavar="LANG:WORD...", help="Lemmas.")],
    style: options.RowFormatOption = options.RowFormat.table,
    graph: options.GraphOption = None,
) -> None:
    """Show the concepts that several words share.

    \b
    wsdkg intersect en:bank ro:bancă
    """
    from wsdkg import explore
    from wsdkg.pipeline import ready_graph

    with ready_graph(graph) as opened:
        result = explore.intersect(opened, [explore.split_language(w, opened) for w in words])
    print_rows(result.columns, result.rows, style)
