"""Results on the disk: one file, or a folder that reruns resume."""

from __future__ import annotations

import os
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

from wsdkg import formats
from wsdkg.document import Document
from wsdkg.errors import InputError
from wsdkg.files import COMPRESSED, expand
from wsdkg.storage import atomic

_STYLES = {suffix: style for style, suffix in formats.SUFFIXES.items()}


def style_of(path: str | Path) -> str:
    """Return the format that the name of a file suggests."""
    return _STYLES.get(Path(path).suffix.lower(), "jsonl")


def names_folder(output: str, inputs: Sequence[str]) -> bool:
    """Return whether *output* is to hold one result for each input."""
    path = Path(output)
    if output.endswith(("/", os.sep)) or path.exists():
        return output.endswith(("/", os.sep)) or path.is_dir()
    several = len(inputs) > 1 or Path(inputs[0]).is_dir()
    return several and path.suffix.lower() not in (*_STYLES, *COMPRESSED, ".json")


def read_strictly(inputs: Iterable[str], encoding: str | None) -> Iterator[Document]:
    """Yield the documents of *inputs* up to the first bad one, which voids a file of results."""
    for file in list(expand(inputs)):
        yield from formats.read(file, encoding)


def check_file(output: Path, inputs: Iterable[str | Path]) -> None:
    """Refuse a file of results that would replace an input, or belie its name."""
    if output.suffix.lower() in COMPRESSED:
        raise InputError("--output does not compress: pipe the results on, or write Parquet")
    if output.exists() and any(Path(x).is_file() and output.samefile(x) for x in expand(inputs)):
        raise InputError(f"{output} is an input: name another --output")


def write_in_place(
    documents: Iterable[Document], path: Path, style: str, detail: formats.Detail | None = None
) -> None:
    """Write *documents* to *path* with the bytes that standard output would get."""
    with path.open("w", encoding="utf-8", errors="replace", newline="\n") as out:
        formats.write(documents, out, style, detail)


def write_file(
    documents: Iterable[Document],
    path: str | Path,
    style: str | None = None,
    detail: formats.Detail | None = None,
) -> None:
    """Write *documents* to *path*, which changes only once they are all written."""
    path, style = Path(path), style or style_of(path)
    if path.exists() and not path.is_file():  # a pipe or a device must not be replaced
        write_in_place(documents, path, style, detail)
        return
    path = path.resolve()
    with atomic(path) as temporary:
        if path.exists():  # results that were private stay so
            temporary.touch(path.stat().st_mode | 0o200)
        write_in_place(documents, temporary, style, detail)
