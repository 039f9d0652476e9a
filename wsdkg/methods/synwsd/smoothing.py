"""Beyond the thesis: a prior for each meaning, and mutual information smoothed over hypernyms.

A meaning is seen at three levels: as itself, as a hypernym that is common enough in the corpus,
and as its field (such as noun.food). A link's affinity is a weighted sum of the mutual information
between levels of its two ends, so that "drink ... ouzo" learns from "drink ... wine".
"""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

import numpy as np
from numba import njit
from scipy import sparse

from wsdkg.document import Candidate
from wsdkg.lexpar.tally import Table, Tally, look_up, pair, strongest
from wsdkg.methods.first_sense import prior
from wsdkg.methods.synwsd.counts import MARKER, Counts, find, incidence, matrix, words_of
from wsdkg.methods.synwsd.decoding import pairs
from wsdkg.methods.synwsd.lattice import Lattice
from wsdkg.methods.synwsd.taxonomy import Taxonomy
from wsdkg.methods.synwsd.words import meaning, number

ITSELF, HYPERNYM, FIELD = range(3)
# (level of the parent, level of the word) -> weights without sense labels, and with them.
# They are fitted on SemCor documents set aside.
WEIGHTS = {
    (ITSELF, ITSELF): (0.26, 0.17),
    (ITSELF, HYPERNYM): (0, 0.02),
    (HYPERNYM, ITSELF): (0, 0.04),
    (ITSELF, FIELD): (0.24, 0),
    (FIELD, ITSELF): (0.24, 0.09),
    (HYPERNYM, HYPERNYM): (0.2, 0.01),
    (HYPERNYM, FIELD): (0.14, 0),
    (FIELD, HYPERNYM): (0.14, 0),
    (FIELD, FIELD): (0.1, 0),
}
COUNT, ORDER, STANDING = 0.9, 0.1, 0.05  # the weights of the prior's parts
UNLABELLED = 0.25  # what a link counts for when its words' senses are guessed
_LEVELS = np.array(list(WEIGHTS))
_CLASSES = 2500  # a hypernym is common enough if one word in so many falls under it
_FAINT = 0.03  # a share or an affinity below this is dropped
_MAX_AFFINITIES = 4_000_000


class Smoothed(NamedTuple):
    """The learnt model. Its arrays by meaning have one more row, for unknown ones."""

    meanings: np.ndarray  # in rising order
    classes: np.ndarray  # a meaning's hypernym and field
    standing: np.ndarray  # its log prior as far as that is known without sense labels
    keys: np.ndarray  # the table of weighted mutual information
    values: np.ndarray

    def scores(self, lattice: Lattice, *, labels: bool) -> tuple[np.ndarray, np.ndarray]:
        """Return the score of each meaning on its own, and the affinities across each link."""
        known = find(self.meanings, lattice.meanings)
        own = self.standing[known].astype(float)
        if labels:
            shares = [share for target in lattice.targets for share in prior(target.candidates)]
            starts = np.repeat(np.cumsum(lattice.sizes) - lattice.sizes, lattice.sizes)
            order = np.log1p(np.arange(len(starts)) - starts)
            own *= STANDING
            own[lattice.slots] += COUNT * np.log(shares) - ORDER * order
        levels = _levels(lattice.meanings, self.classes, known)
        table = Table(self.keys, self.values)
        above, below = pairs(lattice.parents, lattice.bounds)
        word = np.repeat(np.arange(len(lattice.parents)), np.diff(lattice.bounds))
        affinities = _affinities(
            table, levels, lattice.roles[word], above, below, lattice.markers[word]
        )
        return own, affinities


def _levels(meanings: np.ndarray, classes: np.ndarray, known: np.ndarray) -> np.ndarray:
    """Return each meaning at each level. One outside the taxonomy is always itself."""
    return np.column_stack(
        (meanings, np.where(classes[known] > 0, classes[known], meanings[:, None]))
    )


@njit(cache=True, nogil=True, inline="always")
def _salt(role: int, kind: int) -> np.uint32:
    """Return what keeps the pairs of one role and two levels apart from others in one table."""
    return np.uint32((role * len(_LEVELS) + kind) * 0x9E3779B1 & 0xFFFFFFFF)


@njit(cache=True, nogil=True)
def _affinities(
    table: Table,
    levels: np.ndarray,
    roles: np.ndarray,
    above: np.ndarray,
    below: np.ndarray,
    markers: np.ndarray,
) -> np.ndarray:
    total = np.zeros(len(above))
    for k in range(len(above)):
        a, b = above[k], below[k]
        for kind in range(len(_LEVELS)):
            first, second = levels[a, _LEVELS[kind, 0]], levels[b, _LEVELS[kind, 1]]
            total[k] += look_up(table, first ^ _salt(roles[b], kind), second)
            if markers[b]:
                total[k] += look_up(table, first ^ _salt(MARKER, kind), markers[b])
    return total


