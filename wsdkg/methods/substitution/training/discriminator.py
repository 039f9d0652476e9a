"""Trains the LSTM to tell real windows from garbled ones, with the paper's authors' settings."""

from __future__ import annotations

from collections.abc import Callable

import numpy as np
import torch
from torch.nn.functional import binary_cross_entropy_with_logits

from wsdkg.progress import task

HIDDEN = 9
_BATCH, _RATE, _DECAY = 128, 0.3, 0.005
_HELD_OUT = 0.02


def garbled(windows: np.ndarray, vocabulary: int, random: np.random.Generator) -> np.ndarray:
    """Return each window shuffled, with two positions overwritten by random words."""
    result = random.permuted(windows, axis=1)
    positions = random.random(windows.shape).argsort(1)[:, :2]
    np.put_along_axis(result, positions, random.integers(1, vocabulary, positions.shape), 1)
    return result


class Discriminator(torch.nn.Module):
    """Gives the logit that a window of vectors is real."""

    def __init__(self, dimensions: int, seed: int) -> None:
        super().__init__()
        with torch.random.fork_rng(devices=[]):
            torch.manual_seed(seed)
            self.lstm = torch.nn.LSTM(dimensions, HIDDEN, batch_first=True)
            self.output = torch.nn.Linear(HIDDEN, 1)

    def forward(self, windows: torch.Tensor) -> torch.Tensor:
        return self.output(self.lstm(windows)[0][:, -1])[:, 0]

    def arrays(self) -> dict[str, np.ndarray]:
        """Return the weights by the names that the scorers read."""
        state = {name: value.numpy() for name, value in self.state_dict().items()}
        return {
            "input": state["lstm.weight_ih_l0"],
            "recurrent": state["lstm.weight_hh_l0"],
            "bias": state["lstm.bias_ih_l0"] + state["lstm.bias_hh_l0"],
            "output": state["output.weight"][0],
            "output_bias": state["output.bias"],
        }

    def fit(
        self,
        vectors: Callable[[np.ndarray], np.ndarray],
        pairs: int,
        epochs: int,
        random: np.random.Generator,
    ) -> float:
        """Train, and return the accuracy on held-out windows.

        *vectors* gives windows by number: *pairs* real ones, then their garbled twins.
        """

        def logits(numbers: np.ndarray) -> tuple[torch.Tensor, torch.Tensor]:
            both = np.concatenate([numbers, numbers + pairs])
            return self(torch.from_numpy(vectors(both)).float()), torch.from_numpy(both < pairs)

        held = min(max(1, int(pairs * _HELD_OUT)), 2000)
        optimiser = torch.optim.SGD(self.parameters(), _RATE, weight_decay=_DECAY)
        with task("Training the LSTM", epochs * (pairs - held)) as advance:
            for _ in range(epochs):
                order = held + random.permutation(pairs - held)
                for numbers in np.array_split(order, max(1, 2 * len(order) // _BATCH)):
                    found, real = logits(numbers)
                    optimiser.zero_grad()
                    binary_cross_entropy_with_logits(found, real.float()).backward()
                    optimiser.step()
                    advance(len(numbers))
        with torch.no_grad():
            found, real = logits(np.arange(held))
        return float(((found > 0) == real).float().mean())
