"""What the readers share."""

from __future__ import annotations

import re
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import lru_cache
from pathlib import PurePath
from typing import TextIO

from wsdkg.errors import InputError
from wsdkg.files import File, open_text, plain_name
from wsdkg.graph_import.records import Relation
from wsdkg.text.normalise import fold

MAX_LINE_CHARACTERS = 1_000_000

# Of the wordnets of one language, the highest names a shared synset and gives its gloss.
LABELS, PRINCETON, ROWORDNET, PLWORDNET, OTHER, OMW, WIKTIONARY = 60, 50, 40, 38, 30, 20, 10
REFERENCE, ADDITION = 8, 1

_STRUCTURE = {"HAS_SENSE", "IN_SYNSET", "HAS_ILI", "MAPS_TO", "IN_DOMAIN"}
_PAIRS = [
    ("HYPERNYM", "HYPONYM"),
    ("INSTANCE_HYPERNYM", "INSTANCE_HYPONYM"),
    ("DOMAIN_TOPIC", "HAS_DOMAIN_TOPIC"),
    ("DOMAIN_REGION", "HAS_DOMAIN_REGION"),
    ("EXEMPLIFIES", "IS_EXEMPLIFIED_BY"),
    *((f"HOLO_{kind}", f"MERO_{kind}") for kind in ("PART", "MEMBER", "SUBSTANCE", "PORTION")),
]
_INVERSES = dict(_PAIRS) | {second: first for first, second in _PAIRS}


class Malformed(ValueError):
    """Says what is wrong with a record. Whoever knows its file and line adds them."""


@dataclass(frozen=True)
class Options:
    """What a user may say of a file that the file doesn't."""

    lang: str | None = None
    encoding: str | None = None
    name: str | None = None  # the id to import it under


def slug(text: str) -> str:
    """Return *text* as an id."""
    return re.sub(r"[^\w.]+", "-", fold(text)).strip("-.")[:60] or "source"


def stem(file: File) -> str:
    """Return the id that the file's name suggests."""
    return slug(PurePath(plain_name(file)).stem)


@lru_cache(maxsize=256)
def language(code: str) -> str:
    """Return the shortest code of a language: ``pl`` for ``pol`` or ``pl-PL``."""
    import langcodes

    if not langcodes.tag_is_valid(code):
        raise Malformed(f"{code!r} is not a language code such as en, pl or ro")
    return str(langcodes.standardize_tag(code, macro=True)).partition("-")[0]


@lru_cache(maxsize=1024)
def relation_type(name: str) -> str:
    """Return *name* as a relationship type that Cypher needn't quote."""
    kind = re.sub(r"[^a-z0-9]+", "_", fold(name))[:80].strip("_").upper() or "OTHER"
    return f"OTHER_{kind}" if kind in _STRUCTURE or kind[0].isdigit() else kind


def offset_ref(scheme: str, offset: str, pos: str) -> str:
    """Return the ref of a Princeton synset."""
    return f"{scheme}:{offset}-{'a' if pos == 's' else pos}"


def add_inverses(relations: list[Relation]) -> None:
    """Add the other direction of relations that a file stores one way only."""
    known = {relation[:3] for relation in relations}
    relations += [
        Relation(target, source, _INVERSES[kind], inferred=True)
        for source, target, kind in dict.fromkeys(relation[:3] for relation in relations)
        if kind in _INVERSES and (target, source, _INVERSES[kind]) not in known
    ]


class Lines:
    """The lines of a text without their ends. ``number`` is that of the latest."""

    def __init__(self, text: TextIO, limit: int) -> None:
        self._text, self._limit = text, limit
        self.number = 0
        self.ended = True  # false on a last line with no line end, as in a cut file

    def __iter__(self) -> Iterator[str]:
        while line := self._text.readline(self._limit + 1):
            self.number += 1
            if len(line) > self._limit:
                raise Malformed(f"it is longer than {self._limit:,} characters")
            self.ended = line[-1] in "\r\n"
            yield line.rstrip("\r\n")


@contextmanager
def reading(
    file: File,
    expected: str,
    encoding: str | None = None,
    *,
    ascii_data: bool = False,
    limit: int = MAX_LINE_CHARACTERS,
) -> Iterator[Lines]:
    """Yield the lines of *file*. A failure to parse one is reported with its number.

    With *ascii_data*, other characters are only in comments, whose encoding is of no account.
    """
    with open_text(file, encoding) as text:
        if ascii_data:
            text.reconfigure(errors="replace")
        lines = Lines(text, limit)
        try:
            yield lines
        except UnicodeError:
            raise
        except (ValueError, LookupError) as error:
            cause = error if isinstance(error, Malformed) else f"expected {expected}"
            raise InputError(f"{file}, line {lines.number}: {cause}") from error
