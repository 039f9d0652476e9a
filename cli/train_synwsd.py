"""``wsdkg train synwsd``"""

from __future__ import annotations

from enum import StrEnum
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from wsdkg.cli import options


class Links(StrEnum):
    auto = "auto"
    lexpar = "lexpar"
    parser = "parser"


def command(
    files: Annotated[
        list[str] | None,
        Argument(metavar="[CORPUS...]", help="Files, folders or -. Default: the default data."),
    ] = None,
    lang: options.LangOption = None,
    output: Annotated[
        Path | None,
        Option("--output", "-o", metavar="FOLDER", help="Default: replace the model in use."),
    ] = None,
    merge: Annotated[
        list[Path] | None,
        Option(metavar="FOLDER", help="Add the counts of a trained model. Repeatable."),
    ] = None,
    links: Annotated[
        Links, Option(help="Whose links to count. auto: CoNLL-U's heads if it has them.")
    ] = Links.auto,
    max_pairs: Annotated[
        int, Option(min=1000, metavar="N", help="Past so many pairs in a table, drop the rarest.")
    ] = 3_000_000,
    preprocessor: options.PreprocessorOption = "ttl",
    encoding: options.EncodingOption = "utf-8",
    graph: options.GraphOption = None,
) -> None:
    """Train LexPar and SynWSD on a corpus or, given none, on the default data of each language.

    \b
    wsdkg train synwsd --lang en
    wsdkg train synwsd corpus/ --output mine
    wsdkg train synwsd --lang ro --merge shard1 --merge shard2
    """
    from wsdkg import formats
    from wsdkg.lexpar.rules import has_rules
    from wsdkg.lexpar.store import model_path
    from wsdkg.methods.synwsd.training import train
    from wsdkg.pipeline import ready_graph
    from wsdkg.text.analyser import Analyser

    with ready_graph(graph) as opened:
        every = [] if files or lang or merge else list(filter(has_rules, opened.languages()))
        for code in every or [lang]:
            counts = train(
                formats.read_all(files, encoding) if files else None,
                Analyser(opened, code, preprocessor),
                output,
                merge=merge or (),
                links=links.value,  # type: ignore[arg-type]
                limit=max_pairs,
            )
            print(f"{model_path(counts.lang, 'synwsd', output)}: {counts.tokens:,} tokens")
