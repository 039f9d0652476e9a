"""``wsdkg validate``"""

from __future__ import annotations

from typing import Annotated

from typer import Option

from wsdkg.cli import align, options
from wsdkg.cli.output import print_rows
from wsdkg.cli.transfer import DictionaryOption


def command(
    source: align.SourceArgument,
    target: align.TargetArgument = None,
    lang: options.LangOption = None,
    target_lang: align.TargetLangOption = None,
    wordnet: Annotated[
        str | None,
        Option(metavar="CODE", help="The language to check. Default: the smaller wordnet's."),
    ] = None,
    top: Annotated[int, Option(min=1, max=100_000, help="How many rows to print.")] = 500,
    min_count: Annotated[int, Option(min=1, help="Occurrences that a pair needs.")] = 2,
    method: Annotated[
        str, Option("--method", "-m", metavar="NAME", help="Tells the translations' senses.")
    ] = "encoder",
    style: options.RowFormatOption = options.RowFormat.csv,
    encoder: align.EncoderOption = align.EncoderName.none,
    dictionary: DictionaryOption = None,
    encoding: options.EncodingOption = None,
    graph: options.GraphOption = None,
) -> None:
    """Rank a wordnet's likely missing literals and wrong ILI links, from a parallel corpus.

    Delete the rows that you reject, and import the rest as your own senses.

    \b
    wsdkg validate corpus.ro corpus.en > findings.csv
    wsdkg import findings.csv
    """
    from wsdkg.methods import create
    from wsdkg.parallel.equivalents import Aligners
    from wsdkg.parallel.reading import read_pairs
    from wsdkg.parallel.validation import Finding, Validator, checked_first
    from wsdkg.pipeline import ready_graph

    with ready_graph(graph) as opened:
        aligners = Aligners(opened, encoder.or_none(), dictionary)
        validator = Validator(aligners, create(method, opened))
        sides = read_pairs(
            source,
            target,
            lang=lang,
            target_lang=target_lang,
            encoding=encoding,
            analyser=validator.analyser,
        )
        findings = validator(*checked_first(sides, opened, wordnet), top=top, min_count=min_count)
    print_rows(Finding._fields, findings, style)
