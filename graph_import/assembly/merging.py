"""Merges the wordnets of each language, so that no word has one concept twice."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence

from wsdkg.graph_import.records import About, Relation, Sense, Source, Synset
from wsdkg.text.normalise import fold


class Merged:
    """The synsets, senses and relations of *sources*, which come highest priority first.

    A synset whose language and ILI an earlier source already has is folded into that one.
    """

    def __init__(self, sources: Sequence[Source]) -> None:
        self.sources = sources
        self.skipped: dict[str, Counter[str]] = defaultdict(Counter)
        self.synsets: dict[str, tuple[Synset, About]] = {}
        self.senses: dict[str, tuple[Sense, str, str]] = {}  # id -> sense, word id, source id
        self.words: dict[str, tuple[str, str, str, str, str, str | None]] = {}
        self.ili: dict[str, str] = {}  # synset -> ILI
        self.inexact_links: list[Relation] = []
        self.node: dict[str, str] = {}  # a source's synset -> the synset that stands for it
        self._sense_node: dict[str, str] = {}
        self._aliases = {a.ref: a.ili for source in reversed(sources) for a in source.aliases}

        self._merge_synsets()
        self._merge_senses()
        self.synset_relations = self._relations("synset_relations", self.node)
        self.sense_relations = self._relations("sense_relations", self._sense_node)

    def resolve(self, ref: str) -> str | None:
        """Return the id of the ILI node that *ref* names."""
        if ref in self._aliases:
            return self._aliases[ref]
        scheme, _, name = ref.partition(":")
        # Without WordNet 3.0 or its map, an offset still joins the wordnets that use it.
        return {"ili": name, "pwn30": ref}.get(scheme)

    def concepts(self) -> Iterator[tuple[str, str | None, int]]:
        """Yield each ILI in use, with its WordNet 3.0 offset and its tag count."""
        offsets = {ili: ref for ref, ili in self._aliases.items() if ref.startswith("pwn30:")}
        counts: Counter[str | None] = Counter()
        for sense, _, _ in self.senses.values():
            if sense.tag_count:
                counts[self.ili.get(sense.synset)] += sense.tag_count
        for ili in dict.fromkeys([*self.ili.values(), *(r.target for r in self.inexact_links)]):
            yield ili, offsets.get(ili, ili).partition("pwn30:")[2] or None, counts[ili]

    def _merge_synsets(self) -> None:
        owners: dict[tuple[str | None, str | None], str] = {}
        inexact: dict[Relation, None] = {}
        for source in self.sources:
            about, skipped = source.about, self.skipped[source.about.id]
            links = [(link, self.resolve(link.ref)) for link in source.links]
            exact = {link.synset: to for link, to in links[::-1] if to and link.type == "HAS_ILI"}
            added = {}
            for synset in source.synsets:
                ili = exact.get(synset.id)
                self.node[synset.id] = node = owners.get((about.lang, ili), synset.id)
                if node != synset.id:
                    kept, of = self.synsets[node]
                    gloss, examples = kept.gloss or synset.gloss, kept.examples or synset.examples
                    self.synsets[node] = kept._replace(gloss=gloss, examples=examples), of
                    continue
                self.synsets[node] = synset, about
                if ili:
                    self.ili[node] = ili
                    added[about.lang, ili] = node
            owners.update(added)
            for link, to in links:
                if to is None or link.synset not in self.node:
                    skipped["link to an unknown concept"] += 1
                elif link.type != "HAS_ILI":
                    inexact[Relation(self.node[link.synset], to, link.type)] = None
        self.inexact_links = list(inexact)

    def _merge_senses(self) -> None:
        seen: dict[tuple[str, str], str] = {}
        for source in self.sources:
            for sense in source.senses:
                node = self.node.get(sense.synset)
                if node is None:
                    self.skipped[source.about.id]["sense of an unknown synset"] += 1
                    continue
                identity = node, sense.lemma.casefold()
                known = identity in seen
                self._sense_node[sense.id] = seen.setdefault(identity, sense.id)
                if known:
                    self.skipped[source.about.id]["sense that the graph already has"] += 1
                    continue
                synset, of = self.synsets[node]
                word = f"{of.lang}:{synset.pos}:{sense.lemma}"
                if word not in self.words:
                    key = fold(sense.lemma)
                    first = key.split()[0] if " " in key else None
                    self.words[word] = word, sense.lemma, synset.pos, str(of.lang), key, first
                kept = sense if node == sense.synset else sense._replace(synset=node)
                self.senses[sense.id] = kept, word, source.about.id

    def _relations(self, table: str, node: dict[str, str]) -> list[Relation]:
        kept: dict[tuple[str, str, str], Relation] = {}
        for source in self.sources:
            skipped = self.skipped[source.about.id]
            for relation in getattr(source, table):
                start, end = node.get(relation.source), node.get(relation.target)
                if start is None or end is None:
                    skipped["relation with a missing end"] += 1
                elif (start, end, relation.type) in kept:
                    skipped["repeated relation"] += 1
                else:
                    kept[start, end, relation.type] = Relation(start, end, *relation[2:])
        return list(kept.values())
