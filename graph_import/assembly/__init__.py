"""Joins sources into one graph. The result depends on the set of sources, not on their order."""

from __future__ import annotations

import json
from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import Any

from wsdkg.graph.tables import Edges, Tables
from wsdkg.graph_import.assembly import labels
from wsdkg.graph_import.assembly.borrowing import borrowed_relations
from wsdkg.graph_import.assembly.merging import Merged
from wsdkg.graph_import.records import Relation, Source, to_table

_RELATION = ("source", "target", "source_name", "source_id", "borrowed")


def assemble(sources: Iterable[Source]) -> Tables:
    """Return the nodes and edges of the graph that holds *sources*."""
    merged = Merged(sorted(sources, key=lambda source: (-source.about.priority, source.about.id)))
    tables = Tables()

    def nodes(label: str, names: str, rows: Iterable[Sequence[Any]]) -> None:
        if rows := list(rows):
            tables.nodes[label] = to_table(rows, names.split())

    def edges(kind: str, ends: str, rows: Iterable[Sequence[Any]], names: Sequence[str]) -> None:
        if rows := list(rows):
            first, second = ends.split()
            tables.edges.append(Edges(kind, first, second, to_table(rows, names)))

    def relations(ends: str, own: Iterable[Relation], borrowed: Iterable[Relation] = ()) -> None:
        by_type = defaultdict(list)
        for group, mark in ((own, None), (borrowed, True)):
            for source, target, kind, name, number in group:
                by_type[kind].append((source, target, name, number, mark))
        for kind, rows in sorted(by_type.items()):
            edges(kind, ends, rows, _RELATION)

    nodes("Word", "id lemma pos lang key first", merged.words.values())
    nodes(
        "Sense",
        "id key rank count gloss examples register literal lexicon",
        (
            (
                s.id,
                s.key,
                s.rank,
                s.tag_count,
                s.gloss,
                s.examples or None,
                s.register,
                s.literal,
                of,
            )
            for s, _, of in merged.senses.values()
        ),
    )
    nodes(
        "Synset",
        "id pos lang lexicon gloss examples lexfile abstract",
        (
            (
                s.id,
                s.pos,
                of.lang,
                of.id,
                s.gloss,
                s.examples or None,
                s.lexfile,
                s.abstract or None,
            )
            for s, of in merged.synsets.values()
        ),
    )
    nodes("ILI", "id pwn30 count", merged.concepts())
    senses, pair = merged.senses.values(), _RELATION[:2]
    edges("HAS_SENSE", "Word Sense", ((word, sense.id) for sense, word, _ in senses), pair)
    edges("IN_SYNSET", "Sense Synset", ((sense.id, sense.synset) for sense, _, _ in senses), pair)
    edges("HAS_ILI", "Synset ILI", merged.ili.items(), pair)
    relations("Synset ILI", merged.inexact_links)
    relations("Synset Synset", merged.synset_relations, borrowed_relations(merged))
    relations("Sense Sense", merged.sense_relations)

    for label, kind, table, hierarchy in (
        ("Concept", "MAPS_TO", "sumo", "concept_relations"),
        ("Domain", "IN_DOMAIN", "domains", "domain_relations"),
    ):
        rows = labels.spread(merged, table)
        above = list(dict.fromkeys(r for s in merged.sources for r in getattr(s, hierarchy)))
        names = {row.target for row in rows}.union(*((r.source, r.target) for r in above))
        nodes(label, "id", ((name,) for name in sorted(names)))
        edges(kind, f"Synset {label}", rows, labels.Labelled._fields)
        relations(f"{label} {label}", above)

    nodes(
        "Lexicon",
        "id description lang version license url synsets senses relations skipped",
        (_describe(source, merged) for source in merged.sources),
    )
    return tables


def _describe(source: Source, merged: Merged) -> tuple[Any, ...]:
    about = source.about
    return (
        *(about.id, about.title, about.lang, about.version, about.license, about.url),
        len(source.synsets),
        len(source.senses),
        len(source.synset_relations) + len(source.sense_relations),
        json.dumps({**about.skipped, **merged.skipped[about.id]}),
    )
