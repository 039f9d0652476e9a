"""``wsdkg train dictionary``"""

from __future__ import annotations

from pathlib import Path
from typing import Annotated

from typer import Option

from wsdkg.cli import align, options
from wsdkg.errors import InputError


def command(
    source: align.SourceArgument,
    out: Annotated[
        Path, Option("--output", "-o", metavar="FILE", help="Where to write it: .tsv or .tsv.gz.")
    ],
    target: align.TargetArgument = None,
    lang: options.LangOption = None,
    target_lang: align.TargetLangOption = None,
    tokenized: align.TokenizedOption = False,
    rounds: Annotated[int, Option(min=1, max=20, help="Of aligning and recounting.")] = 3,
    encoder: align.EncoderOption = align.EncoderName.none,
    builtin: align.BuiltinOption = True,
    encoding: options.EncodingOption = None,
    graph: options.GraphOption = None,
) -> None:
    """Learn a translation dictionary from a parallel corpus.

    \b
    wsdkg train dictionary corpus.pl corpus.en --output pl-en.tsv.gz
    wsdkg align text.pl text.en --dictionary pl-en.tsv.gz
    """
    from wsdkg.parallel.dictionary import languages_of, write_counts
    from wsdkg.parallel.reading import read_pairs
    from wsdkg.parallel.training import train
    from wsdkg.parallel.yawa import Aligner
    from wsdkg.pipeline import ready_graph
    from wsdkg.text.analyser import Analyser

    if out.exists():
        try:
            languages_of(out)
        except InputError:
            raise InputError(f"{out} exists and is no dictionary: give another --output") from None
    with ready_graph(graph) as opened:
        sides = read_pairs(
            source,
            target,
            lang=lang,
            target_lang=target_lang,
            encoding=encoding,
            analyser=Analyser(opened),
        )
        langs = sides[0].lang, sides[1].lang
        aligner = Aligner(opened, *langs, encoder=encoder.or_none(), builtin=builtin)
        counts = train(aligner, zip(*sides, strict=True), tokenized=tokenized, rounds=rounds)
    write_counts(out, counts, *langs)
    print(f"Wrote {len(counts):,} word pairs from {sides[0].count:,} sentence pairs to {out}")
