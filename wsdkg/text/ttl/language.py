"""A language's rules, read from data/ttl/LANG.toml over the defaults in common.toml."""

from __future__ import annotations

import tomllib
from dataclasses import dataclass

from wsdkg.text.ttl.model import SHIPPED


@dataclass(frozen=True)
class Language:
    """common.toml explains each field."""

    dictionary: str
    letters: dict[str, str]
    respellings: list[list[str]]
    alternations: list[str]
    abbreviations: frozenset[str]
    final_abbreviations: frozenset[str]
    number_abbreviations: frozenset[str]
    dot_apart: bool
    run_ons: bool
    marks_apart: bool
    title_case: bool
    word: str
    splits: list[str]
    clitics: str
    whole: frozenset[str]
    contractions: list[str]
    idioms: list[str]
    readings: dict[str, list[str]]
    lookup: list[dict[str, str]]
    classes: dict[str, str]
    entities: dict[str, str]
    chunks: dict[str, str]


_WORD_LISTS = ("abbreviations", "final_abbreviations", "number_abbreviations", "whole")


def read_language(lang: str) -> Language:
    """Return the rules for *lang*, which are the common ones if it has none of its own."""
    rules = tomllib.loads((SHIPPED / "common.toml").read_text(encoding="utf-8"))
    own = SHIPPED / f"{lang}.toml"
    if own.is_file():
        for name, value in tomllib.loads(own.read_text(encoding="utf-8")).items():
            if name == "classes":
                value = {key: f"{rules[name].get(key, '')} {value[key]}" for key in value}
            rules[name] = rules[name] | value if isinstance(value, dict) else value
    rules |= {name: frozenset(rules[name].split()) for name in _WORD_LISTS}
    return Language(**rules)
