"""Headlines, whose capitals say nothing about which words are names."""

from __future__ import annotations

from functools import lru_cache

from wsdkg.text.ttl.language import Language
from wsdkg.text.ttl.lexicon import PROPER, Lexicon

_SHORTEST_TITLE = 3  # long words
_SMALL_IN_TITLES = ("ADP", "CCONJ", "DET", "PART", "SCONJ")


class Headlines:
    """Gives the words of a headline the case that they have in running text."""

    def __init__(self, language: Language, lexicon: Lexicon) -> None:
        self._lexicon = lexicon
        self._titles = language.title_case
        self._usual = lru_cache(20_000)(self._usual_case)

    def recased(self, forms: list[str]) -> list[str]:
        """Return a sentence's words as the tagger should see them."""
        if "".join(forms).isupper() or (self._titles and self._is_title(forms)):
            return [self._usual(form) for form in forms]
        return forms

    def _is_title(self, forms: list[str]) -> bool:
        small = [form for form in forms if form.islower()]
        return (
            max(map(len, small), default=0) <= 4
            and sum(len(form) > 3 and form[0].isupper() for form in forms) >= _SHORTEST_TITLE
            and forms[-1] != "."
            and all(self._lexicon.usual_upos(form) in _SMALL_IN_TITLES for form in small)
        )

    def _usual_case(self, form: str) -> str:
        lexicon = self._lexicon
        word = lexicon.word(form)
        entries = lexicon.entries(word.folded)
        names = sum(e.times for e in entries if lexicon.labels[e.label].upos == "PROPN")
        others = sum(e.times for e in entries) - names
        if lexicon.dictionary.tagged:
            listed = any(not reading.name for reading in word.readings)
        else:
            listed = any(stem != "e=" + PROPER for stem in lexicon.stems(word.folded))
        # A short word in capitals is more likely to be an acronym, such as US.
        if others + 2 * listed > names * (1 if len(form) > 3 else 10):
            return form.lower()
        return form.capitalize() if len(form) > 3 and form.isupper() else form
