"""Vectors kept between runs. Any number of threads and processes may share the file."""

from __future__ import annotations

import hashlib
import sqlite3
from collections.abc import Callable, Sequence
from contextlib import closing
from pathlib import Path
from typing import TypeVar

import numpy as np

from wsdkg.errors import ResourceError
from wsdkg.progress import task

T = TypeVar("T")

_BLOCK = 256  # computed between two writes, so that an interrupted run loses little


def cached(
    path: Path, items: Sequence[T], compute: Callable[[Sequence[T]], np.ndarray]
) -> list[np.ndarray]:
    """Return a vector for each of *items*, computing those whose ``repr`` *path* lacks."""
    keys = [hashlib.sha256(ascii(item).encode()).digest()[:16] for item in items]
    path.parent.mkdir(parents=True, exist_ok=True)
    try:
        with closing(sqlite3.connect(path, timeout=60)) as database:
            database.execute("CREATE TABLE IF NOT EXISTS vectors (key PRIMARY KEY, vector)")
            query = "SELECT vector FROM vectors WHERE key = ?"
            with database:
                database.execute("BEGIN")  # one lock for all the reads
                found = [database.execute(query, (key,)).fetchone() for key in keys]
            missing = [number for number, row in enumerate(found) if row is None]
            with task("Reading synsets that have no ILI link", len(missing)) as advance:
                for start in range(0, len(missing), _BLOCK):
                    block = missing[start : start + _BLOCK]
                    vectors = compute([items[number] for number in block]).astype("<f2")
                    for number, vector in zip(block, vectors, strict=True):
                        found[number] = (vector.tobytes(),)
                    rows = [(keys[number], *found[number]) for number in block]
                    with database:
                        database.executemany("INSERT OR REPLACE INTO vectors VALUES (?, ?)", rows)
                    advance(len(block))
    except sqlite3.Error as error:
        raise ResourceError(f"cannot use the cache {path} ({error}): delete it") from error
    return [np.frombuffer(row[0], "<f2").astype(np.float32) for row in found]
