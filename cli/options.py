"""Options that several commands share."""

from __future__ import annotations

from enum import StrEnum
from pathlib import Path
from typing import Annotated

from typer import Argument, Option


class InventoryName(StrEnum):
    synset = "synset"
    sumo = "sumo"
    domain = "domain"


class Combine(StrEnum):
    mean = "mean"
    majority = "majority"
    intersection = "intersection"
    union = "union"


class RowFormat(StrEnum):
    table = "table"
    jsonl = "jsonl"
    csv = "csv"


FilesArgument = Annotated[
    list[str],
    Argument(
        metavar="FILE...",
        help="Text, CoNLL-U or Raganato XML, plain or compressed; folders; - for standard input.",
    ),
]
GraphOption = Annotated[
    str | None,
    Option(
        "--graph",
        metavar="ADDRESS",
        help="bolt://HOST for Neo4j, or a folder. Default: WSDKG_GRAPH, else under WSDKG_HOME.",
    ),
]
EncodingOption = Annotated[
    str | None,
    Option("--encoding", metavar="NAME", help="Of the input, such as cp1250. Default: detect it."),
]
LangOption = Annotated[
    str | None, Option("--lang", "-l", metavar="CODE", help="en, pl, ro, ... Default: detect it.")
]
WordLangOption = Annotated[
    str | None, Option("--lang", "-l", metavar="CODE", help="Default: every language.")
]
PreprocessorOption = Annotated[
    str,
    Option("--preprocessor", metavar="NAME", help="ttl, ttl:hmm, ttl:FILE, spacy or spacy:MODEL."),
]
MethodsOption = Annotated[
    list[str] | None,
    Option(
        "--method",
        "-m",
        metavar="NAME[:KEY=VALUE,...]",
        help="encoder (the default), first-sense, random, pagerank, pagerank-w2w, substitution, "
        "synwsd or wsdtool. Repeatable.",
    ),
]
ModelOption = Annotated[
    str | None, Option("--model", metavar="NAME", help="The encoder's: accurate, or a folder.")
]
TranslationsOption = Annotated[
    list[Path] | None,
    Option("--translation", metavar="FILE", help="A translation, line by line. Repeatable."),
]
ClusterOption = Annotated[
    str | None,
    Option("--cluster", metavar="ADDRESS", help="A Dask scheduler, such as tcp://host:8786."),
]
MinScoreOption = Annotated[float, Option(help="Choose no sense below this probability.")]
RowFormatOption = Annotated[RowFormat, Option("--format", "-f", help="How to print the rows.")]
