"""Princeton's database files: ``data.noun`` and its siblings, with their indexes."""

from __future__ import annotations

import re
import zlib
from collections.abc import Callable, Mapping, Sequence
from importlib.resources.abc import Traversable
from typing import NamedTuple

from wsdkg.errors import InputError
from wsdkg.files import plain_name
from wsdkg.graph_import.readers.base import (
    OTHER,
    PRINCETON,
    Malformed,
    Options,
    reading,
    relation_type,
    slug,
)
from wsdkg.graph_import.records import About, Alias, Link, Relation, Sense, Source, Synset

# In the order that numbers the ILI.
FILES = {"a": "adj", "r": "adv", "v": "verb", "n": "noun"}
_KEY_TYPES = {"n": "1", "v": "2", "a": "3", "r": "4", "s": "5"}
_KEY_POS = {"1": "n", "2": "v", "3": "a", "4": "r", "5": "a"}
_WORDNET_30_OFFSETS = 0xBFEE3AB9  # their CRC-32: Debian's build of 3.0 has other offsets

POINTERS = {
    "!": "ANTONYM",
    "@": "HYPERNYM",
    "@i": "INSTANCE_HYPERNYM",
    "~": "HYPONYM",
    "~i": "INSTANCE_HYPONYM",
    "#m": "HOLO_MEMBER",
    "#s": "HOLO_SUBSTANCE",
    "#p": "HOLO_PART",
    "%m": "MERO_MEMBER",
    "%s": "MERO_SUBSTANCE",
    "%p": "MERO_PART",
    "=": "ATTRIBUTE",
    "+": "DERIVATION",
    ";c": "DOMAIN_TOPIC",
    "-c": "HAS_DOMAIN_TOPIC",
    ";r": "DOMAIN_REGION",
    "-r": "HAS_DOMAIN_REGION",
    ";u": "EXEMPLIFIES",
    "-u": "IS_EXEMPLIFIED_BY",
    "*": "ENTAILS",
    ">": "CAUSES",
    "^": "ALSO",
    "$": "SIMILAR",
    "&": "SIMILAR",
    "<": "PARTICIPLE",
    "\\": "PERTAINYM",
}
LEXFILES = """adj.all adj.pert adv.all noun.Tops noun.act noun.animal noun.artifact noun.attribute
noun.body noun.cognition noun.communication noun.event noun.feeling noun.food noun.group
noun.location noun.motive noun.object noun.person noun.phenomenon noun.plant noun.possession
noun.process noun.quantity noun.relation noun.shape noun.state noun.substance noun.time verb.body
verb.change verb.cognition verb.communication verb.competition verb.consumption verb.contact
verb.creation verb.emotion verb.motion verb.perception verb.possession verb.social verb.stative
verb.weather adj.ppl""".split()  # noqa: SIM905

_MARKER = re.compile(r"\((?:a|p|ip)\)$")
_FIRST_EXAMPLE = re.compile(r'(?:^|[;:]\s*)"')
_EXAMPLE = re.compile(r'"([^"]+)(?:"|$)')

Gloss = tuple[str | None, Sequence[str]]


class _Entry(NamedTuple):
    kind: str  # the POS, or s for a satellite
    lexfile: str
    words: list[str]
    lex_ids: list[str]
    pointers: list[str]  # four fields each
    gloss: str
    line: int


def split_gloss(gloss: str) -> Gloss:
    """Return the definition and the quoted examples of a Princeton gloss."""
    found = _FIRST_EXAMPLE.search(gloss)
    cut = found.start() if found else len(gloss)
    examples = [example.strip() for example in _EXAMPLE.findall(gloss[cut:].strip())]
    return gloss[:cut].strip(" ;\r\n") or None, examples


def about_wordnet30() -> About:
    """Return the description of Princeton WordNet 3.0."""
    return About(
        "pwn30", "Princeton WordNet", "en", "3.0", "WordNet 3.0 licence", priority=PRINCETON
    )


