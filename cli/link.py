"""``wsdkg link``"""

from __future__ import annotations

import sys
from enum import StrEnum
from pathlib import Path
from typing import Annotated

from typer import Option

from wsdkg.cli import options


class Format(StrEnum):
    conllu = "conllu"
    svg = "svg"


def command(
    files: options.FilesArgument,
    lang: options.LangOption = None,
    style: Annotated[Format, Option("--format", "-f", help="What to write.")] = Format.conllu,
    model: Annotated[
        Path | None, Option(metavar="FOLDER", help="What wsdkg train synwsd --output wrote.")
    ] = None,
    rules_only: Annotated[
        bool, Option("--rules-only", help="Use no learnt model, and so no download.")
    ] = False,
    preprocessor: options.PreprocessorOption = "ttl",
    encoding: options.EncodingOption = None,
) -> None:
    """Link the words of each sentence into a planar tree, with LexPar.

    CoNLL-U keeps its tokens and tags, and gets new heads.

    \b
    wsdkg link article.txt > article.conllu
    wsdkg link article.txt --format svg > arcs.svg
    """
    from wsdkg import formats, lexpar
    from wsdkg.text.analyser import Analyser

    analyser = Analyser(None, lang, preprocessor)
    read = formats.read_all(files, encoding)
    documents = lexpar.link_documents(read, analyser, model, rules_only=rules_only)
    if style == Format.svg:
        sys.stdout.write(lexpar.draw(s for document in documents for s in document.sentences))
    else:
        formats.write(documents, sys.stdout, style)
