"""From word and sense vectors to calibrated probabilities.

Three small linear models, fitted on held-out text, weigh the evidence: which candidate is meant;
whether none is; and whether a multiword is only its parts.
"""

from __future__ import annotations

import math
import re
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

import numpy as np

from wsdkg.document import Candidate, Target
from wsdkg.methods.encoder.table import Table

SCALE = 20.0  # logit per unit of cosine
FEATURES = {
    "sense": (
        *("context", "agreement", "topic", "tag count", "concept count", "rank"),
        # Only for synsets outside the ILI. The first two correct "context" for an estimate.
        *("guess", "lent", "outside", "lent count", "degree", "synonyms", "likeness", "variant"),
        # Only for verbs with senses that the wordnet marks as reflexive.
        *("pronoun present", "required absent", "optional absent"),
    ),
    "none": ("bias", "best", "candidates", "others", "outside"),
    "literal": ("bias", "literal", "candidates", "others"),
}
# The logit above which a multiword gives way. One kept wrongly still has its parts' senses.
SPLIT = 0.5
PRONOUNS = FEATURES["sense"].index("pronoun present")
_TOPIC = 60  # targets on either side that make a word's topic
_PEERS = 256  # occurrences of one word that are compared with each other
_BLOCK = 1024
_VARIANT = re.compile(r"-(\d{1,3})[^-%]*$")


class Weights(NamedTuple):
    """The coefficients of ``FEATURES``."""

    sense: np.ndarray
    none: np.ndarray
    literal: np.ndarray


class Estimate(NamedTuple):
    """What stands in for the trained vector and count of a synset outside the ILI."""

    guess: np.ndarray  # from its words and neighbours
    lent: np.ndarray  # the mean of the concepts that it resembles
    traits: np.ndarray  # their log count; its log degree and log number of lemmas; their likeness


class Evidence(NamedTuple):
    """What is known of some occurrences of one word."""

    positions: list[int]  # among the targets
    sense: np.ndarray  # occurrence, candidate, feature
    others: np.ndarray  # how well the common concepts fit each occurrence
    literal: np.ndarray


def candidate_rows(table: Table, target: Target) -> np.ndarray:
    """Return each candidate's row in *table*, or -1."""
    rows = table.rows([sense.pwn30 or sense.ili for sense in target.candidates])
    if table.synsets:
        rows = np.where(
            rows < 0, [table.synsets.get(c.synset, -1) for c in target.candidates], rows
        )
    return rows


def by_word(targets: Sequence[Target]) -> list[list[int]]:
    """Return the positions of the targets that have the same candidates."""
    groups: dict[tuple[str, ...], list[int]] = {}
    for position, target in enumerate(targets):
        groups.setdefault(tuple([c.sense_id for c in target.candidates]), []).append(position)
    return [group for senses, group in groups.items() if senses]


