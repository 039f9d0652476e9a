"""``wsdkg export``"""

from __future__ import annotations

from enum import StrEnum
from typing import Annotated

from typer import Argument, Option

from wsdkg.cli.options import GraphOption


class Format(StrEnum):
    lmf = "lmf"
    turtle = "turtle"


def command(
    path: Annotated[
        str,
        Argument(metavar="[FILE]", help="Such as wordnets.xml or pl.ttl.gz. - is standard output."),
    ] = "-",
    style: Annotated[
        Format | None, Option("--format", "-f", help="Default: turtle for .ttl, else lmf.")
    ] = None,
    lang: Annotated[
        list[str] | None, Option("--lang", "-l", metavar="CODE", help="Default: all. Repeatable.")
    ] = None,
    derived: Annotated[
        bool, Option("--derived", help="Add the borrowed and inferred relations and labels.")
    ] = False,
    address: GraphOption = None,
) -> None:
    """Write the graph's wordnets as WN-LMF or Turtle, one lexicon for each language.

    \b
    wsdkg export romanian.xml --lang ro
    """
    from wsdkg.export import export
    from wsdkg.graph import open_graph

    with open_graph(address) as graph:
        export(graph, path, style=style, languages=lang or (), derived=derived)
