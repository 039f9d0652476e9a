"""What the senses of a word and of its translation have in common."""

from __future__ import annotations

import threading
from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, NamedTuple

from wsdkg.document import Candidate

if TYPE_CHECKING:
    from wsdkg.graph import Graph

MAX_LINKS = 2
_REMEMBERED = 100_000

Senses = Sequence[Candidate]
_Key = tuple[tuple[str, ...], tuple[str, ...]]


class Match(NamedTuple):
    """A sense of each word, by its place among their candidates, and the links between them."""

    ours: int
    theirs: int
    links: int  # 0 for the same concept

    @property
    def similarity(self) -> float:
        """Return the thesis's 1 / (1 + links)."""
        return 1 / (1 + self.links)


class Matcher:
    """Intersects senses in the graph, and remembers recent answers. Safe to share."""

    def __init__(self, graph: Graph) -> None:
        self.graph = graph
        self._matches: dict[_Key, list[Match]] = {}
        self._above: dict[str, dict[str, int]] = {}
        self._lock = threading.Lock()

    def __call__(self, pairs: Iterable[tuple[Senses, Senses]]) -> list[list[Match]]:
        """Return the shared senses of each pair of words or, if it has none, the closest ones."""
        keys = [(_synsets(ours), _synsets(theirs)) for ours, theirs in pairs]
        with self._lock:
            if len(self._matches) > _REMEMBERED:
                self._matches.clear()
                self._above.clear()
            if new := [key for key in dict.fromkeys(keys) if key not in self._matches]:
                found = self._intersect(new)
                apart = [key for key in new if not found[key]]
                self._climb({synset for key in apart for side in key for synset in side})
                self._matches.update(found | {key: self._closest(*key) for key in apart})
            return [self._matches[key] for key in keys]

    def _intersect(self, keys: list[_Key]) -> dict[_Key, list[Match]]:
        pairs = [{"number": n, "ours": [*a], "theirs": [*b]} for n, (a, b) in enumerate(keys)]
        found: dict[_Key, list[Match]] = {key: [] for key in keys}
        for row in self.graph.run("parallel_intersection", pairs=pairs):
            ours, theirs = key = keys[row["number"]]
            found[key].append(Match(ours.index(row["ours"]), theirs.index(row["theirs"]), 0))
        return {key: sorted(matches) for key, matches in found.items()}

    def _climb(self, synsets: set[str]) -> None:
        """Note the concepts up to ``MAX_LINKS`` above each synset, and how far."""
        above: dict[str, dict[str, int]] = {s: {} for s in synsets if s not in self._above}
        if not above:
            return
        for row in self.graph.run("parallel_anchors", synsets=list(above)):
            own = above[row["synset"]]
            own[row["ili"]] = min(own.get(row["ili"], 1), int(not row["exact"]))
        for links in range(MAX_LINKS):
            level = {ili for own in above.values() for ili, far in own.items() if far == links}
            parents = defaultdict(list)
            for row in self.graph.run("parallel_parents", ilis=list(level)):
                parents[row["ili"]].append(row["parent"])
            for own in above.values():
                for parent in [p for ili, far in own.items() if far == links for p in parents[ili]]:
                    own.setdefault(parent, links + 1)
        self._above.update(above)

    def _closest(self, ours: Sequence[str], theirs: Sequence[str]) -> list[Match]:
        matches = []
        for i, a in enumerate(map(self._above.__getitem__, ours)):
            for j, b in enumerate(map(self._above.__getitem__, theirs)):
                if common := a.keys() & b.keys():
                    matches.append(Match(i, j, min(a[ili] + b[ili] for ili in common)))
        fewest = min([MAX_LINKS, *(match.links for match in matches)])
        return [match for match in matches if match.links == fewest]


def _synsets(senses: Senses) -> tuple[str, ...]:
    return tuple([sense.synset for sense in senses])