def evidence(
    table: Table, targets: Sequence[Target], words: np.ndarray, outside: Mapping[str, Estimate]
) -> Iterator[Evidence]:
    """Yield the evidence for one document's *targets*, whose vectors are *words*."""
    topics, others = _topics(words), _others(table, targets, words)
    literal = SCALE * words @ table.vectors(table.literal)
    for group in by_word(targets):
        candidates = targets[group[0]].candidates
        rows = candidate_rows(table, targets[group[0]])
        senses = table.vectors(rows)
        fixed = np.zeros((len(rows), len(FEATURES["sense"])), np.float32)
        fixed[:, 3] = np.log1p([c.tag_count for c in candidates])
        fixed[:, 4] = np.log1p(table.counts.take(rows, mode="clip"))
        fixed[:, 5] = np.log([c.rank or len(rows) for c in candidates])
        pronouns = np.array(
            [(c.pronoun == "required", c.pronoun == "optional") for c in candidates]
        )
        estimated = []
        for number in np.flatnonzero((rows < 0) | (rows > table.literal)):
            estimate = outside[candidates[number].synset]
            fixed[number, 4] = 0
            fixed[number, 8:PRONOUNS] = 1, *estimate.traits, _variant(candidates[number])
            if rows[number] < 0:
                senses[number] = estimate.guess
            estimated.append((number, np.array([senses[number], estimate.lent]).T))
        for start in range(0, len(group), _PEERS):
            positions = group[start : start + _PEERS]
            own = words[positions]
            sense = np.repeat(fixed[None], len(own), 0)
            sense[..., 0] = sense[..., 1] = SCALE * own @ senses.T
            if len(own) > 1 and len(rows) > 1:
                sense[..., 1] = softmax(4 * own @ own.T) @ sense[..., 0]
            sense[..., 2] = SCALE * topics[positions] @ senses.T
            for number, vectors in estimated:
                sense[:, number, 6:8] = SCALE * own @ vectors
            if pronouns.any():
                reflexive = np.array([targets[at].reflexive for at in positions])[:, None]
                sense[..., PRONOUNS] = np.equal(reflexive, True) & pronouns.any(1)
                sense[..., PRONOUNS + 1 :] = np.equal(reflexive, False)[..., None] & pronouns
            yield Evidence(positions, sense, others[positions], literal[positions])


def gate_features(found: Evidence) -> tuple[np.ndarray, np.ndarray]:
    """Return the features of "none" and of "literal", a row for each occurrence."""
    context, tags, concepts = found.sense[..., 0], found.sense[..., 3], found.sense[..., 4]
    fit = np.logaddexp.reduce(context + 0.5 * tags + 0.25 * concepts, 1)
    ones, outside = np.ones_like(fit), found.sense[..., 8].mean(1)
    none = np.array([ones, context.max(1), fit, found.others, outside]).T
    return none, np.array([ones, found.literal, fit, found.others]).T


def probabilities(found: Evidence, weights: Weights) -> tuple[np.ndarray, np.ndarray]:
    """Return each candidate's probability, and whether a multiword would be literal."""
    none, literal = gate_features(found)
    known = 1 / (1 + np.exp((none @ weights.none).clip(-30, 30)))
    return softmax(found.sense @ weights.sense) * known[:, None], literal @ weights.literal > SPLIT


def softmax(logits: np.ndarray) -> np.ndarray:
    """Return the softmax of each row."""
    powers = np.exp(logits - logits.max(-1, keepdims=True))
    return powers / powers.sum(-1, keepdims=True)


def _variant(sense: Candidate) -> float:
    """Return the log of the dictionary's number for a sense, as in ``zamek-2`` or ``cap-1.3``."""
    found = _VARIANT.search(sense.sense or "")
    return math.log(min(max(int(found[1]), 1), 9) if found else 3)


def _topics(words: np.ndarray) -> np.ndarray:
    """Return the mean of the other words around each word, shrunk where they are few."""
    sums = np.zeros((len(words) + 1, words.shape[1]), np.float32)
    np.cumsum(words, 0, out=sums[1:])
    positions = np.arange(len(words))
    left, right = (positions - _TOPIC).clip(0), (positions + _TOPIC + 1).clip(max=len(words))
    return (sums[right] - sums[left] - words) / (right - left + 10).astype(np.float32)[:, None]


def _others(table: Table, targets: Sequence[Target], words: np.ndarray) -> np.ndarray:
    """Return the log of the summed fit of the common concepts of each word's part of speech."""
    parts = np.array([target.candidates[0].pos if target.candidates else "n" for target in targets])
    others = np.empty(len(words), np.float32)
    for pos in set(parts.tolist()):
        vectors, counts = table.background(pos)
        positions = np.flatnonzero(parts == pos)
        for start in range(0, len(positions), _BLOCK):
            block = positions[start : start + _BLOCK]
            logits = SCALE * words[block] @ vectors.T
            others[block] = np.log(np.exp(logits, out=logits) @ (1 + counts.astype("f4")) ** 0.5)
    return others
