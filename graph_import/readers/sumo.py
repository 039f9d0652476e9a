"""SUMO: its hierarchy in KIF, and its mappings from WordNet. OWL is read in ``rdf``."""

from __future__ import annotations

import re

from wsdkg.files import File, plain_name
from wsdkg.graph_import.readers.base import LABELS, Malformed, Options, offset_ref, reading, stem
from wsdkg.graph_import.records import About, Label, Relation, Source

ADDRESS = "https://github.com/ontologyportal/sumo"
KINDS = {
    "=": "equivalent",
    "+": "subsumed",
    "@": "instance",
    ":": "not_equivalent",
    "[": "not_subsumed",
    "]": "not_instance",
}
TABLE_ROW = re.compile(r"(\d{8})-([nvars])\s+([\w-]+)\s+([=+@:\[\]])\s*")

_PREDICATES = {
    "subclass": "SUBCLASS_OF",
    "instance": "INSTANCE_OF",
    "subAttribute": "SUBATTRIBUTE_OF",
    "subrelation": "SUBRELATION_OF",
}
_TOKEN = re.compile(r'[()";]|[^\s()";]+')
_STRING_END = re.compile(r'(?>(?:[^"\\]|\\.)*)"')
_RECORD = re.compile(r"(\d{8}) \d\d ([nvars]) [^|]*\|(.*)")
_MAPPING = re.compile(r"&%([\w-]+)([=+@:\[\]])")
_POS_NAMES = {"n": "noun", "v": "verb", "a": "adj", "s": "adj", "r": "adv"}


def read_kif(file: File, options: Options) -> list[Source]:
    """Return the hierarchy that a KIF file states outright. What rules imply is left out."""
    name = stem(file)
    licence = "IEEE licence" if name == "merge" else "GPL"
    source = Source(
        About(f"sumo-{name}", f"SUMO ({plain_name(file)})", None, None, licence, ADDRESS)
    )
    depth, opened, quoted = 0, 0, False
    terms: list[str] = []
    with reading(file, "KIF", options.encoding, ascii_data=True) as lines:
        for line in lines:
            at = 0
            while found := (_STRING_END.match if quoted else _TOKEN.search)(line, at):
                at, token = found.end(), found[0]
                if quoted or token == '"':
                    quoted = not quoted
                elif token == ";":
                    break
                elif token == ")":
                    depth -= 1
                    if depth < 0:
                        raise Malformed("this bracket closes nothing")
                    if not depth:
                        _take_formula(source, terms)
                elif not depth:
                    if token != "(":
                        raise Malformed(f"{token[:40]!r} stands outside any formula")
                    depth, opened, terms = 1, lines.number, []
                else:
                    if depth == 1:
                        terms.append(token)
                    depth += token == "("
        if depth or quoted:
            lines.number = opened
            raise Malformed("this formula is never closed: is the file cut short?")
    return [source]


def _take_formula(source: Source, terms: list[str]) -> None:
    source.about.counts["formulas"] += 1
    if not terms or terms[0] not in _PREDICATES:
        source.about.skipped["formula that is not about the hierarchy"] += 1
    elif len(terms) != 3 or any(term[0] in "(?@" for term in terms):
        source.about.skipped["statement about a computed class"] += 1
    else:
        predicate, child, parent = terms
        source.concept_relations.append(Relation(child, parent, _PREDICATES[predicate], predicate))


def read_mappings(file: File, options: Options) -> list[Source]:
    """Return ``WordNetMappings30-*.txt``, or rows of offset, concept and mark; by POS."""
    named = re.search(r"Mappings(\d\d)", plain_name(file))
    scheme = f"pwn{named[1] if named else 30}"
    sources: dict[str, Source] = {}
    expected = "a WordNet data line that ends in &%Concept and its mark"
    with reading(file, expected, options.encoding, ascii_data=True) as lines:
        for line in map(str.strip, lines):
            if not line or line.startswith(";"):
                continue
            if found := TABLE_ROW.fullmatch(line):
                mappings = [found.group(3, 4)]
            elif found := _RECORD.match(line):
                mappings = _MAPPING.findall(found[3])
            if not found or not (mappings or lines.ended):
                raise ValueError(line)
            pos = _POS_NAMES[found[2]]
            if pos not in sources:
                title, version = f"WordNet to SUMO ({pos})", f"{scheme[3]}.{scheme[4]}"
                about = About(f"sumo-mappings-{pos}", title, None, version, "GPL", ADDRESS, LABELS)
                sources[pos] = Source(about)
            ref, source = offset_ref(scheme, found[1], found[2]), sources[pos]
            source.sumo += [Label(ref, concept, KINDS[mark]) for concept, mark in mappings]
            source.about.counts["listed synsets"] += 1
            if not mappings:
                source.about.skipped["synset that the file leaves unmapped"] += 1
    return list(sources.values())
