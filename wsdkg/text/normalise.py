"""Spellings made comparable."""

from __future__ import annotations

import re
import unicodedata

# Soft hyphen, zero-width spaces, direction marks and the byte order mark. The two joiners
# (U+200C, U+200D) are handled apart: Persian, the Indic scripts and emoji need them.
INVISIBLE = (
    "\u00ad\u200b\u200e\u200f\u202a\u202b\u202c\u202d\u202e\u2060\u2066\u2067\u2068\u2069\ufeff"
)
APOSTROPHES = "’‘ʼ′´＇"
# Putting a pile of accents in order takes quadratic time, so all past the thirtieth are dropped.
_MOST_MARKS = 30
_MARK = "[\u0300-\u036f\u1ab0-\u1aff\u1dc0-\u1dff\u20d0-\u20ff\ufe20-\ufe2f]"
_PILE = re.compile(f"({_MARK}{{{_MOST_MARKS}}}){_MARK}+")
_LIGATURES = "ﬀﬁﬂﬃﬄﬅﬆĳĲ"

_CLEAN = str.maketrans(
    dict.fromkeys(INVISIBLE, "")
    | dict.fromkeys(APOSTROPHES, "'")
    | dict.fromkeys("\u2010\u2011", "-")
    | {ligature: unicodedata.normalize("NFKC", ligature) for ligature in _LIGATURES}
)
_JOINERS = str.maketrans("", "", "\u200c\u200d")
_UNUSUAL = re.compile("[" + "".join(map(chr, [*_CLEAN, *_JOINERS])) + "]")
# Only the marks of Latin, Greek and Cyrillic go: elsewhere a combining mark is a vowel.
_FOLD = str.maketrans(
    dict.fromkeys(map(chr, range(0x300, 0x370)), "")
    | dict(zip("łđøħŧıð", "ldohtid", strict=True))
    | {"æ": "ae", "œ": "oe"}
)


def clean(form: str) -> str:
    """Return *form* with composed accents, plain apostrophes, no ligatures or invisible marks.

    >>> clean("of\\u00adﬁce’s")
    "office's"
    """
    if form.isascii():
        return form
    if len(form) <= _MOST_MARKS and not _UNUSUAL.search(form):
        return unicodedata.normalize("NFC", form)
    form = form.translate(_CLEAN)
    if "\u200c" in form or "\u200d" in form:
        bare = form.translate(_JOINERS)
        if max(bare, default="") < "\u0530":
            form = bare
    return unicodedata.normalize("NFC", _PILE.sub(r"\1", form))


def _fold(text: str) -> str:
    bare = unicodedata.normalize("NFD", clean(text).casefold()).translate(_FOLD)
    return unicodedata.normalize("NFC", bare)


_LATIN = [_fold(chr(point)) for point in range(0x250)]  # a short cut for the usual letters


def fold(text: str) -> str:
    """Return the lookup key of *text*: no case, no diacritics, single spaces between words.

    >>> fold("Żółta_łódź")
    'zolta lodz'
    """
    if text.isascii():
        text = text.lower()
    else:
        latin = text.translate(_LATIN)
        text = latin if latin.isascii() else _fold(text)
    return text if text.isalpha() else " ".join(text.replace("_", " ").split())
