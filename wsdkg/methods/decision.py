"""From scores to answers: ties, back-off, projection to an inventory, and voting."""

from __future__ import annotations

import hashlib
from collections import Counter
from collections.abc import Sequence
from typing import Literal, NamedTuple

from wsdkg.document import Document, Inventory, Sentence, Target
from wsdkg.methods.base import Method, Verdict
from wsdkg.methods.first_sense import first_sense

Combine = Literal["mean", "majority", "intersection", "union"]

_TIE = 1 - 1e-9  # sums of the same numbers in another order still tie
_WINDOW = 8  # tokens on each side that seed a random tie


class Rules(NamedTuple):
    """How answers are reached."""

    inventory: Inventory = "synset"
    combine: Combine = "mean"
    min_score: float = 0.0


class _Vote(NamedTuple):
    scores: Sequence[float]
    winners: list[int]  # candidates; none where the method abstains
    confidence: float


def _draw(sentence: Sentence, target: Target, seed: int) -> int:
    """Return a random number that depends on the words, and not on how they were batched."""
    at = target.tokens[0]
    around = [token.form for token in sentence.tokens[max(0, at - _WINDOW) : at + _WINDOW]]
    digest = hashlib.blake2b(repr((seed, target.tokens, around)).encode(), digest_size=8)
    return int.from_bytes(digest.digest())


def _vote(
    sentence: Sentence, target: Target, method: Method, scores: Sequence[float], rules: Rules
) -> _Vote:
    if not any(scores):
        if not method.backoff:
            return _Vote([0.0] * len(target.candidates), [], 0.0)
        scores = first_sense(target.candidates)
        return _Vote(scores, [0], scores[0])
    if method.calibrated and rules.inventory != "synset":
        labels = [sense.labels(rules.inventory) or sense.synset for sense in target.candidates]
        mass: Counter[object] = Counter()
        for label, score in zip(labels, scores, strict=True):
            mass[label] += score  # type: ignore[assignment]
        best = max(range(len(scores)), key=lambda at: (mass[labels[at]], scores[at]))
        return _Vote(scores, [best], mass[labels[best]])
    top = max(scores)
    winners = [at for at, score in enumerate(scores) if score >= top * _TIE]
    if method.ties == "random" and len(winners) > 1:
        winners = [winners[_draw(sentence, target, method.seed) % len(winners)]]
    return _Vote(scores, winners if method.ties == "all" else winners[:1], top)


def _labels(target: Target, winners: Sequence[int], inventory: Inventory) -> tuple[str, ...]:
    if len(winners) == 1:
        return target.candidates[winners[0]].labels(inventory)
    every = (label for at in winners for label in target.candidates[at].labels(inventory))
    return tuple(dict.fromkeys(every))


def _combine(target: Target, votes: Sequence[_Vote], rules: Rules) -> tuple[_Vote, tuple[str, ...]]:
    cast = [vote for vote in votes if vote.winners] or votes
    scores = [sum(each) / len(cast) for each in zip(*(vote.scores for vote in cast), strict=True)]
    order = sorted(range(len(scores)), key=scores.__getitem__, reverse=True)
    if rules.combine == "mean":
        winners = order[:1] if cast[0].winners else []
        return _Vote(scores, winners, max(scores)), _labels(target, winners, rules.inventory)
    tally = Counter(label for v in votes for label in _labels(target, v.winners, rules.inventory))
    most = max(tally.values(), default=1)
    needed = {"union": 1, "majority": most, "intersection": len(votes)}[rules.combine]
    labels = [label for label in _labels(target, order, rules.inventory) if tally[label] >= needed]
    winners = [
        at for at in order if not set(labels).isdisjoint(_labels(target, [at], rules.inventory))
    ]
    return _Vote(scores, winners, scores[winners[0]] if winners else 0.0), tuple(labels)


def _answer(
    sentence: Sentence,
    target: Target,
    methods: Sequence[Method],
    verdicts: Sequence[Verdict],
    rules: Rules,
) -> None:
    senses = target.candidates
    if target.given is not None:
        vote = _Vote([float(at == target.given) for at in range(len(senses))], [target.given], 1.0)
        labels, target.step = _labels(target, vote.winners, rules.inventory), "given"
    elif len(methods) == 1:
        vote = _vote(sentence, target, methods[0], verdicts[0].scores, rules)
        labels, target.step = _labels(target, vote.winners, rules.inventory), verdicts[0].step
    else:
        votes = [
            _vote(sentence, target, method, verdict.scores, rules)
            for method, verdict in zip(methods, verdicts, strict=True)
        ]
        vote, labels = _combine(target, votes, rules)
    order = sorted(range(len(senses)), key=vote.scores.__getitem__, reverse=True)
    if vote.winners and vote.confidence >= rules.min_score:
        best = vote.winners[0]
        order.remove(best)
        order.insert(0, best)
        target.choice, target.labels = senses[best], labels
    else:
        target.choice, target.labels = None, ()
    target.ranking = [(senses[at], float(vote.scores[at])) for at in order]


def decide(
    documents: Sequence[Document],
    methods: Sequence[Method],
    verdicts: Sequence[Sequence[Verdict]],
    rules: Rules,
) -> None:
    """Answer each target from each method's *verdicts*, in place.

    A multiword that most of the methods read literally gives way to its parts.
    """
    opinions = zip(*verdicts, strict=True)
    for sentence in (sentence for document in documents for sentence in document.sentences):
        kept = []
        for target in sentence.targets:
            own = next(opinions)
            _answer(sentence, target, methods, own, rules)
            for part in target.parts:
                _answer(sentence, part, methods, next(opinions), rules)
            several = len(target.tokens) > 1 and target.given is None
            if several and 2 * sum(verdict.literal for verdict in own) > len(own):
                kept += target.parts
            else:
                kept.append(target)
        sentence.targets = sorted(kept, key=lambda target: target.tokens[0])
