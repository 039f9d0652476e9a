"""The lemmatiser: the lexicon first, then rewrite rules ranked by the word's ending."""

from __future__ import annotations

import re
from collections import defaultdict
from functools import lru_cache

from wsdkg.text.normalise import fold
from wsdkg.text.ttl.language import Language
from wsdkg.text.ttl.lexicon import LONGEST_ENDING, LONGEST_WORD, WORDNET_POS, Lexicon, Word
from wsdkg.text.ttl.model import Model

# How much likelier a guess is when the lemma list has it, with and without the right part of
# speech, when the corpus has it, and when the dictionary proposes it.
_LISTED, _LISTED_OTHERWISE, _SEEN, _PROPOSED = 200.0, 3.0, 5.0, 20.0
_FLOOR = 300  # a lemma that no rule gives starts this many times below the best that one does
_ALTERNATED, _OTHER_LABEL = 0.2, 5.0
_BACK_OFF = 0.25  # the weight of an ending against one that is a letter longer


class Lemmatiser:
    """Finds the UD lemma of a tagged word, and the lemmas that a wordnet may list instead."""

    def __init__(self, model: Model, language: Language, lexicon: Lexicon) -> None:
        self._lexicon = lexicon
        self._labels = model.labels
        self._rules = model.table("rules")
        self._lookup = [
            [
                (re.compile(rule["form"]) if "form" in rule else None, rule)
                for rule in language.lookup
                if re.match(rule["tag"], f"{label.upos} {label.xpos}")
            ]
            for label in model.labels
        ]

    def analyse(self, word: Word, label: int) -> tuple[str, str]:
        """Return the lemma and the UD features of *word* under *label*."""
        upos, _, feats = self._labels[label]
        if word.allowed is not None and (lemma := self._from_dictionary(word, label)):
            return lemma, feats
        entries = self._lexicon.entries(word.folded)
        if entries and not (word.bare and word.key == word.folded):
            # Spelt with care, fata is not față.
            exact = [entry for entry in entries if entry.word == word.key]
            entries = exact if exact or word.key != word.folded or word.readings else entries
        for entry in entries:
            if entry.label == label:
                return entry.lemma, entry.feats or feats
        related = [entry.lemma for entry in entries if self._labels[entry.label].upos == upos]
        if related and not (upos in WORDNET_POS and self._lexicon.wordlist):
            return related[0], feats
        if not any(map(str.isalpha, word.key)) or len(word.key) >= LONGEST_WORD:
            return word.form, feats
        lemma = self._guess(word, label, related)
        if upos in ("PROPN", "X", "SYM") or (
            word.form.isupper() and not self._lexicon.knows(lemma)
        ):
            return _cased_like(word.form, lemma), feats
        return lemma, feats

    def lookup(self, word: Word, label: int, lemma: str) -> tuple[tuple[str, str], ...]:
        """Return the (lemma, part of speech) pairs to try in a wordnet before the UD lemma."""
        if not self._lookup[label]:
            return ()
        found = []
        for pattern, rule in self._lookup[label]:
            if pattern is None:
                found.append((lemma, rule["pos"]))
            elif pattern.search(word.key):
                found.append((pattern.sub(rule["to"], word.key, count=1), rule["pos"]))
        return tuple(dict.fromkeys(found))

    def _from_dictionary(self, word: Word, label: int) -> str:
        lexicon = self._lexicon
        is_name = self._labels[label].upos == "PROPN"
        if len(word.readings) == 1 and not is_name:
            return word.readings[0].lemma
        fitting = [r for r in word.readings if label in lexicon.tag_labels(r.tag)]
        if not fitting and is_name:
            fitting = [reading for reading in word.readings if reading.name]
        if not fitting:
            return ""
        best = fitting[0]
        if len(fitting) > 1:
            best = max(
                fitting,
                key=lambda r: (
                    bool(r.name) == is_name,
                    (lexicon.frequency(r.lemma) + 1) * (1 if r.rare else 20),
                ),
            )
        return best.lemma.capitalize() if is_name and not best.name else best.lemma

    def _guess(self, word: Word, label: int, related: list[str]) -> str:
        lexicon, key = self._lexicon, word.key
        upos = self._labels[label].upos
        scores = self._rewritten(key, str(label)) or self._rewritten(key, upos)
        pos, likeliest = WORDNET_POS.get(upos), max(scores, key=scores.__getitem__, default=key)
        if pos and not (related or word.readings) and self._is_plain(likeliest, pos):
            return likeliest
        floor = (scores[likeliest] or 1.0) / _FLOOR
        proposed = {lemma.lower() for lemma in related}
        if upos != "PROPN":
            proposed.update(reading.lemma.lower() for reading in word.readings)
        for lemma in (key, *sorted(proposed)):
            scores[lemma] += floor
        if pos and lexicon.wordlist and not any(lexicon.lists(fold(x), pos) for x in scores):
            self._look_further(word, upos, scores, floor)
        ranked = []
        for lemma, score in scores.items():
            folded = fold(lemma)
            if pos and (listed := lexicon.wordlist.get(folded)):
                score *= _LISTED if pos in listed else _LISTED_OTHERWISE
                spellings = lexicon.accented.get(folded, folded).split("\t")
                if lemma not in spellings and lemma not in proposed:
                    score /= 3
                    if key == word.folded or lemma != key:
                        lemma = max(spellings, key=lexicon.frequency)
            if times := lexicon.frequency(lemma if pos else lemma.capitalize()):
                score *= _SEEN * times**0.3
            ranked.append((score * _PROPOSED if lemma in proposed else score, lemma))
        return max(ranked)[1]

    def _is_plain(self, lemma: str, pos: str) -> bool:
        """Return whether *lemma* is listed as spelt and is in the corpus, so needs no weighing."""
        lexicon = self._lexicon
        return bool(lexicon.frequency(lemma)) and lexicon.lists(fold(lemma), pos)

    def _look_further(
        self, word: Word, upos: str, scores: defaultdict[str, float], floor: float
    ) -> None:
        """Add listed lemmas with a changed stem or another label's ending, and a kin word's."""
        lexicon, pos = self._lexicon, WORDNET_POS[upos]
        for lemma, score in list(scores.items()):
            for other in lexicon.alternated(fold(lemma)):
                if lexicon.lists(other, pos):
                    scores[other] += score * _ALTERNATED
        for other in lexicon.listed_lemmas(word.folded, pos):
            scores[other] += floor * _OTHER_LABEL
        if max(scores, key=scores.__getitem__) == word.key:
            return
        for cut in range(len(word.key) - 1, max(len(word.key) - 5, 3), -1):
            for entry in lexicon.entries(word.folded[:cut]):
                if self._labels[entry.label].upos == upos and entry.lemma != entry.word:
                    scores[entry.lemma.lower()] += floor
                    return

    def _rewritten(self, key: str, tag: str) -> defaultdict[str, float]:
        """Return the lemmas that the rules for *tag* give; longer shared endings weigh more."""
        scores: defaultdict[str, float] = defaultdict(float)
        weight = 1.0
        for size in range(min(len(key) - 1, LONGEST_ENDING) + 1):
            rules = self._rules.get(f"{tag} {key[len(key) - size :]}")
            if rules is None:
                break
            for end, added, share in _parsed(rules):
                scores[key[:end] + added] += weight * share
            weight /= _BACK_OFF
        return scores


@lru_cache(20_000)
def _parsed(rules: str) -> tuple[tuple[int | None, str, int], ...]:
    """Return for each rule where the stem ends, what to add and how often that is right."""
    cells = (rule.split("\t") for rule in rules.split("\v"))
    return tuple((-int(cut) or None, added, int(share)) for cut, added, share in cells)


def _cased_like(form: str, lemma: str) -> str:
    """Return *lemma* with the capitals that *form* has where the two agree."""
    kept = 0
    while kept < min(len(form), len(lemma)) and form[kept].lower() == lemma[kept]:
        kept += 1
    return form[:kept] + (lemma[kept:].upper() if form.isupper() else lemma[kept:])
