"""IRST's WordNet Domains: labels on WordNet 2.0 offsets, and their hierarchy."""

from __future__ import annotations

import re

from wsdkg.errors import InputError
from wsdkg.files import File, plain_name
from wsdkg.graph_import.readers.base import LABELS, Options, offset_ref, reading
from wsdkg.graph_import.records import About, Label, Relation, Source

ROW = re.compile(r"(\d{8})-([nvars])\s+([a-z][a-z_+ -]*?)\s*")
NAME = re.compile(r"(\s*)([A-Za-z][A-Za-z_+-]*)\s*")


def _about(name: str, title: str) -> About:
    return About(name, title, None, "3.2", "CC BY 3.0", "https://wndomains.fbk.eu", LABELS)


def is_outdated(file: File) -> bool:
    """Return whether this is the release for WordNet 1.6, which comes in the same archive."""
    return bool(re.match(r"wn-domains-[12]\.", plain_name(file)))


def read(file: File, options: Options) -> list[Source]:
    """Return the labels of ``wn-domains-3.2``."""
    if is_outdated(file):
        raise InputError(f"{file} has WordNet 1.6 offsets: import wn-domains-3.2-20070223 instead")
    source = Source(_about("wn-domains", "WordNet Domains"))
    with reading(file, "an offset with its POS, then domains", options.encoding) as lines:
        for line in lines:
            if found := ROW.fullmatch(line.strip()):
                ref = offset_ref("pwn20", found[1], found[2])
                source.domains += [Label(ref, name) for name in found[3].split()]
                source.about.counts["labelled synsets"] += 1
            elif line.strip():
                raise ValueError(line)
    return [source]


def read_hierarchy(file: File, options: Options) -> list[Source]:
    """Return the hierarchy in an outline, where each domain is indented below its parent."""
    source = Source(_about("wn-domains-hierarchy", "WordNet Domains hierarchy"))
    above: list[tuple[int, str]] = []
    with reading(file, "one indented domain", options.encoding) as lines:
        for line in filter(str.strip, lines):
            if not (found := NAME.fullmatch(line)):
                raise ValueError(line)
            depth, name = len(found[1].expandtabs()), found[2].lower()
            while above and above[-1][0] >= depth:
                above.pop()
            if above:
                source.domain_relations.append(Relation(name, above[-1][1], "SUBDOMAIN_OF"))
            above.append((depth, name))
            source.about.counts["domains"] += 1
    return [source]
