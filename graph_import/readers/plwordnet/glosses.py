"""Separates the definition, examples and register that plWordNet keeps in one field."""

from __future__ import annotations

import re
from collections.abc import Sequence
from typing import NamedTuple

# Editors typed the tags by hand: ##P:, ##:P:, ##W':, #D:, ## K:, and some without a colon.
_TAG = re.compile(
    r"([\[{<(]?)\s?(?:#{2,}[\s:]?([^\W\d_]\w{0,11})['’]?\s?[:;.]?|#([A-Z]{1,4}\d?):)", re.UNICODE
)
_EMOTION = re.compile(r"A\d")
_NOTHING = {"", "brak danych", "np", "nd", "-"}


class Gloss(NamedTuple):
    definition: str | None = None
    examples: Sequence[str] = ()
    register: str | None = None


def _tidy(text: str) -> str | None:
    text = " ".join(text.split()).strip(":; ")
    return None if text.lower().rstrip(".") in _NOTHING else text


def _bracketed(text: str) -> str:
    """Return what stands before the bracket that closes an example. Quotations have their own."""
    depth = 1
    for found in re.finditer(r"[\[\]]", text):
        depth += 1 if found[0] == "[" else -1
        if not depth:
            return text[: found.start()]
    return text.rstrip("} ")


def split(text: str) -> Gloss:
    """Return the parts of a ``desc``, without its links, flags and emotion notes.

    >>> split("##K: og. ##D: budowla. [##P: Zamek stał.] {##L: http://example.org} ##A1: 0")
    Gloss(definition='budowla.', examples=['Zamek stał.'], register='og.')
    """
    if "#" not in text:
        return Gloss(_tidy(text))
    plain, *parts = _TAG.split(text)
    definitions, examples, register = [], [], None
    for bracket, tag, short, body in zip(*[iter(parts)] * 4, strict=True):
        tag = (tag or short).upper()
        if bracket == "<" or tag == "L" or _EMOTION.fullmatch(tag):
            continue
        if tag == "K":
            register = register or _tidy(body)
        elif tag == "D":
            definitions.append(_tidy(_bracketed(body)))
        elif bracket == "[" or tag in ("P", "W"):  # any other bracketed tag names a source
            examples.append(_tidy(_bracketed(body)))
    definition = " ".join(filter(None, definitions)) or _tidy(plain)
    return Gloss(definition, list(filter(None, examples)), register)
