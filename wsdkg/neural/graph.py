"""Builds a base model's ONNX graph from its weights, in ONNX Runtime's fused operators."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

import numpy as np
from onnx import NodeProto, TensorProto, helper, numpy_helper

from wsdkg.neural.bases import HEADS, Base, Weights

_FUSED = "com.microsoft"
_BLOCK = 128


class _Builder:
    def __init__(self, base: Base, weights: Weights, quantised: bool) -> None:
        self.base, self.weights, self.quantised = base, weights, quantised
        self.nodes: list[NodeProto] = []
        self.constants: list[TensorProto] = []

    def node(self, operator: str, *inputs: str | np.ndarray, **attributes: Any) -> str:
        names = []
        for value in inputs:
            if isinstance(value, np.ndarray):
                self.constants.append(numpy_helper.from_array(value, f"c{len(self.constants)}"))
                value = self.constants[-1].name
            names.append(value)
        output = f"n{len(self.nodes)}"
        self.nodes.append(helper.make_node(operator, names, [output], **attributes))
        return output

    def linear(self, x: str, matrix: np.ndarray, bias: np.ndarray) -> str:
        if not self.quantised:
            return self.node("Add", self.node("MatMul", x, matrix.T.copy()), bias)
        scale = np.abs(matrix).max(1).clip(1e-9) / np.float32(127)
        codes = np.rint(matrix.T / scale).astype(np.int8, order="C")
        zero = np.zeros(len(scale), np.int8)
        return self.node("DynamicQuantizeMatMul", x, codes, scale, zero, bias, domain=_FUSED)

    def blockwise(self, x: str, matrix: np.ndarray, bias: np.ndarray) -> str:
        """Return ``linear`` with a scale per block of inputs: slower, but proof against spikes."""
        if not self.quantised:
            return self.linear(x, matrix, bias)
        rows, columns = matrix.shape
        blocks = matrix.reshape(rows, -1, _BLOCK)
        scale = np.abs(blocks).max(2).clip(1e-9) / np.float32(127)
        codes = (np.rint(blocks / scale[..., None]) + 128).astype(np.uint8)
        shape = {"K": columns, "N": rows, "bits": 8, "block_size": _BLOCK, "accuracy_level": 4}
        return self.node("MatMulNBits", x, codes, scale, "", "", bias, domain=_FUSED, **shape)

    def pair(self, name: str) -> tuple[np.ndarray, np.ndarray]:
        return self.weights[f"{name}.weight"], self.weights[f"{name}.bias"]

    def norm(self, name: str, x: str, skip: str) -> tuple[str, str, np.ndarray, np.ndarray]:
        """Return a layer norm's output, and its parts before gain and shift.

        A few channels have a huge gain. Quantising before it keeps them from drowning the rest.
        """
        gain, shift = self.pair(name)
        total, ones = self.node("Add", x, skip), np.ones_like(gain)
        plain = self.node("LayerNormalization", total, ones, epsilon=self.base.epsilon)
        return self.node("Add", self.node("Mul", plain, gain), shift), plain, gain, shift

    def layers(self, count: int) -> list[str]:
        positions = self.node("Gather", self.weights["positions"], "positions")
        x, plain, gain, shift = self.norm("norm", "subwords", positions)
        states = [x]
        for layer in range(count):
            matrix, bias = self.pair(f"{layer}.qkv")
            parts = zip(np.split(matrix * gain, 3), np.split(bias + matrix @ shift, 3), strict=True)
            qkv = [self.linear(plain, *part) for part in parts]
            mixed = self.node("MultiHeadAttention", *qkv, domain=_FUSED, num_heads=HEADS)
            mixed = self.linear(mixed, *self.pair(f"{layer}.out"))
            x, plain, gain, shift = self.norm(f"{layer}.norm1", mixed, x)
            matrix, bias = self.pair(f"{layer}.up")
            inner = self.linear(plain, matrix * gain, bias + matrix @ shift)
            inner = self.node("Gelu", inner, domain=_FUSED)
            outer = self.blockwise(inner, *self.pair(f"{layer}.down"))
            x, plain, gain, shift = self.norm(f"{layer}.norm2", outer, x)
            states.append(x)
        return states


def build(base: Base, weights: Weights, layers: Sequence[int], *, quantised: bool) -> bytes:
    """Return a model from one passage's subword vectors to its *layers*, side by side."""
    builder = _Builder(base, weights, quantised)
    states = builder.layers(max(layers))
    output = builder.node("Concat", *(states[layer] for layer in layers), axis=2)
    value = helper.make_tensor_value_info
    inputs = [
        value("subwords", TensorProto.FLOAT, [1, "length", base.width]),
        value("positions", TensorProto.INT64, [1, "length"]),
    ]
    outputs = [value(output, TensorProto.FLOAT, [1, "length", base.width * len(layers)])]
    graph = helper.make_graph(builder.nodes, "encoder", inputs, outputs, builder.constants)
    opsets = [helper.make_opsetid("", 17), helper.make_opsetid(_FUSED, 1)]
    return helper.make_model(graph, opset_imports=opsets, ir_version=8).SerializeToString()
