"""``wsdkg disambiguate``"""

from __future__ import annotations

import sys
from pathlib import Path
from typing import Annotated

from typer import Option

from wsdkg.cli import options
from wsdkg.errors import InputError

StyleOption = Annotated[
    str | None,
    Option(
        "--format",
        "-f",
        metavar="NAME",
        help="table, jsonl, tsv, conllu, html, key, parquet or nif. "
        "Default: table; with --output, by its suffix, else jsonl.",
    ),
]
OutputOption = Annotated[
    str | None,
    Option(
        "--output",
        "-o",
        metavar="PATH",
        help="A file, or a folder for one result an input, which a rerun resumes.",
    ),
]
SaveOption = Annotated[
    str | None,
    Option("--save", metavar="NAME", help="Also store the results in the graph, under this name."),
]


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
    style: StyleOption = None,
    explain: Annotated[bool, Option("--explain", help="Show the runners-up.")] = False,
    skipped: Annotated[
        bool, Option("--skipped", help="Show words without a sense, and why.")
    ] = False,
    path: OutputOption = None,
    cluster: options.ClusterOption = None,
    save: SaveOption = None,
    encoding: options.EncodingOption = None,
    graph: options.GraphOption = None,
) -> None:
    """Give each word of a text its sense.

    \b
    wsdkg disambiguate article.txt
    wsdkg disambiguate corpus/ --lang pl --format jsonl
    wsdkg disambiguate corpus/ --format parquet --output results/
    wsdkg disambiguate text.ro --translation text.en
    """
    from wsdkg import formats, output
    from wsdkg.output.job import Job
    from wsdkg.pipeline import method_specs

    path = None if path == "-" else path
    if translation and len(files) > 1:
        raise InputError("--translation goes with one file")
    if cluster and (not path or Path(path).is_file()):
        raise InputError("--cluster needs a folder for the results: name it with --output")
    to_folder = path and (cluster or output.names_folder(path, files))
    job = Job(
        lang=lang,
        methods=tuple(method_specs(method, model, translated=bool(translation))),
        inventory=inventory.value,  # type: ignore[arg-type]
        combine=combine.value,  # type: ignore[arg-type]
        min_score=min_score,
        preprocessor=preprocessor,
        style=style or ("jsonl" if to_folder else output.style_of(path) if path else "table"),
        explain=explain,
        skipped=skipped,
        encoding=encoding,
    )
    formats.check(job.style)
    if path and to_folder:
        from wsdkg.output.folder import write_folder

        if translation or save is not None:
            raise InputError("--translation and --save go with one file of results, not a folder")
        report = write_folder(files, path, job, graph=graph, cluster=cluster)
        summary = "{:,} written, {:,} already there, {:,} failed".format(*map(len, report))
        if report.failed:
            raise InputError(f"{path}: {summary}")
        print(f"{path}: {summary}", file=sys.stderr)
        return

    if path:
        output.check_file(Path(path), [*files, *(translation or ())])
    if not any(file == "-" or Path(file).exists() for file in files):  # before the first import
        raise InputError(f"{files[0]}: No such file or directory")
    wsd = job.load(graph)
    if translation:
        from wsdkg.parallel.reading import read_translated

        documents = read_translated(
            files[0], translation, lang=lang, encoding=encoding, analyser=wsd.analyser
        )
    else:
        documents = (output.read_strictly if path else formats.read_all)(files, encoding)
    with wsd.graph:
        results = wsd.process(documents)
        if save is not None:
            from wsdkg.saved import saving

            results = saving(wsd.graph, save, results)
        if path:
            output.write_file(results, path, job.style, job.detail)
        else:
            formats.write(results, sys.stdout, job.style, job.detail)
