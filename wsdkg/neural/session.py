"""Opens a base model on ONNX Runtime: in floats on a GPU, else in 8 bits."""

from __future__ import annotations

import os
import threading
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np

from wsdkg.neural import arrays
from wsdkg.neural.bases import Base
from wsdkg.neural.subwords import END, START, UNKNOWN, VOCABULARY
from wsdkg.progress import log
from wsdkg.storage import cached_file

Run = Callable[[dict[str, np.ndarray]], list[np.ndarray]]

_GRAPH_VERSION = 3
_CPU = "CPUExecutionProvider"
_GPUS = ("CUDAExecutionProvider", "DmlExecutionProvider")


def _runtime() -> Any:
    # By default it reports to Microsoft. Only the variable stops the first report.
    os.environ.setdefault("ORT_DISABLE_TELEMETRY", "1")
    import onnxruntime

    onnxruntime.disable_telemetry_events()
    return onnxruntime


def _start(model: Path | bytes, *gpus: str, unsigned: bool = False) -> Any:
    runtime = _runtime()
    options = runtime.SessionOptions()
    options.intra_op_num_threads = 1
    options.enable_mem_pattern = False
    options.log_severity_level = 3
    options.add_session_config_entry("session.x64quantprecision", str(int(unsigned)))
    # On a CPU, that fusion is ten times slower than the two operators it replaces.
    slow = [] if gpus else ["SkipLayerNormFusion"]
    return runtime.InferenceSession(model, options, [*gpus, _CPU], disabled_optimizers=slow)


def _overflows() -> bool:
    """Return whether this processor needs unsigned weights, as an x86 without VNNI does.

    ONNX Runtime's own check also says so of those with VNNI, which it then slows down.
    """

    def write(path: Path) -> None:
        from wsdkg.neural.graph import largest_products

        path.write_bytes(largest_products())

    session = _start(cached_file(f"encoder/overflow-v{_GRAPH_VERSION}.onnx", write))
    codes = np.full(session.get_inputs()[0].shape, 255, np.uint8)
    return bool((session.run(None, {"codes": codes})[0] != 255 * 127 * codes.shape[1]).any())


def _peaks(base: Base, probed: bytes) -> dict[str, np.ndarray]:
    """Return how large each probe's channels get on jumbles of subwords, common ones mostly."""
    session, random = _start(probed), np.random.default_rng(0)
    found = []
    for length in range(2, 66, 2):
        logs = random.uniform(np.log(UNKNOWN + 1), np.log(VOCABULARY), length)
        vectors = base.subword_vectors([START, *np.exp(logs).astype(int).tolist(), END])
        outputs = session.run(None, {"subwords": vectors[None], "wanted": np.arange(len(vectors))})
        found.append([np.abs(output).max(0) for output in outputs])
    names = [output.name for output in session.get_outputs()]
    return dict(zip(names, np.max(found, 0), strict=True))


def _graph(base: Base, layers: Sequence[int], tuning: Path | None, *, quantised: bool) -> Path:
    key = [base.revision[:8], arrays.digest(tuning) if tuning else "plain", *layers]
    key += ["int8" if quantised else "fp32", f"v{_GRAPH_VERSION}"]

    def write(path: Path) -> None:
        from wsdkg.neural.graph import build, probed
        from wsdkg.neural.tuning import tuned

        weights = tuned(base, tuning)
        log.info("Preparing the encoder (once)")
        peaks = _peaks(base, probed(base, weights, layers)) if quantised else None
        path.write_bytes(build(base, weights, layers, peaks))

    return cached_file(f"encoder/{'-'.join(map(str, key))}.onnx", write)


def _in_turns(session: Any) -> Run:
    """DirectML allows one call at a time."""
    lock = threading.Lock()

    def run(inputs: dict[str, np.ndarray]) -> list[np.ndarray]:
        with lock:
            return session.run(None, inputs)

    return run


def open_session(base: Base, layers: Sequence[int], tuning: Path | None) -> tuple[Run, int]:
    """Return what runs ``graph.build``'s model, and how many threads should call it."""
    if gpus := [name for name in _GPUS if name in _runtime().get_available_providers()]:
        session = _start(_graph(base, layers, tuning, quantised=False), *gpus)
        if session.get_providers()[0] in gpus:
            return _in_turns(session), 1
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    session = _start(_graph(base, layers, tuning, quantised=True), unsigned=_overflows())
    return partial(session.run, None), cores or 1
