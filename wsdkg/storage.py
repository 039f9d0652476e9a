"""Where wsdkg keeps things, and how it writes them without leaving halves."""

from __future__ import annotations

import glob
import hashlib
import os
import uuid
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path


def home() -> Path:
    """Return ``WSDKG_HOME``, else the user's data folder."""
    if folder := os.environ.get("WSDKG_HOME"):
        return Path(folder).expanduser()
    from platformdirs import user_data_path

    return user_data_path("wsdkg", appauthor=False)


def sync(path: Path) -> None:
    """Wait until the file *path* is on the disk."""
    with path.open("rb+") as written:
        os.fsync(written.fileno())


@contextmanager
def atomic(path: Path) -> Iterator[Path]:
    """Yield a temporary name that replaces the file *path* if the block ends well."""
    path.parent.mkdir(parents=True, exist_ok=True)
    temporary = path.with_name(f".part-{uuid.uuid4().hex[:8]}-{path.name}")
    try:
        yield temporary
        sync(temporary)
        temporary.replace(path)
    finally:
        temporary.unlink(missing_ok=True)


def sha256(path: Path) -> str:
    """Return the SHA-256 of a file, in hexadecimal."""
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def _checksum(path: Path) -> bytes:
    total = 0
    with path.open("rb") as file:
        while block := file.read(1 << 20):
            total = zlib.crc32(block, total)
    return b"%08x" % total


def _is_whole(path: Path, note: Path) -> bool:
    try:
        return note.read_bytes() == _checksum(path)
    except OSError:
        return False


def cached_file(name: str, write: Callable[[Path], object]) -> Path:
    """Return the cache's file *name*, first calling *write* for it if it is absent or damaged."""
    path = home() / "cache" / name
    note = path.with_name(f"{path.name}.crc")
    if _is_whole(path, note):
        return path
    from filelock import FileLock

    path.parent.mkdir(parents=True, exist_ok=True)
    with FileLock(path.with_name(f"{path.name}.lock")):
        if not _is_whole(path, note):  # whoever held the lock may have made it
            for left in path.parent.glob(f".part-????????-{glob.escape(path.name)}*"):
                left.unlink()  # by a run that was killed
            with atomic(note) as checksum, atomic(path) as temporary:
                write(temporary)
                checksum.write_bytes(_checksum(temporary))
    return path
