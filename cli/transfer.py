"""``wsdkg transfer``"""

from __future__ import annotations

import sys
from contextlib import redirect_stdout
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from wsdkg.cli import align, options
from wsdkg.cli.output import print_table

DictionaryOption = Annotated[
    Path | None, Option("--dictionary", metavar="FILE", help="From wsdkg train dictionary.")
]


def command(
    source: Annotated[
        str,
        Argument(metavar="SOURCE", help="CoNLL-U with senses, or Raganato XML beside its keys."),
    ],
    target: Annotated[
        str | None,
        Argument(metavar="[TARGET]", help="Its translation: one sentence a line, or .conllu."),
    ] = None,
    lang: options.LangOption = None,
    target_lang: align.TargetLangOption = None,
    style: Annotated[
        str, Option("--format", "-f", metavar="NAME", help="conllu, jsonl, tsv, table or html.")
    ] = "conllu",
    encoder: align.EncoderOption = align.EncoderName.small,
    dictionary: DictionaryOption = None,
    encoding: options.EncodingOption = None,
    graph: options.GraphOption = None,
) -> None:
    """Carry a text's gold senses over to its translation.

    The share transferred, and why the rest was not, goes to standard error.

    \b
    wsdkg transfer labelled.en.conllu text.ro > labelled.ro.conllu
    """
    from wsdkg import formats
    from wsdkg.parallel.equivalents import Aligners
    from wsdkg.parallel.transfer import Transfer
    from wsdkg.pipeline import ready_graph

    with ready_graph(graph) as opened:
        aligners = Aligners(opened, encoder.or_none(), dictionary)
        transfer = Transfer(
            source, target, aligners, lang=lang, target_lang=target_lang, encoding=encoding
        )
        formats.write(transfer, sys.stdout, style)
    report = transfer.report
    sys.stdout.flush()
    with redirect_stdout(sys.stderr):
        print_table(["content words", "count", "share"], report.rows())
        print(f"{report.carried:,} of the {report.given:,} given senses were carried over")
