"""Turns links and associations, which name concepts, into edges."""

from __future__ import annotations

from collections import defaultdict
from functools import cached_property

from wsdkg.graph_import.assembly.merging import PIVOT, Merged
from wsdkg.graph_import.records import NEW_CONCEPT, About, Link, Relation

_NARROWER_OR_SAME = {"HAS_ILI", "EQ_HYPERNYM", "EQ_NEAR_SYNONYM"}
_MAX_ANCESTORS = 50
_SHOWN = 5


class Links:
    """The links of all sources. ``problems`` has, by source, what a user's own row got wrong."""

    def __init__(self, merged: Merged) -> None:
        self._merged = merged
        self._exact = {node: Relation(node, ili, "HAS_ILI") for node, ili in merged.ili.items()}
        self._inexact: dict[tuple[str, ...], Relation] = {}
        self._between: dict[tuple[str, ...], Relation] = {}
        self.problems: dict[str, str] = {}
        for source in merged.sources:
            for link in source.links:
                typed = source.about.role == "addition" and link.source_id
                if reason := (self._add_typed if typed else self._add)(link, source.about):
                    merged.skipped[source.about.id][reason] += 1
        self.exact, self.inexact = list(self._exact.values()), list(self._inexact.values())
        self.between_synsets = list(self._between.values())

    def _add(self, link: Link, about: About) -> str | None:
        """Add a link, or return why not."""
        merged, (_, ref, kind, name, number) = self._merged, link
        if (node := merged.node.get(link.synset)) is None or ref == NEW_CONCEPT:
            return None  # a synset that is left out is counted itself
        if concept := merged.refs.concept(ref):
            if kind == "HAS_ILI":
                if merged.ili.get(node) == concept:
                    if name and not self._exact[node].source_name:
                        self._exact[node] = Relation(node, concept, kind, name, number)
                    return None
                kind = "EQ_NEAR_SYNONYM"  # a synset has one concept at most
            edge = Relation(node, concept, kind, name, number)
            known = self._inexact.setdefault(edge[:3], edge)
            return None if known is edge else "link that the graph already has"
        if (other := merged.refs.synset(ref)) is None:
            return (
                None if node in merged.ili and kind == "HAS_ILI" else "link to an unknown concept"
            )
        if other != node and ref.startswith("synset:"):
            # The other synset has no concept, but one of its ancestors may.
            edge = Relation(node, other, kind.replace("HAS_ILI", "EQ_SYNONYM"), name, number)
            self._between[edge[:3]] = edge
            if kind in _NARROWER_OR_SAME and (concept := self._concept_above(other)):
                edge = Relation(node, concept, "EQ_HYPERNYM", inferred=True)
                self._inexact.setdefault(edge[:3], edge)
        return None

    @cached_property
    def _hypernyms(self) -> dict[str, list[str]]:
        above, ili = defaultdict(list), self._merged.ili
        for edge in self._merged.synset_relations:
            if edge.type in ("HYPERNYM", "INSTANCE_HYPERNYM") and edge.source not in ili:
                above[edge.source].append(edge.target)
        return above

    def _concept_above(self, node: str) -> str | None:
        queue = [node]
        for current in queue:
            if concept := self._merged.ili.get(current):
                return concept
            if len(queue) < _MAX_ANCESTORS:
                queue += self._hypernyms.get(current, ())
        return None

    def _add_typed(self, link: Link, about: About) -> str | None:
        """Add a link that a user typed, which may be mistyped."""
        merged, name = self._merged, link.ref.partition(":")[2]
        node = merged.node[link.synset]
        pos, concept, problem = merged.synsets[node][0].pos, merged.refs.concept(link.ref), ""
        above = merged.languages[about.lang].by_ili.get(concept or "")
        if link.ref.startswith("name:"):
            found = self._named(name, about, pos, node)
            if len(found) == 1:
                above, concept = found[0], merged.ili.get(found[0])
            elif found:
                choices = (f"{merged.ili.get(n, n)} ({merged.synsets[n][0].gloss})" for n in found)
                shown = "; ".join(list(choices)[:_SHOWN])
                problem = f"{name} has {len(found)} senses, so give the hypernym's id: {shown}"
            else:
                problem = f"the hypernym {name} is no word, sense key or synset of the graph"
        elif offset := merged.refs.offsets.get(concept or ""):
            if offset[-1] != merged.synsets[node][0].pos or offset[-1] != link.synset[-1]:
                problem = f"{name} is a concept of another part of speech ({offset[-1]})"
        elif merged.refs.offsets and concept not in merged.languages[PIVOT].by_ili:
            problem = f"{name} is not a concept of the graph"
        if problem:
            self.problems.setdefault(about.id, f"{about.title}, line {link.source_id}: {problem}")
            return "link to an unknown concept"
        if link.type == "EQ_HYPERNYM" and above and above != node:
            if merged.synsets[above][1].lang == about.lang:
                self._between[node, above] = Relation(node, above, "HYPERNYM", link.source_name)
                self._between[above, node] = Relation(above, node, "HYPONYM", inferred=True)
            elif not concept:
                self._between[node, above] = Relation(node, above, link.type, link.source_name)
        if concept:
            self._add(Link(link.synset, f"ili:{concept}", link.type, link.source_name), about)
        return None

    @cached_property
    def _by_lemma(self) -> dict[tuple[str | None, str, str], dict[str, None]]:
        found: dict[tuple[str | None, str, str], dict[str, None]] = defaultdict(dict)
        for sense, _, _ in self._merged.senses.values():
            synset, of = self._merged.synsets[sense.synset]
            if not synset.abstract:
                for name in filter(None, (sense.lemma, sense.key)):
                    found[of.lang, synset.pos, name.casefold()][synset.id] = None
        return found

    def _named(self, name: str, about: About, pos: str, but: str) -> list[str]:
        """Return the synsets that an id, a sense key or a lemma could mean."""
        if node := self._merged.node.get(name):
            return [node]
        for lang in (about.lang, PIVOT):
            for spelled in (name, name.replace("_", " ")):
                nodes = self._by_lemma.get((lang, pos, spelled.casefold()), ())
                if found := [node for node in nodes if node != but]:
                    return found
        return []


def associations(merged: Merged) -> list[Relation]:
    """Return collocations and gloss links as edges between English synsets."""
    english, kept = merged.languages[PIVOT].by_ili, dict[tuple[str, str, str], Relation]()
    for source in merged.sources:
        for first, second, kind, *_ in source.associations:
            start, end = (
                merged.refs.synset(ref) or english.get(merged.refs.concept(ref) or "")
                for ref in (first, second)
            )
            if not start or not end:
                merged.skipped[source.about.id]["edge with a missing end"] += 1
            elif start == end:
                merged.skipped[source.about.id]["edge from a synset to itself"] += 1
            elif (start, end, kind) in kept:
                merged.skipped[source.about.id]["edge between synsets already joined"] += 1
            else:
                kept[start, end, kind] = Relation(start, end, kind)
    return list(kept.values())
