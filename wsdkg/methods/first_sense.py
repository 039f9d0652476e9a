"""The first sense: the wordnet's own, or else the concept commonest in SemCor."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import accumulate

from wsdkg.document import Candidate, Document, all_targets
from wsdkg.methods.base import Method, Verdict


def prior(candidates: Sequence[Candidate]) -> list[float]:
    """Return each candidate's probability before any context: its count plus one, normalised."""
    tagged = any(sense.tag_count for sense in candidates)
    counts = [1 + (sense.tag_count if tagged else sense.concept_count) for sense in candidates]
    total = sum(counts)
    return [count / total for count in counts]


def first_sense(candidates: Sequence[Candidate]) -> list[float]:
    """Return the prior, with no candidate above one that the wordnet puts before it."""
    falling = list(accumulate(prior(candidates), min))
    total = sum(falling)
    return [share / total for share in falling]


class FirstSense(Method):
    def score(self, documents: Sequence[Document]) -> list[Verdict]:
        return [Verdict(first_sense(target.candidates)) for _, target in all_targets(documents)]


METHOD = FirstSense
