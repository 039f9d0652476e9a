"""Full-form dictionaries from other packages, behind one interface."""

from __future__ import annotations

import importlib.util
import itertools
import re
import threading
from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

from wsdkg.errors import ResourceError

_COLLECTIVITY = re.compile(r":(?:n?col|pt)\b[^:]*")  # a category that the NKJP tagset lacks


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

        if not simplemma_knows(lang):
            raise ResourceError(f"simplemma has no dictionary of {lang}")
        self._lemmas = DEFAULT_DICTIONARY_FACTORY.get_dictionary(lang)

    def readings(self, form: str) -> list[Reading]:
        lemma = self._lemmas.get(form.lower()) or self._lemmas.get(form.capitalize())
        return [Reading(lemma)] if lemma else []


class Morfeusz(Dictionary):
    """The Grammatical Dictionary of Polish (SGJP)."""

    tagged = True
    _MAY_HAVE_CLITIC = re.compile(
        r"(?:ł[aoe]m|ienem|nn[ao]m|bym|ś|śmy|ście|by|[oae]ń)$", re.IGNORECASE
    )
    _RARE = re.compile(r"daw|arch|przest|rzad|gwar|reg|hom|niepopr")
    _NO_READING = ("ign", "dig", "interp", "romandig", "sym", "emo", "sp")

    def __init__(self) -> None:
        import morfeusz2

        # The wrapper's own analyse() fetches every field as text, which takes three times as long.
        self._analyser = morfeusz2.Morfeusz(generate=False, praet="split")._morfeusz_obj
        self._lock = threading.Lock()
        self._kinds: dict[tuple[int, int, int], tuple[str, bool, bool]] = {}

    def _analyse(self, text: str) -> Any:
        with self._lock:
            return self._analyser.analyse(text)

    def _kind(self, edge: Any) -> tuple[str, bool, bool]:
        """Return an analysis's tag, and whether it is a first name's and whether a rare one."""
        key = (edge.tagId, edge.nameId, edge.labelsId)
        if key not in self._kinds:
            labels = edge.getLabels(self._analyser)
            self._kinds[key] = (
                _COLLECTIVITY.sub("", edge.getTag(self._analyser)),
                "imię" in edge.getName(self._analyser),
                bool(labels and self._RARE.search(labels[0])),
            )
        return self._kinds[key]

    def readings(self, form: str) -> list[Reading]:
        if not form.isalpha():
            return []
        # An abbreviation is known only with its dot, and mogł- only with its ending.
        text = form + "." if len(form) < 6 else form
        return self._readings(form, text) or (
            self._readings(form, form + "em") if form[-1] in "łŁ" else []
        )

    def _readings(self, form: str, text: str) -> list[Reading]:
        found = []
        edges = self._analyse(text)
        for n in range(len(edges)):
            if (edge := edges[n]).orth == form:
                tag, given, rare = self._kind(edge)
                if tag not in self._NO_READING and (text == form or not edge.startNode):
                    lemma = edge.lemma.partition(":")[0]
                    name = "" if lemma[:1].islower() else "given" if given else "name"
                    found.append(Reading(lemma, tag, name, rare))
        return found

    def parts(self, form: str, frequency: Callable[[str], int]) -> list[str]:
        if not self._MAY_HAVE_CLITIC.search(form) or not form.isalpha():
            return [form]
        edges = [(edge.startNode, edge.endNode, edge) for edge in self._analyse(form)]
        if edges[-1][1] == 1:
            return [form]
        whole, best, host = -1, -1, (0, "")
        for start, end, edge in edges:
            orth, tag = edge.orth, self._kind(edge)[0]
            count = frequency(edge.lemma.partition(":")[0])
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
        for start, end, edge in edges:
            if start == node:
                node = end
                parts.append(edge.orth)
        return parts if "".join(parts) == form else [form]


def expand(tag: str) -> Iterator[str]:
    """Yield each single tag that a dotted one stands for."""
    return map(":".join, itertools.product(*(part.split(".") for part in tag.split(":"))))


def open_dictionary(name: str, lang: str) -> Dictionary:
    """Return the dictionary called *name*; no name means none."""
    if name == "simplemma":
        return Simplemma(lang)
    if name == "morfeusz2":
        # It has no build for Linux on Arm, so the tagger is also trained to do without.
        return Morfeusz() if importlib.util.find_spec(name) else Dictionary()
    if name:
        raise ResourceError(f"unknown dictionary {name}: there are simplemma and morfeusz2")
    return Dictionary()


def simplemma_knows(lang: str) -> bool:
    """Return whether simplemma has a dictionary of *lang*."""
    from simplemma.strategies.dictionaries.dictionary_factory import SUPPORTED_LANGUAGES

    return lang in SUPPORTED_LANGUAGES
