"""Learning from labels: one or two context encoders against one set of sense vectors."""

from __future__ import annotations

from collections.abc import Sequence

from torch import Tensor
from torch.nn import functional

from wsdkg.methods.encoder.scoring import SCALE
from wsdkg.methods.encoder.training.batches import Batch
from wsdkg.methods.encoder.training.loop import Loop, Rates
from wsdkg.methods.encoder.training.network import Network
from wsdkg.methods.encoder.training.records import UNKNOWN
from wsdkg.methods.encoder.training.senses import Senses

_OPEN = 0.3  # weight of the softmax over every concept in the batch
_DISTIL = 0.6  # weight of a teacher's opinion


def losses(logits: Tensor, batch: Batch, teacher: Tensor | None) -> tuple[Tensor, float]:
    """Return each mark's loss, and the mean that the labels alone give among the candidates."""
    closed, opened = (logits + batch.offsets).log_softmax(1), logits.log_softmax(1)
    own, among_all = (
        functional.nll_loss(each, batch.gold, ignore_index=UNKNOWN, reduction="none")
        for each in (closed, opened)
    )
    loss = own + _OPEN * among_all
    if teacher is not None:
        soft = -((teacher + batch.offsets).softmax(1) * closed).sum(1)
        soft -= 2 * _OPEN * (teacher.softmax(1) * opened).sum(1)
        loss = (1 - _DISTIL) * loss + _DISTIL * soft
    return loss, own.sum().item() / max(1, int((batch.gold != UNKNOWN).sum()))


class Trainer(Loop):
    """Trains *networks* together. With *distil*, the first also teaches the second."""

    def __init__(
        self, networks: Sequence[Network], senses: Senses, rates: Rates, *, distil: bool = True
    ) -> None:
        super().__init__(networks, rates, senses)
        self.senses, self.distil = senses, distil

    def gradients(self, batch: Batch, pace: float) -> list[float]:
        senses = self.senses(batch.concepts)
        shared = senses.detach().requires_grad_()
        teacher: Tensor | None = None
        figures = []
        for network in self.networks:
            logits = SCALE * network(batch.ids, batch.positions, batch.pooling) @ shared.T
            loss, figure = losses(logits, batch, teacher)
            # The student's pull on the senses is halved; Adam undoes that for its own weights.
            (loss @ batch.weights * (1 if teacher is None else 0.5)).backward()
            teacher = logits.detach() if self.distil else None
            figures.append(figure)
        senses.backward(shared.grad)
        self.senses.update(pace * self.rates.offsets)
        return figures