class Database:
    """The files in *folder*, any of which may be compressed or absent."""

    def __init__(self, folder: Traversable, encoding: str | None = None) -> None:
        self.folder, self._encoding = folder, encoding
        self._files = {plain_name(file): file for file in folder.iterdir()}
        self.header = ""
        self.entries: dict[str, _Entry] = {}  # by offset-pos
        for pos, name in FILES.items():
            if f"data.{name}" in self._files:
                self._read_data(pos, self._files[f"data.{name}"])
        offsets = "".join(name[:8] for name in self.entries)
        self.is_wordnet30 = zlib.crc32(offsets.encode()) == _WORDNET_30_OFFSETS

    def _read_data(self, pos: str, file: Traversable) -> None:
        with reading(file, "a WordNet data line", self._encoding) as lines:
            for line in lines:
                if line.startswith(" ") or not line.strip():  # the licence is indented
                    self.header += "" if self.entries else line
                    continue
                head, bar, gloss = line.partition(" |")
                offset, lexfile, kind, size, *fields = head.split()
                end = 2 * int(size, 16)
                count = 4 * int(fields[end])
                pointers = fields[end + 1 : end + 1 + count]
                if not (bar and (offset + lexfile).isdigit() and kind in _KEY_TYPES):
                    raise ValueError(line)
                if len(pointers) != count:
                    raise Malformed("it has fewer pointers than it says")
                words = fields[:end:2]
                if pos == "a":
                    words = [_MARKER.sub("", word) for word in words]
                entry = _Entry(kind, lexfile, words, fields[1:end:2], pointers, gloss, lines.number)
                self.entries[f"{offset}-{pos}"] = entry

    def _refuse(self, synset: str, cause: str) -> InputError:
        file = self._files[f"data.{FILES[synset[-1]]}"]
        return InputError(f"{file}, line {self.entries[synset].line}: {cause}")

    def _absent(self, synset: str) -> bool:
        """Return whether a synset's whole file is absent. If only the synset is, refuse."""
        if synset in self.entries:
            return False
        if file := self._files.get(f"data.{FILES.get(synset[-1])}"):
            lines = [e.line for name, e in self.entries.items() if name[-1] == synset[-1]]
            raise InputError(
                f"{file}, line {max(lines, default=0)}: it ends without the synset {synset}, "
                "which others name: is the file cut short?"
            )
        return True

    def _indexed(self, about: About) -> dict[tuple[str, str], tuple[str | None, int, int]]:
        """Return the sense key, rank and tag count of each synset and lemma."""
        found: dict[tuple[str, str], tuple[str | None, int, int]] = {}
        if file := self._files.get("index.sense"):
            with reading(file, "a sense key and three numbers", self._encoding) as lines:
                for key, offset, rank, count in map(str.split, filter(str.strip, lines)):
                    lemma, _, rest = key.rpartition("%")
                    found[f"{offset}-{_KEY_POS[rest[0]]}", lemma] = key, int(rank), int(count)
        else:
            for pos, name in FILES.items():
                if file := self._files.get(f"index.{name}"):
                    with reading(file, "a WordNet index line", self._encoding) as lines:
                        for fields in (line.split() for line in lines if line[:1].strip()):
                            for order, offset in enumerate(fields[-int(fields[2]) :], 1):
                                found[f"{offset}-{pos}", fields[0].lower()] = None, order, 0
        for synset, _ in found:
            if self._absent(synset):
                about.skipped["indexed sense whose data file is absent"] += 1
        return found

    def _key(self, entry: _Entry, at: int) -> str:
        head = ":"
        if entry.kind == "s" and "&" in entry.pointers:
            offset = entry.pointers[entry.pointers.index("&") + 1]
            if above := self.entries.get(f"{offset}-a"):
                head = f"{above.words[0].lower()}:{int(above.lex_ids[0], 16):02}"
        numbers = f"{_KEY_TYPES[entry.kind]}:{entry.lexfile}:{int(entry.lex_ids[at], 16):02}"
        return f"{entry.words[at].lower()}%{numbers}:{head}"

    def source(
        self,
        about: About,
        scheme: str | None = "pwn30",
        relate: Callable[[str, str, str], Relation] | None = None,
        split: Callable[[str], Gloss] = split_gloss,
        lexfiles: Mapping[int, str] | None = None,
    ) -> Source:
        """Return the records. Synsets are linked by *scheme*: offsets, ``key``, or not at all.

        A wordnet that is not linked is no version of Princeton's, and gets no sense keys.
        """
        source, indexed = Source(about), self._indexed(about)
        lexfiles = lexfiles or dict(enumerate(LEXFILES))
        members: dict[str, list[str]] = {}
        for name, entry in self.entries.items():
            synset, lexfile = f"{about.id}-{name}", lexfiles.get(int(entry.lexfile))
            source.synsets.append(Synset(synset, name[-1], *split(entry.gloss), lexfile))
            if scheme and scheme != "key":
                source.links.append(Link(synset, f"{scheme}:{name}"))
            # "Earth" and "earth" in one synset share a key, so they are one sense.
            lowered, ids = [word.lower() for word in entry.words], {}
            for lower in dict.fromkeys(lowered):
                key, rank, count = indexed.get((name, lower), (None, None, 0))
                if scheme and not key:
                    try:
                        key = self._key(entry, lowered.index(lower))
                    except (ValueError, IndexError):
                        raise self._refuse(name, "expected a number after each word") from None
                lemma = max(word for word in entry.words if word.lower() == lower).replace("_", " ")
                ids[lower] = f"{about.id}-{key}" if key else f"{synset}-{lemma}"
                source.senses.append(Sense(ids[lower], synset, lemma, key, rank, count))
                if scheme == "key":
                    source.links.append(Link(synset, f"key:{key}"))
            members[name] = [ids[lower] for lower in lowered]
        self._add_pointers(source, members, relate or _relation)
        if self.is_wordnet30:
            source.aliases = [Alias(link.ref, f"i{n}") for n, link in enumerate(source.links, 1)]
        return source

    def _add_pointers(
        self,
        source: Source,
        members: Mapping[str, list[str]],
        relate: Callable[[str, str, str], Relation],
    ) -> None:
        ids = dict(zip(self.entries, (synset.id for synset in source.synsets), strict=True))
        for name, entry in self.entries.items():
            fields = iter(entry.pointers)
            for symbol, offset, pos, ends in zip(fields, fields, fields, fields, strict=True):
                other = f"{offset}-{'a' if pos == 's' else pos}"
                if other not in ids and self._absent(other):
                    source.about.skipped["pointer into a data file that is absent"] += 1
                elif ends == "0000":
                    source.synset_relations.append(relate(ids[name], ids[other], symbol))
                else:
                    try:
                        first = members[name][int(ends[:2], 16) - 1]
                        second = members[other][int(ends[2:], 16) - 1]
                    except (ValueError, IndexError):
                        raise self._refuse(name, "a pointer names a word that is absent") from None
                    source.sense_relations.append(relate(first, second, symbol))


def _relation(source: str, target: str, symbol: str) -> Relation:
    return Relation(source, target, POINTERS.get(symbol) or relation_type(symbol), symbol)


def read(folder: Traversable, about: About) -> Source:
    """Return the wordnet in *folder*, whose offsets are those of WordNet 3.0."""
    return Database(folder).source(about)


def read_any(database: Database, options: Options) -> Source:
    """Return a wordnet of any version, linked by its offsets if CILI maps them, else by keys."""
    if database.is_wordnet30:
        return database.source(about_wordnet30())
    named = re.search(r"((?:Open English )?WordNet) (\d[\d.]*) Copyright", database.header, re.I)
    title, version = named.groups() if named else (f"Wordnet in {database.folder.name}", None)
    licence = "CC BY 4.0" if "CC-BY 4.0" in database.header else named and "WordNet licence"
    name = options.name or slug(f"{title} {version or ''}")
    lang = "en" if named else options.lang or "en"
    scheme = {"2.0": "pwn20", "3.1": "pwn31"}.get(version or "", "key") if lang == "en" else None
    return database.source(About(name, title, lang, version, licence, priority=OTHER), scheme)