def fit(
    counts: Counts, senses: Mapping[int, Sequence[Candidate]], taxonomy: Taxonomy, *, labels: bool
) -> Smoothed:
    """Return the model of *counts*. Without *labels* it uses neither those nor sense counts."""
    words = words_of(counts.plain + counts.labelled if labels else counts.plain)
    plain = [matrix(tally, words) for tally in counts.plain]
    names = {word: [number(meaning(sense)) for sense in its] for word, its in senses.items()}

    def shared(weigh: Callable[[int], Sequence[float]]) -> tuple[np.ndarray, sparse.csr_array]:
        shares = {}
        for word, its in names.items():
            least = _FAINT * sum(weights := weigh(word))
            kept = {name: w for name, w in zip(its, weights, strict=True) if w >= least}
            shares[word] = kept or dict(zip(its, weights, strict=True))
        meanings, members = incidence(words, shares)
        return meanings, sparse.diags_array(1 / members.sum(axis=1)) @ members

    def by(weights: np.ndarray) -> Callable[[int], list[float]]:
        of = dict(zip(taxonomy.meanings.tolist(), weights.tolist(), strict=True))
        return lambda word: [of.get(name, 1.0) for name in names[word]]

    def seen(
        links: list[sparse.csr_array], meanings: np.ndarray, members: sparse.csr_array
    ) -> np.ndarray:
        as_parent, as_child = (sum(each.sum(axis) for each in links[:MARKER]) for axis in (1, 0))
        often = members.T @ np.maximum(as_parent, as_child)
        size = len(taxonomy.meanings)
        return np.bincount(find(taxonomy.meanings, meanings), often, size + 1)[:size]

    # A word's sightings go to its senses by their number of relations, and then once more by
    # what that gave each synset through all its words.
    standing = (1.0 + taxonomy.relations) ** 0.8
    standing *= (1 + seen(plain, *shared(by(standing)))) ** 0.13
    meanings, members = shared((lambda word: prior(senses[word])) if labels else by(standing))

    labelled = [matrix(tally if labels else Tally(), words) for tally in counts.labelled]
    links = [own + UNLABELLED * guessed for own, guessed in zip(labelled, plain, strict=True)]
    often = seen(links, meanings, members)
    hypernyms = taxonomy.classes(often, max(often.sum() / _CLASSES, 20 * UNLABELLED))
    classes = np.pad(np.column_stack((hypernyms, taxonomy.fields)), ((0, 1), (0, 0)))
    levels = _levels(meanings, classes, find(taxonomy.meanings, meanings))
    table = _table(links, labelled, [_onto(members, level) for level in levels.T], labels)
    return Smoothed(taxonomy.meanings, classes, np.append(np.log(standing), 0), *table)


def _onto(members: sparse.csr_array, level: np.ndarray) -> tuple[np.ndarray, sparse.csr_array]:
    """Return the classes of a *level*, and each word's share in each."""
    names, columns = np.unique(level, return_inverse=True)
    ones = np.ones(len(level)), columns, np.arange(len(level) + 1)
    return names, members @ sparse.csr_array(ones, shape=(len(level), len(names)))


def _table(
    links: list[sparse.csr_array],
    labelled: list[sparse.csr_array],
    levels: list[tuple[np.ndarray, sparse.csr_array]],
    labels: bool,
) -> Table:
    keys, values = np.zeros(0, np.uint64), np.zeros(0, np.float32)
    for kind, ((upper, lower), weights) in enumerate(WEIGHTS.items()):
        if not (weight := weights[labels]):
            continue
        (parents, above), (children, below) = levels[upper], levels[lower]
        # Guessed senses of two words say nothing of the pair that their prior doesn't.
        for role, seen in enumerate(labelled if upper == lower == ITSELF else links):
            both = (above.T @ seen @ below).tocoo()
            expected = both.sum(axis=1)[both.row] * both.sum(axis=0)[both.col] / (both.sum() or 1)
            value = weight * np.log((both.data + 1) / (expected + 1))
            kept = np.abs(value) >= _FAINT * weight
            found = pair(
                parents[both.row[kept]] ^ np.uint32(_salt(role, kind)), children[both.col[kept]]
            )
            keys, values = np.append(keys, found), np.append(values, value[kept].astype(np.float32))
        kept = strongest(keys, np.abs(values), _MAX_AFFINITIES)
        keys, values = keys[kept], values[kept]
    return Table.of(keys, values)
