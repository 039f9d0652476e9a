"""Gives a wordnet with no relations those of the others, through the ILI."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator

from wsdkg.graph_import.assembly.merging import Merged
from wsdkg.graph_import.records import Relation

_INVERSE = {"HYPERNYM": "HYPONYM", "INSTANCE_HYPERNYM": "INSTANCE_HYPONYM"}


def borrowed_relations(merged: Merged) -> Iterator[Relation]:
    """Yield relations for the synsets of sources that have none.

    Where a language lacks the hypernym, the nearest ancestor that it has takes its place.
    """
    bare = {source.about.id for source in merged.sources if not source.synset_relations}
    borrowers = {node for node in merged.ili if merged.synsets[node][1].id in bare}
    if not borrowers:
        return
    related = _concept_relations(merged)
    by_lang: dict[str | None, dict[str, str]] = defaultdict(dict)
    for node, ili in merged.ili.items():
        by_lang[merged.synsets[node][1].lang].setdefault(ili, node)

    found: dict[Relation, None] = {}
    for node in sorted(borrowers):
        own = by_lang[merged.synsets[node][1].lang]
        for kind, other in related.get(merged.ili[node], ()):
            if kind in _INVERSE:
                for parent in _nearest(other, related, own):
                    if parent != node:
                        found[Relation(node, parent, kind)] = None
                        found[Relation(parent, node, _INVERSE[kind])] = None
            elif other in own:
                found[Relation(node, own[other], kind)] = None
    yield from found


def _concept_relations(merged: Merged) -> dict[str, dict[tuple[str, str], None]]:
    """Return each ILI's relations, from the wordnet of highest priority that gives it any."""
    lender: dict[str, str] = {}
    related: dict[str, dict[tuple[str, str], None]] = defaultdict(dict)
    pairs = [relation[:3] for relation in merged.synset_relations]
    pairs += [
        (merged.senses[start][0].synset, merged.senses[end][0].synset, kind)
        for start, end, kind, _, _ in merged.sense_relations
    ]
    for start, end, kind in pairs:
        first, second = merged.ili.get(start), merged.ili.get(end)
        lexicon = merged.synsets[start][1].id
        if first and second and first != second and lender.setdefault(first, lexicon) == lexicon:
            related[first][kind, second] = None
    return related


def _nearest(
    ili: str, related: dict[str, dict[tuple[str, str], None]], own: dict[str, str]
) -> Iterator[str]:
    queue = [ili]
    for current in queue:
        if current in own:
            yield own[current]
        else:
            above = related.get(current, ())
            queue += [other for kind, other in above if kind == "HYPERNYM" and other not in queue]
