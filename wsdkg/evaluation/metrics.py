"""Precision, recall, F and labels per word."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np

_RESAMPLES = 2000


class Table(NamedTuple):
    title: str
    columns: list[str]
    rows: list[list[Any]]


@dataclass
class Score:
    """An answer is right if any of its labels is. Figures are percentages."""

    total: int = 0
    answered: int = 0
    right: int = 0
    labels: int = 0

    def add(self, labels: int, right: bool) -> None:
        self.total += 1
        self.answered += labels > 0
        self.right += right
        self.labels += labels

    @property
    def precision(self) -> float:
        return 100 * self.right / max(1, self.answered)

    @property
    def recall(self) -> float:
        return 100 * self.right / max(1, self.total)

    @property
    def f(self) -> float:
        return 200 * self.right / max(1, self.total + self.answered)

    @property
    def labels_per_word(self) -> float:
        """Return the thesis's S/C, over the answered words."""
        return self.labels / max(1, self.answered)

    def interval(self) -> tuple[float, float]:
        """Return the 95% interval of F, from a seeded bootstrap over the words."""
        if not self.total:
            return 0.0, 0.0
        # Resampling words is drawing how many are right, wrong and unanswered.
        counts = np.array([self.right, self.answered - self.right, self.total - self.answered])
        draws = np.random.default_rng(0).multinomial(self.total, counts / self.total, _RESAMPLES)
        f = 200 * draws[:, 0] / (2 * self.total - draws[:, 2])
        low, high = np.percentile(f, [2.5, 97.5])
        return float(low), float(high)
