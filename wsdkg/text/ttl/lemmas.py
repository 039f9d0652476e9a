"""The lemmatiser: the lexicon first, then rewrite rules ranked by the word's ending."""

from __future__ import annotations

import re
from collections import defaultdict

from wsdkg.text.normalise import fold
from wsdkg.text.ttl.language import Language
from wsdkg.text.ttl.lexicon import LONGEST_ENDING, LONGEST_WORD, WORDNET_POS, Lexicon, Word
from wsdkg.text.ttl.model import Model

# How much likelier a guess is when the lemma list has it, with and without the right part of
# speech, when the corpus has it, and when the dictionary proposes it.
_LISTED, _LISTED_OTHERWISE, _SEEN, _PROPOSED = 100.0, 4.0, 10.0, 20.0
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
        entries = self._lexicon.entries(word)
        if entries and not (word.bare and word.key == word.folded):
            # Spelt with care, fata is not față.
            exact = [entry for entry in entries if entry.word == word.key]
            entries = exact if exact or word.key != word.folded or word.readings else entries
        for entry in entries:
            if entry.label == label:
                return entry.lemma, entry.feats or feats
        related = [entry.lemma for entry in entries if self._labels[entry.label].upos == upos]
        if related and upos not in WORDNET_POS:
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
        found = []
        for pattern, rule in self._lookup[label]:
            if pattern is None:
                found.append((lemma, rule["pos"]))
            elif pattern.search(word.key):
                found.append((pattern.sub(rule["to"], word.key, count=1), rule["pos"]))
        return tuple(dict.fromkeys(found))

    def _from_dictionary(self, word: Word, label: int) -> str:
        lexicon = self._lexicon
        fitting = [r for r in word.readings if label in lexicon.tag_labels(r.tag)]
        is_name = self._labels[label].upos == "PROPN"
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
        floor = max(scores.values(), default=1.0) / 300
        proposed = {lemma.lower() for lemma in related}
        if upos != "PROPN":
            proposed.update(reading.lemma.lower() for reading in word.readings)
        for lemma in (key, *sorted(proposed)):
            scores[lemma] += floor
        pos = WORDNET_POS.get(upos)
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
            if lexicon.frequency(lemma if pos else lemma.capitalize()):
                score *= _SEEN
            ranked.append((score * _PROPOSED if lemma in proposed else score, lemma))
        return max(ranked)[1]

    def _rewritten(self, key: str, tag: str) -> defaultdict[str, float]:
        """Return the lemmas that the rules for *tag* give; longer shared endings weigh more."""
        scores: defaultdict[str, float] = defaultdict(float)
        weight = 1.0
        for size in range(min(len(key) - 1, LONGEST_ENDING) + 1):
            rules = self._rules.get(f"{tag} {key[len(key) - size :]}")
            if rules is None:
                break
            for rule in rules.split("\v"):
                cut, added, share = rule.split("\t")
                scores[key[: len(key) - int(cut)] + added] += weight * int(share)
            weight /= _BACK_OFF
        return scores


def _cased_like(form: str, lemma: str) -> str:
    """Return *lemma* with the capitals that *form* has where the two agree."""
    kept = 0
    while kept < min(len(form), len(lemma)) and form[kept].lower() == lemma[kept]:
        kept += 1
    return form[:kept] + (lemma[kept:].upper() if form.isupper() else lemma[kept:])
