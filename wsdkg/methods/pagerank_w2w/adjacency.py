"""The graph as a matrix, read through Cypher once for each version of the lexicons.

A node is a concept: synsets that share an ILI are one node, so every language walks on the
English edges as well as its own.
"""

from __future__ import annotations

import hashlib
import json
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array, diags_array

from wsdkg.graph import Graph
from wsdkg.methods.pagerank_w2w.counted import Edge, gloss_edges, semcor_edges
from wsdkg.neural import arrays
from wsdkg.progress import log
from wsdkg.storage import cached_file

_VERSION = 1
# Against a wordnet's relation, which weighs 1.
_COLLOCATION, _COUNTED = 5.0, 4.0
_HUB_DAMPING = 0.25  # counted edges are divided by this power of the totals at their ends


class Adjacency(NamedTuple):
    nodes: dict[str, int]  # by synset id
    edges: csr_array  # symmetric


def _matrix(edges: Iterable[Edge], nodes: Mapping[str, int], size: int) -> csr_array:
    known = [(nodes[a], nodes[b], weight) for a, b, weight in edges if a in nodes and b in nodes]
    table = np.array([edge for edge in known if edge[0] != edge[1]], float).reshape(-1, 3)
    matrix = csr_array((table[:, 2], tuple(table[:, :2].T.astype(np.int32))), (size, size))
    return matrix + matrix.T


def _without_hubs(matrix: csr_array) -> csr_array:
    scale = diags_array(np.maximum(matrix.sum(1), 1) ** -_HUB_DAMPING)
    return scale @ matrix @ scale


def build(graph: Graph, lang: str, semcor: bool, glosses: bool) -> Adjacency:
    """Return the adjacency of *lang* and English."""
    langs = sorted({lang, "en"})
    concepts = {r["synset"]: r["ili"] or r["synset"] for r in graph.run("w2w_synsets", langs=langs)}
    numbers = {concept: n for n, concept in enumerate(sorted(set(concepts.values())))}
    nodes, size = numbers | {s: numbers[concept] for s, concept in concepts.items()}, len(numbers)
    relations: list[Edge] = []
    collocations: list[Edge] = []
    for row in graph.run("w2w_edges", langs=langs):
        group = collocations if row["relation"] == "COLLOCATION" else relations
        group.append((row["source"], row["target"], 1))
    edges = _matrix(relations, nodes, size).sign()
    edges += _COLLOCATION * _matrix(collocations, nodes, size).sign()
    senses = graph.run("w2w_senses", lang="en") if semcor or glosses else []
    for wanted, counted in ((semcor, semcor_edges(senses)), (glosses, gloss_edges(graph, senses))):
        if wanted:
            edges += _COUNTED * _without_hubs(_matrix(counted, nodes, size))
    # With the hubs first, most reads hit the processor's cache and a sweep carries mass furthest.
    order = np.argsort(-np.diff(edges.indptr), kind="stable")
    places = np.argsort(order).tolist()
    edges = edges[order][:, order].astype(np.float32)
    edges.sort_indices()
    return Adjacency({synset: places[nodes[synset]] for synset in concepts}, edges)


def load(graph: Graph, lang: str, semcor: bool, glosses: bool) -> Adjacency:
    """Return what ``build`` does, through the cache."""

    def write(path: Path) -> None:
        log.info("Reading the graph's edges for pagerank-w2w (once)")
        nodes, edges = build(graph, lang, semcor, glosses)
        names = np.frombuffer(json.dumps(nodes).encode(), np.uint8)
        matrix = {"weights": edges.data, "ends": edges.indices, "starts": edges.indptr}
        arrays.write(path, {"nodes": names, **matrix})

    key = hashlib.sha256(repr((_VERSION, graph.version, lang, semcor, glosses)).encode())
    stored = arrays.read(cached_file(f"w2w/{key.hexdigest()[:16]}.safetensors", write))
    size = len(stored["starts"]) - 1
    edges = csr_array((stored["weights"], stored["ends"], stored["starts"]), (size, size))
    return Adjacency(json.loads(stored["nodes"].tobytes()), edges)
