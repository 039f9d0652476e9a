"""``wsdkg lookup``"""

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
    """Show a word's senses, with glosses, translations, SUMO concepts and domains.

    \b
    wsdkg lookup pl:zamek
    """
    from wsdkg import explore
    from wsdkg.formats.cells import printable
    from wsdkg.pipeline import ready_graph

    with ready_graph(graph) as opened:
        lang, word = explore.split_language(word, opened, lang)
        result = explore.lookup(opened, word, lang)
    if style is not options.RowFormat.table:
        print_rows(result.columns, result.rows, style)
        return
    for sense in result.to_dicts():
        print(printable("{lang}:{lemma} ({pos})  {synset}".format(**sense)))
        for name in result.columns[4:]:
            if value := sense[name]:
                print(
                    f"  {name:13}{printable(value if isinstance(value, str) else ', '.join(value))}"
                )
        print()
