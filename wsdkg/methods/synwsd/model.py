"""A trained model on disk: the counts, and the smoothed tables worked out from them."""

from __future__ import annotations

import threading
from collections.abc import Mapping
from pathlib import Path
from weakref import WeakValueDictionary

import numpy as np

from wsdkg.document import Candidate, Inventory
from wsdkg.errors import ResourceError
from wsdkg.graph import Graph
from wsdkg.lexpar import store
from wsdkg.lexpar.linker import Linker
from wsdkg.lexpar.rules import has_rules
from wsdkg.methods.synwsd.affinity import MeaningPairs
from wsdkg.methods.synwsd.counts import Counts
from wsdkg.methods.synwsd.smoothing import Smoothed, fit
from wsdkg.methods.synwsd.taxonomy import read_taxonomy
from wsdkg.progress import log

_SMOOTHED = {True: "labelled", False: "unlabelled"}


def save(counts: Counts, linker: Linker, graph: Graph, folder: str | Path | None = None) -> None:
    """Work out the model of *counts* and store it, with *linker*, in *folder* or as the user's."""
    log.info("Smoothing over hypernyms")
    senses, taxonomy = counts.senses(graph), read_taxonomy(graph, counts.lang)
    parts = {"counts": counts.arrays()}
    for labels, part in _SMOOTHED.items():
        parts[part] = fit(counts, senses, taxonomy, labels=labels)._asdict()
    content = {f"{part}.{k}": array for part, own in parts.items() for k, array in own.items()}
    store.save_linker(linker, folder)
    store.write_model(store.model_path(counts.lang, "synwsd", folder), "synwsd", content)


def _read(path: Path, part: str) -> Mapping[str, np.ndarray]:
    return store.read_model(path, "synwsd", f"{part}.")


def load_counts(lang: str, folder: str | Path) -> tuple[Counts, Linker]:
    """Return the counts and the linker that ``save`` stored in *folder*."""
    content = _read(store.model_path(lang, "synwsd", folder), "counts")
    return Counts.from_arrays(lang, content), store.load_linker(lang, folder)


class Model:
    """One language's model, read a part at a time as methods ask for it."""

    def __init__(self, graph: Graph, lang: str, folder: str | Path | None) -> None:
        self._graph, self._lang = graph, lang
        self._path = store.model_path(lang, "synwsd", folder)
        self.linker = store.load_linker(lang, folder)
        self._lock = threading.Lock()
        self._smoothed: dict[bool, Smoothed] = {}
        self._pairs: dict[Inventory, MeaningPairs] = {}
        self._counted: tuple[Counts, dict[int, list[Candidate]]] | None = None

    def smoothed(self, *, labels: bool) -> Smoothed:
        """Return the smoothed tables, learnt with or without sense *labels*."""
        with self._lock:
            if labels not in self._smoothed:
                tables = Smoothed(**_read(self._path, _SMOOTHED[labels]))
                # Compiled code reads these unchecked, and probes until it meets an empty key.
                if tables.keys.all() or tables.keys.shape != tables.values.shape:
                    raise ResourceError(f"{self._path} is damaged: run wsdkg train synwsd")
                self._smoothed[labels] = tables
            return self._smoothed[labels]

    def pairs(self, inventory: Inventory) -> MeaningPairs:
        """Return the thesis's counts of meaning pairs, by the graph's present labels."""
        with self._lock:
            if self._counted is None:
                counts = Counts.from_arrays(self._lang, _read(self._path, "counts"))
                self._counted = counts, counts.senses(self._graph)
            if inventory not in self._pairs:
                self._pairs[inventory] = MeaningPairs(*self._counted, inventory)
            return self._pairs[inventory]


_open: WeakValueDictionary[tuple[Path, int, str], Model] = WeakValueDictionary()


def open_model(graph: Graph, lang: str, folder: str | Path | None = None) -> Model:
    """Return the model in *folder*, else the user's own, trained on the default data if need be.

    Methods that vote together share one.
    """
    path = store.model_path(lang, "synwsd", folder)
    if not folder and has_rules(lang):
        store.ensure(path, lambda: _train_default(graph, lang))
    if not path.is_file():
        where = f" in {folder}" if folder else ""
        raise ResourceError(
            f"SynWSD has no model for {lang}{where}: run wsdkg train synwsd CORPUS --lang {lang}"
        )
    key = path, path.stat().st_mtime_ns, graph.version
    return _open.get(key) or _open.setdefault(key, Model(graph, lang, folder))


def _train_default(graph: Graph, lang: str) -> None:
    from wsdkg.methods.synwsd.training import train
    from wsdkg.text.analyser import Analyser

    log.info("SynWSD has no model for %s: training one on the default data, once", lang)
    train(None, Analyser(graph, lang))
