"""``wsdkg import``"""

from __future__ import annotations

import json
from collections.abc import Collection
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Option

from wsdkg.cli.options import EncodingOption, GraphOption
from wsdkg.cli.output import print_table

if TYPE_CHECKING:
    from wsdkg.graph import Graph

_COLUMNS = ("id", "lang", "version", "synsets", "senses", "relations", "licence", "description")


def command(
    sources: Annotated[
        list[str] | None,
        Argument(
            metavar="[SOURCE]...",
            help="Files, folders or archives; omw:ita or wikt:deu for a language of the default "
            "download. None: the default lexicons.",
        ),
    ] = None,
    show: Annotated[bool, Option("--list", help="Show what the graph holds.")] = False,
    remove: Annotated[
        list[str] | None, Option(metavar="ID", help="Take a source out. Repeatable.")
    ] = None,
    lang: Annotated[
        str | None,
        Option("--lang", "-l", metavar="CODE", help="For a file that doesn't name its language."),
    ] = None,
    name: Annotated[
        str | None,
        Option("--id", metavar="ID", help="For a source that is otherwise named after its file."),
    ] = None,
    no_defaults: Annotated[
        bool, Option("--no-defaults", help="Don't add the default lexicons to an empty graph.")
    ] = False,
    encoding: EncodingOption = None,
    address: GraphOption = None,
) -> None:
    """Add wordnets, labels and your own senses to the graph.

    Reads plWordNet (XML, its exports, the SUMO mapping), RoWordNet and BalkaNet XML, WN-LMF, OMW
    tab, Princeton folders, OntoLex, CILI, SUMO, WordNet Domains, SyntagNet, the tagged glosses, and
    CSV with the columns lemma, lang, pos, gloss, ili and hypernym.

    Example: wsdkg import plwordnet_4_2.zip omw:ita terms.csv
    """
    from wsdkg.graph import open_graph

    with open_graph(address) as graph:
        added = None
        if remove and not sources:
            from wsdkg.graph_import.loader import change

            change(graph, remove=remove)
        elif sources or not show:
            from wsdkg.graph_import.sources import import_sources

            added = import_sources(
                graph,
                sources or (),
                lang=lang,
                encoding=encoding,
                name=name,
                with_defaults=not no_defaults,
                remove=remove or (),
            )
        _print_sources(graph, None if show else added)


def _print_sources(graph: Graph, only: Collection[str] | None) -> None:
    lexicons = [row for row in graph.lexicons() if only is None or row["id"] in only]
    if not lexicons:
        print("The graph is empty: wsdkg import loads the default lexicons.")
        return
    numbers = ("synsets", "senses", "relations")
    cells = [
        row | {n: f"{row[n]:,}" for n in numbers} | {"licence": row["license"]} for row in lexicons
    ]
    print_table(_COLUMNS, ([row[column] for column in _COLUMNS] for row in cells))
    counts = {row["id"]: row["counts"] for row in graph.run("import_counts")}
    details = [
        (row["id"], f"{count:,}", f"{prefix}{what}")
        for row in lexicons
        for prefix, counted in (("", counts[row["id"]]), ("skipped: ", row["skipped"]))
        for what, count in json.loads(counted or "{}").items()
    ]
    if details:
        print()
        print_table(("id", "records", "what"), details)
