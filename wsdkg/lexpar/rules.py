"""A language's rules of combination, read from ``data/lexpar``; common.toml explains the keys."""

from __future__ import annotations

import tomllib
import zlib
from collections.abc import Sequence
from functools import cache, lru_cache, reduce
from importlib.resources import files
from importlib.resources.abc import Traversable
from operator import and_, or_
from typing import Any, NamedTuple

import numpy as np

from wsdkg.document import Sentence
from wsdkg.errors import ResourceError

_RULE = np.dtype(
    [(name, np.int64) for name in ("word", "head", "side", "reach", "across", "not_across")]
    + [("agree", np.uint64), ("weight", np.float64)]
)
_SIDES = {"left": -1, "right": 1}
_REMEMBERED_WORDS = 20_000
# The classes that the linker itself asks about, as rows of Rules.classify's answer.
ANY, NONE, MARK, MARKER, GOVERNED = range(5)


class Text(NamedTuple):
    """Tagged sentences as numbers, a token after another."""

    traits: np.ndarray  # a bit for each tag, feature and word list that the rules name
    inflections: np.ndarray  # a bit for each value that the token can agree in
    lemmas: np.ndarray  # hashed with the part of speech, the same in every process
    bounds: np.ndarray  # where each sentence starts, and the last one ends


class Grammar(NamedTuple):
    """The rules as arrays. Classes of words are rows of ``Rules.classify``'s answer."""

    links: np.ndarray
    features: np.ndarray  # the bits of each feature's values
    roots: np.ndarray  # a weight for each class
    crossing: np.ndarray  # a cost for each class


def _shipped() -> dict[str, Traversable]:
    folder = files("wsdkg") / "data" / "lexpar"
    return {file.name.removesuffix(".toml"): file for file in folder.iterdir()}


def has_rules(lang: str) -> bool:
    """Return whether *lang* has rules of its own."""
    return lang in _shipped()


def read_rules(lang: str) -> dict[str, Any]:
    """Return the common rules with those of *lang*, if it has any, laid over them."""
    rules = tomllib.loads(_shipped()["common"].read_text("utf-8"))
    if own := _shipped().get(lang):
        for key, value in tomllib.loads(own.read_text("utf-8")).items():
            rules[key] = rules[key] + value if key == "links" else rules[key] | value
    return rules


class Rules:
    """Says which words may link, and how readily."""

    def __init__(self, data: dict[str, Any]) -> None:
        self._classes = data["classes"]
        self._lists = {name: set(words.split()) for name, words in data["words"].items()}
        self._traits: dict[str, int] = {}
        self._rows = {"*": ANY, "!*": NONE, "mark": MARK, "marker": MARKER, "governed": GOVERNED}
        self._values: dict[str, dict[str, int]] = {}
        bits = (1 << n for n in range(64))
        for feature, values in data["agreement"].items():
            self._values[feature] = {value: next(bits) for value in values.split()}
        masks = {feature: sum(values.values()) for feature, values in self._values.items()}

        def row(expression: str) -> int:
            return self._rows.setdefault(expression, len(self._rows))

        links = [
            (
                row(rule["word"]),
                row(rule["head"]),
                _SIDES[rule["on"]] if "on" in rule else 0,
                rule.get("reach", 1 << 30),
                row(rule.get("across", "*")),
                row(rule.get("not_across", "!*")),
                sum(masks[feature] for feature in rule.get("agree", "").split()),
                rule["weight"],
            )
            for rule in data["links"]
        ]
        by_class = [{row(k): v for k, v in data[name].items()} for name in ("roots", "crossing")]
        self.grammar = Grammar(
            np.array(links, _RULE),
            np.array(list(masks.values()), np.uint64),
            *(np.array([of.get(n, 0) for n in self._rows.values()], float) for of in by_class),
        )
        self._word = lru_cache(_REMEMBERED_WORDS)(self._describe)
        self._tag = lru_cache(_REMEMBERED_WORDS)(self._describe_tag)
        self.classify(self.encode([]))  # meets every trait, and so gives each its bit

    def encode(self, sentences: Sequence[Sentence]) -> Text:
        """Return what linking needs to know of tagged *sentences*."""
        word = self._word
        packed = [word(t.lemma or t.form, t.upos, t.feats) for s in sentences for t in s.tokens]
        columns = np.frombuffer(b"".join(packed), np.uint64).reshape(-1, 3).T.copy()
        bounds = np.cumsum([0, *(len(sentence.tokens) for sentence in sentences)], dtype=np.int64)
        return Text(columns[0], columns[1], columns[2].astype(np.uint32), bounds)

    def _describe(self, lemma: str, upos: str, feats: str) -> bytes:
        lemma = lemma.lower()
        traits, inflections = self._tag(upos, feats)
        traits += sum(self._traits.get(k, 0) for k, words in self._lists.items() if lemma in words)
        name = zlib.crc32(f"{lemma} {upos}".encode(errors="replace"))
        return np.array([traits, inflections, name], np.uint64).tobytes()

    def _describe_tag(self, upos: str, feats: str) -> tuple[int, int]:
        given = {k: v.split(",") for k, _, v in (f.partition("=") for f in feats.split("|"))}
        names = {upos or "X", *(f"{k}={v}" for k, values in given.items() for v in values)}
        inflections = 0
        for feature, bits in self._values.items():  # an unmarked word agrees with any
            marked = sum(bits.get(value, 0) for value in set(given.get(feature, ())))
            inflections |= marked or sum(bits.values())
        return sum(self._traits.get(name, 0) for name in names), inflections

    def classify(self, text: Text) -> np.ndarray:
        """Return whether each token (column) is in each class that the rules name (row)."""
        size = len(text.traits)
        place = np.arange(size)
        sentence = np.repeat(np.arange(len(text.bounds) - 1), np.diff(text.bounds))
        known: dict[str, np.ndarray] = {"*": np.ones(size, bool)}

        def beside(wanted: str, over: str, step: int) -> np.ndarray:
            found, ours = members(wanted)[::step], sentence[::step]
            stops = np.where(found | ~members(over)[::step], place, -1)
            last = np.concatenate(([-1], np.maximum.accumulate(stops)))[:-1]
            return ((last >= 0) & found[last] & (ours[last] == ours))[::step]

        def define(name: str) -> np.ndarray:
            if len(choices := name.split()) != 1:
                return reduce(or_, map(members, choices), ~known["*"])
            if "+" in name:
                return reduce(and_, map(members, name.split("+")))
            if name[0] == "!":
                return ~members(name[1:])
            if (meaning := self._classes.get(name)) is None:
                return text.traits & np.uint64(self._trait(name)) != 0
            if isinstance(meaning, str):
                return members(meaning)
            side, step = ("after", 1) if "after" in meaning else ("before", -1)
            return members(meaning["is"]) & beside(meaning[side], meaning.get("over", ""), step)

        def members(name: str) -> np.ndarray:
            if name not in known:
                known[name] = define(name)
            return known[name]

        classes = np.array([members(expression) for expression in self._rows])
        known.clear()  # these functions form a cycle, which would keep it until a collection
        return classes

    def _trait(self, name: str) -> int:
        if name not in self._traits:
            if not (name.isupper() or "=" in name or name in self._lists):
                raise ResourceError(f"the link rules use {name!r}, which they do not define")
            if len(self._traits) == 64:
                raise ResourceError("the link rules name over 64 tags, features and word lists")
            self._traits[name] = 1 << len(self._traits)
        return self._traits[name]


@cache
def rules_of(lang: str) -> Rules:
    """Return the rules of *lang*: the common ones alone if it has no file."""
    return Rules(read_rules(lang))
