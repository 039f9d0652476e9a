"""A language's alignment rules, read from data/parallel/LANG.toml over common.toml."""

from __future__ import annotations

import re
import tomllib
from collections import defaultdict
from functools import cache
from pathlib import Path
from typing import Any

SHIPPED = Path(__file__).parents[1] / "data" / "parallel"


class Attachment:
    """Says which head a word without a link follows. common.toml explains the fields."""

    def __init__(self, rule: dict[str, Any]) -> None:
        self.words, self.tags, self.head, self.over = (
            frozenset(rule.get(key, "").split()) for key in ("words", "tags", "head", "over")
        )
        self.reach: int = rule["reach"]
        self.last: bool = rule.get("last", False)
        self.partner = re.compile(rule.get("partner", ""))


class Rules:
    """What YAWA knows about one language."""

    def __init__(self, rules: dict[str, Any]) -> None:
        self.before_hyphen = frozenset(rules["before_hyphen"].split())
        self.after_hyphen = frozenset(rules["after_hyphen"].split())
        self.dropped = frozenset(rules["dropped"].split())
        self.split = re.compile(rules["split"] or "(?!)")
        self.sounds = [(re.compile(pattern), new) for pattern, new in rules["sounds"]]
        self.partners = {
            word: tuple(rule["tags"].split())
            for rule in rules["partners"]
            for word in rule["words"].split()
        }
        self.attachments = [Attachment(rule) for rule in rules["attach"]]
        # By their first word, the longest first.
        self.expressions: dict[str, list[list[str]]] = defaultdict(list)
        phrases = (phrase.split() for phrase in rules["expressions"].split(","))
        for words in sorted(filter(None, phrases), key=len, reverse=True):
            self.expressions[words[0]].append(words)


@cache
def read_rules(lang: str) -> Rules:
    """Return the rules for *lang*, which are the common ones if it has none of its own."""
    rules = tomllib.loads((SHIPPED / "common.toml").read_text(encoding="utf-8"))
    for own in SHIPPED.glob("*.toml"):
        if own.stem == lang:
            rules |= tomllib.loads(own.read_text(encoding="utf-8"))
    return Rules(rules)
