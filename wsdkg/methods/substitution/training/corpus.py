"""Training text, held as word numbers."""

from __future__ import annotations

import re
from array import array
from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise
from pathlib import Path

import numpy as np

from wsdkg import formats
from wsdkg.document import Document, Token
from wsdkg.errors import InputError
from wsdkg.files import expand, open_text, plain_name
from wsdkg.methods.substitution.slots import REACH, spelling
from wsdkg.progress import task
from wsdkg.text.analyser import Analyser
from wsdkg.text.normalise import clean

MAX_TOKENS = 200_000_000
_LONGEST = 5_000  # a longer sentence is cut in two: gensim ignores all past 10,000 words
_MAX_LINE = 10_000
_COMMENT = re.compile(r"-DOCSTART|#[^\t]*$")


class Corpus:
    """Sentences in one row of numbers, with enough zeros between them to pad any window."""

    def __init__(self, forms: bool) -> None:
        self.forms = forms
        self._numbers = {"": 0}
        self._row = array("i", [0] * REACH)
        self._starts = array("q", [REACH])

    def add(self, tokens: Sequence[Token]) -> None:
        numbers = self._numbers
        words = (spelling(token, self.forms) for token in tokens)
        self._row.extend(numbers.setdefault(word, len(numbers)) for word in words)
        self._row.extend([0] * REACH)
        self._starts.append(len(self._row))
        if len(self) > MAX_TOKENS:
            raise InputError(f"the corpus has more than {MAX_TOKENS:,} tokens: give a part of it")

    def __len__(self) -> int:
        return len(self._row) - REACH * len(self._starts)

    @property
    def words(self) -> list[str]:
        """Return the words in the order of their numbers. The first is empty."""
        return list(self._numbers)

    def __iter__(self) -> Iterator[list[str]]:
        words = self.words
        for start, end in pairwise(self._starts):
            yield [words[number] for number in self._row[start : end - REACH]]

    def windows(self, limit: int, random: np.random.Generator) -> np.ndarray:
        """Return the nine numbers around each token, or around *limit* of them, shuffled."""
        row = np.frombuffer(self._row, np.intc)
        centres = random.choice(np.flatnonzero(row), min(limit, len(self)), replace=False)
        return row[centres[:, None] + np.arange(-REACH, REACH + 1)]


def _columns(file: str | Path, encoding: str | None) -> Iterator[list[Token]]:
    """Yield the sentences of a file with a form and a lemma a line, and a blank line after each."""
    tokens: list[Token] = []
    tabbed = False
    with open_text(file, encoding) as text:
        for number, line in enumerate(iter(lambda: text.readline(_MAX_LINE), ""), 1):
            if len(line) == _MAX_LINE:
                raise InputError(f"{file}, line {number}: longer than {_MAX_LINE:,} characters")
            if not line.strip() or _COMMENT.match(line.strip()):
                yield tokens
                tokens = []
                continue
            form, tab, rest = line.partition("\t")
            tabbed = tabbed or bool(tab)
            if not tabbed:  # later on, it is a word that the tagger gave no lemma
                raise InputError(f"{file}, line {number}: expected a form, a tab and a lemma")
            lemma = rest.partition("\t")[0]
            tokens.append(Token(clean(form.strip()), 0, 0, clean(lemma.strip())))
            if len(tokens) == _LONGEST:
                yield tokens
                tokens = []
    yield tokens


def _analysed(documents: Iterable[Document], analyser: Analyser) -> Iterator[list[Token]]:
    for batch in analyser.batches(documents):
        for document in batch:
            if document.lang != analyser.lang:
                raise InputError(f"{document.name} is in {document.lang!r}, not {analyser.lang!r}")
            for tokens in (sentence.tokens for sentence in document.sentences):
                yield from (tokens[at : at + _LONGEST] for at in range(0, len(tokens), _LONGEST))


def sentences(
    files: Sequence[str | Path], analyser: Analyser, encoding: str | None = None
) -> Iterator[list[Token]]:
    """Yield the lemmatised sentences of *files*, or of the default data if there are none."""
    from wsdkg.corpora import default_corpus

    sources = [
        _columns(file, encoding)
        if plain_name(file).lower().endswith((".tsv", ".iob"))
        else _analysed(formats.read(file, encoding), analyser)
        for file in expand(files)
    ] or [_analysed(default_corpus(analyser.lang or ""), analyser)]
    with task("Reading tokens") as advance:
        for source in sources:
            for tokens in filter(None, source):
                advance(len(tokens))
                yield tokens
