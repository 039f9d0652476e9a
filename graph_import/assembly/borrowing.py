"""Gives a wordnet with no relations those of the others, through the ILI."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import chain
from operator import itemgetter

from wsdkg.graph_import.assembly.merging import Merged
from wsdkg.graph_import.records import Relation

_INVERSE = {"HYPERNYM": "HYPONYM", "INSTANCE_HYPERNYM": "INSTANCE_HYPONYM"}


def borrowed_relations(merged: Merged, inexact: Sequence[Relation]) -> list[Relation]:
    """Return relations for the synsets of sources that have none.

    Where a language lacks the hypernym, the nearest ancestor that it has takes its place.
    """
    bare = {source.about.id for source in merged.sources if not source.synset_relations}
    borrowers = [node for node in merged.ili if merged.synsets[node][1].id in bare]
    narrower = [
        link
        for link in inexact
        if link.type == "EQ_HYPERNYM" and merged.synsets[link.source][1].id in bare
    ]
    if not borrowers and not narrower:
        return []
    related = _concept_relations(merged)
    found: dict[tuple[str, str, str], None] = {}

    def borrow(node: str, kind: str, concept: str) -> None:
        own = merged.languages[merged.synsets[node][1].lang].by_ili
        if kind in _INVERSE:
            for parent in _nearest(concept, related, own):
                if parent != node:
                    found[node, parent, kind] = found[parent, node, _INVERSE[kind]] = None
        elif concept in own:
            found[node, own[concept], kind] = None

    for node in sorted(borrowers):
        for kind, concept in related.get(merged.ili[node], ()):
            borrow(node, kind, concept)
    for link in narrower:
        borrow(link.source, "HYPERNYM", link.target)
    for relation in merged.synset_relations:
        found.pop(relation[:3], None)
    return [Relation(*edge) for edge in found]


def _concept_relations(merged: Merged) -> dict[str, dict[tuple[str, str], None]]:
    """Return each ILI's relations, from the wordnet of highest priority that gives it any."""
    lender: dict[str, str] = {}
    related: dict[str, dict[tuple[str, str], None]] = defaultdict(dict)
    ili, senses = merged.ili, merged.senses
    between_senses = (
        (senses[edge.source][0].synset, senses[edge.target][0].synset, edge.type)
        for edge in merged.sense_relations
    )
    for start, end, kind in chain(
        map(itemgetter(0, 1, 2), merged.synset_relations), between_senses
    ):
        if (first := ili.get(start)) and (second := ili.get(end)) and first != second:
            of, other = merged.synsets[start][1], merged.synsets[end][1]
            if of.lang == other.lang and lender.setdefault(first, of.id) == of.id:
                related[first][kind, second] = None
    return related


def _nearest(
    ili: str, related: dict[str, dict[tuple[str, str], None]], own: dict[str, str]
) -> Iterator[str]:
    queue, seen = [ili], {ili}
    for current in queue:
        if current in own:
            yield own[current]
        else:
            for kind, other in related.get(current, ()):
                if kind == "HYPERNYM" and other not in seen:
                    seen.add(other)
                    queue.append(other)
