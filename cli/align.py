"""``wsdkg align``"""

from __future__ import annotations

import sys
from enum import StrEnum
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from wsdkg.cli import options
from wsdkg.cli.output import print_table


class Style(StrEnum):
    pharaoh = "pharaoh"
    tsv = "tsv"
    jsonl = "jsonl"
    html = "html"


class EncoderName(StrEnum):
    small = "small"
    base = "base"
    none = "none"

    def or_none(self) -> str | None:
        return None if self is EncoderName.none else self.value


class Combination(StrEnum):
    vote = "vote"
    union = "union"
    intersection = "intersection"


SourceArgument = Annotated[
    str,
    Argument(metavar="SOURCE", help="One sentence a line; alone, pairs with ||| or a tab, or TMX."),
]
TargetArgument = Annotated[
    str | None, Argument(metavar="[TARGET]", help="Its translation, line by line.")
]
TargetLangOption = Annotated[
    str | None, Option("--target-lang", metavar="CODE", help="Of the translation. Default: detect.")
]
TokenizedOption = Annotated[
    bool, Option("--tokenized", help="Keep the given tokens, which spaces part.")
]
EncoderOption = Annotated[
    EncoderName, Option("--encoder", help="Whose similarity helps to align; none is fastest.")
]
DictionariesOption = Annotated[
    list[Path] | None,
    Option("--dictionary", metavar="FILE", help="From wsdkg train dictionary. Repeatable."),
]
BuiltinOption = Annotated[
    bool, Option("--builtin/--no-builtin", help="Use the dictionary that comes with wsdkg.")
]


def command(
    source: SourceArgument,
    target: TargetArgument = None,
    lang: options.LangOption = None,
    target_lang: TargetLangOption = None,
    tokenized: TokenizedOption = False,
    style: Annotated[
        Style, Option("--format", "-f", help="Positions count from 0.")
    ] = Style.pharaoh,
    encoder: EncoderOption = EncoderName.small,
    dictionary: DictionariesOption = None,
    builtin: BuiltinOption = True,
    phases: Annotated[int, Option(min=1, max=4, help="Stop after this phase.")] = 4,
    combine: Annotated[
        Path | None, Option(metavar="FILE", help="Another aligner's Pharaoh links.")
    ] = None,
    combination: Annotated[Combination, Option(help="How to use them.")] = Combination.vote,
    gold: Annotated[
        Path | None, Option(metavar="FILE", help="Print the score against these links instead.")
    ] = None,
    one_based: Annotated[bool, Option("--one-based", help="The gold links count from 1.")] = False,
    encoding: options.EncodingOption = None,
    graph: options.GraphOption = None,
) -> None:
    """Link the words of sentences to those of their translations.

    \b
    wsdkg align text.ro text.en --format html > links.html
    wsdkg align memory.tmx --lang pl --target-lang en --format tsv
    wsdkg align pairs.txt --tokenized --gold pairs.links --phases 2
    """
    from wsdkg.parallel import links, reading, writing
    from wsdkg.parallel.yawa import Aligner
    from wsdkg.pipeline import ready_graph
    from wsdkg.text.analyser import Analyser

    with ready_graph(graph) as opened:
        sides = reading.read_pairs(
            source,
            target,
            lang=lang,
            target_lang=target_lang,
            encoding=encoding,
            analyser=Analyser(opened),
        )
        others = reading.read_links(combine, sides[0]) if combine else None
        right = reading.read_links(gold, sides[0], int(one_based)) if gold else None
        aligner = Aligner(
            opened,
            sides[0].lang,
            sides[1].lang,
            encoder=encoder.or_none(),
            dictionaries=dictionary or (),
            builtin=builtin,
            phases=phases,
        )
        alignments = aligner.align(
            zip(*sides, strict=True),
            tokenized=tokenized,
            others=others,
            combination=combination.value,  # type: ignore[arg-type]
        )
        if right is None:
            writing.write(alignments, sys.stdout, style, aligner.langs)
        else:
            figures = links.agreement(alignments, right).figures
            print_table(["P", "R", "F"], [[f"{figure:.1f}" for figure in figures]])
