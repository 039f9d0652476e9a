"""Finds the same synset in two wordnets of one language, by lemmas, gloss and sense numbers."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Iterable, Mapping
from typing import NamedTuple

from wsdkg.graph_import.records import Sense, Synset

MAX_RIVALS = 200  # a lemma in more synsets than this identifies none; "cut" is in 70
_WORD = re.compile(r"\w{3,}|\d+")  # "a" and "of" are in every gloss


class Description(NamedTuple):
    pos: str
    ranks: dict[str, int | None]  # by lemma
    gloss: str
    lexfile: str | None


def describe(synsets: Iterable[Synset], senses: Iterable[Sense]) -> dict[str, Description]:
    """Return what is compared of each of *synsets*."""
    described = {s.id: Description(s.pos, {}, s.gloss or "", s.lexfile) for s in synsets}
    for sense in senses:
        if found := described.get(sense.synset):
            found.ranks[sense.lemma.casefold()] = sense.rank
    return described


def match(
    new: Mapping[str, Description], known: Mapping[str, Description], *, versions: bool
) -> dict[str, str]:
    """Return the known synset that each new one is, one to one, where the evidence is clear.

    With *versions* the two are releases of one wordnet, so that sense numbers are evidence too.
    """
    by_lemma = defaultdict(list)
    for name, other in known.items():
        for lemma in other.ranks:
            by_lemma[other.pos, lemma].append(name)

    scored: list[tuple[float, str, str]] = []
    for name, one in new.items():
        lists = (by_lemma.get((one.pos, lemma), ()) for lemma in one.ranks)
        rivals = {rival for found in lists if len(found) <= MAX_RIVALS for rival in found}
        if one.gloss and (same := [r for r in rivals if known[r].gloss == one.gloss]):
            rivals = set(same)
        for rival in rivals:
            if score := _score(one, known[rival], versions, len(rivals) == 1):
                scored.append((-score, name, rival))
    scored.sort()

    tied = defaultdict(list)
    for score, name, rival in scored:
        tied[score, name, ""].append(rival)
        tied[score, "", rival].append(name)
    matched: dict[str, str] = {}
    settled, taken = set(), set()
    for score, name, rival in scored:
        if name in settled or rival in taken:
            continue
        others = sum(other not in taken for other in tied[score, name, ""])
        others += sum(other not in matched for other in tied[score, "", rival])
        settled.add(name)
        if others == 2:
            matched[name] = rival
            taken.add(rival)
    return matched


def _overlap(first: set[str], second: set[str]) -> float:
    return len(first & second) / (len(first | second) or 1)


def _score(one: Description, other: Description, versions: bool, alone: bool) -> float:
    """Return how alike two synsets that share a lemma are, or 0 if they can't be trusted to be."""
    shared = one.ranks.keys() & other.ranks.keys()
    lemmas = len(shared) / (len(one.ranks) + len(other.ranks) - len(shared))
    numbers = filed = 0.0
    if versions:
        numbers = sum(one.ranks[lemma] == other.ranks[lemma] for lemma in shared) / len(shared)
        filed = one.lexfile == other.lexfile or not (one.lexfile and other.lexfile)
    if one.gloss and other.gloss:
        gloss = 1.0
        if one.gloss != other.gloss:
            gloss = _overlap(*(set(_WORD.findall(side.gloss.lower())) for side in (one, other)))
        sure = gloss >= 0.5 or gloss + 0.3 * lemmas >= 0.5 or lemmas + numbers + filed == 3
    else:
        gloss = 0.0
        sure = lemmas == 1 and (len(shared) > 1 or (alone and (numbers == 1 or not versions)))
        sure = sure or (versions and bool(filed) and numbers >= 0.5)
    return round(2 * gloss + lemmas + 0.4 * numbers + 0.5 * filed, 6) if sure else 0.0
