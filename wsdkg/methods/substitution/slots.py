"""What a scorer is asked, and what it answers."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple, Protocol

import numpy as np

from wsdkg.document import Sentence, Target, Token

REACH = 4  # words on each side of the paper's nine-word window


def spelling(token: Token, forms: bool) -> str:
    """Return *token* as the trained models know it."""
    return (token.form if forms else token.lemma or token.form).lower()


class Slot(NamedTuple):
    """A target's place in its sentence, and the words to try there."""

    sentence: Sentence
    target: Target
    substitutes: Sequence[str]

    def sides(self, reach: int) -> tuple[list[Token], list[Token]]:
        """Return up to *reach* tokens before the slot and after it."""
        tokens, own = self.sentence.tokens, self.target.tokens
        after = range(own[0] + 1, min(len(tokens), own[-1] + reach + 1))
        right = [tokens[at] for at in after if at not in own]
        return tokens[max(0, own[0] - reach) : own[0]], right[:reach]

    def form(self) -> str:
        """Return the target as the sentence has it."""
        return " ".join(self.sentence.tokens[at].form for at in self.target.tokens)

    def words(self, reach: int, forms: bool) -> tuple[list[str], list[str], list[str]]:
        """Return the left context, the target followed by its substitutes, and the right."""
        left, right = ([spelling(token, forms) for token in side] for side in self.sides(reach))
        original = " ".join(spelling(self.sentence.tokens[at], forms) for at in self.target.tokens)
        return left, [original, *map(str.lower, self.substitutes)], right


class Scorer(Protocol):
    """A language model. One instance serves many threads."""

    def scores(self, slots: Sequence[Slot], corrected: bool = False) -> list[np.ndarray]:
        """Return the log probability of each slot with its own word, then with each substitute.

        A word that the model cannot judge gets NaN. If *corrected*, what a word scores in any
        context, by being common, is taken off.
        """


def per_slot(flat: np.ndarray, slots: Sequence[Slot]) -> list[np.ndarray]:
    """Return the scores of all the *slots*, which are in one row, cut apart."""
    return np.split(flat, np.cumsum([1 + len(slot.substitutes) for slot in slots]))[:-1]
