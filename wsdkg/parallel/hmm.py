"""Turns the scores of word pairs into link probabilities that respect word order.

Each word of one side picks a word of the other, or none, and prefers one near its neighbour's
(Vogel, Ney and Tillmann 1996). The sentences of a batch are padded, and run together.
"""

from __future__ import annotations

import numpy as np

# The odds of a jump by -2 to 2 words, against a step forward; longer ones fall off from these.
_JUMPS = np.array([0.08, 0.25, 0.45, 1.0, 0.3])
_FALL = 1.5


def _jumps(distance: np.ndarray) -> np.ndarray:
    near = _JUMPS[distance.clip(-2, 2) + 2]
    return (near * (np.abs(distance).clip(2) / 2) ** -_FALL).astype(np.float32)


def choices(
    scores: np.ndarray, alone: np.ndarray, choosers: np.ndarray, options: np.ndarray
) -> np.ndarray:
    """Return the probability that word *i* picks word *j*, shaped as *scores*: (pair, i, j).

    *alone* is each chooser's score for picking none. *choosers* and *options* are the lengths.
    """
    height, width = scores.shape[1:]
    places = np.arange(width)
    real = (places < options[:, None]).astype(np.float32)
    jump = _jumps(places - places[:, None])
    leave = real / (real @ jump.T)
    active = (np.arange(height)[:, None] < choosers)[..., None]
    scores = scores.transpose(1, 0, 2) * real
    alone = alone.T[..., None]

    linked = np.empty_like(scores)
    either = np.empty_like(scores)
    state = _jumps(places + 1) * real
    state /= state.sum(1, keepdims=True)
    arriving = state
    for i in range(height):
        linked[i] = arriving * scores[i]
        either[i] = linked[i] + state * alone[i]
        state = either[i] / either[i].sum(1, keepdims=True)
        arriving = (state * leave) @ jump

    end = _jumps(options[:, None] - places) * real
    rest = end
    for i in reversed(range(height)):
        linked[i] *= rest / (either[i] * rest).sum(1, keepdims=True)
        rest = ((rest * scores[i]) @ jump.T) * leave + rest * alone[i]
        rest = np.where(active[i], rest / rest.sum(1, keepdims=True), end)
    return (linked * active).transpose(1, 0, 2)
