"""YAWA, the word aligner."""

from __future__ import annotations

import re
import threading
from collections.abc import Collection, Iterable, Iterator, Sequence
from itertools import pairwise, repeat
from typing import TYPE_CHECKING, Literal, NamedTuple

import numpy as np

from wsdkg.document import Sentence, Token
from wsdkg.errors import InputError
from wsdkg.files import File
from wsdkg.parallel import evidence
from wsdkg.parallel.dictionary import Dictionary, add_counts, read_counts, shipped
from wsdkg.parallel.links import Alignment, Cell, Link, Marked
from wsdkg.parallel.phases import Guess, Half, Limits, Pair
from wsdkg.parallel.reading import MAX_TOKENS, split_line
from wsdkg.parallel.similarity import Similarity
from wsdkg.parallel.words import Vocabulary, Word, recut
from wsdkg.text.analyser import Analyser
from wsdkg.text.normalise import clean

if TYPE_CHECKING:
    from wsdkg.graph import Graph

Combination = Literal["vote", "union", "intersection"]

_CHUNK = 100_000  # characters of the pairs that are aligned together
_FAINT = 0.2  # the two probabilities of a link that no phase would make add up to less


class Line(NamedTuple):
    """A line's tokens, the same as the tagger wants them, and the token that each came from."""

    tokens: list[Token]
    sentence: Sentence
    owners: Sequence[int]


