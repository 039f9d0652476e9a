"""What is known about a word before its context is seen."""

from __future__ import annotations

import re
from collections import defaultdict
from dataclasses import dataclass, field
from functools import cache
from typing import NamedTuple

import numpy as np

from wsdkg.text.normalise import clean, fold
from wsdkg.text.ttl.dictionaries import Reading, expand, open_dictionary
from wsdkg.text.ttl.language import Language
from wsdkg.text.ttl.model import Model

WORDNET_POS = {"NOUN": "n", "VERB": "v", "ADJ": "a", "ADV": "r"}
LONGEST_WORD = 64  # of anything longer only the two ends are looked at
LONGEST_ENDING = 7
_BARE_SENTENCE = 8
_RUNS = re.compile(r"(.)\1+")


class Entry(NamedTuple):
    """A word as the training corpus had it."""

    word: str
    label: int
    times: int
    lemma: str
    feats: str


@dataclass(slots=True)
class Word:
    """A word type."""

    form: str  # in the language's standard letters
    key: str  # that in lower case
    folded: str
    bare: bool  # its diacritics may have been left out
    readings: list[Reading]
    allowed: np.ndarray | None = None  # the labels that the dictionary admits
    rows: list[int] = field(default_factory=list)  # its features' rows in the network
    analyses: dict[int, tuple] = field(default_factory=dict)  # by label


def is_bare(forms: list[str]) -> bool:
    """Return whether a sentence looks typed without diacritics."""
    if len(forms) < _BARE_SENTENCE:
        return False
    text = "".join(forms)
    return text.isascii() or not re.search("[\u00c0-\u036f]", text)


def shape(form: str) -> str:
    """Return *form* as runs of capitals, small letters, digits and other marks."""
    if form.isalpha():
        if form.islower():
            return "x"
        return "X" if len(form) == 1 else "XX" if form.isupper() else "Xx"
    kinds = (
        "d" if c.isdigit() else "X" if c.isupper() else "x" if c.isalpha() else c for c in form
    )
    return _RUNS.sub(r"\1", "".join(kinds))[:6] + (str(min(len(form), 5)) if form.isdigit() else "")


