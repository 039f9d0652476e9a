"""Spreads SUMO concepts and domains: across the ILI, then down from hypernyms."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from wsdkg.graph_import.assembly.merging import PIVOT, Merged
from wsdkg.graph_import.records import Relation

# SIMILAR joins a satellite adjective to its head, which is the nearest thing to a hypernym.
_INHERITS = {"HYPERNYM", "INSTANCE_HYPERNYM", "SIMILAR"}
_INEXACT_PARENTS = {"EQ_HYPERNYM", "EQ_NEAR_SYNONYM"}


class Labelled(NamedTuple):
    source: str
    target: str
    kind: str | None
    borrowed: bool | None = None
    inferred: bool | None = None


Labels = dict[str, list[Labelled]]


def spread(merged: Merged, inexact: Sequence[Relation], table: str) -> list[Labelled]:
    """Return the edges for *table*, ``sumo`` or ``domains``."""
    members = defaultdict(list)
    for node, ili in merged.ili.items():
        members[ili].append(node)
    labels = _stated(merged, members, table)
    if not labels:
        return []

    children = defaultdict(list)
    for relation in merged.synset_relations:
        if relation.type in _INHERITS and relation.source not in labels:
            children[relation.target].append(relation.source)
    for link in inexact:
        if link.type in _INEXACT_PARENTS and link.source not in labels:
            for parent in members.get(link.target, ()):
                children[parent].append(link.source)

    queue = list(labels)
    for parent in queue:  # breadth first, so the nearest labelled ancestor wins
        for child in children.get(parent, ()):
            for node in members.get(merged.ili.get(child, ""), [child]):
                if node not in labels:
                    borrowed = node != child or None
                    labels[node] = [
                        Labelled(node, edge.target, _inherited(edge.kind), borrowed, True)
                        for edge in labels[parent]
                    ]
                    queue.append(node)
    return [edge for edges in labels.values() for edge in edges]


def _inherited(kind: str | None) -> str | None:
    return kind and ("not_subsumed" if kind.startswith("not_") else "subsumed")


def _stated(merged: Merged, members: dict[str, list[str]], table: str) -> Labels:
    """Return each synset's labels from one source.

    A labelling of the concepts comes first, then a wordnet's own labels, then those of another
    synset of its concept. Within each, the source of highest priority wins.
    """
    tiers: tuple[Labels, Labels, Labels] = {}, {}, {}
    for source in merged.sources:
        found: list[dict[str, dict[str, Labelled]]] = [defaultdict(dict) for _ in tiers]
        of_concept, own, shared = found
        for subject, label, kind in getattr(source, table):
            if node := merged.node.get(subject, ""):
                own[node].setdefault(label, Labelled(node, label, kind))
                for other in members.get(merged.ili.get(node, ""), ()):
                    shared[other].setdefault(label, Labelled(other, label, kind, True))
                continue
            nodes = [
                n for concept in merged.refs.concepts(subject) for n in members.get(concept, ())
            ]
            for node in nodes:
                borrowed = merged.synsets[node][1].lang != PIVOT or None
                of_concept[node].setdefault(label, Labelled(node, label, kind, borrowed))
            if not nodes:
                merged.skipped[source.about.id]["label of a synset that the graph lacks"] += 1
        for tier, labelled in zip(tiers, found, strict=True):
            for node, edges in labelled.items():
                tier.setdefault(node, list(edges.values()))
    return tiers[2] | tiers[1] | tiers[0]
