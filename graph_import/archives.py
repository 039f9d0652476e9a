"""Unpacks the archives that lexicons are published in: zip, tar and 7z."""

from __future__ import annotations

import lzma
import re
import tarfile
import tempfile
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path, PureWindowsPath
from shutil import copyfileobj
from typing import IO

from wsdkg.errors import InputError

MAX_BYTES = 8 << 30  # unpacked
MAX_MEMBERS = 200_000
_UNREAD = "standoff"  # a second copy of the tagged glosses, in several files for each synset

_NAME = re.compile(r"\.(zip|whl|7z|tar|tgz|tbz2?|txz|tar\.(gz|bz2|xz))$", re.IGNORECASE)
_DAMAGE = (zipfile.BadZipFile, tarfile.TarError, lzma.LZMAError, zlib.error, EOFError, RuntimeError)


def is_archive(path: Path) -> bool:
    """Return whether *path* is named like an archive."""
    return bool(_NAME.search(path.name))


class _Folder:
    """Takes an archive's files, within the limits and never outside *root*."""

    def __init__(self, archive: Path, root: Path) -> None:
        self.archive, self.root = archive, root
        self._bytes = self._members = 0

    def admit(self, name: str, size: int) -> Path | None:
        """Return where a member goes, or None if it isn't wanted."""
        path = PureWindowsPath(name)  # knows both separators, and drives
        if path.anchor or ".." in path.parts:
            raise InputError(f"{self.archive} has a path that leads outside it: {name!r}")
        wanted = _UNREAD not in path.parts
        self._bytes, self._members = self._bytes + size, self._members + wanted
        if self._bytes > MAX_BYTES or self._members > MAX_MEMBERS:
            limits = f"{MAX_BYTES >> 30} GB or {MAX_MEMBERS:,} files"
            raise InputError(f"{self.archive} unpacks to more than {limits}")
        return self.root.joinpath(*path.parts) if wanted else None


def write_member(path: Path, content: IO[bytes] | None) -> None:
    """Copy an archive's member to *path*."""
    if content is not None:
        path.parent.mkdir(parents=True, exist_ok=True)
        with content, path.open("wb") as file:
            copyfileobj(content, file, 1 << 20)


def _unpack_zip(folder: _Folder) -> None:
    with zipfile.ZipFile(folder.archive) as archive:
        members = [(m, folder.admit(m.filename, m.file_size)) for m in archive.infolist()]
        for member, path in members:
            if path and not member.is_dir():
                write_member(path, archive.open(member))


def _unpack_tar(folder: _Folder) -> None:
    with tarfile.open(folder.archive) as archive:
        for member in archive:
            path = folder.admit(member.name, member.size)
            if path and member.isfile():  # never a link or a device
                write_member(path, archive.extractfile(member))


def _unpack_7z(folder: _Folder) -> None:
    import py7zr
    from py7zr.exceptions import ArchiveError, PasswordRequired

    try:
        with py7zr.SevenZipFile(folder.archive) as archive:
            members = archive.list()
            for member in members:
                folder.admit(member.filename, member.uncompressed)
            names = [m.filename for m in members if m.is_file and not m.is_symlink]
            archive.extract(folder.root, names)
    except (ArchiveError, PasswordRequired) as error:
        raise EOFError(type(error).__name__) from error


@contextmanager
def unpacked(archive: Path) -> Iterator[Path]:
    """Yield a temporary folder with the archive's files. Errors name them as in the archive."""
    kinds = {".zip": _unpack_zip, ".whl": _unpack_zip, ".7z": _unpack_7z}
    with tempfile.TemporaryDirectory(prefix="wsdkg-") as scratch:
        root = Path(scratch, archive.name)
        root.mkdir()
        try:
            kinds.get(archive.suffix.lower(), _unpack_tar)(_Folder(archive, root))
        except (*_DAMAGE, OSError) as error:
            if getattr(error, "errno", None):  # the disk, not the archive
                raise
            raise InputError(
                f"{archive}: the archive is cut, damaged or locked ({error})"
            ) from error
        try:
            yield root
        except InputError as error:
            raise InputError(str(error).replace(str(root), str(archive))) from error
