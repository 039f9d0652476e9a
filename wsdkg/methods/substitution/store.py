"""Where trained language models are kept: a folder a language, a file of plain arrays a model."""

from __future__ import annotations

import json
import re
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np

from wsdkg.errors import InputError, ResourceError
from wsdkg.neural import arrays
from wsdkg.storage import home

VERSION = 1
Model = dict[str, Any]  # arrays, and what JSON can hold


def path_of(folder: Path | None, lang: str, name: str) -> Path:
    """Return the file of the model *name*, in *folder* or else in the language's default one."""
    if not re.fullmatch(r"[\w-]{1,35}", lang):
        raise InputError(f"{lang!r} is not a language code")
    return (folder.expanduser() if folder else home() / "lm" / lang) / f"{name}.safetensors"


def write(folder: Path | None, lang: str, name: str, model: Model) -> Path:
    """Write *model*, and return its file."""
    stored = {key: value for key, value in model.items() if isinstance(value, np.ndarray)}
    about = {key: value for key, value in model.items() if key not in stored}
    header = json.dumps({"version": VERSION, "lang": lang, **about})
    path = path_of(folder, lang, name)
    arrays.write(path, {"about": np.frombuffer(header.encode(), np.uint8), **stored})
    return path


def read(folder: Path | None, lang: str, name: str, keys: Sequence[str]) -> Model:
    """Return a model that has *keys*, or fail with the command that trains it."""
    path = path_of(folder, lang, name)
    command = f"wsdkg train lm --lang {lang} --scorer {name}"
    command += f' --output "{folder}"' if folder else ""
    if not path.is_file():
        raise ResourceError(f"there is no {name} model for {lang!r}: run {command}")
    try:
        model: Model = arrays.read(path)
        model |= json.loads(model.pop("about").tobytes())
        if model["version"] > VERSION:
            raise InputError(f"{path} was written by a newer wsdkg: upgrade wsdkg")
        if model["lang"] != lang:
            raise InputError(f"{path} is a model of {model['lang']!r}, but the text is {lang!r}")
        return {key: model[key] for key in keys}
    except (ResourceError, KeyError, ValueError, TypeError) as error:
        raise ResourceError(f"{path} is damaged: run {command}") from error
