"""Joins sources into one graph. The result depends on the set of sources, not on their order."""

from __future__ import annotations

import json
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Sequence
from typing import Any

import pyarrow as pa

from wsdkg.errors import InputError
from wsdkg.graph.tables import Edges, Tables
from wsdkg.graph_import.assembly import labels
from wsdkg.graph_import.assembly.borrowing import borrowed_relations
from wsdkg.graph_import.assembly.linking import Links, associations
from wsdkg.graph_import.assembly.merging import Merged
from wsdkg.graph_import.records import Relation, Source, to_table

MAX_RELATION_TYPES = 2_000  # plWordNet has 306

_PAIR = ("source", "target")
_LEXICON = "id description lang version license url synsets senses relations skipped counts"


def assemble(sources: Iterable[Source], new: Collection[str] = ()) -> Tables:
    """Return the nodes and edges of the graph that holds *sources*.

    A mistyped link is refused in the sources named in *new*, and only counted in the others.
    """
    merged = Merged(sorted(sources, key=lambda source: (-source.about.priority, source.about.id)))
    links = Links(merged)
    for name in sorted(links.problems.keys() & set(new)):
        raise InputError(links.problems[name])
    own = merged.synset_relations
    if links.between_synsets:
        added = {edge[:3]: edge for edge in links.between_synsets}
        for edge in own:
            added.pop(edge[:3], None)
        own += added.values()

    tables = Tables()
    _add_words(tables, merged)
    _nodes(tables, "ILI", "id pwn30 count", merged.concepts(links.inexact))
    _relations(tables, "Synset ILI", links.exact + links.inexact)
    borrowed = borrowed_relations(merged, links.inexact)
    _relations(tables, "Synset Synset", own + associations(merged), borrowed)
    _relations(tables, "Sense Sense", merged.sense_relations)
    for label, kind, table, hierarchy in (
        ("Concept", "MAPS_TO", "sumo", "concept_relations"),
        ("Domain", "IN_DOMAIN", "domains", "domain_relations"),
    ):
        rows, above = labels.spread(merged, links.inexact, table), _hierarchy(merged, hierarchy)
        names = {row.target for row in rows}.union(*(edge[:2] for edge in above))
        _nodes(tables, label, "id", ((name,) for name in sorted(names)))
        _edges(tables, kind, f"Synset {label}", to_table(rows, labels.Labelled._fields))
        _relations(tables, f"{label} {label}", above)
    _nodes(tables, "Lexicon", _LEXICON, (_describe(source, merged) for source in merged.sources))
    return tables


def _add_words(tables: Tables, merged: Merged) -> None:
    senses = merged.senses.values()
    _nodes(tables, "Word", "id lemma pos lang key first", merged.words.values())
    _nodes(
        tables,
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
            for s, _, of in senses
        ),
    )
    _nodes(
        tables,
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
    pairs = [(word, sense.id) for sense, word, _ in senses]
    _edges(tables, "HAS_SENSE", "Word Sense", to_table(pairs, _PAIR))
    _edges(tables, "IN_SYNSET", "Sense Synset", to_table([s for s, _, _ in senses], _PAIR))


def _nodes(tables: Tables, label: str, names: str, rows: Iterable[Sequence[Any]]) -> None:
    if rows := list(rows):
        tables.nodes[label] = to_table(rows, names.split())


def _edges(tables: Tables, kind: str, ends: str, table: pa.Table) -> None:
    if len(table):
        first, second = ends.split()
        used = [name for name in table.column_names if table[name].null_count < len(table)]
        tables.edges.append(Edges(kind, first, second, table.select(used)))


def _relations(
    tables: Tables, ends: str, own: Iterable[Relation], borrowed: Iterable[Relation] = ()
) -> None:
    by_type: dict[str, list[Relation]] = defaultdict(list)
    for relation in own:
        by_type[relation.type].append(relation)
    if len(by_type) > MAX_RELATION_TYPES:
        raise InputError(f"the wordnets have more than {MAX_RELATION_TYPES:,} types of relation")
    sizes = Counter({kind: len(rows) for kind, rows in by_type.items()})
    for relation in borrowed:
        by_type[relation.type].append(relation)
    for kind, rows in sorted(by_type.items()):
        marks = pa.array([None] * sizes[kind] + [True] * (len(rows) - sizes[kind]))
        table = to_table(rows, Relation._fields).drop_columns("type")
        _edges(tables, kind, ends, table.append_column("borrowed", marks))


def _hierarchy(merged: Merged, table: str) -> list[Relation]:
    kept: dict[tuple[str, ...], Relation] = {}
    for source in merged.sources:
        for edge in getattr(source, table):
            if edge[:3] in kept:
                merged.skipped[source.about.id]["relation that the graph already has"] += 1
            kept.setdefault(edge[:3], edge)
    return list(kept.values())


def _describe(source: Source, merged: Merged) -> tuple[Any, ...]:
    about = source.about
    stated = (*source.synset_relations, *source.sense_relations, *source.associations)
    counts = {
        "links": len(source.links),
        "mapped ids": len(source.aliases),
        "SUMO labels": len(source.sumo),
        "domain labels": len(source.domains),
        **about.counts,
    }
    return (
        *(about.id, about.title, about.lang, about.version, about.license, about.url),
        sum(1 for synset in source.synsets if synset.pos),
        sum(1 for sense in source.senses if sense.synset),
        sum(1 for edge in stated if not edge.inferred)
        + len(source.concept_relations)
        + len(source.domain_relations),
        json.dumps(Counter(about.skipped) + merged.skipped[about.id]),
        json.dumps({name: count for name, count in counts.items() if count}),
    )
