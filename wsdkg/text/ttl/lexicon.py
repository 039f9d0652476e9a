"""What is known about a word before its context is seen."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cache
from typing import NamedTuple

import numpy as np

from wsdkg.text.normalise import clean, fold
from wsdkg.text.ttl.dictionaries import Reading, expand, open_dictionary
from wsdkg.text.ttl.language import Language
from wsdkg.text.ttl.model import Model

WORDNET_POS = {"NOUN": "n", "VERB": "v", "ADJ": "a", "ADV": "r"}
PROPER = "p"  # the part of speech of a listed name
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


@dataclass(slots=True, eq=False)
class Word:
    """A word type."""

    form: str  # in the language's standard letters
    key: str  # that in lower case
    folded: str
    bare: bool  # its diacritics may have been left out
    readings: list[Reading]
    allowed: np.ndarray | None = None  # the labels that the dictionary admits
    rows: str = ""  # its features' rows in the network, a character each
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
        self._irregular = model.table("irregular")
        self._frequency = model.table("frequency")
        self._endings: dict[str, dict[str, str]] = {}  # ending: the lemma's ending: its classes
        for ending, rules in model.table("endings").items():
            classes = self._endings[ending[1:]] = {}
            for added, pos in (rule.split("\t") for rule in rules.split("\v")):
                classes[added] = classes.get(added, "") + pos
        self._letters = tuple(language.letters.items())
        self._respellings = [(re.compile(old), new) for old, new in language.respellings]
        self._alternations = [pair.split() for pair in language.alternations]
        self._extra = {
            form: [Reading(lemma, tag) for lemma, tag in map(str.split, readings)]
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
        return form if form.isascii() else self._in_standard_letters(clean(form))

    def _in_standard_letters(self, form: str) -> str:
        for old, new in self._letters:
            if old in form:
                form = form.replace(old, new)
        return form

    def word(self, form: str, bare: bool = False) -> Word:
        """Return what is known about *form*."""
        form = self.standard(form) or "_"
        key = form.lower()
        folded = key if key.isascii() and key.isalpha() else fold(key) or key
        readings = self.dictionary.readings(form)
        if key in self._irregular:
            readings = readings + [Reading(lemma) for lemma in self._irregular[key].split("\t")]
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

    def usual_upos(self, form: str) -> str:
        """Return the commonest UPOS of *form*, or nothing if it may well be part of a name."""
        key = self.standard(form).lower()
        entries = self.entries(fold(key))
        tags = [(self.labels[e.label].upos, e.times) for e in entries if e.word == key]
        names = sum(times for upos, times in tags if upos in ("PROPN", "NOUN", "ADJ", "X"))
        return tags[0][0] if tags and (names + 0.1) * 20 < sum(n for _, n in tags) else ""

    def entries(self, folded: str) -> list[Entry]:
        """Return the corpus's entries for a word, however accented, the commonest first."""
        stored = self._entries.get(folded)
        return [
            Entry(spelling or folded, int(label), int(times), lemma or folded, feats)
            for entry in (stored.split("\v") if stored else ())
            for spelling, label, times, lemma, feats in (entry.split("\t"),)
        ]

    def frequency(self, lemma: str) -> int:
        """Return how often the corpus has *lemma*."""
        return int(self._frequency.get(lemma, 0))

    def stems(self, folded: str) -> list[str]:
        """Return a feature for each change of ending that turns *folded* into a listed lemma."""
        wordlist, size = self.wordlist, len(folded)
        found = ["e=" + wordlist[folded]] if folded in wordlist else []
        for cut in range(size, max(size - LONGEST_ENDING, 1), -1):
            if rules := self._endings.get(ending := folded[cut:]):
                stem = folded[:cut]
                for added, classes in rules.items():
                    if stem + added in wordlist:
                        listed, last = wordlist[stem + added], ending[-1:] or "-"
                        for pos in classes:
                            if pos in listed:
                                found += (f"e-{ending}+{added}:{pos}", f"e{last}:{pos}{listed[0]}")
        return found

    def lists(self, folded: str, pos: str) -> bool:
        """Return whether the list of lemmas has *folded* with that part of speech."""
        return pos in self.wordlist.get(folded, "")

    def listed_lemmas(self, folded: str, pos: str) -> Iterator[str]:
        """Yield the listed lemmas of class *pos* that *folded* may be a form of."""
        for cut in range(len(folded), max(len(folded) - LONGEST_ENDING, 1), -1):
            endings = [a for a, p in self._endings.get(folded[cut:], {}).items() if pos in p]
            for stem in (folded[:cut], *self.alternated(folded[:cut])) if endings else ():
                yield from (stem + a for a in endings if self.lists(stem + a, pos))

    def alternated(self, stem: str) -> Iterator[str]:
        """Yield *stem* with one of its last sounds changed as the language's inflection does."""
        for old, new in self._alternations:
            if (at := stem.rfind(old, max(len(stem) - 6, 1))) >= 0:
                yield stem[:at] + new + stem[at + len(old) :]

    def features(self, word: Word) -> list[str]:
        """Return what the network is told; the first letter says which kind each feature is."""
        key, folded = word.key, word.folded
        found = ["w" + folded, "c" + shape(word.form), "p" + folded[:2], "s" + key[-1:]]
        if key != folded:
            found.append("w" + key)
        elif word.bare:
            found.append("b")
        if len(key) > 2:
            found += ("s" + key[-2:], "s" + key[-3:], "s" + key[-4:], "s" + key[-5:])[
                : len(key) - 2
            ]
            found.append("p" + folded[:4])
        if self.wordlist:
            found += self.stems(folded) or ["e?"]
        if word.readings:
            found += self._reading_features(word)
        return found

    def _reading_features(self, word: Word) -> list[str]:
        if not self.dictionary.tagged:
            found: list[str] = []
            for reading in word.readings:
                lemma = reading.lemma.lower()
                ending, added = rewrite(word.key, lemma)
                pos = self.wordlist.get(fold(lemma), "") + "^" * (lemma != reading.lemma)
                found += (f"d{ending}+{added}", f"d{pos}:{ending[-1:]}", "l" + lemma)
            return found
        frequency = self._frequency.get
        counts = [int(frequency(reading[0], 0)) for reading in word.readings]
        top = max(counts)
        found = ["l" + word.readings[counts.index(top)].lemma]
        for (_, tag, name, rare), count in zip(word.readings, counts, strict=True):
            found += _tag_features(tag, name, rare or count * 20 < top, count.bit_length() // 2)
        return list(dict.fromkeys(found)) if len(counts) > 1 else found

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


@cache
def _tag_features(tag: str, name: str, unlikely: bool, frequency: int) -> tuple[str, ...]:
    kind = f"d{tag.partition(':')[0]}/{name}/{unlikely:d}/{min(frequency, 4)}"
    return (kind,) if unlikely else (kind, "d" + tag)


def rewrite(word: str, lemma: str) -> tuple[str, str]:
    """Return the ending to take off *word* and the one to put on, to get *lemma*."""
    shared = 0
    for ours, theirs in zip(word, lemma, strict=False):
        if ours != theirs:
            break
        shared += 1
    return word[shared:], lemma[shared:]
