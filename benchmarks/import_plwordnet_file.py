"""Writes a plWordNet XML file of version 4.2's size and shape, from the parts that are public.

Real: the mapping's Polish synsets and links, the verbs of 2.0.2 with their hypernyms, WordNet 3.1
as the English part, and the relation table with its counts. The rest is filled in at random.

    python benchmarks/import_plwordnet_file.py PLWORDNET_FOLDER WORDNET31_FOLDER OUT.xml

PLWORDNET_FOLDER has mapping-*.csv.gz, 2.0.2-partial/, relation-types-4.x.tsv and
plwn-english-synset-to-pwn31-ili.tsv.xz.
"""

import csv
import itertools
import random
import sys
from collections import Counter, defaultdict
from pathlib import Path
from xml.sax.saxutils import quoteattr

from wsdkg.files import open_text
from wsdkg.graph_import.readers import princeton
from wsdkg.graph_import.readers.plwordnet.parts import LEXFILES
from wsdkg.graph_import.records import About
from wsdkg.graph_import.sources import read_sources

UNITS, SYNSETS = 513_410, 353_600
POS = {"n": "rzeczownik", "v": "czasownik", "a": "przymiotnik", "r": "przysłówek"}
DOMAINS = {lexfile: domain for domain, lexfile in reversed(LEXFILES.items())}


def table(path):
    with open_text(path) as text:
        return list(csv.DictReader(text, delimiter="\t", quoting=csv.QUOTE_NONE))


