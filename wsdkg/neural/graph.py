"""Builds a base model's ONNX graph from its weights.

In 8 bits, no scale depends on other subwords, so a passage reads the same in any batch.
"""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np
from onnx import GraphProto, NodeProto, TensorProto, helper, numpy_helper

from wsdkg.neural.bases import HEADS, Base, Weights

Peaks = Mapping[str, np.ndarray]  # the largest size of each channel of each probe

_FUSED = "com.microsoft"
_ONE, _MIDDLE = np.array(1, np.float32), np.array(128, np.uint8)
_GELU_ZERO, _GELU_LEAST = 20, 0.17  # the code of 0, and how far below 0 the function goes
# A sample misses a quiet channel's rare values, so none gets less room than this percentile.
_FLOOR, _HEADROOM = 99, 1.1


class _Normed(NamedTuple):
    """A layer norm's output is ``plain * gain + shift``.

    A few channels have a huge gain. Rounding before it keeps them from drowning the rest.
    """

    plain: str
    gain: np.ndarray
    shift: np.ndarray


class _Builder:
    """Without *peaks*, everything stays in floats. Tensors have a row for each subword."""

    def __init__(self, base: Base, weights: Weights, peaks: Peaks | None) -> None:
        self.base, self.weights, self.peaks = base, weights, peaks
        self.nodes: list[NodeProto] = []
        self.constants: list[TensorProto] = []
        self.probes: list[str] = []
        self.batch_shape = self.node("Shape", "subwords")

    def node(self, operator: str, *inputs: str | np.ndarray, to: str = "", **options: Any) -> str:
        names = []
        for value in inputs:
            if isinstance(value, np.ndarray):
                self.constants.append(numpy_helper.from_array(value, f"c{len(self.constants)}"))
                value = self.constants[-1].name
            names.append(value)
        output = to or f"n{len(self.nodes)}"
        self.nodes.append(helper.make_node(operator, names, [output], **options))
        return output

    def pair(self, name: str) -> tuple[np.ndarray, np.ndarray]:
        return self.weights[f"{name}.weight"], self.weights[f"{name}.bias"]

    def steps(self, probe: str) -> np.ndarray:
        """Return what one unit stands for in each channel of *probe*."""
        self.probes.append(probe)
        if not self.peaks:
            return np.ones(self.base.width, np.float32)
        peaks = self.peaks[probe]
        return np.maximum(peaks, np.percentile(peaks, _FLOOR)) * np.float32(_HEADROOM / 127)

    def rounded(self, x: str) -> str:
        # ONNX Runtime 1.23 lacks the standard one in this opset.
        return self.node("QuantizeLinear", x, _ONE, _MIDDLE, domain=_FUSED) if self.peaks else x

    def linear(
        self, x: str, matrix: np.ndarray, *bias: np.ndarray, zero: np.ndarray = _MIDDLE
    ) -> str:
        if not self.peaks:
            return self.node("Gemm", x, matrix, *bias, transB=1)
        scale = np.abs(matrix).max(1).clip(1e-9) / np.float32(127)
        codes = np.rint(matrix.T / scale).astype(np.int8, order="C")
        inputs = x, codes, _ONE, scale, zero, np.zeros((), np.int8), *bias
        return self.node("MatMulIntegerToFloat", *inputs, domain=_FUSED)

    def norm(self, name: str, x: str) -> _Normed:
        (gain, shift), steps = self.pair(name), self.steps(name)
        self.node("LayerNormalization", x, 1 / steps, epsilon=self.base.epsilon, to=name)
        return _Normed(name, gain * steps, shift)

    def whole(self, x: _Normed, bias: np.ndarray | int = 0) -> str:
        return self.node("Add", self.node("Mul", x.plain, x.gain), x.shift + bias)

    def wanted(self, x: _Normed) -> _Normed:
        return x._replace(plain=self.node("Gather", x.plain, "wanted"))

    def attention(self, layer: int, x: _Normed, *, last: bool) -> _Normed:
        matrix, bias = self.pair(f"{layer}.qkv")
        query, key, value = np.split(matrix * x.gain, 3)
        query_bias, _, value_bias = np.split(bias + matrix @ x.shift, 3)
        mixed = f"{layer}.mixed"
        steps, codes = self.steps(mixed), self.rounded(x.plain)
        parts = (
            self.linear(codes, query, query_bias),
            self.linear(codes, key),  # its bias would add the same to every logit
            self.linear(codes, value / steps[:, None], value_bias / steps),
        )
        qkv = [self.node("Reshape", part, self.batch_shape) for part in parts]
        if self.peaks:  # faster on a CPU, but not every GPU provider has it
            heads = self.node("Attention", *qkv, q_num_heads=HEADS, kv_num_heads=HEADS)
        else:
            heads = self.node("MultiHeadAttention", *qkv, domain=_FUSED, num_heads=HEADS)
        self.node("Reshape", heads, np.array([-1, self.base.width], np.int64), to=mixed)
        if last:  # nothing attends to the other subwords any more
            mixed, x = self.node("Gather", mixed, "wanted"), self.wanted(x)
        matrix, bias = self.pair(f"{layer}.out")
        outer = self.linear(self.rounded(mixed), matrix * steps, bias + x.shift)
        return self.norm(f"{layer}.norm1", self.node("Add", outer, self.node("Mul", *x[:2])))

    def feed_forward(self, layer: int, x: _Normed) -> _Normed:
        matrix, bias = self.pair(f"{layer}.up")
        inner = self.linear(self.rounded(x.plain), matrix * x.gain, bias + matrix @ x.shift)
        matrix, bias = self.pair(f"{layer}.down")
        outer = self.row_by_row(self.node("Gelu", inner, domain=_FUSED), matrix)
        return self.norm(f"{layer}.norm2", self.node("Add", outer, self.whole(x, bias)))

    def row_by_row(self, x: str, matrix: np.ndarray) -> str:
        """Return ``linear`` of GELU's output, whose spikes call for a scale to each subword."""
        if not self.peaks:
            return self.linear(x, matrix)
        across, zero = np.array([1], np.int64), np.array(_GELU_ZERO, np.uint8)
        top = self.node("ReduceMax", x, across, keepdims=0)
        step = self.node("Div", top, np.array(255 - _GELU_ZERO, np.float32))
        step = self.node("Max", step, np.array(_GELU_LEAST / _GELU_ZERO, np.float32))
        zeros = self.node("Expand", zero, self.node("Shape", step))
        codes = self.node("QuantizeLinear", x, step, zeros, axis=0, domain=_FUSED)
        product = self.linear(codes, matrix, zero=zero)
        return self.node("Mul", product, self.node("Unsqueeze", step, across))

    def layers(self, count: int) -> list[_Normed]:
        """Return the wanted subwords' states, from the embeddings up."""
        length = self.node("Shape", "subwords", start=1, end=2)
        positions = self.node("Slice", self.weights["positions"], np.zeros(1, np.int64), length)
        x = self.norm("norm", self.node("Flatten", self.node("Add", "subwords", positions), axis=2))
        states = []
        for layer in range(count):
            states.append(self.wanted(x))
            x = self.feed_forward(layer, self.attention(layer, x, last=layer == count - 1))
        return [*states, x if count else self.wanted(x)]

    def model(self, outputs: Sequence[str]) -> bytes:
        value = helper.make_tensor_value_info
        inputs = [
            value("subwords", TensorProto.FLOAT, ["passages", "length", self.base.width]),
            value("wanted", TensorProto.INT64, ["rows"]),
        ]
        used, nodes = set(outputs), []
        for node in reversed(self.nodes):
            if node.output[0] in used:
                used.update(node.input)
                nodes.append(node)
        results = [value(name, TensorProto.FLOAT, None) for name in outputs]
        graph = helper.make_graph(nodes[::-1], "encoder", inputs, results, self.constants)
        return _serialised(graph, 23 if self.peaks else 17)


