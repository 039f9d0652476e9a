"""Writes the graph's wordnets as WN-LMF or Turtle, one lexicon for each language."""

from __future__ import annotations

import bz2
import gzip
import lzma
import sys
from collections.abc import Callable, Iterable, Sequence
from importlib import import_module
from pathlib import Path
from typing import Any

from wsdkg.errors import InputError
from wsdkg.export.wordnet import Wordnet
from wsdkg.files import plain_name
from wsdkg.graph import Graph
from wsdkg.storage import atomic

FORMATS = ("lmf", "turtle")
_COMPRESSORS: dict[str, Callable[..., Any]] = {".gz": gzip.open, ".bz2": bz2.open, ".xz": lzma.open}


def export(
    graph: Graph,
    path: str | Path,
    *,
    style: str | None = None,
    languages: Sequence[str] = (),
    derived: bool = False,
) -> None:
    """Write *languages*, or all, to *path*, whose name gives the format and any compression.

    With *derived*, what the graph borrowed through the ILI or inferred is written too.
    """
    style = style or ("turtle" if plain_name(path).lower().endswith(".ttl") else "lmf")
    if style not in FORMATS:
        raise InputError(f"unknown format {style!r}: use {' or '.join(FORMATS)}")
    if not (known := graph.languages()):
        raise InputError("the graph has no wordnet: wsdkg import loads the default ones")
    for lang in sorted(set(languages) - set(known)):
        raise InputError(f"no wordnet for the language {lang!r}: the graph has {', '.join(known)}")
    wordnets = (Wordnet(graph, lang, derived) for lang in dict.fromkeys(languages or known))
    lines: Iterable[str] = import_module(f"wsdkg.export.{style}").lines(wordnets)
    if str(path) == "-":
        sys.stdout.writelines(f"{line}\n" for line in lines)
        return
    opener = _COMPRESSORS.get(Path(path).suffix.lower(), open)
    with atomic(Path(path)) as part, opener(part, "wt", encoding="utf-8", newline="\n") as file:
        file.writelines(f"{line}\n" for line in lines)
