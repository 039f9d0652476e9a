"""From the scores of substitutes to the probabilities of senses."""

from __future__ import annotations

import math
from collections.abc import Mapping, Sequence
from itertools import chain
from typing import Literal, NamedTuple

from wsdkg.document import Candidate
from wsdkg.methods.first_sense import prior
from wsdkg.methods.substitution.neighbours import ENGLISH, Neighbours

Pool = Literal["avg", "max", "geometric"]


class Evidence(NamedTuple):
    """What a language model says of one target, in log probabilities."""

    original: float  # NaN if it cannot judge the target's own word
    fits: Mapping[str, float]  # the substitutes that it can judge
    neighbours: Sequence[Neighbours]  # of each candidate


class Pooling(NamedTuple):
    """Which neighbours count, how they are combined, and the exponent of the sense prior."""

    sources: frozenset[str]
    pool: Pool = "max"
    prior: float = 0.0

    def _counts(self, source: str) -> bool:
        language, _, name = source.rpartition(":")
        return name in self.sources and (not language or ENGLISH in self.sources)

    def _fit(self, neighbours: Neighbours, evidence: Evidence) -> float:
        fits = evidence.fits
        groups = [
            known
            for source, words in neighbours.items()
            if self._counts(source) and (known := [word for word in words if word in fits])
        ]
        if not groups:
            return evidence.original
        if self.pool == "geometric":
            # A source weighs the root of its size, so that many hyponyms don't drown a synonym.
            total = sum(sum(map(fits.__getitem__, words)) / len(words) ** 0.5 for words in groups)
            return total / sum(len(words) ** 0.5 for words in groups)
        values = [fits[word] for word in set(chain.from_iterable(groups))]
        top = max(values)
        if self.pool == "max":  # the paper's equation 3
            return top
        return top + math.log(math.fsum(math.exp(v - top) for v in values) / len(values))  # and 2

    def probabilities(self, candidates: Sequence[Candidate], evidence: Evidence) -> list[float]:
        """Return a probability for each of *candidates*. They sum to one."""
        fits = [self._fit(neighbours, evidence) for neighbours in evidence.neighbours]
        judged = [fit for fit in fits if not math.isnan(fit)] or [0.0]
        fits = [sum(judged) / len(judged) if math.isnan(fit) else fit for fit in fits]
        logs = [f + self.prior * math.log(p) for f, p in zip(fits, prior(candidates), strict=True)]
        top = max(logs)
        scores = [math.exp(log - top) for log in logs]
        total = sum(scores)
        return [score / total for score in scores]
