"""Personalised PageRank (Agirre and Soroa), one walk per context, run inside the database."""

from __future__ import annotations

import uuid
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property
from itertools import groupby

from wsdkg.document import Document, Inventory, Target, all_targets
from wsdkg.errors import InputError
from wsdkg.graph import Graph
from wsdkg.graph.embedded import EmbeddedGraph
from wsdkg.methods.base import Method, Verdict
from wsdkg.methods.first_sense import prior

_UNIT = 10**12  # a walk's whole mass
_WALKS_PER_QUERY = 8
_FIRST_WALK_NODE = 2**50  # beyond the ids of real nodes

Masses = Mapping[str, float]


def contexts(document: Document, words: int) -> Iterator[list[Target]]:
    """Yield the targets in runs of whole sentences with at least *words* of them."""
    runs: list[list[Target]] = [[]]
    for sentence in document.sentences:
        for at in range(0, len(sentence.targets), 3 * words):  # a text without full stops
            if len(runs[-1]) >= words:
                runs.append([])
            runs[-1] += sentence.targets[at : at + 3 * words]
    if len(runs) > 1 and len(runs[-1]) < words:
        runs[-2:] = [runs[-2] + runs[-1]]
    return filter(None, runs)


class PageRank(Method):
    """Every word of a context seeds its senses; a sense scores the mass that ends up on it.

    *sumo* adds the SUMO links, after Kędzia et al. *priors* weighs senses by their counts.
    Mass below *threshold* is not passed on. *gds* has Neo4j's library walk, with no threshold.
    """

    def __init__(
        self,
        graph: Graph,
        inventory: Inventory,
        *,
        sumo: bool = False,
        priors: bool = True,
        damping: float = 0.85,
        hops: int = 10,
        threshold: float = 5e-4,
        context: int = 20,
        gds: bool = False,
    ) -> None:
        super().__init__(graph, inventory)
        if not (0 < damping < 1 and 0 <= hops <= 200 and 0 <= threshold < 1 and context > 0):
            raise InputError(
                "pagerank: damping and threshold lie in 0-1, hops in 0-200, context above 0"
            )
        if gds and (isinstance(graph, EmbeddedGraph) or not graph.run("neo4j/gds_present")):
            raise InputError("pagerank:gds needs a Neo4j server with Graph Data Science")
        self.sumo, self.priors, self.damping, self.hops = sumo, priors, damping, hops
        self.threshold, self.context, self.gds = threshold, context, gds

    def score(self, documents: Sequence[Document]) -> list[Verdict]:
        verdicts = {}
        for lang, group in groupby(documents, lambda document: document.lang):
            runs = [run for document in group for run in contexts(document, self.context)]
            walks = self.walk([self._seeds(run) for run in runs], lang)
            for run, masses in zip(runs, walks, strict=True):
                for target in (each for word in run for each in (word, *word.parts)):
                    pairs = zip(target.candidates, self._weights(target), strict=True)
                    scores = [masses.get(sense.synset, 0) * weight for sense, weight in pairs]
                    total = sum(scores)
                    verdicts[id(target)] = Verdict([s / total for s in scores] if total else ())
        return [verdicts[id(target)] for _, target in all_targets(documents)]

    def _weights(self, target: Target) -> list[float]:
        size = len(target.candidates)
        return prior(target.candidates) if self.priors else [1 / size] * size

    def _seeds(self, run: Sequence[Target]) -> Masses:
        seeds: dict[str, float] = defaultdict(float)
        words = {word.candidates: word for each in run for word in (each, *each.parts)}.values()
        for word in words:
            for sense, weight in zip(word.candidates, self._weights(word), strict=True):
                seeds[sense.synset] += weight / len(words)
        return seeds

    def walk(self, seeds: Sequence[Masses], lang: str) -> list[Masses]:
        """Return, for each distribution over synsets, their PageRank up to a common factor."""
        if self.gds:
            return self._walk_with_gds(seeds, lang) if seeds else []
        starts = range(0, len(seeds), _WALKS_PER_QUERY)
        return [m for at in starts for m in self._push(seeds[at : at + _WALKS_PER_QUERY], lang)]

    @cached_property
    def _concepts(self) -> set[str]:
        return {row["id"] for row in self.graph.run("concepts")} if self.sumo else set()

    def _push(self, seeds: Sequence[Masses], lang: str) -> list[Masses]:
        """Forward push: one query a hop moves the mass of all the walks."""
        arrived = [
            Counter({node: round(share * _UNIT) for node, share in s.items()}) for s in seeds
        ]
        waiting = [masses.copy() for masses in arrived]
        enough = max(1, round(self.threshold * _UNIT))
        for _ in range(self.hops):
            frontier: list[list[list[str | int]]] = [[], []]
            for walk, masses in enumerate(waiting):
                for node in [node for node, mass in masses.items() if mass >= enough]:
                    pushed = int(masses.pop(node) * self.damping)
                    frontier[node in self._concepts].append([walk, node, pushed])
            if not any(frontier):
                break
            options = {"sumo": self.sumo, "lang": lang, "least": enough // 100}
            for name, nodes in zip(
                ("pagerank_push", "pagerank_push_concepts"), frontier, strict=True
            ):
                for row in self.graph.run(name, frontier=nodes, **options) if nodes else ():
                    arrived[row["walk"]][row["node"]] += row["mass"]
                    waiting[row["walk"]][row["node"]] += row["mass"]
        return [{node: got[node] for node in s} for s, got in zip(seeds, arrived, strict=True)]

    def _walk_with_gds(self, seeds: Sequence[Masses], lang: str) -> list[Masses]:
        # GDS 2.13 cannot weigh source nodes, so each walk starts at a node of its own.
        walks = dict(enumerate(seeds, _FIRST_WALK_NODE))
        edges = [[walk, *seed] for walk, masses in walks.items() for seed in masses.items()]
        name = f"wsdkg-{uuid.uuid4().hex}"
        options = {"graph": name, "damping": self.damping, "hops": self.hops}
        try:
            self.graph.run("neo4j/gds_project", graph=name, lang=lang, sumo=self.sumo, seeds=edges)
            results = (
                self.graph.run("neo4j/gds_pagerank", walk=walk, synsets=list(masses), **options)
                for walk, masses in walks.items()
            )
            return [{row["node"]: row["mass"] for row in rows} for rows in results]
        finally:
            self.graph.run("neo4j/gds_drop", graph=name)


METHOD = PageRank
