"""A model: a folder with sense vectors, tuned encoders, and the weights of their evidence."""

from __future__ import annotations

import json
from collections.abc import Mapping, Sequence
from functools import reduce
from operator import add
from pathlib import Path
from typing import Any

import numpy as np

from wsdkg.errors import InputError, ResourceError
from wsdkg.methods.encoder.reading import ENCODERS, PASSAGE, Reader
from wsdkg.methods.encoder.scoring import FEATURES, Weights
from wsdkg.methods.encoder.table import Table
from wsdkg.neural import Text
from wsdkg.storage import atomic

FORMAT = 1
SHIPPED = Path(__file__).parents[2] / "data" / "encoder"
NAMES = ("default", "accurate")
SENSES, OUTSIDE = "senses.safetensors", "outside.safetensors"


def locate(model: str | Path) -> Path:
    """Return the settings file of ``default``, ``accurate``, a folder, or a file in one."""
    if model in NAMES:
        return SHIPPED / f"{model}.json"
    path = Path(model).expanduser()
    path = path if path.suffix == ".json" and not path.is_dir() else path / "default.json"
    if not path.is_file():
        raise InputError(
            f"{model} is no model: give default, accurate or a folder from `wsdkg train encoder`"
        )
    return path


def write_settings(path: Path, settings: Mapping[str, Any]) -> None:
    """Write a model's settings file."""
    with atomic(path) as temporary:
        temporary.write_text(json.dumps(settings, indent=1) + "\n", "utf-8")


class Model:
    """Everything that the encoder method loads."""

    def __init__(self, model: str | Path = "default") -> None:
        path = locate(model)
        self.folder = path.parent
        try:
            self.settings = json.loads(path.read_bytes())
            if self.settings["format"] != FORMAT:
                raise ResourceError(
                    f"{path} has format {self.settings['format']}, but this wsdkg reads {FORMAT}"
                )
            self.shares = {name: float(x) for name, x in self.settings["encoders"].items()}
            # A text is read once for each of these sizes, and the readings are averaged.
            self.passages = [int(size) for size in self.settings.get("passages") or [PASSAGE]]
            self._weights = {
                lang: Weights(
                    *(
                        np.array([float(given[part][x]) for x in FEATURES[part]])
                        for part in FEATURES
                    )
                )
                for lang, given in self.settings["weights"].items()
            }
            if "*" not in self._weights or not set() < set(self.shares) <= set(ENCODERS):
                raise ValueError("weights or encoders are missing")
        except (OSError, ValueError, KeyError, TypeError, AttributeError, RecursionError) as error:
            raise ResourceError(f"{path} is damaged ({error!r})") from error
        self.table = Table(self.folder / SENSES)
        self.readers = {name: Reader(name, self.folder) for name in self.shares}

    def weights(self, lang: str) -> Weights:
        """Return the weights for *lang*; ``*`` stands for every language without its own."""
        return self._weights.get(lang) or self._weights["*"]

    def read(self, documents: Sequence[Sequence[Text]]) -> np.ndarray:
        """Return the encoders' mean vector for each span of each document's passages."""
        return reduce(
            add, (x * self.readers[name].read(documents) for name, x in self.shares.items())
        )
