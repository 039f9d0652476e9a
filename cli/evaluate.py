"""``wsdkg evaluate``"""

from __future__ import annotations

from enum import StrEnum
from importlib import import_module
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from wsdkg.cli import options
from wsdkg.cli.output import print_rows
from wsdkg.errors import InputError


class Report(StrEnum):
    substitution = "substitution"
    synwsd = "synwsd"


_REPORTS = {Report.substitution: "substitution_tables", Report.synwsd: "synwsd_figure"}


def command(
    gold: Annotated[
        list[Path], Argument(metavar="GOLD...", help="Labelled files or folders, or semcor.")
    ],
    method: options.MethodsOption = None,
    model: options.ModelOption = None,
    combine: Annotated[
        list[options.Combine] | None, Option(help="Also score the methods' vote. Repeatable.")
    ] = None,
    inventory: Annotated[
        list[options.InventoryName] | None, Option(help="Default: synset. Repeatable.")
    ] = None,
    min_score: options.MinScoreOption = 0.0,
    report: Annotated[Report | None, Option(help="Print a paper's tables instead.")] = None,
    text: Annotated[
        list[Path] | None,
        Option(metavar="FILE", help="The raw text of each table of span labels, in their order."),
    ] = None,
    translation: options.TranslationsOption = None,
    lang: options.LangOption = None,
    preprocessor: options.PreprocessorOption = "ttl",
    style: options.RowFormatOption = options.RowFormat.table,
    encoding: options.EncodingOption = None,
    graph: options.GraphOption = None,
) -> None:
    """Score methods on sense-labelled text, side by side.

    \b
    wsdkg evaluate ALL.data.xml -m encoder -m first-sense
    wsdkg evaluate labels.tsv --text news.txt --inventory sumo
    """
    from wsdkg.evaluation import read_gold
    from wsdkg.evaluation.comparison import compare
    from wsdkg.evaluation.gold import has_spans
    from wsdkg.pipeline import method_specs, ready_graph
    from wsdkg.text.analyser import Analyser

    texts = list(text or ())
    sets = [
        read_gold(
            path,
            text=texts.pop(0) if texts and has_spans(path, encoding) else None,
            translations=translation or (),
            encoding=encoding,
        )
        for path in gold
    ]
    if translation and not any(each.documents[0].translations for each in sets):
        raise InputError("--translation goes with a table of span labels and its --text")
    with ready_graph(graph) as opened:
        if report:
            tables = import_module(f"wsdkg.evaluation.{_REPORTS[report]}").report(opened, sets)
        else:
            tables = [
                compare(
                    sets,
                    Analyser(opened, lang, preprocessor),
                    method_specs(method, model, translated=bool(translation)),
                    inventories=[name.value for name in inventory or ()] or ["synset"],  # type: ignore[misc]
                    votes=[name.value for name in combine or ()],  # type: ignore[misc]
                    min_score=min_score,
                )
            ]
    for table in tables:
        print_rows(table.columns, table.rows, style, table.title)
