"""Checks how plWordNet's English part is matched to WordNet 3.0, against CILI's tables.

    python benchmarks/import_matching.py WORDNET30 WORDNET31 ili-map-pwn31.tab [MAPPING IDS]

WordNet 3.1 is matched as the XML holds it: by lemmas, variants and gloss. With the plWordNet
mapping and the table of its English ids, so are the mapping's synsets, which have no gloss.
"""

import sys
import time
from pathlib import Path

from wsdkg.files import open_text
from wsdkg.graph_import.assembly import matching
from wsdkg.graph_import.readers import princeton
from wsdkg.graph_import.records import About
from wsdkg.graph_import.sources import read_sources


def report(title, source, known, ili, gold):
    """*gold* has the right ILI of each synset that is judged, or None where it has none."""
    began = time.process_time()
    found = matching.match(matching.describe(source.synsets, source.senses), known, versions=True)
    seconds = time.process_time() - began
    answers = {name: ili[other] for name, other in found.items() if name in gold}
    right = sum(gold[name] == answer for name, answer in answers.items())
    wanted = sum(map(bool, gold.values()))
    print(
        f"{title}: {len(gold):,} synsets, {wanted:,} with an ILI, {len(answers):,} matched, "
        f"{right:,} rightly: precision {right / len(answers):.2%}, recall {right / wanted:.2%}, "
        f"{seconds:.1f} CPU s"
    )


def main(wordnet30, wordnet31, cili, mapping=None, ids=None):
    old = princeton.read(wordnet30, About("pwn30", "3.0", "en"))
    known = matching.describe(old.synsets, old.senses)
    ili = {alias.ref.replace(":", "-"): alias.ili for alias in old.aliases}
    new = princeton.read(wordnet31, About("pwn31", "3.1", "en"))
    gold = dict.fromkeys(synset.id for synset in new.synsets)
    gold |= {alias.ref.replace(":", "-"): alias.ili for alias in read_sources([cili])[0].aliases}
    report("WordNet 3.1", new, known, ili, gold)
    if mapping:
        english = read_sources([mapping])[1]
        with open_text(ids) as text:
            rows = [line.rstrip("\r\n").split("\t") for line in text]
        table = {f"{english.about.id}-{row[0]}": row[2] or None for row in rows}
        gold = {synset.id: table.get(synset.id) for synset in english.synsets}
        report("The mapping", english, known, ili, gold)


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
