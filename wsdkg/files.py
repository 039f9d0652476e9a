"""The one way to open a user's file: plain or compressed, in the encoding given."""

from __future__ import annotations

import bz2
import codecs
import gzip
import io
import lzma
import sys
import zlib
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from importlib.resources.abc import Traversable
from pathlib import Path
from typing import IO, Any

from wsdkg.errors import InputError

# A path, "-" for standard input, or a member of an archive (such as a zipfile.Path).
File = str | Path | Traversable

_DECOMPRESSORS: dict[str, Callable[..., Any]] = {
    ".gz": gzip.open,
    ".bz2": bz2.open,
    ".xz": lzma.open,
}


def _as_path(file: File) -> Path | Traversable:
    return Path(file) if isinstance(file, str) else file


def plain_name(file: File) -> str:
    """Return the file's name without its compression suffix."""
    name = Path(_as_path(file).name)
    return name.stem if name.suffix.lower() in _DECOMPRESSORS else name.name


@contextmanager
def open_bytes(file: File) -> Iterator[IO[bytes]]:
    """Yield the decompressed content of *file*."""
    if str(file) == "-":
        yield sys.stdin.buffer
        return
    path = _as_path(file)
    try:
        raw = path.open("rb")
    except OSError as error:
        raise InputError(f"{file}: {error.strerror or 'not found'}") from error
    decompress = _DECOMPRESSORS.get(Path(path.name).suffix.lower())
    with raw:
        if decompress is None:
            yield raw
            return
        try:
            with decompress(raw) as stream:
                yield stream
        except (EOFError, OSError, lzma.LZMAError, zlib.error) as error:
            if getattr(error, "errno", None):  # the disk or a pipe, not the compressed data
                raise
            raise InputError(f"{file}: the compressed file is cut or damaged ({error})") from error


@contextmanager
def open_text(file: File, encoding: str = "utf-8") -> Iterator[io.TextIOWrapper]:
    """Yield the text of *file* without a byte order mark and with its line ends untouched."""
    try:
        codec = codecs.lookup(encoding).name
    except LookupError:
        raise InputError(f"unknown encoding {encoding!r}") from None
    with open_bytes(file) as stream:
        text = io.TextIOWrapper(stream, "utf-8-sig" if codec == "utf-8" else codec, newline="")
        try:
            yield text
        except UnicodeError as error:
            raise InputError(
                f"{file} is not {encoding} text: if it is text, name its encoding with "
                "--encoding (such as utf-16, cp1250 or iso-8859-2)"
            ) from error
        finally:
            text.detach()


def expand(paths: Iterable[str | Path]) -> Iterator[str | Path]:
    """Yield *paths*, with each folder replaced by the visible files below it, sorted."""
    for given in paths:
        folder = Path(given)
        if str(given) == "-" or not folder.is_dir():
            yield given
            continue
        files = sorted(
            path
            for path in folder.rglob("*")
            if path.is_file() and not any(p.startswith(".") for p in path.relative_to(folder).parts)
        )
        if not files:
            raise InputError(f"{folder} has no files")
        yield from files
