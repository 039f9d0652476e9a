"""``wsdkg preprocess``"""

from __future__ import annotations

import sys
from enum import StrEnum
from typing import Annotated

from typer import Option

from wsdkg.cli import options


class Format(StrEnum):
    conllu = "conllu"


def command(
    files: options.FilesArgument,
    lang: options.LangOption = None,
    preprocessor: options.PreprocessorOption = "ttl",
    style: Annotated[Format, Option("--format", "-f", help="What to write.")] = Format.conllu,
    encoding: options.EncodingOption = None,
) -> None:
    """Split, tag, lemmatise and chunk a text. CoNLL-U keeps its tokens and is tagged afresh.

    \b
    wsdkg preprocess article.txt > article.conllu
    """
    from wsdkg import formats
    from wsdkg.text.analyser import Analyser

    batches = Analyser(None, lang, preprocessor, retag=True).batches(
        formats.read_all(files, encoding)
    )
    formats.write((document for batch in batches for document in batch), sys.stdout, style)
