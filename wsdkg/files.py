"""The one way to open a user's file: plain or compressed, in any common encoding."""

from __future__ import annotations

import bz2
import codecs
import gzip
import io
import lzma
import re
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
COMPRESSED = tuple(_DECOMPRESSORS)
_HEAD = 1 << 20  # bytes that the encoding is told from
_CONTROLS = re.compile(r"[\x80-\x9f]")  # what ISO 8859 makes of Windows' quotation marks
_TIE = 0.005  # of chardet's confidence
# These are rare, or a Windows code page reads their letters too. They would only tie with it.
_UNUSED = ("utf-7", *(f"iso8859-{part}" for part in (1, 3, 4, 9, 10, 14, 15, 16)))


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


def _detected(file: File, head: bytes) -> str:
    """Return chardet's encoding for *head*, unless another as likely spells another text."""
    from chardet import EncodingEra, detect_all

    lenient = head.decode("utf-8", "replace")
    strays = lenient.count("\ufffd")
    if 0 < 2 * strays <= len(lenient) - len(lenient.encode("ascii", "ignore")):
        return "utf-8"  # and so refused: for one stray byte, chardet would garble every accent
    eras = EncodingEra.MODERN_WEB | EncodingEra.LEGACY_ISO
    found = detect_all(head, True, encoding_era=eras, exclude_encodings=_UNUSED, max_bytes=_HEAD)
    least = found[0]["confidence"] - _TIE
    names = [each["encoding"] or "utf-8" for each in found if each["confidence"] >= least]
    texts = {head.decode(name, "ignore"): name for name in reversed(names)}
    fitting = [name for text, name in texts.items() if not _CONTROLS.search(text)] or names[:1]
    if len(fitting) > 1:
        raise InputError(f"{file} may be {' or '.join(fitting[:3])}: name it with --encoding")
    return fitting[0]


def _place(error: UnicodeError) -> str:
    if not isinstance(error, UnicodeDecodeError):
        return ""
    before = error.object[max(0, error.start - 30) : error.start]
    return f" after {before.decode('utf-8', 'ignore')!r}"


def text_codec(encoding: str) -> str:
    """Return the codec that reads *encoding* without a byte order mark."""
    try:
        "".encode(encoding)  # refuses hex and other codecs that are not for text
    except (LookupError, ValueError):
        raise InputError(f"unknown encoding {encoding!r}") from None
    codec = codecs.lookup(encoding).name
    return "utf-8-sig" if codec in ("utf-8", "ascii") else codec


@contextmanager
def open_text(file: File, encoding: str | None = None) -> Iterator[io.TextIOWrapper]:
    """Yield the text of *file* without a byte order mark and with its line ends untouched."""
    with open_bytes(file) as stream:
        buffered = io.BufferedReader(stream, _HEAD)  # type: ignore[type-var]
        codec = text_codec(encoding or _detected(file, buffered.peek()))
        text = io.TextIOWrapper(buffered, codec, newline="")
        try:
            yield text
        except UnicodeError as error:
            raise InputError(
                f"{file} is not {codec.removesuffix('-sig')} text{_place(error)}: mend it, or "
                "name its encoding with --encoding (such as utf-16, cp1250 or iso-8859-2)"
            ) from error
        finally:
            text.detach().detach()  # standard input stays open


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
