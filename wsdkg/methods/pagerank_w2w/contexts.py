"""Which words seed the walk of each target, and how much."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np
from scipy.sparse import csc_array

from wsdkg.document import Candidate, Document, Target, Token
from wsdkg.lexicon import Lexicon
from wsdkg.text.normalise import fold
from wsdkg.text.targets import WORDNET_POS

Senses = tuple[Candidate, ...]


class Contexts(NamedTuple):
    targets: list[Target]  # the ambiguous ones
    words: list[Senses]  # each once
    weights: csc_array  # targets by words


def _unmarked(token: Token) -> bool:
    return not token.id and token.upos in WORDNET_POS


def _words(document: Document, lexicon: Lexicon) -> Iterator[tuple[Senses, list[Target]]]:
    """Yield the senses of each content word, with the targets that stand there.

    Where the input marks its targets, the other content words are context too.
    """
    tokens = [t for s in document.sentences for t in s.tokens] if document.marked else []
    others = lexicon.senses(fold(token.lemma) for token in tokens if _unmarked(token))
    for sentence in document.sentences:
        targets = {target.tokens[0]: target for target in sentence.targets}
        for at, token in enumerate(sentence.tokens):
            if target := targets.get(at):
                senses, given = target.candidates, target.given
                yield senses if given is None else (senses[given],), [target, *target.parts]
            elif others and _unmarked(token):
                found, pos = others.get(fold(token.lemma), ()), WORDNET_POS[token.upos]
                if senses := tuple(sense for sense in found if sense.pos == pos):
                    yield senses, []


def contexts(documents: Sequence[Document], lexicon: Lexicon, reach: int, decay: bool) -> Contexts:
    """Return, for each target, the *reach* content words on each side, other than itself."""
    numbers: dict[Senses, int] = {}
    text, targets, places = [-1] * reach, [], []
    for document in documents:
        for senses, here in _words(document, lexicon):
            ambiguous = [target for target in here if len(target.candidates) > 1]
            targets += ambiguous
            places += [len(text)] * len(ambiguous)
            text.append(numbers.setdefault(senses, len(numbers)))
        text += [-1] * reach
    offsets = np.delete(np.arange(-reach, reach + 1), reach)
    row, centres = np.array(text), np.array(places, int)[:, None]
    around = row[centres + offsets]
    rows, columns = np.nonzero((around >= 0) & (around != row[centres]))
    weights = 1 / np.abs(offsets[columns]) if decay else np.ones(len(rows))
    weights /= np.bincount(rows, weights)[rows]
    matrix = csc_array((weights, (rows, around[rows, columns])), (len(targets), len(numbers)))
    return Contexts(targets, list(numbers), matrix)
