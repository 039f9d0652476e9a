"""``wsdkg train encoder``"""

from __future__ import annotations

from contextlib import nullcontext
from pathlib import Path
from typing import Annotated

from typer import Argument, Option, echo

from wsdkg.cli import options
from wsdkg.errors import InputError
from wsdkg.extras import require


def command(
    output: Annotated[
        Path, Option("--output", "-o", metavar="FOLDER", help="A new folder, for --model FOLDER.")
    ],
    labelled: Annotated[
        list[Path] | None,
        Argument(
            metavar="[LABELLED]...",
            help="Texts with senses, as for wsdkg evaluate. None: rebuild the shipped models.",
        ),
    ] = None,
    model: Annotated[
        str | None,
        Option(metavar="NAME", help="What to adapt: default, accurate or a folder."),
    ] = None,
    steps: Annotated[
        int | None,
        Option(min=1, help="Of 1,024 subwords each. Default: 3 passes, or 4,200 to rebuild."),
    ] = None,
    text: Annotated[
        Path | None,
        Option(
            metavar="FILE", help="To rebuild: unlabelled sentences in any language, one a line."
        ),
    ] = None,
    lang: options.LangOption = None,
    preprocessor: options.PreprocessorOption = "ttl",
    encoding: options.EncodingOption = None,
    graph: options.GraphOption = None,
) -> None:
    """Adapt the encoder to your labelled texts, or train it afresh. Repeat the command to resume.

    \b
    wsdkg train encoder labelled.conllu -o my-model
    wsdkg train encoder --text sentences.txt -o rebuilt
    """
    if model and not labelled:
        raise InputError("--model names the model to adapt: give the labelled texts too")
    if text and labelled:
        raise InputError("--text is for rebuilding: give no labelled texts with it")
    require("torch", "train")
    from wsdkg.files import open_text
    from wsdkg.methods.encoder.training import adapt, rebuild
    from wsdkg.pipeline import ready_graph
    from wsdkg.text.analyser import Analyser

    with ready_graph(graph) as opened:
        if labelled:
            documents = adapt.read_labelled(
                labelled, Analyser(opened, lang, preprocessor), encoding
            )
            adapt.adapt(opened, documents, output, start=model or "default", steps=steps)
        else:
            with open_text(text, encoding) if text else nullcontext(()) as lines:
                sentences = [line.strip() for line in lines]
            rebuild.rebuild(opened, output, steps=steps or rebuild.STEPS, sentences=sentences)
    echo(f"Wrote {output}: use it with --model {output}")
