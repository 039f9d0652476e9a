"""From evidence to calibrated probabilities.

Three small linear models, fitted on held-out text, weigh the evidence: which candidate is meant;
whether none is; and whether a multiword is only its parts.
"""

from __future__ import annotations

from typing import NamedTuple

import numpy as np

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
    """What is known of some targets that have equally many candidates."""

    positions: list[int]  # among the targets
    sense: np.ndarray  # occurrence, candidate, feature
    others: np.ndarray  # how well the common concepts fit each occurrence
    literal: np.ndarray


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
