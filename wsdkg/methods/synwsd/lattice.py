"""Linked sentences with every meaning that their words may have: what the decoder searches."""

from __future__ import annotations

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from wsdkg.document import Inventory, Sentence, Target
from wsdkg.lexpar.linker import Linker
from wsdkg.methods.synwsd.words import LinkSource, encode, link, meaning, number

_number = lru_cache(maxsize=1 << 17)(number)


class Lattice(NamedTuple):
    """A forest of words. Word *w* has the meanings ``bounds[w]:bounds[w + 1]``."""

    parents: np.ndarray
    roles: np.ndarray
    markers: np.ndarray
    bounds: np.ndarray
    meanings: np.ndarray  # a target has one for each candidate
    barred: np.ndarray  # -inf for a meaning that cannot be the answer, else 0
    targets: list[Target]
    slots: np.ndarray  # where the candidates of all targets are in ``meanings``
    sizes: np.ndarray  # how many candidates each target has


def lattice_of(
    sentences: Sequence[Sentence], linker: Linker, inventory: Inventory, source: LinkSource
) -> Lattice:
    """Link *sentences*, and return the meanings of their words in *inventory*."""
    words, by_place = encode(linker.lang, sentences, source)
    parents, roles, markers = link(words, linker)
    places = sorted(by_place)
    targets = [by_place[at] for at in places]
    sizes = np.ones(len(parents), np.int64)
    sizes[places] = [len(target.candidates) for target in targets]
    bounds = np.concatenate(([0], np.cumsum(sizes)))
    is_target = np.zeros(len(parents), bool)
    is_target[places] = True
    slots = np.flatnonzero(np.repeat(is_target, sizes))

    names = [meaning(sense, inventory) for target in targets for sense in target.candidates]
    meanings = np.repeat(words.names, sizes)
    named = np.fromiter(map(bool, names), bool, len(names))
    meanings[slots[named]] = list(map(_number, filter(None, names)))
    barred = np.zeros(len(meanings))
    barred[slots[~named]] = -np.inf
    for at, target in by_place.items():
        if target.given is not None:
            barred[bounds[at] : bounds[at + 1]] = -np.inf
            barred[bounds[at] + target.given] = 0
    barred[np.repeat(np.maximum.reduceat(barred, bounds[:-1]) < 0, sizes)] = 0  # none has a label
    return Lattice(parents, roles, markers, bounds, meanings, barred, targets, slots, sizes[places])
