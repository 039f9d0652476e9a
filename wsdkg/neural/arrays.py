"""Files of learnt arrays: safetensors, with the large matrices rounded and entropy-coded."""

from __future__ import annotations

import zlib
from collections.abc import Mapping
from pathlib import Path

import numpy as np
from safetensors import SafetensorError, safe_open
from safetensors.numpy import save

from wsdkg.errors import ResourceError
from wsdkg.storage import atomic, sha256

FORMAT = "wsdkg-arrays-1"
_MAX_VALUES = 1 << 28  # in one matrix; the largest that we ship has a ninth of this


def write(
    path: Path, arrays: Mapping[str, np.ndarray], steps: Mapping[str, float] | None = None
) -> None:
    """Write *arrays*. A matrix named in *steps* is rounded to that share of each row's RMS."""
    stored = {}
    for name, array in arrays.items():
        if not steps or name not in steps:
            stored[name] = np.ascontiguousarray(array)
            continue
        rms = np.sqrt(np.mean(array**2, 1))
        scale = np.maximum(steps[name] * rms, np.abs(array).max(1) / 127).clip(1e-12)
        codes = np.rint(array / scale[:, None]).astype(np.int8)
        coder = zlib.compressobj(9, strategy=zlib.Z_HUFFMAN_ONLY)
        packed = coder.compress(codes.tobytes()) + coder.flush()
        stored[f"{name}:codes"] = np.frombuffer(packed, np.uint8)
        stored[f"{name}:scale"] = scale.astype(np.float32)
    with atomic(path) as temporary:
        temporary.write_bytes(save(stored, {"format": FORMAT}))


def read(path: Path, prefix: str = "", *, scaled: bool = True) -> dict[str, np.ndarray]:
    """Return the arrays whose names start with *prefix*; unless *scaled*, rounded ones as int8."""
    arrays = {}
    try:
        with safe_open(path, "np") as stored:
            if (found := (stored.metadata() or {}).get("format")) != FORMAT:
                raise ResourceError(f"{path} has format {found}, but this wsdkg reads {FORMAT}")
            for key in stored.keys():  # noqa: SIM118 (it is no mapping)
                name, _, part = key.partition(":")
                if not name.startswith(prefix) or part == "scale":
                    continue
                array = stored.get_tensor(key)
                if part:
                    scale = stored.get_tensor(f"{name}:scale")
                    inflater = zlib.decompressobj()
                    codes = inflater.decompress(array.tobytes(), _MAX_VALUES)
                    if not inflater.eof:
                        raise ValueError("a matrix is cut or too large")
                    array = np.frombuffer(codes, np.int8).reshape(len(scale), -1)
                    array = array * scale[:, None] if scaled else array
                arrays[name] = array
    except (OSError, SafetensorError, ValueError, zlib.error) as error:
        raise ResourceError(f"{path} is missing or damaged ({error})") from error
    return arrays


def digest(path: Path) -> str:
    """Return a short name for the content of *path*, to key caches by."""
    try:
        return sha256(path)[:16]
    except OSError as error:
        raise ResourceError(f"{path}: {error.strerror}") from error