class Aligner:
    """Links the words of sentences in *lang* to those of their translations in *target_lang*.

    *encoder* is ``small``, ``base`` or None. *dictionaries* are files of ``wsdkg train
    dictionary``, added to the built-in one unless *builtin* is false. Only the first *phases*
    phases run. Safe to share between threads.

    >>> aligner = Aligner(graph, "ro", "en")
    >>> next(aligner.align([("Câinele lătra.", "The dog barked.")])).pharaoh()
    '0-0 0-1 1-2 2-3'
    """

    def __init__(
        self,
        graph: Graph,
        lang: str,
        target_lang: str,
        *,
        encoder: str | None = "small",
        dictionaries: Sequence[File] = (),
        builtin: bool = True,
        phases: int = 4,
        analyser: Analyser | None = None,
    ) -> None:
        if not 1 <= phases <= 4:
            raise InputError("YAWA's phases run from 1 to 4")
        self.langs, self.phases = (lang, target_lang), phases
        self.analyser = analyser or Analyser(graph)
        files = [*(shipped(lang, target_lang) if builtin else ()), *dictionaries]
        self.counts = add_counts(read_counts(file, lang, target_lang) for file in files)
        self.dictionary = Dictionary(self.counts)
        self.similarity = Similarity(encoder) if encoder else None
        self.weights = evidence.WITH_ENCODER if encoder else evidence.Weights()
        self.limits = Limits()
        numbers: dict[str, int] = {}
        self._vocabularies = [Vocabulary(graph, code, numbers) for code in self.langs]
        self._lock = threading.Lock()

    def align(
        self,
        pairs: Iterable[Sequence[str]],
        *,
        tokenized: bool = False,
        others: Iterable[Marked] | None = None,
        combination: Combination = "vote",
    ) -> Iterator[Alignment]:
        """Yield the alignment of each pair of lines, which are read as they are needed.

        With *tokenized*, spaces part the tokens. *others* are another aligner's links for each
        pair: they vote beside YAWA's evidence, or join or filter its result.
        """
        theirs = iter(others) if others is not None else repeat(Marked(set(), set(), ""))
        for sources, targets in self.prepare(pairs, tokenized=tokenized):
            marked = [next(theirs) for _ in sources]
            for source, target, given in zip(sources, targets, marked, strict=True):
                given.check(len(source.tokens), len(target.tokens))
            votes = None
            if others is not None and combination == "vote":
                votes = [*map(_inner_cells, sources, targets, marked)]
            found = self.link([s.sentence for s in sources], [t.sentence for t in targets], votes)
            for source, target, links, given in zip(sources, targets, found, marked, strict=True):
                merged: dict[Cell, Link] = {}
                for i, j, score, phase in sorted(links, key=lambda link: link.score):
                    cell = source.owners[i], target.owners[j]
                    merged[cell] = Link(*cell, score, phase)
                if combination == "union":
                    merged = {cell: Link(*cell, 0.0, 0) for cell in given.possible} | merged
                elif combination == "intersection" and others is not None:
                    merged = {cell: merged[cell] for cell in given.possible & merged.keys()}
                yield Alignment(source.tokens, target.tokens, sorted(merged.values()))

    def prepare(
        self, pairs: Iterable[Sequence[str]], *, tokenized: bool = False
    ) -> Iterator[tuple[list[Line], list[Line]]]:
        """Yield the two sides of *pairs* tagged, some hundreds of lines at a time."""
        sides: tuple[list[Line], list[Line]] = ([], [])
        size = 0
        for number, pair in enumerate(pairs, 1):
            for side, text, lang in zip(sides, pair, self.langs, strict=True):
                side.append(self._split(text, lang, tokenized))
                _check_length(side[-1].sentence, number)
                size += len(text) + 20
            if size >= _CHUNK:
                yield self._tag(sides)
                sides, size = ([], []), 0
        if size:
            yield self._tag(sides)

    def _split(self, text: str, lang: str, tokenized: bool) -> Line:
        if not tokenized:
            sentence = split_line(text, lang, self.analyser)
            return Line(sentence.tokens, sentence, range(len(sentence.tokens)))
        tokens = [Token(match[0], *match.span()) for match in re.finditer(r"\S+", text)]
        forms, owners = recut([clean(token.form) or "_" for token in tokens], lang)
        return Line(tokens, Sentence([Token(form, 0, 0) for form in forms]), owners)

    def _tag(self, sides: tuple[list[Line], list[Line]]) -> tuple[list[Line], list[Line]]:
        for side, lang in zip(sides, self.langs, strict=True):
            self.analyser.preprocessor(lang).tag([line.sentence for line in side])
        return sides

    def gather(
        self, sources: Sequence[Sentence], targets: Sequence[Sentence]
    ) -> Iterator[tuple[list[int], list[list[list[Word]]], evidence.Batch]]:
        """Yield groups of the pairs' numbers, with each side's words and the evidence on them."""
        for sentence in (*sources, *targets):
            _check_length(sentence, sentence.number)
        with self._lock:
            sides = [
                v.words(s) for v, s in zip(self._vocabularies, (sources, targets), strict=True)
            ]
        for group in evidence.batches([(len(a), len(b)) for a, b in zip(*sides, strict=True)]):
            words = [[side[n] for n in group] for side in sides]
            alike = None
            if self.similarity:
                alike = self.similarity([sources[n] for n in group], [targets[n] for n in group])
            yield group, words, evidence.gather(words[0], words[1], alike)

    def link(
        self,
        sources: Sequence[Sentence],
        targets: Sequence[Sentence],
        votes: Sequence[Collection[Cell]] | None = None,
    ) -> list[list[Link]]:
        """Return the links of each pair of tagged sentences, given another aligner's *votes*."""
        found: list[list[Link]] = [[] for _ in sources]
        ours, theirs = (vocabulary.rules for vocabulary in self._vocabularies)
        for group, words, batch in self.gather(sources, targets):
            cells = [votes[n] for n in group] if votes else ()
            chances = evidence.probabilities(batch, self.dictionary, self.weights, cells)
            for n, a, b, guesses in zip(group, *words, _guesses(*chances), strict=True):
                halves = Half(sources[n], a, ours), Half(targets[n], b, theirs)
                pair = Pair(*halves, guesses, self.limits)
                pair.run(self.phases)
                likelihood = pair.likelihood.get
                found[n] = sorted([Link(*c, likelihood(c, 0.0), p) for c, p in pair.made.items()])
        return found


def _check_length(sentence: Sentence, number: int) -> None:
    if len(sentence.tokens) > MAX_TOKENS:
        raise InputError(f"line {number} has over {MAX_TOKENS:,} tokens: put one sentence a line")


def _guesses(forward: np.ndarray, backward: np.ndarray) -> list[list[Guess]]:
    pair, i, j = cells = np.nonzero(forward + backward > _FAINT)
    rows = list(zip(*(a.tolist() for a in (i, j, forward[cells], backward[cells])), strict=True))
    ends = pair.searchsorted(np.arange(len(forward) + 1)).tolist()
    return [rows[start:end] for start, end in pairwise(ends)]


def _inner_cells(source: Line, target: Line, marked: Marked) -> list[Cell]:
    """Return links between given tokens as links between the tagger's."""
    pieces: tuple[dict[int, list[int]], ...] = ({}, {})
    for table, line in zip(pieces, (source, target), strict=True):
        for at, owner in enumerate(line.owners):
            table.setdefault(owner, []).append(at)
    return [
        (a, b)
        for i, j in marked.possible
        for a in pieces[0].get(i, ())
        for b in pieces[1].get(j, ())
    ]
