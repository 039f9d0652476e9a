"""Merges the wordnets of each language, so that no word has one meaning twice."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import chain

from wsdkg.graph_import.assembly import matching
from wsdkg.graph_import.assembly.references import References
from wsdkg.graph_import.records import NEW_CONCEPT, About, Relation, Sense, Source, Synset
from wsdkg.text.normalise import fold

PIVOT = "en"  # the language whose synsets other wordnets' links name

WordKey = tuple[str, str]  # a lemma without case, and its POS


class _Language:
    """What the sources merged so far have of one language."""

    def __init__(self) -> None:
        self.family: str | None = None  # of the first source
        self.synsets: list[str] = []
        self.by_ili: dict[str, str] = {}
        self.by_number: dict[tuple[str, str], str] = {}  # family, number -> synset
        self.linked: set[str] = set()  # synsets with a link of any kind
        self.words: set[WordKey] = set()
        # Words with a sense that has no concept, which another wordnet might be repeating.
        self.closed: set[WordKey] = set()
        self.senses: dict[tuple[str, str], str] = {}  # synset, lemma's key -> sense


class Merged:
    """The synsets, senses and relations of *sources*, which come highest priority first.

    A synset that an earlier source of its language already has is folded into that one.
    """

    def __init__(self, sources: Sequence[Source]) -> None:
        self.sources = sources
        self.skipped: dict[str, Counter[str]] = defaultdict(Counter)
        self.synsets: dict[str, tuple[Synset, About]] = {}
        self.senses: dict[str, tuple[Sense, str, str]] = {}  # id -> sense, word id, source id
        self.words: dict[str, tuple[str, str, str, str, str, str | None]] = {}
        self.ili: dict[str, str] = {}  # synset -> ILI
        self.node: dict[str, str] = {}  # a source's synset -> the synset that stands for it
        self.refs = References(sources, self.node, self.ili)
        self.languages: dict[str | None, _Language] = defaultdict(_Language)
        self._sense_node: dict[str, str] = {}

        for source in sorted(sources, key=_turn):
            if source.synsets or source.senses:
                self._add(source)
        self.synset_relations = self._relations("synset_relations", self.node)
        self.sense_relations = self._relations("sense_relations", self._sense_node)

    def _add(self, source: Source) -> None:
        about, language = source.about, self.languages[source.about.lang]
        exact: dict[str, str] = {}
        for link in reversed(source.links):
            if link.type == "HAS_ILI" and (concept := self.refs.concept(link.ref)):
                exact[link.synset] = concept
        twins = self._twins(source, exact) if language.synsets else {}
        # The synsets whose meaning is known to be another's or no other's. Where most are, the
        # rest are taken to be new concepts.
        placed = {
            *exact,
            *twins,
            *(link.synset for link in source.links if link.ref == NEW_CONCEPT),
        }
        if 2 * len(placed) > len(source.synsets):
            placed = {synset.id for synset in source.synsets}
        senses = self._admitted(source, twins, placed)

        emptied: set[str] = set()
        if not source.synset_relations:
            emptied = {sense.synset for sense in source.senses} - {s.synset for s in senses}
        shadow = about.role == "reference" and bool(language.synsets)
        for synset in source.synsets:
            if node := twins.get(synset.id):
                self._fold(synset, node, about, exact.get(synset.id))
            elif not synset.pos:
                self.skipped[about.id]["addition to a synset that the graph lacks"] += 1
            elif synset.id in self.synsets:
                self.skipped[about.id]["synset whose id is already taken"] += 1
            elif synset.id in emptied:
                self.skipped[about.id]["synset whose words a fuller wordnet has"] += 1
            else:
                self.node[synset.id] = synset.id
                self.synsets[synset.id] = (
                    synset._replace(abstract=True) if shadow else synset,
                    about,
                )
                language.synsets.append(synset.id)
                if about.family:
                    language.by_number.setdefault(_number(about, synset), synset.id)
                if concept := exact.get(synset.id):
                    self.ili[synset.id] = concept
                    language.by_ili.setdefault(concept, synset.id)
                if shadow:
                    self.skipped[about.id]["unmatched synset: kept, but never a candidate"] += 1
        language.linked.update(link.synset for link in source.links)
        self._add_senses(source, senses, placed)

    def _twins(self, source: Source, exact: dict[str, str]) -> dict[str, str]:
        """Return the synsets of *source* that its language already has, with their nodes."""
        about, language = source.about, self.languages[source.about.lang]
        twins = {}
        for synset in source.synsets:
            if node := self.node.get(synset.id) or language.by_ili.get(exact.get(synset.id, "")):
                twins[synset.id] = node
        if about.role == "addition":
            return twins
        if about.family and language.by_number:
            numbered = {s.id: language.by_number.get(_number(about, s), "") for s in source.synsets}
            for sense in source.senses:  # numbers are reused, so a word must agree too
                if (node := numbered.get(sense.synset, ""), fold(sense.lemma)) in language.senses:
                    twins[sense.synset] = node

        # Two synsets that each have a concept of their own are not the same.
        left = [synset for synset in source.synsets if synset.id not in twins]
        for has_concept in (False, True):
            new = [synset for synset in left if (synset.id in exact) == has_concept]
            taken = set(twins.values()) if new else None
            known = [
                self.synsets[node][0]
                for node in language.synsets
                if taken is not None
                and node not in taken
                and not (has_concept and node in self.ili)
            ]
            if known:
                twins |= matching.match(
                    matching.describe(new, source.senses),
                    matching.describe(known, (sense for sense, _, _ in self.senses.values())),
                    versions=about.role == "reference",
                )
        return twins

    def _admitted(self, source: Source, twins: dict[str, str], placed: set[str]) -> list[Sense]:
        """Return the senses that can't be repeating, in another synset, one that their word has."""
        about, language = source.about, self.languages[source.about.lang]
        if about.role == "addition" or not language.words:
            return source.senses
        pos = {synset.id: synset.pos for synset in source.synsets}
        admitted, skipped = [], self.skipped[about.id]
        for sense in source.senses:
            word, node = (sense.lemma.casefold(), pos.get(sense.synset)), twins.get(sense.synset)
            if node and (known := language.senses.get((node, fold(sense.lemma)))):
                self._sense_node[sense.id] = known
                skipped["sense that the graph already has"] += 1
            elif about.role == "reference":
                if node:
                    skipped["sense that the original wordnet lacks"] += 1
                else:
                    admitted.append(sense)
            elif word in language.closed or (word in language.words and sense.synset not in placed):
                skipped["sense of a word that a fuller wordnet has"] += 1
            else:
                admitted.append(sense)
        return admitted

    def _fold(self, synset: Synset, node: str, about: About, concept: str | None) -> None:
        self.node[synset.id] = node
        kept, of = self.synsets[node]
        if about.role == "reference":
            return
        if (synset.gloss and not kept.gloss) or synset.examples:
            examples = kept.examples or synset.examples
            if not synset.pos:
                examples = [*kept.examples, *synset.examples]
            self.synsets[node] = (
                kept._replace(gloss=kept.gloss or synset.gloss, examples=examples),
                of,
            )
        language = self.languages[about.lang]
        if concept and node not in language.linked and node not in self.ili:
            self.ili[node] = concept
            language.by_ili.setdefault(concept, node)

    @cached_property
    def _entries(self) -> dict[str | None, str]:
        senses = chain.from_iterable(source.senses for source in self.sources)
        return {sense.entry: sense.lemma for sense in senses if sense.entry and sense.lemma}

    def _add_senses(self, source: Source, senses: list[Sense], placed: set[str]) -> None:
        about, language = source.about, self.languages[source.about.lang]
        skipped, spelled, keyed = self.skipped[about.id], dict[tuple[str, str], str](), {}
        words, closed = set(), set()
        ranked = () if about.family and about.family == language.family else language.words
        language.family = language.family if language.words else about.family
        for sense in senses:
            if not sense.synset:
                self._extend_sense(sense, about)
                continue
            node, lemma = self.node.get(sense.synset), sense.lemma or self._entries.get(sense.entry)
            if node is None or not lemma:
                skipped["sense of a synset or entry that the graph lacks"] += 1
                continue
            key, caseless = fold(lemma), lemma.casefold()
            if known := language.senses.get((node, key)):
                skipped["sense that the graph already has"] += 1
            elif known := spelled.get((node, caseless)):
                skipped["lemma repeated in its synset"] += 1
            elif known := (sense.id if sense.id in self.senses else None):
                skipped["sense whose id is already taken"] += 1
            self._sense_node[sense.id] = known or sense.id
            if known:
                continue
            spelled[node, caseless] = keyed[node, key] = sense.id
            synset, of = self.synsets[node]
            word, place = f"{of.lang}:{synset.pos}:{lemma}", (caseless, synset.pos)
            if word not in self.words:
                first = key.split()[0] if " " in key else None
                self.words[word] = word, lemma, synset.pos, str(of.lang), key, first
            # Ranks of two wordnets can't be compared, so the later one's senses come last.
            rank = None if place in ranked else sense.rank
            if not synset.abstract:
                words.add(place)
                if about.role == "inventory" or sense.synset not in placed:
                    closed.add(place)
            if node != sense.synset or lemma != sense.lemma or rank != sense.rank:
                sense = sense._replace(synset=node, lemma=lemma, rank=rank)
            self.senses[sense.id] = sense, word, about.id
        language.senses |= keyed
        language.words |= words
        language.closed |= closed

    def _extend_sense(self, sense: Sense, about: About) -> None:
        if (node := self._sense_node.get(sense.id)) is None:
            self.skipped[about.id]["addition to a sense that the graph lacks"] += 1
            return
        kept, word, lexicon = self.senses[node]
        count, examples = kept.tag_count + sense.tag_count, [*kept.examples, *sense.examples]
        self.senses[node] = kept._replace(tag_count=count, examples=examples), word, lexicon

    def _relations(self, table: str, node: dict[str, str]) -> list[Relation]:
        kept: dict[tuple[str, ...], Relation] = {}
        for source in self.sources:
            skipped, copy = self.skipped[source.about.id], source.about.role == "reference"
            for relation in getattr(source, table):
                first, second, kind, *rest = relation
                start, end = node.get(first), node.get(second)
                if start is None or end is None:
                    reason = "relation with a missing end"
                elif copy and start != first and end != second:
                    reason = "relation within the original wordnet"
                elif (start, end, kind) in kept:
                    reason = "relation that the graph already has"
                else:
                    same = start == first and end == second
                    kept[start, end, kind] = relation if same else Relation(start, end, kind, *rest)
                    continue
                if not relation.inferred:
                    skipped[reason] += 1
        return list(kept.values())

    def concepts(self, links: Sequence[Relation]) -> Iterator[tuple[str, str | None, int]]:
        """Yield each ILI that a synset or one of *links* has, with its offset and tag count."""
        counts: Counter[str | None] = Counter()
        for sense, _, _ in self.senses.values():
            if sense.tag_count:
                counts[self.ili.get(sense.synset)] += sense.tag_count
        for ili in dict.fromkeys([*self.ili.values(), *(link.target for link in links)]):
            yield ili, self.refs.offsets.get(ili) or ili.partition("pwn30:")[2] or None, counts[ili]


def _turn(source: Source) -> tuple[bool, bool]:
    return source.about.lang != PIVOT, source.about.role == "addition"


def _number(about: About, synset: Synset) -> tuple[str, str]:
    return about.family or "", synset.id.removeprefix(about.id)
