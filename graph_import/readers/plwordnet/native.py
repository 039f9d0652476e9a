"""plWordNet's own XML, versions 3 and 4."""

from __future__ import annotations

from collections import Counter
from functools import partial
from typing import NamedTuple

from wsdkg.files import File
from wsdkg.graph_import.readers import markup, princeton
from wsdkg.graph_import.readers.base import Malformed, Options, relation_type
from wsdkg.graph_import.readers.markup import Attributes
from wsdkg.graph_import.readers.plwordnet import glosses, parts, relations
from wsdkg.graph_import.records import Relation, Sense, Source, Synset

_POS = {"rzeczownik": "n", "czasownik": "v", "przymiotnik": "a", "przysłówek": "r"}
_POS |= {"noun": "n", "verb": "v", "adjective": "a", "adverb": "r"}
# A word and one of its hypernym's, to see which way English relations run.
_KNOWN_PAIRS = {
    ("physical entity", "entity"),
    ("abstraction", "entity"),
    ("dog", "canine"),
    ("cat", "feline"),
    ("oak", "tree"),
    ("car", "motor vehicle"),
    ("castle", "fortification"),
    ("animal", "organism"),
    ("dog", "animal"),
}

Place = tuple[str, bool]  # a synset's or sense's id, and whether it is English


class _Unit(NamedTuple):
    lemma: str
    pos: str
    english: bool
    variant: str
    domain: str
    tag_count: int
    description: str


def read(file: File, options: Options) -> list[Source]:
    """Return the Polish wordnet in *file* and its English part."""
    reader = _Reader(markup.Parser(file, options.encoding))
    reader.parser.run()
    return _Builder(reader, parts.Parts("", parts.version_in(file), options)).sources()


class _Reader:
    """Collects the elements, which may come in any order."""

    def __init__(self, parser: markup.Parser) -> None:
        self.parser = parser
        self.units: dict[str, _Unit] = {}
        self.synsets: dict[str, tuple[bool, str, str, list[str]]] = {}
        self.types: dict[str, tuple[str, str]] = {}  # id -> name, id of its parent type
        # Flat, as parent, child, type, parent...: two million tuples would cost 130 MB more.
        self.edges: dict[str, list[str]] = {"synsetrelations": [], "lexicalrelations": []}
        self.counts: Counter[str] = Counter()
        self.skipped: Counter[str] = Counter()
        self._members: list[str] = []
        self._shared = dict[str, str]().setdefault
        parser.handlers = {
            "lexical-unit": self._unit,
            "synset": self._synset,
            "unit-id": lambda _: parser.text(lambda text: self._members.append(text.strip())),
            "relationtypes": self._type,
            **{tag: partial(self._relation, tag) for tag in self.edges},
        }

    def _relation(self, tag: str, said: Attributes) -> None:
        if said.get("valid") == "false":
            self.counts[tag] += 1
            self.skipped["relation marked as not valid"] += 1
        else:
            shared = self._shared
            parent, child, kind = said["parent"], said["child"], said["relation"]
            self.edges[tag] += shared(parent, parent), shared(child, child), shared(kind, kind)

    def _unit(self, said: Attributes) -> None:
        self.counts["lexical units"] += 1
        number, lemma = said["id"], said.get("name", "").strip()
        name, _, mark = said.get("pos", "").strip().lower().partition(" ")
        if number in self.units:
            raise Malformed(f"there is already a lexical unit {number}")
        if not lemma or name not in _POS:
            self.skipped["lexical unit with no lemma or no known part of speech"] += 1
            return
        count = said.get("tagcount", "")
        self.units[number] = _Unit(
            *(lemma, _POS[name], mark == "pwn", said.get("variant", ""), said.get("domain", "")),
            int(count) if count.isdecimal() and len(count) < 15 else 0,
            said.get("desc", ""),
        )

    def _synset(self, said: Attributes) -> None:
        if said["id"] in self.synsets:
            raise Malformed(f"there is already a synset {said['id']}")
        self._members = []
        abstract, definition = said.get("abstract") == "true", said.get("definition", "")
        self.synsets[said["id"]] = abstract, definition, said.get("desc", ""), self._members

    def _type(self, said: Attributes) -> None:
        self.types[said["id"]] = (
            said.get("name") or f"relation {said['id']}",
            said.get("parent", ""),
        )


