"""The trained vector of every concept."""

from __future__ import annotations

import re
from collections.abc import Mapping, Sequence
from functools import cached_property, lru_cache
from pathlib import Path

import numpy as np

from wsdkg.errors import ResourceError
from wsdkg.neural import arrays
from wsdkg.storage import cached_file

DIMENSIONS = 256
_STEP = 0.16  # of rounding: about 4.7 bits a number
_CONCEPT = re.compile(r"i(\d{1,8})|(\d{8})-([arvn])")
_BACKGROUND = 1500  # concepts of each part of speech


def unit(vectors: np.ndarray) -> np.ndarray:
    """Return *vectors* at length one, as float32."""
    vectors = np.asarray(vectors, np.float32)
    return vectors / np.sqrt(np.einsum("...i,...i", vectors, vectors)).clip(1e-9)[..., None]


@lru_cache(1 << 17)
def concept_key(name: str | None) -> int:
    """Return a number for ``i46360`` or ``02084071-n``, and 0 for what is neither."""
    found = _CONCEPT.fullmatch(name or "")
    if not found:
        return 0
    return int(found[1]) if found[1] else 10**8 * (1 + "arvn".index(found[3])) + int(found[2])


def write(
    path: Path,
    vectors: np.ndarray,
    keys: np.ndarray,
    pos: str,
    counts: Sequence[int] | np.ndarray,
    synsets: Sequence[str] = (),
) -> None:
    """Write a row for each concept, one for "no multiword here", and one for each of *synsets*.

    *keys* holds each concept's two ``concept_key``: of its ILI id and of its WordNet 3.0 offset.
    """
    stored = {
        "vectors": vectors,
        "index.keys": np.array(keys, np.int32),
        "index.pos": np.frombuffer(pos.encode(), np.uint8),
        "index.counts": np.array(counts, np.int32),
        "index.synsets": np.frombuffer("\0".join(synsets).encode(), np.uint8),
    }
    arrays.write(path, stored, {"vectors": _STEP})


class Table:
    """Sense vectors by concept and, after training on a user's data, by synset id."""

    def __init__(self, path: Path) -> None:
        self.digest = arrays.digest(path)
        index = arrays.read(path, "index.")
        if set(index) != {"index.keys", "index.pos", "index.counts", "index.synsets"}:
            raise ResourceError(f"{path} holds no sense vectors")
        self.keys, self.counts = index["index.keys"], index["index.counts"]
        self.pos = index["index.pos"].tobytes().decode()
        self.literal = len(self.keys)
        flat = self.keys.T.ravel()
        order = flat.argsort(kind="stable")
        self._sorted, self._rows = flat[order], order % self.literal
        synsets = filter(None, index["index.synsets"].tobytes().decode().split("\0"))
        self.synsets: Mapping[str, int] = {s: self.literal + 1 + n for n, s in enumerate(synsets)}
        unpacked = cached_file(
            f"encoder/senses-{self.digest}.npy",
            lambda file: np.save(file, arrays.read(path, "vectors", scaled=False)["vectors"]),
        )
        self.codes = np.load(unpacked, mmap_mode="r").view(np.ndarray)
        self._backgrounds: dict[str, tuple[np.ndarray, np.ndarray]] = {}

    def rows(self, names: Sequence[str | None]) -> np.ndarray:
        """Return the row of each ILI id or WordNet 3.0 offset, or -1."""
        keys = np.array([concept_key(name) or -1 for name in names], np.int32)
        at = self._sorted.searchsorted(keys)
        return np.where(
            self._sorted.take(at, mode="clip") == keys, self._rows.take(at, mode="clip"), -1
        )

    def vectors(self, rows: np.ndarray | int | slice) -> np.ndarray:
        """Return the unit vectors of *rows*."""
        return unit(self.codes[rows])

    def of(self, pos: str) -> np.ndarray:
        """Return the rows of one part of speech; of all, where it has none."""
        rows = np.flatnonzero(self._pos_codes == ord(pos[:1] or "?"))
        return rows if len(rows) else np.arange(self.literal)

    @cached_property
    def _pos_codes(self) -> np.ndarray:
        return np.frombuffer(self.pos.encode(), np.uint8)

    def background(self, pos: str) -> tuple[np.ndarray, np.ndarray]:
        """Return the vectors and weights of the commonest concepts: what else a word could mean."""
        if pos not in self._backgrounds:
            rows = self.of(pos)
            rows = rows[np.argsort(-self.counts[rows], kind="stable")[:_BACKGROUND]]
            self._backgrounds[pos] = self.vectors(rows), (1 + self.counts[rows].astype("f4")) ** 0.5
        return self._backgrounds[pos]
