"""Personalised PageRank over a whole undirected graph, many walks side by side."""

from __future__ import annotations

from typing import Any

import numpy as np
from llvmlite import ir
from numba import njit, types
from numba.extending import intrinsic
from scipy.sparse import csr_array

# Fetching a neighbour costs the same for one walk as for a few vector registers of them.
LANES = 32
_CACHE_LINE = 64


def _typed_blend(_: Any, into: Any, i: Any, keep: Any, weight: Any, rows: Any, j: Any) -> Any:
    """``into[i] = keep * into[i] + weight * rows[j]``, on float32 rows of ``LANES`` numbers.

    Numba compiles the same as a loop into code that is several times slower.
    """

    def generate(context: Any, builder: Any, signature: Any, values: Any) -> None:
        vector = ir.VectorType(ir.FloatType(), LANES)

        def address(matrix: Any, row: Any) -> Any:
            data = context.make_array(into)(context, builder, matrix).data
            return builder.gep(builder.bitcast(data, vector.as_pointer()), [row])

        def scaled(pointer: Any, factor: Any) -> Any:
            first = builder.insert_element(vector(None), factor, ir.IntType(32)(0))
            spread = builder.shuffle_vector(
                first, first, ir.VectorType(ir.IntType(32), LANES)(None)
            )
            return builder.fmul(builder.load(pointer, align=4), spread)

        target, source = address(*values[:2]), address(*values[4:])
        total = builder.fadd(scaled(target, values[2]), scaled(source, values[3]))
        builder.store(total, target, align=4)

    return types.void(into, types.intp, keep, weight, rows, types.intp), generate


_blend: Any = intrinsic(_typed_blend)  # numba supplies the first argument


@njit(cache=True, nogil=True)
def _sweep(
    starts: np.ndarray,
    ends: np.ndarray,
    weights: np.ndarray,
    seed_rows: np.ndarray,
    seeds: np.ndarray,
    shares: np.ndarray,
) -> None:
    total = np.zeros((1, LANES), np.float32)
    zero, one = np.float32(0), np.float32(1)
    for node in range(len(shares)):
        _blend(total, 0, zero, one, seeds, seed_rows[node])
        for edge in range(starts[node], starts[node + 1]):
            _blend(total, 0, one, weights[edge], shares, ends[edge])
        _blend(shares, node, zero, one, total, 0)


class Walker:
    """Walks a symmetric matrix of edge weights."""

    def __init__(self, edges: csr_array, damping: float, iterations: int) -> None:
        self.damping, self.iterations = damping, iterations
        degrees = edges.sum(1)
        self.degrees = np.where(degrees > 0, degrees, 1)
        weights = damping * edges.data / np.repeat(self.degrees, np.diff(edges.indptr))
        self._edges = edges.indptr, edges.indices.astype(np.int32), weights.astype(np.float32)

    def shares(self, seeds: csr_array) -> np.ndarray:
        """Return each node's PageRank over its degree, in a column for each row of *seeds*.

        There are at most ``LANES`` rows. Gauss-Seidel sweeps use each new value at once, and so
        need half the iterations of the power method.
        """
        entries, size = seeds.tocoo(), len(self.degrees)
        seed_rows = np.zeros(size, np.int32)
        seed_rows[entries.col] = np.arange(1, entries.nnz + 1)
        restarts = np.zeros((entries.nnz + 1, LANES), np.float32)
        masses = (1 - self.damping) * entries.data / self.degrees[entries.col]
        restarts[seed_rows[entries.col], entries.row] = masses
        memory = np.zeros((size + 1) * LANES, np.float32)
        start = -memory.ctypes.data % _CACHE_LINE // memory.itemsize
        shares = memory[start : start + size * LANES].reshape(size, LANES)
        for _ in range(self.iterations):
            _sweep(*self._edges, seed_rows, restarts, shares)
        return shares