class Dump:
    def __init__(self, types):
        self.random = random.Random(1)
        self.types = {row["ID"]: row for row in types}
        self.units, self.synsets = [], []
        self.edges = {"synset": defaultdict(dict), "lexical": defaultdict(dict)}
        self.ids = {(level, side): [] for level in self.edges for side in (False, True)}
        self.numbers = map(str, itertools.count(2_000_000))
        self.variants, self.words, self.taken = Counter(), [], set()

    def sentence(self, size):
        return " ".join(self.random.choices(self.words, k=size))

    def add(self, number, pos, lexfile, members, gloss=None):
        """Add a synset of (lemma, variant) pairs; return its units' ids. English has a gloss."""
        english, units, domain = gloss is not None, [], DOMAINS.get(lexfile, "")
        for lemma, variant in members:
            self.variants[lemma, pos, english] = variant or self.variants[lemma, pos, english] + 1
            units.append(str(len(self.units) + 1))
            description = ""
            if not english and self.random.random() < 0.7:
                description = (
                    f"##K: og. ##D: {self.sentence(9)}. [##P: {self.sentence(12)}.] "
                    f"{{##L: http://example.org/{units[-1]}}} ##A1: 0 ##A2: 0"
                )
            self.units.append(
                f'<lexical-unit id="{units[-1]}" name={quoteattr(lemma)} '
                f'pos="{POS[pos]}{" pwn" * english}" tagcount="0" domain="{domain}" '
                f'desc={quoteattr(description)} workstate="Nieprzetworzony" source="użytkownika" '
                f'variant="{self.variants[lemma, pos, english]}"/>'
            )
        self.synsets.append(
            f'<synset id="{number}" workstate="Sprawdzony" split="1" owner="" '
            f'definition={quoteattr(gloss or "brak danych")} desc="" abstract="false">\n'
            + "".join(f"<unit-id>{unit}</unit-id>\n" for unit in units)
            + "</synset>"
        )
        self.ids["synset", english].append(number)
        self.ids["lexical", english] += units
        return units

    def add_source(self, source, number_of, english=False):
        """Return the number in the file of each of a source's synsets and senses."""
        members, numbers = defaultdict(list), {}
        for sense in source.senses:
            members[sense.synset].append(sense)
        for synset in source.synsets:
            senses, gloss = members[synset.id], None
            if english:
                gloss = "; ".join([synset.gloss or "", *(f'"{e}"' for e in synset.examples)])
            number = number_of(synset.id)
            if not number or number in self.taken:
                number = next(self.numbers)
            self.taken.add(number)
            numbers[synset.id] = number
            pairs = [(sense.lemma, sense.rank) for sense in senses]
            units = self.add(number, synset.pos, synset.lexfile, pairs, gloss)
            numbers |= zip((sense.id for sense in senses), units, strict=True)
        return numbers

    def join(self, level, kind, parent, child):
        self.edges[level][kind][parent, child] = None
        if reverse := self.types[kind]["REVERSE_ID"]:
            self.edges[level][reverse][child, parent] = None

    def fill(self):
        """Add synsets, units and edges until there are as many as in 4.2."""
        while (left := SYNSETS - len(self.synsets)) > 0:
            size = max(1, (UNITS - len(self.units)) // left)
            members = [(self.sentence(2), None) for _ in range(size)]
            self.add(next(self.numbers), self.random.choice("nnnnavr"), None, members)
        for kind, row in self.types.items():
            across = "PWN" in row["name"] or "mpar_v" in row["shortcut"] or "_eq" in row["shortcut"]
            english = row["description"] == "Opis"
            sides = (english, english) if not across else (False, True)
            sides = sides[::-1] if "PWN-plWN" in row["name"] else sides
            for level, column in (("synset", "Synset"), ("lexical", "LU")):
                parents, children = (self.ids[level, side] for side in sides)
                while len(self.edges[level][kind]) < int(row[f"{column}_relations_count"]):
                    at = self.random.randrange(1, len(parents))
                    # A hyponym's hypernym comes before it, so the hierarchy has no cycles.
                    other = self.random.randrange(at if kind == "10" else len(children))
                    self.join(level, kind, parents[at], children[other])

    def lines(self):
        yield '<?xml version="1.0" encoding="UTF-8"?>\n<array-list>'
        yield from self.units
        yield from self.synsets
        for kind, row in self.types.items():
            said = {"parent": "PARENT_ID", "reverse": "REVERSE_ID", "name": "name", "pwn": "pwn"}
            said |= {name: name for name in ("description", "posstr", "shortcut")}
            rest = " ".join(
                f"{name}={quoteattr(row[key])}" for name, key in said.items() if row[key]
            )
            yield f'<relationtypes id="{kind}" {rest}><test text="X to Y" pos=""/></relationtypes>'
        for level, by_kind in self.edges.items():
            for kind, pairs in by_kind.items():
                for parent, child in pairs:
                    ends = f'parent="{parent}" child="{child}"'
                    yield f'<{level}relations {ends} relation="{kind}" valid="true" owner=""/>'
        yield "</array-list>"


def main(folder, wordnet31, out):
    dump = Dump(table(folder / "relation-types-4.x.tsv"))
    mapped, _, older = read_sources([*folder.glob("mapping-*.csv*"), folder / "2.0.2-partial"])
    dump.words = sorted({sense.lemma for sense in mapped.senses if " " not in sense.lemma})
    kinds = {row[key]: kind for kind, row in dump.types.items() for key in ("pwn", "shortcut")}

    rows = table(folder / "plwn-english-synset-to-pwn31-ili.tsv.xz")
    ids = {
        f"en-{r['pwn31_offset_pos']}".replace("-s", "-a"): r["plwn_english_synset_id"] for r in rows
    }
    english = princeton.read(wordnet31, About("en", "WordNet 3.1", "en"))
    numbers = dump.add_source(english, ids.get, english=True)
    for level, edges in (
        ("synset", english.synset_relations),
        ("lexical", english.sense_relations),
    ):
        for edge in edges:
            dump.join(level, kinds[edge.source_name], numbers[edge.source], numbers[edge.target])

    known = set(ids.values())
    numbers = dump.add_source(mapped, lambda name: name.rpartition("-")[2])
    for link in mapped.links:
        if (other := link.ref.rpartition("-")[2]) in known:
            dump.join("synset", kinds[link.source_name], numbers[link.synset], other)

    older.synsets = [synset for synset in older.synsets if synset.pos == "v"]
    numbers = dump.add_source(older, lambda name: None)
    for edge in older.synset_relations:
        if edge.type == "HYPERNYM" and edge.source in numbers and edge.target in numbers:
            dump.join("synset", "11", numbers[edge.target], numbers[edge.source])

    dump.fill()
    with out.open("w", encoding="utf-8") as file:
        file.writelines(f"{line}\n" for line in dump.lines())
    edges = {level: sum(map(len, by_kind.values())) for level, by_kind in dump.edges.items()}
    print(f"{len(dump.units):,} units, {len(dump.synsets):,} synsets, edges: {edges}")


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
