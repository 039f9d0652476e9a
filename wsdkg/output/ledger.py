"""The record of what each result in a folder was made from."""

from __future__ import annotations

import json
import shutil
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import NamedTuple

from filelock import FileLock, Timeout

from wsdkg.errors import InputError
from wsdkg.progress import log
from wsdkg.storage import atomic

_FORMAT = 1


class Origin(NamedTuple):
    """What a result is made from."""

    name: str  # of the input, which the result repeats
    checksum: str  # of the input
    fingerprint: str  # of the options, lexicons, models and release


class Ledger:
    """Only the process that holds it puts results in place, so a dying worker spoils nothing."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.staging = folder / ".wsdkg" / "staging"
        self._file = folder / ".wsdkg" / "ledger.jsonl"
        self._superseded: list[str] = []

    @contextmanager
    def held(self) -> Iterator[None]:
        """Lock the folder for one run, and give it an empty staging folder."""
        self._file.parent.mkdir(parents=True, exist_ok=True)
        lock = FileLock(self._file.with_name("lock"))
        try:
            lock.acquire(timeout=0)
        except Timeout:
            raise InputError(f"another run is writing to {self.folder}") from None
        try:
            shutil.rmtree(self.staging, ignore_errors=True)
            self.staging.mkdir(exist_ok=True)
            yield
        finally:
            shutil.rmtree(self.staging, ignore_errors=True)
            lock.release()

    def _entries(self) -> dict[str, tuple[Origin, int]]:
        """Return the origin and size last recorded for each result that is still there."""
        found = {}
        for line in self._file.read_bytes().splitlines() if self._file.exists() else ():
            with suppress(ValueError, KeyError, TypeError):  # cut short by a crash: made again
                entry = json.loads(line)
                if entry["format"] > _FORMAT:
                    raise InputError(f"{self.folder} was written by a newer wsdkg: upgrade wsdkg")
                if (self.folder / entry["result"]).is_file():
                    found[entry["result"]] = Origin(**entry["origin"]), entry["size"]
        return found

    def settle(self, wanted: Mapping[str, Origin]) -> set[str]:
        """Return the *wanted* results that are finished, and delete those of changed inputs.

        Results of other options go at the first ``commit``, so that a mistyped one costs nothing.
        """
        entries, finished = self._entries(), set()
        if others := sorted(entries.keys() - wanted.keys()):
            more = f" and {len(others) - 1:,} more" if len(others) > 1 else ""
            raise InputError(
                f"{self.folder} holds results of other inputs or in another format "
                f"({others[0]}{more}): delete them, or name another --output"
            )
        for result, (origin, size) in list(entries.items()):
            path = self.folder / result
            if origin.checksum != wanted[result].checksum or size != path.stat().st_size:
                path.unlink()
                del entries[result]
            elif origin == wanted[result]:
                finished.add(result)
            else:
                self._superseded.append(result)
        if self._superseded:
            log.info("Replacing the results of other options, models or lexicons")
        with atomic(self._file) as temporary:
            temporary.write_bytes(b"".join(_line(result, *entries[result]) for result in entries))
        return finished

    def commit(self, staged: str, result: str, origin: Origin) -> None:
        """Put a staged file in place. A crash at any step leaves it either recorded or absent."""
        for old in (*self._superseded, result):
            (self.folder / old).unlink(missing_ok=True)
        self._superseded = []
        source, path = self.staging / staged, self.folder / result
        path.parent.mkdir(parents=True, exist_ok=True)
        with self._file.open("ab") as file:
            file.write(_line(result, origin, source.stat().st_size))
        source.replace(path)


def _line(result: str, origin: Origin, size: int) -> bytes:
    entry = {"format": _FORMAT, "result": result, "origin": origin._asdict(), "size": size}
    return f"{json.dumps(entry)}\n".encode()
