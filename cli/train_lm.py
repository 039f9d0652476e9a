"""``wsdkg train lm``"""

from __future__ import annotations

from enum import StrEnum
from pathlib import Path
from typing import Annotated

from typer import Argument, Option, echo

from wsdkg.cli import options


class Scorer(StrEnum):
    lstm = "lstm"
    contextual = "contextual"
    skipgram = "skipgram"


def command(
    lang: Annotated[str, Option("--lang", "-l", metavar="CODE", help="The corpus's language.")],
    corpus: Annotated[
        list[str] | None,
        Argument(
            metavar="[FILE...]",
            help="Text, CoNLL-U, or .tsv or .iob with a form and a lemma a line; folders. "
            "Default: Brown for English, else MULTEXT-East's 1984.",
        ),
    ] = None,
    scorer: Annotated[list[Scorer] | None, Option(help="Default: all three. Repeatable.")] = None,
    vectors: Annotated[
        Path | None,
        Option(metavar="FILE", help="Existing word2vec or fastText vectors for the LSTM."),
    ] = None,
    forms: Annotated[bool, Option("--forms", help="Read word forms, not lemmas.")] = False,
    output: Annotated[
        Path | None,
        Option(
            "--output",
            "-o",
            metavar="FOLDER",
            help="For substitution:model=FOLDER. Default: replace the language's own models.",
        ),
    ] = None,
    windows: Annotated[
        int,
        Option(min=100, max=2_000_000, help="For the LSTM. Contextual: a tenth, to 20,000."),
    ] = 2_000_000,
    epochs: Annotated[int, Option(min=1, max=1000, help="Of the LSTMs and the skip-gram.")] = 3,
    seed: Annotated[int, Option(min=0, max=2**32 - 1, help="Seeds everything random.")] = 0,
    preprocessor: options.PreprocessorOption = "ttl",
    encoding: options.EncodingOption = None,
) -> None:
    """Train the language models of substitution's lstm, contextual and skipgram scorers.

    \b
    wsdkg train lm --lang en
    wsdkg train lm --lang pl corpus/ --scorer lstm --vectors cc.pl.300.vec.gz --forms
    """
    from wsdkg.methods.substitution import training
    from wsdkg.methods.substitution.training.corpus import sentences
    from wsdkg.text.analyser import Analyser

    analyser = Analyser(None, lang, preprocessor)
    names = [name.value for name in scorer or Scorer]
    settings = training.Settings(forms, vectors, windows, epochs, seed, encoding)
    text = sentences(corpus or (), analyser, encoding)
    for path, tokens, accuracy in training.train(
        analyser.lang or lang, text, names, settings, output
    ):
        told = "" if accuracy is None else f"; {accuracy:.0%} of held-out windows judged rightly"
        echo(f"Wrote {path}: {tokens:,} tokens{told}")