def _serialised(graph: GraphProto, opset: int) -> bytes:
    opsets = helper.make_opsetid("", opset), helper.make_opsetid(_FUSED, 1)
    return helper.make_model(graph, opset_imports=opsets, ir_version=10).SerializeToString()


def largest_products() -> bytes:
    """Return a model that multiplies unsigned codes by a matrix of the largest signed weight."""
    matrix = numpy_helper.from_array(np.full((64, 64), 127, np.int8), "matrix")
    codes = helper.make_tensor_value_info("codes", TensorProto.UINT8, [8, 64])
    sums = helper.make_tensor_value_info("sums", TensorProto.INT32, None)
    node = helper.make_node("MatMulInteger", ["codes", "matrix"], ["sums"])
    return _serialised(helper.make_graph([node], "products", [codes], [sums], [matrix]), 17)


def probed(base: Base, weights: Weights, layers: Sequence[int]) -> bytes:
    """Return a model whose outputs are the tensors that ``build`` needs the peaks of."""
    builder = _Builder(base, weights, None)
    builder.layers(max(layers))
    return builder.model(builder.probes)


def build(base: Base, weights: Weights, layers: Sequence[int], peaks: Peaks | None) -> bytes:
    """Return a model from passages of one length to the *layers* of their wanted subwords."""
    builder = _Builder(base, weights, peaks)
    states = builder.layers(max(layers))
    return builder.model(
        [builder.node("Concat", *(builder.whole(states[n]) for n in layers), axis=1)]
    )
