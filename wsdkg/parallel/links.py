"""Links between words: their Pharaoh format, and how two sets of them compare."""

from __future__ import annotations

import re
from collections.abc import Collection, Iterable
from dataclasses import dataclass
from typing import NamedTuple

from wsdkg.document import Token
from wsdkg.errors import InputError

Cell = tuple[int, int]

_LINK = re.compile(r"(\d{1,9})([-p?])(\d{1,9})")


class Link(NamedTuple):
    """Two token positions, from 0."""

    source: int
    target: int
    score: float  # probability by the lexical evidence and word order; rules may outweigh it
    phase: int  # which made it; 0 for another aligner


class Alignment(NamedTuple):
    """A pair of sentences. Token offsets count from the start of their line."""

    source: list[Token]
    target: list[Token]
    links: list[Link]

    @property
    def cells(self) -> set[Cell]:
        """Return the linked positions."""
        return {(link.source, link.target) for link in self.links}

    def pharaoh(self) -> str:
        """Return the links as in ``0-0 1-2``."""
        return " ".join(f"{link.source}-{link.target}" for link in self.links)


class Marked(NamedTuple):
    """One line of a Pharaoh file."""

    sure: set[Cell]
    possible: set[Cell]  # the sure ones too
    where: str

    def check(self, sources: int, targets: int) -> None:
        """Refuse links that sentences of these lengths cannot have."""
        if any(i >= sources or j >= targets for i, j in self.possible):
            raise InputError(
                f"{self.where}: a link lies outside the pair's {sources} and {targets} tokens "
                "(see --tokenized and --one-based, and put the source first)"
            )


def parse_links(line: str, where: str = "", first: int = 0) -> Marked:
    """Return the links ``i-j`` (sure) and ``ipj`` or ``i?j`` (possible), counted from *first*."""
    marked = Marked(set(), set(), where)
    for item in line.split():
        match = _LINK.fullmatch(item)
        if not match or min(cell := (int(match[1]) - first, int(match[3]) - first)) < 0:
            raise InputError(f"{where}: {item[:30]!r} is no link such as {first}-{first + 1}")
        marked.possible.add(cell)
        if match[2] == "-":
            marked.sure.add(cell)
    return marked


@dataclass
class Agreement:
    """Precision, recall and F (100 - AER), as percentages over all links (Och and Ney 2003)."""

    made: int = 0
    sure: int = 0
    made_sure: int = 0
    made_possible: int = 0

    def add(self, made: Collection[Cell], gold: Marked) -> None:
        """Count one pair's links."""
        self.made += len(made)
        self.sure += len(gold.sure)
        self.made_sure += len(gold.sure.intersection(made))
        self.made_possible += len(gold.possible.intersection(made))

    @property
    def figures(self) -> tuple[float, float, float]:
        """Return precision, recall and F."""
        return (
            100 * self.made_possible / max(self.made, 1),
            100 * self.made_sure / max(self.sure, 1),
            100 * (self.made_sure + self.made_possible) / max(self.made + self.sure, 1),
        )


def agreement(alignments: Iterable[Alignment], gold: Iterable[Marked]) -> Agreement:
    """Return how well *alignments* match *gold*."""
    total = Agreement()
    for alignment, marked in zip(alignments, gold, strict=True):
        marked.check(len(alignment.source), len(alignment.target))
        total.add(alignment.cells, marked)
    return total
