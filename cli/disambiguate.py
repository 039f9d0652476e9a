"""``wsdkg disambiguate``"""

from __future__ import annotations

import sys
from typing import Annotated

from typer import Option

from wsdkg.cli import options
from wsdkg.errors import InputError


def command(
    files: options.FilesArgument,
    lang: options.LangOption = None,
    method: options.MethodsOption = None,
    model: options.ModelOption = None,
    combine: Annotated[
        options.Combine, Option(help="How several methods vote.")
    ] = options.Combine.mean,
    inventory: Annotated[
        options.InventoryName, Option(help="What to answer with.")
    ] = options.InventoryName.synset,
    min_score: options.MinScoreOption = 0.0,
    translation: options.TranslationsOption = None,
    preprocessor: options.PreprocessorOption = "ttl",
    style: Annotated[
        str,
        Option("--format", "-f", metavar="NAME", help="table, jsonl, tsv, conllu, html or key."),
    ] = "table",
    explain: Annotated[bool, Option("--explain", help="Show the runners-up.")] = False,
    skipped: Annotated[
        bool, Option("--skipped", help="Show words without a sense, and why.")
    ] = False,
    encoding: options.EncodingOption = "utf-8",
    graph: options.GraphOption = None,
) -> None:
    """Give each word of a text its sense.

    \b
    wsdkg disambiguate article.txt
    wsdkg disambiguate corpus/ --lang pl --format jsonl
    wsdkg disambiguate text.ro --translation text.en
    """
    from wsdkg import formats
    from wsdkg.pipeline import load, method_specs

    if translation and len(files) > 1:
        raise InputError("--translation goes with one file")
    wsd = load(
        lang,
        method=method_specs(method, model, translated=bool(translation)),
        inventory=inventory.value,  # type: ignore[arg-type]
        combine=combine.value,  # type: ignore[arg-type]
        min_score=min_score,
        preprocessor=preprocessor,
        graph=graph,
    )
    if translation:
        from wsdkg.parallel.reading import read_translated

        documents = read_translated(
            files[0], translation, lang=lang, encoding=encoding, analyser=wsd.analyser
        )
    else:
        documents = formats.read_all(files, encoding)
    with wsd.graph:
        formats.write(wsd.process(documents), sys.stdout, style, formats.Detail(explain, skipped))
