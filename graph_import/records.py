"""Plain lexicon records: what readers produce and what a graph stores.

A *ref* names a concept across sources: ``ili:i46360``, ``pwn30:02084071-n`` (satellites as
``-a``), ``pwn20:`` or ``pwn31:`` with an offset that a CILI map explains, ``key:`` with a sense
key, or ``synset:`` with the id of another source's synset.
"""

from __future__ import annotations

import io
import json
import zipfile
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from operator import attrgetter, itemgetter
from typing import Any, Literal, NamedTuple
from unicodedata import is_normalized, normalize

import pyarrow as pa
import pyarrow.parquet as pq

from wsdkg.errors import GraphError

FORMAT_VERSION = 1
NEW_CONCEPT = "new:"  # the ref of a synset that its makers say is not in the ILI


class Synset(NamedTuple):
    id: str  # unique across sources, so it starts with the source's id
    pos: str  # empty where an extension only adds to another source's synset
    gloss: str | None = None
    examples: Sequence[str] = ()
    lexfile: str | None = None
    abstract: bool = False  # artificial: never a candidate


class Sense(NamedTuple):
    id: str
    synset: str
    lemma: str  # with spaces in multiwords
    key: str | None = None  # WordNet sense key or lemma-variant
    rank: int | None = None
    tag_count: int = 0
    gloss: str | None = None
    examples: Sequence[str] = ()
    register: str | None = None
    literal: str | None = None  # the source's spelling, where it says more than the lemma
    entry: str | None = None  # WN-LMF's entry, by which an extension names the lemma


class Relation(NamedTuple):
    source: str
    target: str
    type: str  # the relationship type in the graph
    source_name: str | None = None
    source_id: str | None = None
    inferred: bool | None = None  # the file only implies it


class Link(NamedTuple):
    """Ties a synset to a concept: exactly (``HAS_ILI``) or not (``EQ_HYPERNYM`` and so on)."""

    synset: str
    ref: str
    type: str = "HAS_ILI"
    source_name: str | None = None
    source_id: str | None = None


class Label(NamedTuple):
    """Gives a synset, or every synset of a ref, a SUMO concept or a domain."""

    subject: str
    label: str
    kind: str | None = None  # of a SUMO mapping: equivalent, subsumed, instance, ...


class Alias(NamedTuple):
    """Of several for one ref, the surest comes first."""

    ref: str
    ili: str


# How a wordnet shares its language with others:
# wordnet: its senses join theirs by concept.
# inventory: it lists every sense of its words, so those of lower priority add only other words.
# addition: its senses are always added.
# reference: a copy of another wordnet that links point into. It yields to the original.
Role = Literal["wordnet", "inventory", "addition", "reference"]


@dataclass
class About:
    """What ``import --list`` says of a source."""

    id: str
    title: str
    lang: str | None = None
    version: str | None = None
    license: str | None = None
    url: str | None = None
    priority: int = 0  # where sources disagree or overlap, the highest wins
    skipped: dict[str, int] = field(default_factory=Counter)  # reason -> records
    counts: dict[str, int] = field(default_factory=Counter)  # what the file itself holds
    role: Role = "wordnet"
    group: str | None = None  # shared by the parts of one file, which come and go together
    family: str | None = None  # shared by sources that number their synsets alike

    @classmethod
    def from_bytes(cls, data: bytes) -> About:
        """Return the description in what ``Source.to_bytes`` stored."""
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            about = json.loads(archive.read("about.json"))
        if about.pop("format") > FORMAT_VERSION:
            raise GraphError(f"{about['id']} was imported by a newer wsdkg: upgrade wsdkg")
        return cls(**about)


@dataclass
class Source:
    """One imported resource."""

    about: About
    synsets: list[Synset] = field(default_factory=list)
    senses: list[Sense] = field(default_factory=list)
    synset_relations: list[Relation] = field(default_factory=list)
    sense_relations: list[Relation] = field(default_factory=list)
    links: list[Link] = field(default_factory=list)
    aliases: list[Alias] = field(default_factory=list)
    sumo: list[Label] = field(default_factory=list)
    domains: list[Label] = field(default_factory=list)
    concept_relations: list[Relation] = field(default_factory=list)
    domain_relations: list[Relation] = field(default_factory=list)
    associations: list[Relation] = field(default_factory=list)  # between refs

    def __bool__(self) -> bool:
        return any(getattr(self, name) for name in _TABLES)

    def extend(self, other: Source) -> None:
        """Add the records of another file of the same resource."""
        for name in _TABLES:
            getattr(self, name).extend(getattr(other, name))
        self.about.skipped = Counter(self.about.skipped) + Counter(other.about.skipped)
        self.about.counts = Counter(self.about.counts) + Counter(other.about.counts)

    def compose(self) -> None:
        """Give the words and glosses composed accents, however their file was saved."""
        for table, names in ("synsets", ("gloss",)), ("senses", ("lemma", "key", "gloss")):
            records = getattr(self, table)
            for name in names:
                for at, text in enumerate(map(attrgetter(name), records)):
                    if text and not is_normalized("NFC", text):
                        records[at] = records[at]._replace(**{name: normalize("NFC", text)})

    def to_bytes(self) -> bytes:
        """Return the stored form: a zip of ``about.json`` and one Parquet file per table."""
        about = vars(self.about)
        buffer = io.BytesIO()
        with zipfile.ZipFile(buffer, "w") as archive:
            # ZipInfo has a fixed date, so equal records give equal bytes.
            header = json.dumps({"format": FORMAT_VERSION, **about})
            archive.writestr(zipfile.ZipInfo("about.json"), header)
            for name, record in _TABLES.items():
                if rows := getattr(self, name):
                    sink = io.BytesIO()
                    pq.write_table(to_table(rows, record._fields), sink, compression="zstd")
                    archive.writestr(zipfile.ZipInfo(f"{name}.parquet"), sink.getvalue())
        return buffer.getvalue()

    @classmethod
    def from_bytes(cls, data: bytes) -> Source:
        """Return the source that ``to_bytes`` stored."""
        source = cls(About.from_bytes(data))
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            for name, record in _TABLES.items():
                if f"{name}.parquet" in archive.namelist():
                    table = pq.ParquetFile(io.BytesIO(archive.read(f"{name}.parquet"))).read()
                    # Fields are only ever added at the end, with a default.
                    setattr(source, name, list(map(record, *map(_values, table.columns))))
        return source


_TABLES: dict[str, Any] = {
    "synsets": Synset,
    "senses": Sense,
    "synset_relations": Relation,
    "sense_relations": Relation,
    "links": Link,
    "aliases": Alias,
    "sumo": Label,
    "domains": Label,
    "concept_relations": Relation,
    "domain_relations": Relation,
    "associations": Relation,
}


def _values(column: pa.ChunkedArray) -> list[Any]:
    if column.null_count == len(column):
        return [None] * len(column)
    if pa.types.is_string(column.type):  # equal strings become one object
        encoded = column.combine_chunks().dictionary_encode(null_encoding="encode")
        return encoded.dictionary.to_numpy(False)[encoded.indices.to_numpy()].tolist()
    return column.to_pylist()


def to_table(rows: Sequence[Sequence[Any]], names: Sequence[str]) -> pa.Table:
    """Return *rows* as an Arrow table."""
    return pa.table({name: list(map(itemgetter(at), rows)) for at, name in enumerate(names)})
