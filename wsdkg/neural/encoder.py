"""The torch-free encoder."""

from __future__ import annotations

import os
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from itertools import chain
from pathlib import Path
from typing import Any

import numpy as np

from wsdkg.errors import InputError
from wsdkg.neural import arrays
from wsdkg.neural.bases import BASES, LAYERS, Base
from wsdkg.neural.subwords import END, START, split
from wsdkg.progress import log
from wsdkg.storage import cached_file

WINDOW = 160  # subwords read at once
_MARGIN = 16  # context shared by the windows of a longer passage
_GRAPH_VERSION = 1
_GPU_PROVIDERS = ("CUDAExecutionProvider", "ROCMExecutionProvider", "DmlExecutionProvider")


class Encoder:
    """Gives each word of a tokenised passage, in any language, a vector in context.

    *base* is ``small`` (384 numbers a layer) or ``base`` (768). *layers*, from 0 to 12, are
    returned side by side, and nothing above them is computed. *tuning* is a file of trained
    changes. Passages are read one by one on all cores, so that a vector never depends on what
    else is in the call. Safe to share between threads.

    >>> Encoder("small", layers=[6]).words([["Na", "wzgórzu", "stoi", "zamek"]])[0].shape
    (4, 384)
    """

    def __init__(
        self,
        base: str | Base = "small",
        *,
        layers: Sequence[int] = (LAYERS,),
        tuning: Path | None = None,
    ) -> None:
        if isinstance(base, str) and base not in BASES:
            raise InputError(f"unknown encoder {base!r}: choose from {', '.join(BASES)}")
        if not layers or not all(0 <= layer <= LAYERS for layer in layers):
            raise InputError(f"an encoder's layers run from 0 to {LAYERS}")
        self.base = BASES[base] if isinstance(base, str) else base
        self.width = self.base.width * len(layers)
        self._session, self._workers = self._open(layers, tuning)

    def _open(self, layers: Sequence[int], tuning: Path | None) -> tuple[Any, int]:
        # By default it reports to Microsoft. Only the variable stops the first report.
        os.environ.setdefault("ORT_DISABLE_TELEMETRY", "1")
        import onnxruntime

        onnxruntime.disable_telemetry_events()
        gpus = [name for name in _GPU_PROVIDERS if name in onnxruntime.get_available_providers()]
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1
        options.enable_mem_pattern = False
        options.log_severity_level = 3
        # Without VNNI, x86 processors overflow on signed 8-bit weights.
        options.add_session_config_entry("session.x64quantprecision", "1")
        if gpus:
            path = self._graph(layers, tuning, quantised=False)
            session = onnxruntime.InferenceSession(path, options, [*gpus, "CPUExecutionProvider"])
            if session.get_providers()[0] in gpus:
                return session, 1
        path = self._graph(layers, tuning, quantised=True)
        cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
        # On a CPU, that fusion is ten times slower than the two operators it replaces.
        session = onnxruntime.InferenceSession(
            path, options, ["CPUExecutionProvider"], disabled_optimizers=["SkipLayerNormFusion"]
        )
        return session, cores or 1

    def _graph(self, layers: Sequence[int], tuning: Path | None, *, quantised: bool) -> Path:
        key = [self.base.revision[:8], arrays.digest(tuning) if tuning else "plain", *layers]
        key += ["int8" if quantised else "fp32", f"v{_GRAPH_VERSION}"]

        def write(path: Path) -> None:
            from wsdkg.neural.graph import build
            from wsdkg.neural.tuning import tuned

            weights = tuned(self.base, tuning)
            log.info("Preparing the encoder (once)")
            path.write_bytes(build(self.base, weights, layers, quantised=quantised))

        return cached_file(f"encoder/{'-'.join(map(str, key))}.onnx", write)

    def subwords(self, passages: Sequence[Sequence[str]]) -> list[tuple[np.ndarray, np.ndarray]]:
        """Return each passage's subword vectors, and the word that each subword belongs to."""
        pieces = [split(passage) for passage in passages]
        flat = [list(chain.from_iterable(words)) for words in pieces]
        used = np.array(sorted({START, END, *chain.from_iterable(flat)}))
        table = self.base.subword_vectors(used.tolist())
        vectors = [np.empty((len(ids), self.width), np.float32) for ids in flat]

        def read(job: tuple[int, int, int, int, int]) -> None:
            number, left, start, stop, right = job
            rows = used.searchsorted([START, *flat[number][left:right], END])
            positions = np.arange(len(rows), dtype=np.int64)
            inputs = {"subwords": table[rows][None], "positions": positions[None]}
            states = self._session.run(None, inputs)[0][0]
            vectors[number][start:stop] = states[1 + start - left : 1 + stop - left]

        jobs = [(n, *window) for n, ids in enumerate(flat) for window in _windows(len(ids))]
        with ThreadPoolExecutor(self._workers) as pool:
            list(pool.map(read, jobs))
        owners = [np.repeat(np.arange(len(words)), [len(w) for w in words]) for words in pieces]
        return list(zip(vectors, owners, strict=True))

    def words(self, passages: Sequence[Sequence[str]]) -> list[np.ndarray]:
        """Return a matrix for each passage, with the mean of each word's subwords as a row."""
        means = []
        for vectors, owners in self.subwords(passages):
            sizes = np.bincount(owners)
            mean = vectors[sizes.cumsum() - sizes]
            for nth in range(1, sizes.max(initial=0)):
                longer = np.flatnonzero(sizes > nth)
                mean[longer] += vectors[(sizes.cumsum() - sizes)[longer] + nth]
            means.append(mean / sizes[:, None].astype(np.float32))
        return means


def _windows(length: int) -> Iterator[tuple[int, int, int, int]]:
    """Yield (left, start, stop, right): read from left to right, keep from start to stop."""
    count = min(length, 1) if length <= WINDOW else -(-length // (WINDOW - 2 * _MARGIN))
    for number in range(count):
        start, stop = length * number // count, length * (number + 1) // count
        yield max(0, start - _MARGIN), start, stop, min(length, stop + _MARGIN)