class Lexicon:
    """The training corpus's words, a list of lemmas and a full-form dictionary, as one."""

    def __init__(self, model: Model, language: Language) -> None:
        self.labels = model.labels
        self.dictionary = open_dictionary(model.dictionary, model.lang)
        self.wordlist = model.table("wordlist")  # folded lemma: its parts of speech
        self.accented = model.table("accented")  # folded word or lemma: its spellings
        self.has_diacritics = len(self.accented) * 50 > len(model.table("entries"))
        self._entries = model.table("entries")
        self._frequency = model.table("frequency")
        self._endings = {
            ending: [rule.split("\t") for rule in rules.split("\v")]
            for ending, rules in model.table("endings").items()
        }
        self._letters = str.maketrans(language.letters)  # type: ignore[arg-type]
        self._respellings = [(re.compile(old), new) for old, new in language.respellings]
        self._extra = {
            form: [Reading(*reading.split()) for reading in readings]
            for form, readings in (language.readings if self.dictionary.tagged else {}).items()
        }
        self._by_xpos = defaultdict(list)
        for number, label in enumerate(self.labels):
            self._by_xpos[label.xpos].append(number)
        self._names = [n for n, label in enumerate(self.labels) if label.upos == "PROPN"]
        self.tag_labels = cache(self._tag_labels)
        self._allowed = cache(self._allowed_labels)

    def standard(self, form: str) -> str:
        """Return *form* in the language's standard letters."""
        if len(form) > LONGEST_WORD:
            form = form[: LONGEST_WORD // 2] + form[-LONGEST_WORD // 2 :]
        return form if form.isascii() else clean(form).translate(self._letters)

    def word(self, form: str, bare: bool = False) -> Word:
        """Return what is known about *form*."""
        form = self.standard(form) or "_"
        key = form.lower()
        folded = fold(key) or key
        readings = self.dictionary.readings(form)
        known = bool(readings) or folded in self._entries
        if not known:
            for pattern, replacement in self._respellings:
                if (other := pattern.sub(replacement, form)) != form and self.knows(other):
                    return self.word(other)
        if key in self._extra:
            readings = readings + self._extra[key]
        if key == folded and (bare or not readings) and folded in self.accented:
            for spelling in self.accented[folded].split("\t"):
                if spelling != key:
                    cased = spelling if form == key else spelling.capitalize()
                    readings = readings + self.dictionary.readings(cased)
        word = Word(form, key, folded, bare, readings)
        if readings and self.dictionary.tagged:
            word.allowed = self._allowed(frozenset([r.tag for r in readings]), form != key)
        return word

    def knows(self, form: str) -> bool:
        """Return whether *form* is a word of the language."""
        form = self.standard(form)
        folded = fold(form)
        return (
            folded in self._entries
            or bool(self.dictionary.readings(form))
            or bool(self.stems(folded))
        )

    def entries(self, word: Word) -> list[Entry]:
        """Return the corpus's entries for *word*, however accented, the commonest first."""
        stored = self._entries.get(word.folded)
        return [
            Entry(spelling or word.folded, int(label), int(times), lemma or word.folded, feats)
            for entry in (stored.split("\v") if stored else ())
            for spelling, label, times, lemma, feats in (entry.split("\t"),)
        ]

    def frequency(self, lemma: str) -> int:
        """Return how often the corpus has *lemma*."""
        return int(self._frequency.get(lemma, 0))

    def stems(self, folded: str) -> list[str]:
        """Return each way of reaching a listed lemma by changing the ending of *folded*."""
        found = []
        wordlist, size = self.wordlist, len(folded)
        if folded in wordlist:
            found.append("=" + wordlist[folded])
        for cut in range(size, max(size - LONGEST_ENDING, 1), -1):
            if rules := self._endings.get(ending := "-" + folded[cut:]):
                stem = folded[:cut]
                for added, pos in rules:
                    if (listed := wordlist.get(stem + added)) and pos in listed:
                        found += (f"{ending}+{added}:{pos}", f"{ending[-1]}:{pos}{listed[0]}")
        return found

    def features(self, word: Word) -> list[str]:
        """Return what the network is told; the first letter says which kind each feature is."""
        key, folded = word.key, word.folded
        found = ["w" + folded, "c" + shape(word.form), "p" + folded[:2], "s" + key[-1:]]
        if key != folded:
            found.append("w" + key)
        elif word.bare:
            found.append("b")
        if (size := len(key)) > 2:
            found += ["s" + key[-n:] for n in range(2, min(size, 6))]
            found.append("p" + folded[:4])
        if self.wordlist:
            found += ["e" + stem for stem in self.stems(folded) or ["?"]]
        if word.readings:
            found += self._reading_features(word)
        return found

    def _reading_features(self, word: Word) -> list[str]:
        if not self.dictionary.tagged:
            found = []
            for reading in word.readings:
                lemma = reading.lemma.lower()
                ending, added = rewrite(word.key, lemma)
                pos = self.wordlist.get(fold(lemma), "") + "^" * (lemma != reading.lemma)
                found += (f"d{ending}+{added}", f"d{pos}:{ending[-1:]}", "l" + lemma)
            return found
        counts = [self.frequency(reading.lemma) for reading in word.readings]
        top = max(counts)
        features = {"l" + word.readings[counts.index(top)].lemma: None}
        for (_, tag, name, rare), count in zip(word.readings, counts, strict=True):
            unlikely = rare or count * 20 < top
            kind = tag.partition(":")[0]
            features[f"d{kind}/{name}/{unlikely:d}/{min(count.bit_length() // 2, 4)}"] = None
            if not unlikely:
                features["d" + tag] = None
        return list(features)

    def _tag_labels(self, tag: str) -> frozenset[int]:
        # Corpora and dictionary differ on trailing categories, such as an adverb's degree.
        tags = list(expand(tag))
        found = [n for xpos in tags for n in self._by_xpos.get(xpos, ())]
        return frozenset(
            found or [n for xpos in tags for n in self._by_xpos.get(xpos.rpartition(":")[0], ())]
        )

    def _allowed_labels(self, tags: frozenset[str], capital: bool) -> np.ndarray | None:
        labels: set[int] = set().union(*map(self.tag_labels, tags))
        if not labels:
            return None
        # Any word with a capital may be someone's name.
        labels = labels.union(self._names) if capital else labels.difference(self._names) or labels
        return np.array(sorted(labels), dtype=np.intp)


def rewrite(word: str, lemma: str) -> tuple[str, str]:
    """Return the ending to take off *word* and the one to put on, to get *lemma*."""
    shared = 0
    for ours, theirs in zip(word, lemma, strict=False):
        if ours != theirs:
            break
        shared += 1
    return word[shared:], lemma[shared:]