class _Builder:
    def __init__(self, reader: _Reader, sides: parts.Parts) -> None:
        self.reader, self.parts = reader, sides
        self.skipped = reader.skipped
        self.synsets: dict[str, Place] = {}
        self.senses: dict[str, Place] = {}

    def sources(self) -> list[Source]:
        reader, about = self.reader, self.parts.polish.about
        about.skipped, about.counts = self.skipped, reader.counts
        about.counts |= Counter(
            {"synsets": len(reader.synsets), "relation types": len(reader.types)}
        )
        for tag, name in (("synsetrelations", "synset"), ("lexicalrelations", "unit")):
            total = about.counts.pop(tag, 0) + len(reader.edges[tag]) // 3
            about.counts[f"{name} relations"] = total
        for number, found in reader.synsets.items():
            self._add_synset(number, *found)
        if alone := len(reader.units) - len(self.senses):
            self.skipped["lexical unit in no synset"] = alone
        backwards = self._english_runs_backwards()
        self._add_edges("synsetrelations", "synset_relations", self.synsets, backwards)
        self._add_edges("lexicalrelations", "sense_relations", self.senses, backwards)
        return self.parts.sources()

    def _add_synset(
        self, number: str, abstract: bool, definition: str, description: str, members: list[str]
    ) -> None:
        units = {name: self.reader.units[name] for name in members if name in self.reader.units}
        if len(units) < len(members):
            self.skipped["unit-id that is repeated or names no unit"] += len(members) - len(units)
        if not units:
            self.skipped["synset without units"] += 1
            return
        first = next(iter(units.values()))
        english, source = first.english, self.parts.sides[first.english]
        synset = self.parts.id(english, number)
        self.synsets[number] = synset, english
        own = glosses.split(definition)
        if not own.definition and not own.examples:
            own = glosses.split(description)
        gloss, examples = own[:2]
        for name, unit in units.items():
            # A unit that two synsets list is a sense of each. Its relations go to the first.
            sense = f"{synset}-u{name}" if name in self.senses else f"{source.about.id}-u{name}"
            self.senses.setdefault(name, (sense, english))
            head = parts.sense(sense, synset, unit.lemma, unit.variant, english)[:5]
            told = glosses.split(unit.description)
            source.senses.append(Sense._make((*head, unit.tag_count, *told, None, None)))
            gloss = gloss or told.definition
        if english and gloss and '"' in gloss:
            gloss, examples = princeton.split_gloss(gloss)
        lexfile = parts.LEXFILES.get(first.domain)
        source.synsets.append(Synset(synset, first.pos, gloss, examples, lexfile, abstract))

    def _kind(self, number: str) -> tuple[str, relations.Kind]:
        name, parent = self.reader.types[number]
        return name, relations.kind(name, self.reader.types.get(parent, ("",))[0])

    def _english_runs_backwards(self) -> bool:
        """Return whether the parent of an English Hypernym edge is the hypernym, as in Polish."""
        signs = {
            number: 1 if relation_type(name) == "HYPERNYM" else -1
            for number, (name, _) in self.reader.types.items()
            if relation_type(name) in ("HYPERNYM", "HYPONYM")
        }
        edges, units = iter(self.reader.edges["synsetrelations"]), self.reader.units
        pairs = [
            (parent, child)[:: signs[kind]]
            for parent, child, kind in zip(edges, edges, edges, strict=True)
            if kind in signs and parent in self.synsets and child in self.synsets
        ]

        def lemma(synset: str) -> str | None:
            unit = units.get(self.reader.synsets[synset][3][0])
            return unit and unit.lemma.replace("_", " ")

        named = [(lemma(first), lemma(second)) for first, second in pairs]
        votes = sum((pair[::-1] in _KNOWN_PAIRS) - (pair in _KNOWN_PAIRS) for pair in named)
        # Without a known pair: a hierarchy has fewer hypernyms than hyponyms.
        return (votes or len({pair[1] for pair in pairs}) - len({pair[0] for pair in pairs})) > 0

    def _add_edges(self, tag: str, table: str, places: dict[str, Place], backwards: bool) -> None:
        kinds = {number: self._kind(number) for number in self.reader.types}
        tables = [getattr(source, table) for source in self.parts.sides]
        edges = iter(self.reader.edges.pop(tag))
        for parent, child, number in zip(edges, edges, edges, strict=True):
            if parent not in places or child not in places:
                self.skipped["relation with a missing end"] += 1
                continue
            if number not in kinds:
                self.skipped["relation of a type that the file doesn't define"] += 1
                continue
            (start, english), (end, other) = places[parent], places[child]
            name, (kind, from_child, princetons) = kinds[number]
            if english != other and places is self.synsets:
                polish, linked = (end, start) if english else (start, end)
                self.parts.link(polish, linked, not english, name, number)
                continue
            if from_child or (princetons and backwards):
                start, end = end, start
            tables[english and other].append(Relation(start, end, kind, name, number))
