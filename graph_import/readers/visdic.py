"""VisDic XML, as RoWordNet, BalkaNet and DEBVisDic write it."""

from __future__ import annotations

import re
from collections.abc import Iterator
from xml.etree.ElementTree import Element

from wsdkg.errors import InputError
from wsdkg.files import File, plain_name
from wsdkg.graph_import.readers import balkanet, markup, sumo
from wsdkg.graph_import.readers.base import (
    OTHER,
    ROWORDNET,
    Malformed,
    Options,
    add_inverses,
    offset_ref,
    stem,
)
from wsdkg.graph_import.records import About, Label, Link, Relation, Source, Synset

_PRINCETON_ID = re.compile(r"eng-?(\d\d)-(\d{8})-([nvarsb])", re.IGNORECASE)
_POS = {"b": "r", "s": "a", "n": "n", "v": "v", "a": "a", "r": "r"}
_LINKS = {
    "eq_synonym": "HAS_ILI",
    "eq_near_synonym": "EQ_NEAR_SYNONYM",
    "eq_hypernym": "EQ_HYPERNYM",
    "eq_has_hypernym": "EQ_HYPERNYM",
    "eq_hyponym": "EQ_HYPONYM",
    "eq_has_hyponym": "EQ_HYPONYM",
}


def text(element: Element | None) -> str:
    """Return the text that opens an element, before its children."""
    return " ".join((element.text or "").split()) if element is not None else ""


def texts(synset: Element, tag: str) -> list[str]:
    """Return the text of each *tag* that has any."""
    return list(filter(None, map(text, synset.iter(tag))))


def marked(synset: Element, tag: str, mark: str) -> Iterator[tuple[str, str]]:
    """Yield each *tag* with its *mark*: a child in VisDic, an attribute in DEBVisDic."""
    for element in synset.iter(tag):
        yield text(element), text(element.find(mark)) or element.get(mark.lower(), "").strip()


def identify(synset: Element) -> tuple[str, str]:
    """Return a synset's id and part of speech."""
    name = text(synset.find("ID"))
    if not name:
        raise Malformed("this synset has no ID")
    letter = text(synset.find("POS")).lower()[:1] or name.removesuffix("_pwn")[-1]
    return name, _POS.get(letter, "x")


def _ref(name: str) -> str | None:
    found = _PRINCETON_ID.fullmatch(name)
    return found and offset_ref(f"pwn{found[1]}", found[2], _POS[found[3].lower()])


def read(file: File, options: Options, *, rowordnet: bool = False) -> list[Source]:
    """Return the wordnet in *file*. Only RoWordNet's root element tells its language."""
    if rowordnet:
        name = options.name or "rowordnet-xml"
        about = About(name, "RoWordNet", "ro", None, "CC BY-SA", priority=ROWORDNET + 1)
    elif options.lang:
        about = About(options.name or stem(file), plain_name(file), options.lang, priority=OTHER)
    else:
        raise InputError(f"{file}: VisDic XML doesn't name its language: give it with --lang")
    source = Source(about)
    markup.each_element(file, options.encoding, "SYNSET", lambda found: _take(source, found))
    add_inverses(source.synset_relations)
    return [source]


def _take(source: Source, element: Element) -> None:
    about = source.about
    name, pos = identify(element)
    synset = f"{about.id}-{name}"
    gloss = "; ".join(texts(element, "DEF")) or None
    source.synsets.append(Synset(synset, pos, gloss, texts(element, "USAGE")))
    for literal, variant in marked(element, "LITERAL", "SENSE"):
        if literal in ("", "_EMPTY_"):
            about.skipped["empty literal"] += 1
        else:
            source.senses.append(balkanet.sense(synset, literal, variant))
    for target, kind in marked(element, "ILR", "TYPE"):
        relation = Relation(synset, f"{about.id}-{target}", balkanet.relation_type(kind), kind)
        source.synset_relations.append(relation)
    for concept, mark in marked(element, "SUMO", "TYPE"):
        if concept:
            source.sumo.append(Label(synset, concept, sumo.KINDS.get(mark, "subsumed")))
    for domains in texts(element, "DOMAIN"):
        source.domains += [Label(synset, domain) for domain in domains.lower().split()]

    # The Hungarian wordnet gives WordNet 3.0's ids beside 2.0's.
    if ref := _ref(text(element.find("ID3"))) or _ref(name):
        source.links.append(Link(synset, ref))
    links = list(marked(element, "ELR3", "TYPE")) or list(marked(element, "ELR", "TYPE"))
    links += [(text(child), child.tag) for child in element if child.tag.startswith("EQ_")]
    for target, kind in links:
        if ref := _ref(target):
            source.links.append(Link(synset, ref, _LINKS.get(kind.lower(), "EQ_RELATED"), kind))
        else:
            about.skipped["link that is not to a Princeton synset"] += 1
