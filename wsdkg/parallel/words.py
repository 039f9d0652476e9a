"""Tagged tokens as the aligner sees them."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

from wsdkg.document import Sentence, Token
from wsdkg.parallel.rules import Attachment, read_rules
from wsdkg.text.normalise import fold

if TYPE_CHECKING:
    from wsdkg.graph import Graph

CONTENT = frozenset({"NOUN", "PROPN", "VERB", "ADJ", "ADV", "NUM", "X", ""})
_REMEMBERED_WORDS = 100_000
_LONGEST_KEY = 60
_DOUBLED = re.compile(r"([^\W\d])\1")
_QUOTES = re.compile("[„“”«»]|``|''")
_DASHES = re.compile("[–—]|--")


@dataclass(slots=True, eq=False)
class Word:
    """One reading of one spelling, shared by all its occurrences."""

    form: str  # folded
    key: str  # in dictionaries: the lemma of a content word, "form/UPOS" of any other
    sound: str  # compared for cognates
    upos: str
    grammar: str  # "UPOS features"
    content: bool
    attachments: tuple[Attachment, ...]
    partners: tuple[str, ...]  # the tags of what it may translate; empty for any
    concepts: tuple[int, ...] = ()  # its ILIs, numbered


class Vocabulary:
    """Turns tokens of one language into words, and remembers the recent ones."""

    def __init__(self, graph: Graph, lang: str, numbers: dict[str, int]) -> None:
        self.graph, self.lang, self.rules = graph, lang, read_rules(lang)
        self._numbers = numbers  # of ILIs, shared with the other language
        self._words: dict[tuple[str, str, str, str], Word] = {}
        self._concepts: dict[str, list[int]] = {}

    def words(self, sentences: Sequence[Sentence]) -> list[list[Word]]:
        """Return the words of each sentence. One thread at a time may call this."""
        known = self._words
        if len(known) > _REMEMBERED_WORDS:
            known.clear()
            self._concepts.clear()
        keys = [[(t.form, t.lemma, t.upos, t.feats) for t in s.tokens] for s in sentences]
        new = {
            key: token
            for row, sentence in zip(keys, sentences, strict=True)
            for key, token in zip(row, sentence.tokens, strict=True)
            if key not in known
        }
        words = [self._word(token) for token in new.values()]
        self._find_concepts(words, list(new.values()))
        known.update(zip(new, words, strict=True))
        return [[known[key] for key in row] for row in keys]

    def _word(self, token: Token) -> Word:
        form = _DASHES.sub("-", _QUOTES.sub('"', fold(token.form[:_LONGEST_KEY]))) or "_"
        content = token.upos in CONTENT
        key = (fold(token.lemma[:_LONGEST_KEY]) or form) if content else f"{form}/{token.upos}"
        sound = form
        for pattern, new in self.rules.sounds:
            sound = pattern.sub(new, sound)
        attachments = tuple(
            rule for rule in self.rules.attachments if form in rule.words or token.upos in rule.tags
        )
        grammar = f"{token.upos} {token.feats}"
        sound, partners = _DOUBLED.sub(r"\1", sound), self.rules.partners.get(form, ())
        return Word(form, key, sound, token.upos, grammar, content, attachments, partners)

    def _find_concepts(self, words: list[Word], tokens: list[Token]) -> None:
        spellings = [
            {word.key, word.form, *(fold(lemma) for lemma, _ in token.lookup)}
            if word.content
            else set()
            for word, token in zip(words, tokens, strict=True)
        ]
        found: dict[str, list[int]] = {
            key: [] for keys in spellings for key in keys if key not in self._concepts
        }
        if found and self.graph.version:
            for row in self.graph.run("parallel_concepts", keys=list(found), lang=self.lang):
                found[row["key"]].append(self._numbers.setdefault(row["ili"], len(self._numbers)))
        self._concepts.update(found)
        for word, keys in zip(words, spellings, strict=True):
            word.concepts = tuple({n for key in keys for n in self._concepts[key]})


def recut(forms: Sequence[str], lang: str) -> tuple[list[str], list[int]]:
    """Return given tokens as the tagger expects them, and the token that each came from.

    >>> recut(["s", "-", "a", "dus"], "ro")
    (['s-', 'a', 'dus'], [0, 2, 3])
    """
    rules = read_rules(lang)
    pieces: list[str] = []
    owners: list[int] = []
    hyphen = ""
    for at, form in enumerate(forms):
        if form == "-" and pieces and at + 1 < len(forms):
            if fold(pieces[-1]) in rules.before_hyphen:
                pieces[-1] += form
                continue
            if fold(forms[at + 1]) in rules.after_hyphen:
                hyphen = form
                continue
        match = rules.split.fullmatch(form)
        parts = [match[1], form[match.end(1) :]] if match else [hyphen + form]
        pieces += parts
        owners += [at] * len(parts)
        hyphen = ""
    return pieces, owners
