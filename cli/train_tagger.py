"""``wsdkg train tagger``"""

from __future__ import annotations

from pathlib import Path
from typing import Annotated

import typer

from wsdkg.cli.options import EncodingOption


def command(
    treebanks: Annotated[
        list[Path], typer.Argument(help="CoNLL-U files with lemmas and UPOS, or folders of them.")
    ],
    lang: Annotated[str, typer.Option(help="The language's code, such as de.")],
    output: Annotated[
        Path | None,
        typer.Option(
            "--output",
            "-o",
            help="Write the tagger to this file, for --preprocessor ttl:FILE. "
            "Without it, the tagger becomes the language's default.",
        ),
    ] = None,
    epochs: Annotated[
        int | None, typer.Option(min=1, max=1000, help="Passes over the data; at most 30 if unset.")
    ] = None,
    dictionary: Annotated[
        str | None,
        typer.Option(
            help="simplemma, morfeusz2 or none; if unset, the one that suits the language."
        ),
    ] = None,
    encoding: EncodingOption = None,
) -> None:
    """Train a tagger and lemmatiser on a treebank, to add a language or replace its model.

    \b
    wsdkg train tagger de_gsd-ud-train.conllu --lang de
    """
    from wsdkg.text.ttl.model import user_model
    from wsdkg.text.ttl.train import read_treebanks, train

    default = user_model(lang)
    sentences = read_treebanks(treebanks, encoding)
    model = train(
        lang, sentences, dictionary="" if dictionary == "none" else dictionary, epochs=epochs
    )
    model.write(output or default)
    typer.echo(
        f"Wrote {output or default}: {len(model.labels):,} tags from {len(sentences):,} sentences"
    )
    if output is None:
        typer.echo(f"It is the tagger for --lang {lang} until you delete that file.")
