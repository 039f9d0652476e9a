"""``wsdkg neighbours``"""

from __future__ import annotations

from typing import Annotated

from typer import Argument

from wsdkg.cli import options
from wsdkg.cli.output import print_rows


def command(
    word: Annotated[str, Argument(help="A lemma, with or without its language: ro:bancă.")],
    lang: options.WordLangOption = None,
    style: options.RowFormatOption = options.RowFormat.table,
    graph: options.GraphOption = None,
) -> None:
    """Show what the senses of a word, or a synset, are related to.

    \b
    wsdkg neighbours dog --lang en
    wsdkg neighbours pwn30-02084071-n
    """
    from wsdkg import explore
    from wsdkg.pipeline import ready_graph

    with ready_graph(graph) as opened:
        lang, word = explore.split_language(word, opened, lang)
        result = explore.neighbours(opened, word, lang)
    print_rows(result.columns, result.rows, style)
