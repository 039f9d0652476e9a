"""Full-form dictionaries from other packages, behind one interface."""

from __future__ import annotations

import importlib.util
import itertools
import re
import threading
from collections.abc import Callable, Iterator
from functools import cache
from typing import NamedTuple

from wsdkg.errors import ResourceError


class Reading(NamedTuple):
    """One analysis of a word."""

    lemma: str
    tag: str = ""  # alternatives are joined by dots, as in subst:sg:nom.acc:m3
    name: str = ""  # "given" for a first name, "name" for any other
    rare: bool = False


class Dictionary:
    """The dictionary that knows no word."""

    tagged = False  # whether readings have tags, and list all that a word can have

    def readings(self, form: str) -> list[Reading]:
        """Return the analyses of *form*."""
        return []

    def parts(self, form: str, frequency: Callable[[str], int]) -> list[str]:
        """Return *form* cut before its clitics; *frequency* of a lemma settles doubts."""
        return [form]


class Simplemma(Dictionary):
    """One lemma a form, for some fifty languages."""

    def __init__(self, lang: str) -> None:
        from simplemma.strategies.dictionaries import DEFAULT_DICTIONARY_FACTORY

        self._lemmas = DEFAULT_DICTIONARY_FACTORY.get_dictionary(lang)

    def readings(self, form: str) -> list[Reading]:
        lemma = self._lemmas.get(form.lower()) or self._lemmas.get(form.capitalize())
        return [Reading(lemma)] if lemma else []


class Morfeusz(Dictionary):
    """The Grammatical Dictionary of Polish (SGJP)."""

    tagged = True
    _MAY_HAVE_CLITIC = re.compile(r"(?:[aeoyiż]m|ś|śmy|ście|by|ń)$", re.IGNORECASE)
    _RARE = re.compile(r"daw|arch|przest|rzad|gwar|reg|hom|niepopr")
    _NO_READING = ("ign", "dig", "interp", "romandig", "sym", "emo", "sp")

    def __init__(self, lang: str) -> None:
        import morfeusz2

        self._analyser = morfeusz2.Morfeusz(generate=False, praet="split")
        self._lock = threading.Lock()

    def _analyse(self, text: str) -> list[tuple[int, int, tuple]]:
        with self._lock:
            return self._analyser.analyse(text)

    def readings(self, form: str) -> list[Reading]:
        if not form.isalpha():
            return []
        # An abbreviation is known only with its dot, and mogł- only with its ending.
        text = form + "." if len(form) < 6 else form
        return self._readings(form, text) or (
            self._readings(form, form + "em") if form[-1] in "łŁ" else []
        )

    def _readings(self, form: str, text: str) -> list[Reading]:
        return [
            Reading(
                lemma.partition(":")[0],
                _without_collectivity(tag),
                "" if lemma[0].islower() else "given" if "imię" in names else "name",
                bool(labels and self._RARE.search(labels[0])),
            )
            for start, _, (orth, lemma, tag, names, labels) in self._analyse(text)
            if not start and orth == form and tag not in self._NO_READING
        ]

    def parts(self, form: str, frequency: Callable[[str], int]) -> list[str]:
        if not self._MAY_HAVE_CLITIC.search(form) or not form.isalpha():
            return [form]
        edges = self._analyse(form)
        whole, best, host = -1, -1, (0, "")
        for start, end, (orth, lemma, tag, _, _) in edges:
            count = frequency(lemma.partition(":")[0])
            if orth == form:
                # A function word is itself (żeby, coś); a noun may be a verb (miałem).
                whole = max(whole, count if tag.startswith(("subst", "adj")) else 1 << 30)
            elif not start and tag.startswith(("praet", "winien", "prep")):
                best, host = max((best, host), (count, (end, orth)))
            elif not start and best < 0:
                host = max(host, (end, orth))
        if not host[0] or (whole >= 0 and whole >= best):
            return [form]
        node, parts = host[0], [host[1]]
        for start, end, (orth, *_) in edges:
            if start == node:
                node = end
                parts.append(orth)
        return parts if "".join(parts) == form else [form]


@cache
def _without_collectivity(tag: str) -> str:
    """Return Morfeusz's tag in the NKJP tagset's categories."""
    return re.sub(r":(?:n?col|pt)\b[^:]*", "", tag)


def expand(tag: str) -> Iterator[str]:
    """Yield each single tag that a dotted one stands for."""
    return map(":".join, itertools.product(*(part.split(".") for part in tag.split(":"))))


def open_dictionary(name: str, lang: str) -> Dictionary:
    """Return the dictionary called *name*; no name means none."""
    if name == "simplemma":
        return Simplemma(lang)
    if name == "morfeusz2":
        # It has no build for Linux on Arm, so the tagger is also trained to do without.
        return Morfeusz(lang) if importlib.util.find_spec(name) else Dictionary()
    if name:
        raise ResourceError(f"the tagger needs the dictionary {name}, which this wsdkg lacks")
    return Dictionary()
