"""Which senses a tagged word may have: those of its lemma, else of its other readings."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from typing import NamedTuple

from wsdkg.document import Candidate
from wsdkg.lexicon import Lexicon, Senses
from wsdkg.memo import Memo
from wsdkg.text.language import language
from wsdkg.text.normalise import fold

_OTHER_POS = {"n": "avr", "v": "anr", "a": "nrv", "r": "anv", "": "nvar"}
_REMEMBERED = 30_000

Reading = tuple[str, str]  # a word and its part of speech


class Query(NamedTuple):
    """All that a token's candidates depend on."""

    form: str
    lemma: str
    pos: str
    readings: tuple[Reading, ...]  # to try before the lemma
    case: str  # "lower" puts names last, "name" takes only them, and "any" does neither
    loose: bool  # accents may be missing
    own: str  # the part of speech in which the form may be an entry of its own


def distinct(senses: Iterable[Candidate]) -> Senses:
    """Return one sense a synset, which may hold a word in two spellings."""
    found: dict[str, Candidate] = {}
    for sense in senses:
        found.setdefault(sense.synset, sense)
    return tuple(found.values())


class Lookup:
    """Answers each distinct query once."""

    def __init__(self, lexicon: Lexicon) -> None:
        self.lexicon, self.rules = lexicon, language(lexicon.lang)
        self.candidates = Memo(self._candidates, _REMEMBERED)

    def _candidates(self, queries: list[Query]) -> dict[Query, Senses]:
        readings = [self._readings(query) for query in queries]
        words = {word for each in readings for word, _ in each}
        entries = self.lexicon.senses(map(fold, words))
        found = {}
        for query, own in zip(queries, readings, strict=True):
            tried = (self._fitting(entries, *each, query.case, query.loose) for each in own)
            senses = next(filter(None, tried), [])
            if senses and query.own:
                more = self._fitting(entries, query.form, query.own, query.case, False)
                senses += [sense for sense in more if sense.lemma.islower()]
            found[query] = distinct(senses)
        return found

    def _readings(self, query: Query) -> list[Reading]:
        """Return what to look up, in order: the tagger's reading, then others."""
        lemma = query.lemma or query.form
        words = (lemma, query.form) if self.rules.forms_are_lemmas else (lemma,)
        others = ((word, pos) for word in words for pos in _OTHER_POS[query.pos])
        return [*query.readings, (lemma, query.pos), (query.form, query.pos), *others]

    def _fitting(
        self, entries: Mapping[str, Senses], word: str, pos: str, case: str, loose: bool
    ) -> list[Candidate]:
        spelling = self.rules.spelling(word)
        found = [sense for sense in entries.get(fold(word), ()) if sense.pos == pos]
        exact = [sense for sense in found if self.rules.spelling(sense.lemma) == spelling]
        # Two words with different accents are different words, not a loose spelling.
        found = exact or [s for s in found if loose and (spelling.isascii() or s.lemma.isascii())]
        if case == "name":
            return [sense for sense in found if not sense.lemma.islower()]
        return sorted(found, key=lambda sense: case == "lower" and not sense.lemma.islower())
