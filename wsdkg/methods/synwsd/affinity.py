"""The thesis's four functions of meaning affinity.

Each takes how often two meanings were linked (*both*), how often each was linked to anything
(*first*, *second*), and the number of all links (*total*).
"""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from functools import reduce
from operator import add
from typing import Literal

import numpy as np
from numba import njit
from scipy import sparse

from wsdkg.document import Candidate, Inventory
from wsdkg.lexpar.tally import Table, look_up, pair
from wsdkg.methods.synwsd.counts import Counts, find, incidence, matrix, words_of
from wsdkg.methods.synwsd.decoding import pairs
from wsdkg.methods.synwsd.lattice import Lattice
from wsdkg.methods.synwsd.words import ROLES, meaning, number

Affinity = Literal["dice", "prob", "mi", "ll"]


def dice(both: np.ndarray, first: np.ndarray, second: np.ndarray, total: float) -> np.ndarray:
    """Return Dice's coefficient."""
    return 2 * both / (first + second)


def probability(
    both: np.ndarray, first: np.ndarray, second: np.ndarray, total: float
) -> np.ndarray:
    """Return the probability of the pair."""
    return both / total


def mutual_information(
    both: np.ndarray, first: np.ndarray, second: np.ndarray, total: float
) -> np.ndarray:
    """Return the pointwise mutual information, in bits."""
    return np.log2(both * total / (first * second))


def log_likelihood(
    both: np.ndarray, first: np.ndarray, second: np.ndarray, total: float
) -> np.ndarray:
    """Return Dunning's log-likelihood ratio, negative for meanings that avoid each other."""

    def entropy(*cells: np.ndarray | float) -> np.ndarray:
        return reduce(add, (cell * np.log(np.maximum(cell, 1) / total) for cell in cells))

    table = entropy(both, first - both, second - both, total - first - second + both)
    ratio = 2 * (table - entropy(first, total - first, second, total - second))
    return np.copysign(ratio, both * total - first * second)


AFFINITIES: dict[Affinity, Callable[[np.ndarray, np.ndarray, np.ndarray, float], np.ndarray]] = {
    "dice": dice,
    "prob": probability,
    "mi": mutual_information,
    "ll": log_likelihood,
}


class MeaningPairs:
    """How often each two meanings of an *inventory* were linked, in either order."""

    def __init__(
        self, counts: Counts, senses: Mapping[int, Sequence[Candidate]], inventory: Inventory
    ) -> None:
        tallies = [counts.plain[role] for role in ROLES]
        words = words_of(tallies)
        links = reduce(add, (matrix(tally, words) for tally in tallies))
        links = links + links.T
        names = {
            word: filter(None, (meaning(s, inventory) for s in senses[word])) for word in senses
        }
        shares = {word: dict.fromkeys(map(number, its), 1.0) for word, its in names.items()}
        self._meanings, members = incidence(words, shares)
        self._alone = np.append(members.T @ (links @ members.sum(axis=1)), 0)
        self._total = self._alone.sum()
        # Labels are few, so their pairs are summed now. A synset has few words, so its pairs are
        # summed when asked for: there are tens of millions.
        if inventory != "synset":
            links, members = members.T @ links @ members, sparse.eye_array(len(self._meanings))
        members, links = sparse.csc_array(members), links.tocoo()
        self._starts, self._words = np.append(members.indptr, members.nnz), members.indices + 1
        self._links = Table.of(pair(links.row + 1, links.col + 1), links.data)

    def affinities(self, function: Affinity, lattice: Lattice) -> np.ndarray:
        """Return the affinity of the meanings at the ends of each link; 0 if they never met."""
        known = find(self._meanings, lattice.meanings)
        first, second = (known[end] for end in pairs(lattice.parents, lattice.bounds))
        both = _together(self._links, self._starts, self._words, first, second)
        met = both > 0
        both[met] = AFFINITIES[function](
            both[met], self._alone[first[met]], self._alone[second[met]], self._total
        )
        return both


@njit(cache=True, nogil=True)
def _together(
    links: Table, starts: np.ndarray, words: np.ndarray, first: np.ndarray, second: np.ndarray
) -> np.ndarray:
    both = np.zeros(len(first))
    for k in range(len(first)):
        for one in range(starts[first[k]], starts[first[k] + 1]):
            for other in range(starts[second[k]], starts[second[k] + 1]):
                both[k] += look_up(links, words[one], words[other])
    return both
