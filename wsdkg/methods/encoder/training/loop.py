"""The training loop, with its schedule and checkpoints."""

from __future__ import annotations

import time
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import count, islice
from pathlib import Path
from random import Random

import torch
from safetensors import SafetensorError
from safetensors.torch import load_file, save
from torch import nn

from wsdkg.errors import ResourceError
from wsdkg.methods.encoder.training.batches import Batch, Row, Split, pack, tensors
from wsdkg.methods.encoder.training.network import Network
from wsdkg.methods.encoder.training.records import Mark, Passage
from wsdkg.progress import log
from wsdkg.storage import atomic

_SAVE_SECONDS, _REPORT_SECONDS = 240, 30


@dataclass(frozen=True)
class Rates:
    """Peak learning rates."""

    full: float = 1.6e-4
    lora: float = 7e-4
    head: float = 7e-4
    offsets: float = 0.25


class Loop(ABC):
    """Trains *networks*, and the parameters of *others* at the heads' rate."""

    def __init__(self, networks: Sequence[Network], rates: Rates, *others: nn.Module) -> None:
        self.networks, self.rates = networks, rates
        self.modules = nn.ModuleList([*networks, *others])
        heads = nn.ModuleList([*(network.head for network in networks), *others])
        groups = [{"params": list(heads.parameters()), "peak": rates.head}]
        for network in networks:
            peak = rates.lora if network.rank else rates.full
            groups.append({"params": list(network.tuned.values()), "peak": peak})
        self.optimiser = torch.optim.AdamW(groups, betas=(0.9, 0.98), weight_decay=0, fused=True)
        self.step = 0

    @abstractmethod
    def gradients(self, batch: Batch, pace: float) -> list[float]:
        """Compute one step's gradients, and return the losses to report."""

    def run(
        self,
        epoch: Callable[[Random], Iterable[Passage]],
        split: Split,
        steps: int,
        checkpoint: Path,
        extra: Callable[[Mark], Iterable[int]] = lambda _: (),
    ) -> None:
        """Train until step *steps*, going on from *checkpoint* if it exists."""
        if checkpoint.exists():
            self.load(checkpoint)
            log.info("Resuming at step %d of %d", self.step, steps)
        self.modules.train()
        stream: Iterator[list[Row]] = (r for n in count() for r in pack(epoch(Random(n)), split))
        saved = reported = started = time.monotonic()
        first, losses = self.step, []
        try:
            for rows in islice(stream, self.step, steps):
                torch.manual_seed(self.step)
                warm = min(1, (self.step + 1) / (0.03 * steps))
                pace = warm * min(1, (1 - self.step / steps) / 0.75)
                losses.append(self._learn(tensors(rows, extra), pace))
                self.step += 1
                now = time.monotonic()
                if now - reported > _REPORT_SECONDS or self.step == steps:
                    left = (now - started) / (self.step - first) * (steps - self.step) / 60
                    means = " ".join(f"{x:.3f}" for x in torch.tensor(losses).mean(0))
                    log.info("Step %d of %d, loss %s, %.0f min left", self.step, steps, means, left)
                    reported, losses = now, []
                if now - saved > _SAVE_SECONDS:
                    self.save(checkpoint)
                    saved = now
        finally:
            if self.step > first:
                self.save(checkpoint)

    def _learn(self, batch: Batch, pace: float) -> list[float]:
        losses = self.gradients(batch, pace)
        for network in self.networks:
            nn.utils.clip_grad_norm_(network.parameters(), 2.0, foreach=True)
        for group in self.optimiser.param_groups:
            group["lr"] = pace * group["peak"]
        self.optimiser.step()
        self.optimiser.zero_grad()
        return losses

    def save(self, path: Path) -> None:
        """Write the weights and the optimiser's state."""
        state = {f"model/{name}": value for name, value in self.modules.state_dict().items()}
        for number, moments in self.optimiser.state_dict()["state"].items():
            state |= {f"adam/{number}/{name}": value for name, value in moments.items()}
        with atomic(path) as temporary:
            temporary.write_bytes(save(state | {"step": torch.tensor(self.step)}))

    def load(self, path: Path) -> None:
        """Read what ``save`` wrote."""
        try:
            state, optimiser = load_file(path), self.optimiser.state_dict()
        except SafetensorError as error:
            raise ResourceError(f"the checkpoint {path} is damaged: delete it") from error
        self.step = int(state.pop("step"))
        weights = {}
        for key, value in state.items():
            match key.split("/"):
                case ["model", name]:
                    weights[name] = value
                case ["adam", number, name]:
                    optimiser["state"].setdefault(int(number), {})[name] = value.clone()
        self.modules.load_state_dict(weights)
        self.optimiser.load_state_dict(optimiser)
