"""The plain records that training is fed with."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import NamedTuple

UNKNOWN = -1  # the gold of a word that nobody labelled
# The SemCor texts that are set aside to tune on.
HELD_OUT = ("br-a14", "br-f08", "br-g19", "br-j05", "br-j38", "br-k14", "br-l18")


class Concept(NamedTuple):
    """A Princeton WordNet 3.0 synset. Concepts are numbered by ILI id, from 0."""

    pos: str
    lexfile: str | None
    lemmas: dict[str, list[str]]  # by language
    glosses: dict[str, str]  # by language
    examples: list[str]
    hypernyms: list[int]
    related: list[int]


class Lexicon(NamedTuple):
    """The concepts, and the (concept, tag count) pairs of each (language, lemma, POS)."""

    concepts: list[Concept]
    senses: dict[tuple[str, str, str], list[tuple[int, int]]]

    @property
    def literal(self) -> int:
        """Return the number of the extra concept "these words are no multiword here"."""
        return len(self.concepts)


class Mark(NamedTuple):
    """A target: its words in the passage, its candidates, and the right one."""

    words: tuple[int, ...]
    candidates: tuple[int, ...]
    gold: int = UNKNOWN
    counts: tuple[int, ...] = ()  # each candidate's frequency, where the text follows it
    lesson: int = 0  # its row among a teacher's vectors


@dataclass
class Passage:
    """Words that the encoder reads together."""

    words: list[str]
    marks: list[Mark] = field(default_factory=list)


class Tagged(NamedTuple):
    """A labelled word or multiword of a corpus."""

    words: tuple[int, ...]
    lemma: str
    pos: str
    concept: int


class Line(NamedTuple):
    """A sentence of a labelled English corpus."""

    words: list[str]
    tagged: list[Tagged]
