"""Translation dictionaries learnt from parallel text: how often two words were linked."""

from __future__ import annotations

import bz2
import gzip
import lzma
import math
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
from scipy import sparse

from wsdkg.errors import InputError
from wsdkg.files import File, open_text
from wsdkg.parallel.rules import SHIPPED
from wsdkg.storage import atomic

Counts = dict[tuple[str, str], float]

FORMAT = "wsdkg-dictionary-1"
MAX_ENTRIES = 5_000_000
NONE = ""  # what a word without a link is counted with
STEM = 4  # letters; words that begin alike pool their counts


def write_counts(path: Path, counts: Counts, lang: str, target_lang: str) -> None:
    """Write *counts* as tab-separated text, compressed if the name of *path* says so."""
    rows = (f"{a}\t{b}\t{count:.2f}\n" for (a, b), count in sorted(counts.items()))
    data = "".join([f"{FORMAT}\t{lang}\t{target_lang}\n", *rows]).encode()
    packers = {".gz": partial(gzip.compress, mtime=0), ".bz2": bz2.compress, ".xz": lzma.compress}
    pack: Any = packers.get(path.suffix.lower(), bytes)
    with atomic(path) as temporary:
        temporary.write_bytes(pack(data))


def _header(line: str, file: File) -> list[str]:
    name, *langs = line.split() or [""]
    if name != FORMAT:
        raise InputError(f"{file} is not in the format {FORMAT} of wsdkg train dictionary")
    return langs


def languages_of(file: File) -> list[str]:
    """Return the two languages of the dictionary *file*."""
    with open_text(file) as lines:
        return _header(lines.readline(200), file)


def read_counts(file: File, lang: str, target_lang: str) -> Counts:
    """Return the counts in *file*, turned round if it was trained the other way."""
    counts: Counts = {}
    with open_text(file) as lines:
        langs = _header(lines.readline(200), file)
        if sorted(langs) != sorted([lang, target_lang]):
            raise InputError(f"{file} is for {'-'.join(langs)}, not for {lang}-{target_lang}")
        forward = langs[0] == lang
        for number, line in enumerate(lines, 2):
            if line.isspace():
                continue
            try:
                a, b, text = line.split("\t")
                if not 0 <= (count := float(text)) < math.inf:
                    raise ValueError
            except ValueError:
                raise InputError(
                    f"{file}, line {number}: expected two words and a count, between tabs"
                ) from None
            if number > MAX_ENTRIES:
                raise InputError(f"{file} has more than {MAX_ENTRIES:,} entries")
            counts[(a, b) if forward else (b, a)] = count
    return counts


def shipped(lang: str, target_lang: str) -> list[Path]:
    """Return the dictionary that comes with wsdkg for this pair, if there is one."""
    name = "-".join(sorted([lang, target_lang])) + ".tsv.gz"
    return [path for path in SHIPPED.glob("*.tsv.gz") if path.name == name]


def add_counts(tables: Iterable[Counts]) -> Counts:
    """Return the sum of *tables*."""
    total: Counts = defaultdict(float)
    for table in tables:
        for pair, count in table.items():
            total[pair] += count
    return total


class Table:
    """Counts as a sparse matrix over words cut to *letters*. Row and column 0 are unknown words."""

    def __init__(self, counts: Mapping[tuple[str, str], float], letters: int | None = None) -> None:
        self._letters = letters
        self._numbers: tuple[dict[str, int], dict[str, int]] = ({}, {})
        rows, columns = (
            [numbers.setdefault(pair[side][:letters], len(numbers) + 1) for pair in counts]
            for side, numbers in enumerate(self._numbers)
        )
        shape = [len(numbers) + 1 for numbers in self._numbers]
        values = np.fromiter(counts.values(), np.float32, len(counts))
        self._counts = sparse.csr_array((values, (rows, columns)), shape=shape)
        self._totals = (self._counts.sum(1), self._counts.sum(0))

    def look_up(
        self, sources: Sequence[str], targets: Sequence[str]
    ) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        """Return the links between each source and target word, and each word's occurrences."""
        rows, columns = (
            np.array([numbers.get(key[: self._letters], 0) for key in keys], np.intp)
            for keys, numbers in zip((sources, targets), self._numbers, strict=True)
        )
        joint = self._counts[rows][:, columns].toarray()
        return joint, self._totals[0][rows], self._totals[1][columns]


class Dictionary:
    """The counts of whole lemmas and of their stems."""

    def __init__(self, counts: Counts) -> None:
        self.lemmas, self.stems = Table(counts), Table(counts, STEM)
