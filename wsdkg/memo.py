"""Remembered answers, within a bounded size."""

from __future__ import annotations

import threading
from collections.abc import Callable, Iterable
from typing import Any, Generic, TypeVar

K = TypeVar("K")
T = TypeVar("T")


def trim(known: dict[Any, Any], size: int) -> None:
    """Past *size* entries, keep the oldest half: the commonest words turn up first."""
    if len(known) > size:
        for key in list(known)[size // 2 :]:
            known.pop(key, None)  # another thread may be trimming too


class Memo(Generic[K, T]):
    """Calls *fetch* for the keys not seen yet, and leaves out those that it has no answer for."""

    def __init__(self, fetch: Callable[[list[K]], dict[K, T]], size: int) -> None:
        self._fetch, self._size = fetch, size
        self._known: dict[K, T | None] = {}
        self._lock = threading.Lock()

    def __call__(self, keys: Iterable[K]) -> dict[K, T]:
        wanted, known = dict.fromkeys(keys), self._known
        with self._lock:
            trim(known, self._size)
            if missing := [key for key in wanted if key not in known]:
                found = self._fetch(missing)
                known.update({key: found.get(key) for key in missing})
            return {key: value for key in wanted if (value := known[key]) is not None}
