"""plWordNet 2's exports in the VisDic and Princeton formats."""

from __future__ import annotations

import re
from xml.etree.ElementTree import Element

from wsdkg.files import File
from wsdkg.graph_import.readers import balkanet, markup, princeton, visdic
from wsdkg.graph_import.readers.base import Options, add_inverses, relation_type
from wsdkg.graph_import.readers.plwordnet import glosses, parts, relations
from wsdkg.graph_import.records import Relation, Source, Synset

# The pointers that the export adds to Princeton's, with the relation and its parent type.
# A pointer's target is the parent of the XML's edge.
_POINTERS = {
    "-": ("konwersja",),
    "?": ("fuzzynimia",),
    "b": ("bliskoznaczność",),
    "f": ("żeńskość",),
    "a": ("nosiciel stanu|cechy",),
    "c": ("stan|cecha",),
    "m": ("mieszkaniec",),
    ">": ("gradacyjność",),
    "=": ("określnik",),
    "typ": ("typ",),
    "egz": ("egzemplarz",),
    "zwr": ("zwrotność",),
    "wzaj": ("wzajemność",),
    "presup": ("presupozycja",),
    "uprz": ("uprzedniość",),
    "dystr": ("dystrybutywność", "wielokrotność"),
    **dict.fromkeys(("iterd", "itern"), ("iteratywność", "wielokrotność")),
    **dict.fromkeys(("inchd", "inchn"), ("inchoatywność",)),
    **dict.fromkeys(("prvda", "prvna", "prvdn", "prvnn"), ("procesywność",)),
    **dict.fromkeys(("stva", "stvn"), ("stanowość",)),
    "fuzs": ("fuzzynimia synsetów",),
    "ank": ("antonimia komplementarna", "antonimia"),
    "anw": ("antonimia właściwa", "antonimia"),
    "ra": ("agens", "rola"),
    "rp": ("pacjens", "rola"),
    "rn": ("narzędzie", "rola"),
    "rm": ("miejsce", "rola"),
    "rw": ("wytwór", "rola"),
    "rc": ("czas", "rola"),
    "r?": ("podtyp nieokreślony", "rola"),
    **dict.fromkeys(("sn", "sa", "svn", "aan"), ("synonimia międzyparadygmatyczna",)),
    **dict.fromkeys(("ascd", "ascn"), ("aspektowość czysta", "aspektowość")),
    **dict.fromkeys(("aswd", "aswn"), ("aspektowość wtórna", "aspektowość")),
    **dict.fromkeys(("causdd", "causnn", "caprda", "caprna", "castdn"), ("kauzacja",)),
    **dict.fromkeys(("mpod", "mst"), ("meronimia czasownikowa",)),
    **dict.fromkeys(("hpo", "hst"), ("holonimia czasownikowa",)),
}
_PARTS = {"%c": "MERO_PORTION", "%w": "MERO_LOCATION", "%t": "MERO_MEMBER"}
_PARTS |= {"#c": "HOLO_PORTION", "#w": "HOLO_LOCATION", "#t": "HOLO_MEMBER"}
_VISDIC_ID = re.compile(r"PLWN-0*(\d+)-\w(_pwn)?")


def _pointer(source: str, target: str, symbol: str) -> Relation:
    if symbol not in _POINTERS:
        kind = _PARTS.get(symbol) or princeton.POINTERS.get(symbol) or relation_type(symbol)
        return Relation(source, target, kind, symbol)
    kind, from_child, _ = relations.kind(*_POINTERS[symbol])
    return Relation(*((source, target) if from_child else (target, source)), kind, symbol)


def read_princeton(database: princeton.Database, options: Options) -> list[Source]:
    """Return the Princeton-format export. It has no variant numbers and no links to English."""
    version = re.search(r"plWordNet (\d[\d.]*)", database.header)
    about = parts.about_polish("pwn", version and version[1], options)
    about.family = None  # its offsets are not plWordNet's ids
    return [database.source(about, None, _pointer, lambda text: glosses.split(text)[:2])]


def read_visdic(file: File, options: Options) -> list[Source]:
    """Return the VisDic export and its English part."""
    sides = parts.Parts("visdic", parts.version_in(file), options)

    def place(name: str) -> tuple[str, bool]:
        found = _VISDIC_ID.fullmatch(name)
        english = name.endswith("_pwn")
        return sides.id(english, found[1] if found else name), english

    def take(element: Element) -> None:
        name, pos = visdic.identify(element)
        synset, english = place(name)
        source = sides.sides[english]
        text = " ".join(visdic.texts(element, "DEF"))
        gloss, examples = princeton.split_gloss(text) if english else glosses.split(text)[:2]
        examples = [*examples, *visdic.texts(element, "USAGE")]
        lexfile = parts.LEXFILES.get(visdic.text(element.find("DOMAIN")))
        source.synsets.append(Synset(synset, pos, gloss, examples, lexfile))
        for lemma, variant in visdic.marked(element, "LITERAL", "SENSE"):
            source.senses.append(parts.sense(f"{synset}-{lemma}", synset, lemma, variant, english))
        for target, said in visdic.marked(element, "ILR", "TYPE"):
            parent, other = place(target)  # the target is RELATION of this synset
            if english != other:
                polish, linked = (parent, synset) if english else (synset, parent)
                sides.link(polish, linked, english, said, None)
                continue
            kind, from_child, princetons = relations.kind(*said.rpartition(":")[::-2])
            ends = synset, parent
            if kind == relation_type(said) and not princetons:  # a name of BalkaNet's, or unknown
                kind = balkanet.relation_type(said)
            elif not (from_child or princetons):
                ends = parent, synset
            source.synset_relations.append(Relation(*ends, kind, said))

    markup.each_element(file, options.encoding, "SYNSET", take)
    for source in sides.sides:
        add_inverses(source.synset_relations)
    return sides.sources()
