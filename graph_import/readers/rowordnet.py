"""The pickle in RoWordNet's Python package, read without running any of it."""

from __future__ import annotations

import pickle
from collections import defaultdict
from typing import Any

from wsdkg.errors import InputError
from wsdkg.files import File, open_bytes
from wsdkg.graph_import.readers import balkanet, sumo
from wsdkg.graph_import.readers.base import ROWORDNET
from wsdkg.graph_import.records import About, Label, Link, Relation, Source, Synset

_POS = "nvra"
_SUMO_MARKS = "+=@[:"


class _Plain:
    """Stands in for the package's classes, and only holds their attributes."""


def _enumeration(owner: object, name: str) -> type[int]:
    """Stand in for ``getattr``, which the pickle calls to reach two enumerations."""
    return int


_ALLOWED = {
    ("rowordnet.rowordnet", "RoWordNet"): _Plain,
    ("rowordnet.synset", "Synset"): _Plain,
    ("networkx.classes.digraph", "DiGraph"): _Plain,
    ("builtins", "getattr"): _enumeration,
    ("builtins", "dict"): dict,
    ("builtins", "list"): list,
    ("builtins", "set"): set,
    ("collections", "defaultdict"): defaultdict,
}


class _Unpickler(pickle.Unpickler):
    def find_class(self, module: str, name: str) -> Any:
        if (module, name) not in _ALLOWED:
            raise pickle.UnpicklingError(f"it asks for {module}.{name}")
        return _ALLOWED[module, name]


def about_rowordnet() -> About:
    """Return the description of the default Romanian wordnet."""
    licence = "MIT (package); CC BY-SA"
    return About("rowordnet", "RoWordNet", "ro", "1.1.0", licence, priority=ROWORDNET)


def read(file: File, about: About) -> Source:
    """Return the wordnet in ``rowordnet.pickle``."""
    try:
        with open_bytes(file) as stream:
            wordnet = _Unpickler(stream).load()
        synsets, edges = wordnet._synsets, wordnet._graph._succ
    except (pickle.UnpicklingError, EOFError, AttributeError, TypeError, ValueError) as error:
        raise InputError(f"{file} is not RoWordNet's pickle: {error}") from error

    def node(name: str) -> str:
        return f"{about.id}-{name.removeprefix('ENG30-')}"

    source = Source(about)
    for name, entry in synsets.items():
        synset = node(name)
        source.synsets.append(Synset(synset, _POS[entry._pos], entry._definition or None))
        if name.startswith("ENG30-"):
            source.links.append(Link(synset, f"pwn30:{name.removeprefix('ENG30-')}"))
        for literal, variant in zip(entry._literals, entry._literals_senses, strict=True):
            source.senses.append(balkanet.sense(synset, literal, variant))
        if entry._sumo:
            mark = "+" if entry._sumotype is None else _SUMO_MARKS[entry._sumotype]
            source.sumo.append(Label(synset, entry._sumo, sumo.KINDS[mark]))
        source.domains += [Label(synset, domain) for domain in (entry._domain or "").split()]
        for other, edge in edges.get(name, {}).items():
            kind = balkanet.relation_type(edge["label"])
            source.synset_relations.append(Relation(synset, node(other), kind, edge["label"]))
    return source
