"""Where LexPar's and SynWSD's models are kept, and how one comes to be on first use."""

from __future__ import annotations

import re
from collections.abc import Callable, Mapping
from pathlib import Path

import numpy as np
from filelock import FileLock

from wsdkg.errors import InputError, ResourceError
from wsdkg.lexpar.linker import Linker, learn
from wsdkg.lexpar.rules import Text, has_rules, rules_of
from wsdkg.lexpar.tally import Tally
from wsdkg.neural import arrays
from wsdkg.progress import log, task
from wsdkg.storage import home

VERSION = 1


def model_path(lang: str, kind: str, folder: str | Path | None = None) -> Path:
    """Return the file of *lang*'s model of a *kind*, ``lexpar`` or ``synwsd``."""
    if not re.fullmatch(r"[\w-]+", lang):
        raise InputError(f"{lang!r} is no language code")
    return Path(folder or home() / "models" / "synwsd").expanduser() / f"{lang}.{kind}"


def write_model(path: Path, kind: str, content: Mapping[str, np.ndarray]) -> None:
    """Store the arrays of a model, wholly or not at all."""
    arrays.write(path, {kind: np.array([VERSION]), **content})


def read_model(path: Path, kind: str, prefix: str = "") -> dict[str, np.ndarray]:
    """Return the arrays that ``write_model`` stored under *prefix*, without it."""
    if not np.array_equal(arrays.read(path, kind).get(kind, []), [VERSION]):
        raise ResourceError(f"{path} is no {kind} model of this wsdkg: run wsdkg train synwsd")
    return {name.removeprefix(prefix): a for name, a in arrays.read(path, prefix).items()}


def ensure(path: Path, make: Callable[[], object]) -> None:
    """Call *make* unless *path* exists, or another process makes it meanwhile."""
    if not path.exists():
        path.parent.mkdir(parents=True, exist_ok=True)
        with FileLock(path.with_name(f".{path.name}.lock")):
            if not path.exists():
                make()


def save_linker(linker: Linker, folder: str | Path | None = None) -> None:
    """Store what *linker* has learnt."""
    keys, counts = linker.counts.items()
    content = {"keys": keys, "counts": counts.astype(np.float32)}
    write_model(model_path(linker.lang, "lexpar", folder), "lexpar", content)


def load_linker(lang: str, folder: str | Path | None = None) -> Linker:
    """Return the linker of *lang* in *folder*, else the user's own.

    If the user has none, English, Polish and Romanian learn theirs from the default text, and
    other languages are linked by the common rules alone.
    """
    path = model_path(lang, "lexpar", folder)
    if not folder and has_rules(lang):
        ensure(path, lambda: save_linker(_default_linker(lang)))
    elif not folder and not path.exists():
        return Linker(lang)
    content = read_model(path, "lexpar")
    return Linker(lang, Tally.of(content["keys"], content["counts"]))


def _default_linker(lang: str) -> Linker:
    from wsdkg.corpora import default_corpus
    from wsdkg.text.analyser import Analyser

    log.info("LexPar has no model for %s: learning one from the default text, once", lang)
    texts: list[Text] = []  # 20 bytes a token
    with task("Tagging, tokens") as advance:
        for batch in Analyser(None, lang).batches(default_corpus(lang)):
            texts.append(rules_of(lang).encode([s for each in batch for s in each.sentences]))
            advance(len(texts[-1].lemmas))
    return learn(lang, texts)
