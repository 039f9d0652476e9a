"""What training changed in a base model, stored as differences from it."""

from __future__ import annotations

from pathlib import Path

import numpy as np

from wsdkg.errors import ResourceError
from wsdkg.neural import arrays
from wsdkg.neural.bases import Base, Weights

# Rounding steps. A whole matrix's change bears coarser ones than LoRA's few factors.
_FULL_STEP, _FINE_STEP = 0.3, 0.05


def save(path: Path, base: Base, learnt: Weights, earlier: Path | None = None) -> None:
    """Write *learnt*: new values of the base's arrays, LoRA factors (``.a``, ``.b``) and a head.

    Where training went on from the file *earlier*, its changes are kept too.
    """
    original = base.weights()
    changes = {name: array - original.get(name, 0) for name, array in learnt.items()}
    for name, array in arrays.read(earlier).items() if earlier else ():
        if name not in changes:
            changes[name] = array
        elif name.endswith((".a", ".b")):  # two LoRAs side by side are their sum
            changes[name] = np.concatenate([array, changes[name]], int(name.endswith(".b")))
    steps = {
        name: _FULL_STEP if name in original else _FINE_STEP
        for name, array in changes.items()
        if array.ndim == 2
    }
    arrays.write(path, changes, steps)


def tuned(base: Base, path: Path | None) -> Weights:
    """Return the base's weights with the changes in *path* applied."""
    weights = base.weights()
    changes = arrays.read(path) if path else {}
    for name, change in changes.items():
        if name.endswith(".a"):
            name, change = f"{name[:-2]}.weight", changes[f"{name[:-2]}.b"] @ change
        if name in weights:
            if change.shape != weights[name].shape:
                raise ResourceError(f"{path} was not trained from {base.repository}")
            weights[name] = (weights[name] + change).astype(np.float32)
    return weights
