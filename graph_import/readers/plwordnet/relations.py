"""What plWordNet's relation types are called in the graph, and which way they point.

An edge of plWordNet reads "parent is RELATION of child". A Global WordNet relation reads "source
has RELATION target", so most run from the child to the parent.
"""

from __future__ import annotations

import re
from functools import lru_cache
from typing import NamedTuple

from wsdkg.graph_import.readers.base import relation_type
from wsdkg.graph_import.readers.princeton import POINTERS


class Kind(NamedTuple):
    type: str
    from_child: bool = False
    english: bool = False  # one of Princeton's, whose direction is checked on import


_PARTS = {"CZESC": "PART", "PORCJA": "PORTION", "MIEJSCE": "LOCATION", "MATERIAL": "SUBSTANCE"}
_PARTS |= {"ELEMENT_KOLEKCJI": "MEMBER", "ELEMENT_TAKSONOMICZNY": "MEMBER"}
_ROLES = {"AGENS": "AGENT", "PACJENS": "PATIENT", "NARZEDZI": "INSTRUMENT", "WYTW": "RESULT"}
_ROLES |= {"MIEJSC": "LOCATION"}
_PREFIXED = {"ROLA", "ZAWIERANIE_ROLI", "ROLA_ADJ_V", "REALCJE_WALENTEGO"}
# By the start of the name, after that of the parent type.
_FROM_CHILD = {
    "HIPONIMIA": "HYPONYM",
    "HIPERONIMIA": "HYPERNYM",
    "EGZEMPLARZ": "INSTANCE_HYPERNYM",
    "TYP": "INSTANCE_HYPONYM",
    **{f"MERONIMIA_{name}": f"MERO_{kind}" for name, kind in _PARTS.items()},
    **{f"HOLONIMIA_{name}": f"HOLO_{kind}" for name, kind in _PARTS.items()},
    "MERONIMIA_CZASOWNIKOWA": "SUBEVENT",
    "HOLONIMIA_CZASOWNIKOWA": "IS_SUBEVENT_OF",
    "MERONIMIA": "MERONYM",
    "HOLONIMIA": "HOLONYM",
    "ZENSKOSC": "FEMININE",
    "NACECHOWANIE_ISTOTA_MLODA": "YOUNG",
    "NACECHOWANIE_DEMINUTYWNOSC": "DIMINUTIVE",
    "NACECHOWANIE_EKSPRESYWNOSC": "AUGMENTATIVE",
}
_FROM_PARENT = {
    "ANTONIMIA": "ANTONYM",
    "KONWERSJA": "ANTO_CONVERSE",
    "BLISKOZNACZNOSC": "IR_SYNONYM",
    "FUZZYNIMIA": "ALSO",
    "DERYWACYJNOSC": "DERIVATION",
    "KAUZACJA": "CAUSES",
    "PRESUPOZYCJA": "PRESUPOZYCJA",
    "UPRZEDNIOSC": "UPRZEDNIOSC",
    "WARTOSC_CECHY": "ATTRIBUTE",
    "SYNONIMIA_MIEDZYPARADYGMATYCZNA_SYNONIMIA_MIEDZYPARADYGMATYCZNA_DLA": "PERTAINYM",
    "SYNONIMIA_MIEDZYPARADYGMATYCZNA": "DERIVATION",
}
_ENGLISH = {
    "INSTANCE_HYPERNYM": "@i",
    "INSTANCE_HYPONYM": "~i",
    "HYPERNYM": "@",
    "HYPONYM": "~",
    "ANTONYM": "!",
    "MEMBER_HOLONYM": "#m",
    "SUBSTANCE_HOLONYM": "#s",
    "PART_HOLONYM": "#p",
    "MEMBER_MERONYM": "%m",
    "SUBSTANCE_MERONYM": "%s",
    "PART_MERONYM": "%p",
    "ATTRIBUTE": "=",
    "DERIVATIONALLY_RELATED_FORM": "+",
    "DOMAIN_OF_SYNSET_TOPIC": ";c",
    "MEMBER_OF_THIS_DOMAIN_TOPIC": "-c",
    "DOMAIN_OF_SYNSET_REGION": ";r",
    "MEMBER_OF_THIS_DOMAIN_REGION": "-r",
    "DOMAIN_OF_SYNSET_USAGE": ";u",
    "MEMBER_OF_THIS_DOMAIN_USAGE": "-u",
    "ENTAILMENT": "*",
    "CAUSE": ">",
    "ALSO_SEE": "^",
    "VERB_GROUP": "$",
    "SIMILAR_TO": "&",
    "PARTICIPLE_OF_VERB": "<",
    "PERTAINYM_PERTAINS_TO_NOUN": "\\",
}
# What the parent is to the child in a link between the languages, by name or by shortcut.
_ACROSS = [
    (r"SYN_(PLWN|PWN|PA$|AP$)", "HAS_ILI", "HAS_ILI"),
    (r".*(CZESCIOWA|MIEDZYREJESTROWA)|SYNCZ|SYNMR", "EQ_NEAR_SYNONYM", "EQ_NEAR_SYNONYM"),
    (r"HIPO|TYP_", "EQ_HYPERNYM", "EQ_HYPONYM"),
    (r"HIPER|EGZ_", "EQ_HYPONYM", "EQ_HYPERNYM"),
    (r"MERO|MCZESC|MELEMENT|MMATERIAL", "EQ_HOLONYM", "EQ_MERONYM"),
    (r"HOLO|HCZESC|HELEMENT|HMATERIAL", "EQ_MERONYM", "EQ_HOLONYM"),
]


@lru_cache(maxsize=1024)
def kind(name: str, parent: str = "") -> Kind:
    """Return the graph's type for a relation. One with no Global WordNet name keeps its own."""
    own, family = relation_type(name), relation_type(parent) if parent else ""
    if not family and own in _ENGLISH:
        return Kind(POINTERS[_ENGLISH[own]], english=True)
    full = f"{family}_{own}" if family else own
    if family in ("ROLA", "ZAWIERANIE_ROLI") and "NIEWYRAZONYM" not in own:
        for stem, role in _ROLES.items():
            if stem in own:
                return Kind(role if family == "ROLA" else f"INVOLVED_{role}", from_child=True)
    if family == "ASPEKTOWOSC":
        return Kind(f"{'SIMPLE' if 'CZYSTA' in own else 'SECONDARY'}_ASPECT")
    for table in (_FROM_CHILD, _FROM_PARENT):
        for start, known in table.items():
            if f"{full}_".startswith(f"{start}_"):
                return Kind(known, table is _FROM_CHILD)
    # A subtype whose name is another's too (subiekt, miejsce) needs its family's.
    return Kind(full if family in _PREFIXED else own)


@lru_cache(maxsize=1024)
def link_type(name: str, polish_is_parent: bool) -> str:
    """Return the type of the link from the Polish synset to the English one's concept."""
    for pattern, as_parent, as_child in _ACROSS:
        if re.match(pattern, relation_type(name)):
            return as_parent if polish_is_parent else as_child
    return "EQ_RELATED"
