"""``wsdkg train synwsd``"""

from __future__ import annotations

from enum import StrEnum
from pathlib import Path
from typing import Annotated, Any

from typer import Argument, Option

from wsdkg.cli import options
from wsdkg.errors import InputError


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
    cluster: options.ClusterOption = None,
    preprocessor: options.PreprocessorOption = "ttl",
    encoding: options.EncodingOption = None,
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
    from wsdkg.methods.synwsd.counts import Counts
    from wsdkg.methods.synwsd.training import train
    from wsdkg.pipeline import ready_graph
    from wsdkg.text.analyser import Analyser

    def report(counts: Counts) -> None:
        print(f"{model_path(counts.lang, 'synwsd', output)}: {counts.tokens:,} tokens")

    corpus = formats.read_all(files, encoding) if files else None
    settings: dict[str, Any] = {"links": links.value, "limit": max_pairs}
    if cluster:
        from wsdkg.cluster.synwsd import train_on_cluster

        if merge or corpus is None:
            raise InputError("--cluster needs a corpus, and goes without --merge")
        settings |= {"graph": graph, "preprocessor": preprocessor}
        report(train_on_cluster(cluster, corpus, lang, output, **settings))
        return
    with ready_graph(graph) as opened:
        every: list[str | None]
        every = [lang] if files or lang or merge else [*filter(has_rules, opened.languages())]
        for code in every or [lang]:
            analyser = Analyser(opened, code, preprocessor)
            report(train(corpus, analyser, output, merge=merge or (), **settings))
