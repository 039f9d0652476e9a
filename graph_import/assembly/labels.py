"""Spreads SUMO concepts and domains: across the ILI, then down from hypernyms."""

from __future__ import annotations

from collections import defaultdict
from typing import NamedTuple

from wsdkg.graph_import.assembly.merging import Merged

# SIMILAR joins a satellite adjective to its head, which is the nearest thing to a hypernym.
_INHERITS = {"HYPERNYM", "INSTANCE_HYPERNYM", "SIMILAR"}
_INEXACT_PARENTS = {"EQ_HYPERNYM", "EQ_NEAR_SYNONYM"}


class Labelled(NamedTuple):
    source: str
    target: str
    kind: str | None
    borrowed: bool | None = None
    inferred: bool | None = None


def spread(merged: Merged, table: str) -> list[Labelled]:
    """Return the edges for *table*, ``sumo`` or ``domains``.

    Each synset takes its labels from the source of highest priority that has any for it.
    """
    members = defaultdict(list)
    for node, ili in merged.ili.items():
        members[ili].append(node)

    labels: dict[str, list[Labelled]] = {}
    for source in merged.sources:
        own: dict[str, dict[str, Labelled]] = defaultdict(dict)
        shared: dict[str, dict[str, Labelled]] = defaultdict(dict)
        for subject, label, kind in getattr(source, table):
            if node := merged.node.get(subject, ""):
                own[node][label] = Labelled(node, label, kind)
                for other in members.get(merged.ili.get(node, ""), ()):
                    shared[other][label] = Labelled(other, label, kind, borrowed=True)
            elif nodes := members.get(merged.resolve(subject) or ""):
                for other in nodes:
                    borrowed = merged.synsets[other][1].lang != "en" or None
                    shared[other][label] = Labelled(other, label, kind, borrowed)
            else:
                merged.skipped[source.about.id]["label of a synset that the graph lacks"] += 1
        for node, edges in (shared | own).items():
            labels.setdefault(node, list(edges.values()))

    children = defaultdict(list)
    for relation in merged.synset_relations:
        if relation.type in _INHERITS:
            children[relation.target].append(relation.source)
    for link in merged.inexact_links:
        if link.type in _INEXACT_PARENTS:
            for parent in members.get(link.target, ()):
                children[parent].append(link.source)

    inherited_kind = "subsumed" if table == "sumo" else None
    queue = list(labels)
    for parent in queue:  # breadth first, so the nearest labelled ancestor wins
        for child in children.get(parent, ()):
            for node in members.get(merged.ili.get(child, ""), [child]):
                if node not in labels:
                    borrowed = node != child or None
                    labels[node] = [
                        Labelled(node, edge.target, inherited_kind, borrowed, inferred=True)
                        for edge in labels[parent]
                    ]
                    queue.append(node)
    return [edge for edges in labels.values() for edge in edges]
