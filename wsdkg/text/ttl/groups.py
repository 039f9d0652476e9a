"""Named entities and chunks: regular expressions over a string with one letter for each token."""

from __future__ import annotations

import re
from collections.abc import Mapping

from wsdkg.document import Token
from wsdkg.text.ttl.language import Language
from wsdkg.text.ttl.lexicon import Word

_UPOS = "ADJ ADP ADV AUX CCONJ DET INTJ NOUN NUM PART PRON PROPN PUNCT SCONJ SYM VERB X"
_SHAPES = re.compile(
    r"""(?P<date>\d{4}-\d\d-\d\d|[0-3]?\d[./-][0-3]?\d[./-](?:\d{4}|\d\d))
      | (?P<time>(?:[01]?\d|2[0-4]):[0-5]\d(?::[0-5]\d)?)
      | (?P<year>1\d{3}|20\d\d)
      | (?P<day>0?[1-9]|[12]\d|3[01])
      | (?P<triple>\d{3})
      | (?P<integer>\d+|[1-9]\d{0,2}(?:(?P<mark>[.,])\d{3})(?:(?P=mark)\d{3})*)
      | (?P<real>\d[\d.,]*[.,]\d+)
      | (?P<ordinal>[0-3]?\d-?[^\W\d]{2})
    """,
    re.VERBOSE,
)
_OF_NAMES = ("male", "female")


class Groups:
    """Marks entities and chunks in IOB form."""

    def __init__(self, language: Language) -> None:
        names = [*_UPOS.split(), *_SHAPES.groupindex, *language.classes, "initial", "other"]
        self._letters = {name: chr(0x100 + n) for n, name in enumerate(dict.fromkeys(names))}
        self._classes: dict[str, str] = {}
        self._names: dict[str, str] = {}
        for name, words in language.classes.items():
            (self._names if name in _OF_NAMES else self._classes).update(
                dict.fromkeys(words.split(), name)
            )
        self._entities = self._compile(language.entities, "(?!<other>)")
        self._chunks = self._compile(language.chunks, "(?!<PUNCT CCONJ SCONJ>)")

    def _compile(self, patterns: Mapping[str, str], guard: str) -> re.Pattern[str]:
        """Return one expression; *guard* passes quickly over tokens that start no group."""

        def letters(match: re.Match[str]) -> str:
            return "[" + "".join(self._letters[name] for name in match[1].split()) + "]"

        text = "|".join(f"(?P<{name}>{patterns[name]})" for name in patterns if name.isupper())
        text = re.sub(r"\{([a-z]+)\}", lambda match: f"(?:{patterns[match[1]]})", text)
        return re.compile(re.sub(r"(?<!\?P)<([\w\s]+)>", letters, f"{guard}(?:{text})"), re.VERBOSE)

    def code(self, word: Word, lemma: str, upos: str, feats: str) -> str:
        """Return the token's letter for the entity patterns, and that for the chunk patterns."""
        letters = self._letters
        return letters[self._kind(word, lemma, upos, feats)] + letters.get(upos, letters["X"])

    def _kind(self, word: Word, lemma: str, upos: str, feats: str) -> str:
        key = word.key
        if key[0].isdigit():
            match = _SHAPES.fullmatch(key)
            return match.lastgroup or "other" if match else "other"
        kind = None
        if upos not in ("AUX", "VERB", "PRON", "DET"):
            kind = self._classes.get(key) or self._classes.get(key.rstrip("."))
            kind = kind or self._classes.get(lemma.lower())
        if word.form[0].isupper() and upos in ("PROPN", "NOUN", "X"):
            if len(key.rstrip(".")) == 1:
                return "initial"
            if upos == "PROPN" and not kind:
                if any(r.name == "given" and r.lemma == lemma for r in word.readings):
                    return "female" if "Gender=Fem" in feats else "male"
                return self._names.get(lemma.lower(), "PROPN")
        return kind or ("NUM" if upos == "NUM" and "Ord" not in feats else "other")

    def mark(self, sentences: list[list[Token]], codes: str) -> None:
        """Mark the groups in *sentences*, whose tokens have *codes*."""
        kinds, tags, start = codes[::2], codes[1::2], 0
        for tokens in sentences:
            end = start + len(tokens)
            for match in self._entities.finditer(kinds[start:end]):
                prefix = "B-"
                for token in tokens[match.start() : match.end()]:
                    token.entity, prefix = f"{prefix}{match.lastgroup}", "I-"
            for match in self._chunks.finditer(tags[start:end]):
                first, last = match.span()
                tokens[first].chunk = f"B-{match.lastgroup}"
                for token in tokens[first + 1 : last]:
                    token.chunk = f"I-{match.lastgroup}"
            start = end
