"""The training loop: one or two context encoders against one set of sense vectors."""

from __future__ import annotations

import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import count, islice
from pathlib import Path
from random import Random

import torch
from safetensors.torch import load_file, save_file
from torch import Tensor, nn
from torch.nn import functional

from wsdkg.methods.encoder.scoring import SCALE
from wsdkg.methods.encoder.training.batches import Batch, Row, Split, pack, tensors
from wsdkg.methods.encoder.training.network import Network
from wsdkg.methods.encoder.training.records import UNKNOWN, Mark, Passage
from wsdkg.methods.encoder.training.senses import Senses
from wsdkg.progress import log
from wsdkg.storage import atomic

_OPEN = 0.3  # weight of the softmax over every concept in the batch
_DISTIL = 0.6  # weight of the first network's opinion in the second's loss
_SAVE_SECONDS, _REPORT_SECONDS = 240, 30


@dataclass(frozen=True)
class Rates:
    """Peak learning rates."""

    full: float = 1.6e-4
    lora: float = 7e-4
    head: float = 7e-4
    offsets: float = 0.25


class Trainer:
    """Trains *networks* together. With *distil*, the first also teaches the second."""

    def __init__(
        self, networks: Sequence[Network], senses: Senses, rates: Rates, *, distil: bool = True
    ) -> None:
        self.networks, self.senses, self.rates, self.distil = networks, senses, rates, distil
        self.modules = nn.ModuleList([*networks, senses])
        heads = [p for n in networks for p in n.head.parameters()] + list(senses.parameters())
        groups = [{"params": heads, "peak": rates.head}]
        for network in networks:
            peak = rates.lora if network.rank else rates.full
            groups.append({"params": list(network.tuned.values()), "peak": peak})
        self.optimiser = torch.optim.AdamW(groups, betas=(0.9, 0.98), weight_decay=0, fused=True)
        self.step = 0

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
        senses = self.senses(batch.concepts)
        shared = senses.detach().requires_grad_()
        labelled = batch.gold != UNKNOWN
        weights = batch.weights / (batch.ids.numel() / 4)  # about one label to four subwords
        teacher: Tensor | None = None
        losses = []
        for network in self.networks:
            logits = SCALE * network(batch.ids, batch.positions, batch.pooling) @ shared.T
            closed, opened = (logits + batch.offsets).log_softmax(1), logits.log_softmax(1)
            own = functional.nll_loss(closed, batch.gold, ignore_index=UNKNOWN, reduction="none")
            loss = own + _OPEN * functional.nll_loss(
                opened, batch.gold, ignore_index=UNKNOWN, reduction="none"
            )
            if teacher is not None:
                soft = -((teacher + batch.offsets).softmax(1) * closed).sum(1)
                soft -= 2 * _OPEN * (teacher.softmax(1) * opened).sum(1)
                loss = (1 - _DISTIL) * loss + _DISTIL * soft
            # The student's pull on the senses is halved; Adam undoes that for its own weights.
            ((loss * weights).sum() * (1 if teacher is None else 0.5)).backward()
            nn.utils.clip_grad_norm_(network.parameters(), 2.0, foreach=True)
            teacher = logits.detach() if self.distil else None
            losses.append(own[labelled].sum().item() / max(1, int(labelled.sum())))
        senses.backward(shared.grad)
        self.senses.update(pace * self.rates.offsets)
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
            save_file(state | {"step": torch.tensor(self.step)}, temporary)

    def load(self, path: Path) -> None:
        """Read what ``save`` wrote."""
        state, optimiser = load_file(path), self.optimiser.state_dict()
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
