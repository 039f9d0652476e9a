"""WSDTool as in the thesis: the intersection, the closest pair, then clusters of occurrences."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Hashable, Sequence
from typing import NamedTuple

import numpy as np
from scipy import sparse
from scipy.cluster.hierarchy import fcluster, linkage
from scipy.spatial.distance import squareform

from wsdkg.methods.base import Verdict
from wsdkg.methods.first_sense import first_sense
from wsdkg.methods.wsdtool.occurrences import Occurrence

MAX_CLUSTERED = 300  # distinct ways to translate one word; rarer ones join the nearest cluster
_CUT = 0.7  # clusters merge up to this mean cosine distance

Profile = frozenset[Hashable]


class Remaining(NamedTuple):
    """The senses that the translations leave, each weighed by its rank on every side."""

    weights: np.ndarray  # 0 for a candidate that is ruled out
    step: str  # empty if the translations say nothing


def narrow(occurrence: Occurrence) -> Remaining:
    """Return the senses that the most translations share, or else come closest to."""
    senses = occurrence.target.candidates
    weights = np.array(first_sense(senses))
    shared, near = np.zeros((2, len(senses)))
    for rendering in occurrence.renderings:
        ranks, similarity = np.zeros((2, len(senses)))
        for other, match in rendering.closest:
            rank = first_sense(other.candidates)[match.theirs]
            ranks[match.ours], similarity[match.ours] = (
                max(ranks[match.ours], rank),
                match.similarity,
            )
        shared += similarity == 1
        near += similarity
        if ranks.any():
            weights *= np.where(ranks > 0, ranks, ranks[ranks > 0].min() / 2)
    step = "intersection" if shared.any() else "closest" if near.any() else ""
    for support in (shared, near):  # a translation that only comes close still breaks a tie
        weights *= support == support[weights > 0].max()
    return Remaining(weights / weights.sum(), step)


def cluster(profiles: Sequence[Profile]) -> list[int]:
    """Return the cluster of each profile, by average linkage on cosine distance."""
    distinct = [profile for profile, _ in Counter(profiles).most_common()]
    if len(distinct) < 2:
        return [0] * len(profiles)
    numbers: dict[Hashable, int] = {}
    columns = [numbers.setdefault(each, len(numbers)) for profile in distinct for each in profile]
    sizes = np.array([*map(len, distinct)])
    vectors = sparse.csr_array((np.repeat(sizes**-0.5, sizes), columns, np.r_[0, sizes.cumsum()]))
    core, rest = vectors[:MAX_CLUSTERED], vectors[MAX_CLUSTERED:]
    # Rounded, so that the order of the sums cannot decide between equal distances.
    distances = squareform((1 - (core @ core.T).toarray()).clip(0).round(9), checks=False)
    labels = fcluster(linkage(distances, "average"), _CUT, "distance").tolist()
    for start in range(0, rest.shape[0], MAX_CLUSTERED):
        for row in (rest[start : start + MAX_CLUSTERED] @ core.T).toarray().round(9):
            labels.append(labels[row.argmax()] if row.max() >= 1 - _CUT else len(labels) + 1)
    found = dict(zip(distinct, labels, strict=True))
    return [found[profile] for profile in profiles]


def _profile(occurrence: Occurrence, remaining: Remaining) -> Profile:
    """Return an occurrence's translations, and the senses that they leave."""
    lemmas = ((n, lemma) for n, each in enumerate(occurrence.renderings) for lemma in each.lemmas)
    senses = np.flatnonzero(remaining.weights).tolist() if remaining.step else []
    return frozenset([*lemmas, *senses])


def _decide_word(occurrences: Sequence[Occurrence]) -> list[Verdict]:
    remaining = [narrow(occurrence) for occurrence in occurrences]
    profiles = [*map(_profile, occurrences, remaining)]
    translated = [n for n, profile in enumerate(profiles) if profile]
    clusters = dict(zip(translated, cluster([profiles[n] for n in translated]), strict=True))
    # Each occurrence has one vote, shared among its remaining senses.
    nothing = np.zeros_like(remaining[0].weights)
    votes: dict[int, np.ndarray] = defaultdict(nothing.copy)
    for n, label in clusters.items():
        if remaining[n].step:
            votes[label] += remaining[n].weights
    overall = sum(votes.values(), nothing)

    verdicts = []
    for n, (weights, step) in enumerate(remaining):
        if np.count_nonzero(weights) > 1:
            # A word without a telling translation follows the word's other occurrences.
            tally = (votes[clusters[n]] if step else overall + weights) * (weights > 0)
            step = "cluster" if not np.allclose(tally / tally.sum(), weights) else f"{step}+rank"
            weights = tally / tally.sum()
        verdicts.append(Verdict(weights.tolist(), step=step.lstrip("+")))
    return verdicts


def decide(occurrences: Sequence[Occurrence]) -> list[Verdict]:
    """Return a verdict for each of one document's *occurrences*."""
    verdicts = [Verdict([1.0], step="monosemous")] * len(occurrences)
    words = defaultdict(list)
    for at, occurrence in enumerate(occurrences):
        if len(senses := occurrence.target.candidates) > 1:
            words[tuple([sense.sense_id for sense in senses])].append(at)
    for places in words.values():
        found = _decide_word([occurrences[at] for at in places])
        for at, verdict in zip(places, found, strict=True):
            verdicts[at] = verdict
    return verdicts
