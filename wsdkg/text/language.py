"""Which language a text is in, and how that language's words are looked up."""

from __future__ import annotations

import tomllib
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from typing import Any

from wsdkg.errors import InputError
from wsdkg.text.normalise import clean

_FOLDER = Path(__file__).parents[1] / "data" / "languages"
_SAMPLE = 4000  # characters


@dataclass(frozen=True)
class Language:
    """Read from ``data/languages/CODE.toml``. A language without a file gets the defaults."""

    # Accents may be missing or foreign anywhere; otherwise only where a sentence has none.
    loose_accents: bool = False
    # Inflection is light, so a mistagged form may itself be a lemma of another part of speech.
    forms_are_lemmas: bool = False
    letters: Mapping[str, str] = field(default_factory=dict)  # as typed -> as it should be
    particles: str = ""  # that an object can part from their verb
    reflexive: str = ""  # the pronoun that reflexive lemmas end in, wherever it stands
    # Inside a multiword, the wordnet may spell a word with any of these in its lemma's place.
    adjective_endings: Sequence[str] = ()
    noun_endings: Sequence[str] = ()

    def spelling(self, word: str) -> str:
        """Return *word* without the differences that never tell two lemmas apart."""
        word = word.lower()
        if not word.isascii():
            word = clean(word)
            for typed, right in self.letters.items():
                word = word.replace(typed, right)
        return word


@cache
def language(code: str) -> Language:
    """Return the lookup rules of a language."""
    for path in _FOLDER.glob("*.toml"):
        if path.stem == code:
            return Language(**tomllib.loads(path.read_text(encoding="utf-8")))
    return Language()


@cache
def _identifier() -> Any:
    from py3langid.langid import MODEL_FILE, LanguageIdentifier

    return LanguageIdentifier.from_model_file(MODEL_FILE, norm_probs=True)


def detect(text: str, among: Collection[str], name: str = "") -> str:
    """Return which of the languages *among* the text is in, or say that it is unclear."""
    ranking = _identifier().rank(clean(text.strip()[:_SAMPLE]).lower())
    ours = [(code, share) for code, share in ranking if code in among] + [("", 0.0)] * 2
    (best, share), (_, second) = ours[:2]
    guess, sure = ranking[0]
    # A few words can look a little more like some language that has no wordnet here.
    if share > max(0.05, sure / 3, 10 * second):
        return best
    looks = f" (it looks like {guess!r})" if sure > 0.9 and guess not in among else ""
    raise InputError(
        f"cannot tell the language of {name or 'the text'}{looks}: "
        f"name it with --lang ({', '.join(sorted(among))})"
    )
