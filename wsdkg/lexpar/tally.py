"""Counts of 64-bit keys in bounded memory, and a table to look their scores up in."""

from __future__ import annotations

from typing import Any, NamedTuple

import numpy as np
from numba import njit

MAX_PAIRS = 3_000_000
_SHIFT = np.uint64(32)
_SCATTER = np.uint64(0x9E3779B97F4A7C15)


def pair(first: np.ndarray, second: np.ndarray) -> np.ndarray:
    """Return one key for each two 32-bit numbers."""
    return first.astype(np.uint64) << _SHIFT | second.astype(np.uint64)


def unpair(keys: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Return the two numbers that each key was made of."""
    return (keys >> _SHIFT).astype(np.uint32), keys.astype(np.uint32)


def strongest(keys: np.ndarray, weights: np.ndarray, limit: int) -> np.ndarray:
    """Return the positions of the *limit* highest *weights*, in order.

    Ties fall by a hash of the key, so that pruning favours no part of the vocabulary.
    """
    if len(keys) <= limit:
        return np.arange(len(keys))
    return np.sort(np.lexsort((keys * _SCATTER, -weights))[:limit])


class Tally:
    """How often each key was seen. Past *limit* keys, the rarest are forgotten."""

    def __init__(self, limit: int = MAX_PAIRS) -> None:
        self.limit = limit
        self._parts = [(np.zeros(0, np.uint64), np.zeros(0))]
        self._waiting = 0

    @classmethod
    def of(cls, keys: np.ndarray, counts: np.ndarray) -> Tally:
        """Return the tally whose ``items`` were *keys* and *counts*."""
        tally = cls(max(len(keys), MAX_PAIRS))
        tally._parts = [(keys, counts.astype(float))]
        return tally

    def add(self, keys: np.ndarray, counts: np.ndarray | None = None) -> None:
        """Count *keys*, once each unless *counts* are given."""
        self._parts.append((keys, np.ones(len(keys)) if counts is None else counts))
        self._waiting += len(keys)
        if self._waiting > self.limit:
            self.items()

    def items(self) -> tuple[np.ndarray, np.ndarray]:
        """Return the keys in rising order, and their counts."""
        if len(self._parts) > 1:
            keys, counts = map(np.concatenate, zip(*self._parts, strict=True))
            keys, places = np.unique(keys, return_inverse=True)
            counts = np.bincount(places, counts, len(keys))
            kept = strongest(keys, counts, self.limit)
            self._parts, self._waiting = [(keys[kept], counts[kept])], 0
        return self._parts[0]


class Table(NamedTuple):
    """An open hash table from keys other than 0 to numbers, for compiled code to read."""

    keys: np.ndarray
    values: np.ndarray

    @classmethod
    def of(cls, keys: np.ndarray, values: np.ndarray) -> Table:
        """Return the table of these distinct *keys* and their *values*."""
        size = len(keys) * 3 // 2 + 1
        table = cls(np.zeros(size, np.uint64), np.zeros(size, np.float32))
        _fill(table.keys, table.values, keys, values.astype(np.float32))
        return table


@njit(cache=True, nogil=True)
def _slot(keys: np.ndarray, key: np.uint64) -> int:
    slot: Any = np.int64((key * _SCATTER >> _SHIFT) * np.uint64(len(keys)) >> _SHIFT)
    while keys[slot] != key and keys[slot] != 0:
        slot = slot + 1 if slot + 1 < len(keys) else 0
    return slot


@njit(cache=True, nogil=True)
def _fill(slots: np.ndarray, stored: np.ndarray, keys: np.ndarray, values: np.ndarray) -> None:
    for k in range(len(keys)):
        if keys[k]:
            slot = _slot(slots, keys[k])
            slots[slot], stored[slot] = keys[k], values[k]


@njit(cache=True, nogil=True)
def look_up(table: Table, first: int, second: int) -> float:
    """Return the value of a pair of 32-bit numbers, 0 if it has none."""
    return table.values[_slot(table.keys, np.uint64(first) << _SHIFT | np.uint64(second))]
