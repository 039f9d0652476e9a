"""The context encoder in torch: a lean BERT forward pass in bfloat16, over packed rows."""

from __future__ import annotations

from collections.abc import Sequence
from pathlib import Path

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from wsdkg.methods.encoder.table import DIMENSIONS
from wsdkg.neural import arrays, tuning
from wsdkg.neural.bases import HEADS, LAYERS, LINEARS, Base, Weights


def fastest_type() -> torch.dtype:
    """Return bfloat16 where the processor computes in it; emulating it is very slow."""
    return torch.bfloat16 if torch.cpu._is_avx512_bf16_supported() else torch.float32


class Network(nn.Module):
    """An encoder whose layers above *frozen* learn, fully or (given a *rank*) by LoRA.

    It starts from its base model, or from the tuning file *start*.
    """

    def __init__(
        self,
        base: Base,
        taps: Sequence[int],
        start: Path | None = None,
        *,
        frozen: int = LAYERS,
        rank: int = 0,
    ) -> None:
        super().__init__()
        self.base, self.taps, self.rank, self.dtype = base, taps, rank, fastest_type()
        self.subwords = torch.from_numpy(base.subword_vectors()).to(self.dtype)
        self.fixed: dict[str, Tensor] = {}
        self.tuned = nn.ParameterDict()
        for name, array in tuning.tuned(base, start).items():
            layer, *rest = name.split(".")
            if layer.isdigit() and int(layer) >= max(self.taps):
                continue
            learns = layer.isdigit() and int(layer) >= frozen
            if learns and not (rank and rest[0] in LINEARS):
                self.tuned[name.replace(".", "_")] = nn.Parameter(torch.tensor(array))
                continue
            self.fixed[name] = torch.tensor(array).to(self.dtype)
            if learns and rest[1] == "weight":
                rows, columns = array.shape
                stem = f"{layer}_{rest[0]}"
                self.tuned[f"{stem}_a"] = nn.Parameter(torch.randn(rank, columns) / columns**0.5)
                self.tuned[f"{stem}_b"] = nn.Parameter(torch.zeros(rows, rank))
        self.head = nn.Linear(len(self.taps) * base.width, DIMENSIONS)
        if start:
            head = arrays.read(start, "head.").items()
            self.head.load_state_dict({key[5:]: torch.tensor(array) for key, array in head})

    def _get(self, name: str) -> Tensor:
        if name in self.fixed:
            return self.fixed[name]
        return self.tuned[name.replace(".", "_")].to(self.dtype)

    def _linear(self, name: str, x: Tensor) -> Tensor:
        y = functional.linear(x, self._get(f"{name}.weight"), self._get(f"{name}.bias"))
        if f"{name}_a".replace(".", "_") in self.tuned:
            y.addmm_(x @ self._get(f"{name}.a").T, self._get(f"{name}.b").T)
        return y

    def _norm(self, name: str, x: Tensor) -> Tensor:
        weight, bias = self._get(f"{name}.weight"), self._get(f"{name}.bias")
        return functional.layer_norm(x, weight.shape, weight, bias, self.base.epsilon)

    def states(self, ids: Tensor, positions: Tensor) -> list[Tensor]:
        """Return the subword vectors of each tap. A passage begins wherever a position is 0."""
        rows, length = ids.shape
        passage = (positions == 0).cumsum(1)
        apart = passage[:, :, None] != passage[:, None, :]
        mask = (-1e4 * apart).to(self.dtype).repeat_interleave(HEADS, 0)
        scale = (self.base.width // HEADS) ** -0.5
        x = self.subwords[ids.flatten()] + self.fixed["positions"][positions.flatten()]
        x = self._norm("norm", x)
        taps = []
        for layer in range(max(self.taps)):
            qkv = self._linear(f"{layer}.qkv", x).view(rows, length, 3, HEADS, -1)
            query, key, value = qkv.permute(2, 0, 3, 1, 4).flatten(1, 2).unbind(0)
            # Spelt out, attention is four times as fast on a CPU as torch's fused one.
            mixed = torch.baddbmm(mask, query, key.mT, alpha=scale).softmax(-1) @ value
            mixed = mixed.view(rows, HEADS, length, -1).transpose(1, 2).reshape(x.shape)
            x = self._norm(f"{layer}.norm1", x + self._linear(f"{layer}.out", mixed))
            inner = functional.gelu(self._linear(f"{layer}.up", x))
            x = self._norm(f"{layer}.norm2", x + self._linear(f"{layer}.down", inner))
            if layer + 1 in self.taps:
                taps.append(x)
        return taps

    def forward(self, ids: Tensor, positions: Tensor, pooling: Tensor) -> Tensor:
        """Return a unit vector for each row of *pooling*, which averages a word's subwords."""
        pooled = [(pooling.to(self.dtype) @ x).float() for x in self.states(ids, positions)]
        joined = torch.cat([functional.layer_norm(x, x.shape[1:]) for x in pooled], 1)
        return functional.normalize(self.head(functional.dropout(joined, 0.1, self.training)))

    def learnt(self) -> Weights:
        """Return the tuned arrays under the names of the base's layout."""
        values = {name.replace("_", "."): value for name, value in self.tuned.items()}
        values |= {"head.weight": self.head.weight, "head.bias": self.head.bias}
        return {name: np.array(value.detach().numpy()) for name, value in values.items()}
