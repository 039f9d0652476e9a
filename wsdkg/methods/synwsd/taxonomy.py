"""What smoothing needs of the wordnet: each meaning's hypernym, field and number of relations."""

from __future__ import annotations

from typing import NamedTuple

import numpy as np

from wsdkg.graph import Graph
from wsdkg.methods.synwsd.words import number

_DEPTH = 24  # more than any wordnet's; it also ends the climb round a faulty cycle
_PIVOT = "en"  # whose relations stand for a concept's in every language


class Taxonomy(NamedTuple):
    """One entry for each meaning."""

    meanings: np.ndarray  # in rising order
    above: np.ndarray  # the position of its hypernym or head adjective, else its own
    fields: np.ndarray  # its lexicographer file, else its part of speech
    relations: np.ndarray

    def classes(self, seen: np.ndarray, enough: float) -> np.ndarray:
        """Return each meaning's lowest ancestor that, with all below it, was *seen* *enough*.

        That may be the meaning itself. One without such an ancestor gets its field.
        """
        size = len(seen)
        below, rising = seen.copy(), seen
        for _ in range(_DEPTH):
            rising = np.bincount(self.above, rising * (self.above != np.arange(size)), size)
            below += rising
        at = np.arange(size)
        for _ in range(_DEPTH):
            at = np.where(below[at] < enough, self.above[at], at)
        return np.where(below[at] < enough, self.fields, self.meanings[at])


def read_taxonomy(graph: Graph, lang: str) -> Taxonomy:
    """Return the taxonomy of *lang*'s meanings."""
    facts: dict[int, tuple[int, int]] = {}
    above: dict[int, int] = {}
    for source in dict.fromkeys((_PIVOT, lang)):
        names = {}
        for row in sorted(graph.run("synwsd_synsets", lang=source), key=lambda row: row["synset"]):
            # An id with a colon only stands in for a concept that has none.
            ili = row["ili"] if row["ili"] and ":" not in row["ili"] else None
            name = names[row["synset"]] = number(ili or row["synset"])
            facts.setdefault(name, (number(f"field {row['field']}"), row["relations"]))
        rows = graph.run("synwsd_hypernyms", lang=source)
        for synset, other, similar in sorted((r["synset"], r["other"], r["similar"]) for r in rows):
            child, parent = names[synset], names.get(other)
            # Of two similar adjectives, the head is the one with more relations.
            if parent and (not similar or facts[child][1] < facts[parent][1]):
                above.setdefault(child, parent)
    ordered = sorted(facts)
    meanings = np.array(ordered, np.uint32)
    fields, relations = np.array([facts[name] for name in ordered], np.uint32).reshape(-1, 2).T
    parents = np.searchsorted(meanings, [above.get(name, name) for name in ordered])
    return Taxonomy(meanings, parents, fields, relations)
