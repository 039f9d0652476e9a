"""The two sources in a plWordNet file: Polish, and the copy of English WordNet it links to."""

from __future__ import annotations

import re

from wsdkg.files import File
from wsdkg.graph_import.readers.base import PLWORDNET, REFERENCE, Options
from wsdkg.graph_import.readers.plwordnet import relations
from wsdkg.graph_import.records import About, Link, Sense, Source

ADDRESS = "http://plwordnet.pwr.wroc.pl"
# Fullest first.
_FORMATS = {
    "": "plWordNet",
    "visdic": "plWordNet (VisDic export)",
    "mapping": "plWordNet (PWN and SUMO mapping)",
    "pwn": "plWordNet (Princeton-format export)",
}


def _lexfiles(pos: str, pairs: str) -> dict[str, str]:
    return {p.partition(":")[0]: f"{pos}.{p.partition(':')[2]}" for p in pairs.split()}


# plWordNet's domains are Princeton's lexicographer files under Polish abbreviations.
LEXFILES = {
    **_lexfiles(
        "noun",
        """bhp:Tops czy:act wytw:artifact cech:attribute czc:body umy:cognition por:communication
        zdarz:event czuj:feeling jedz:food grp:group msc:location cel:motive rz:object os:person
        zj:phenomenon rsl:plant pos:possession prc:process il:quantity zw:animal ksz:shape st:state
        sbst:substance czas:time zwz:relation sys:group""",
    ),
    **_lexfiles(
        "verb",
        """hig:body zmn:change cumy:cognition cpor:communication wal:competition cjedz:consumption
        dtk:contact cwyt:creation cczuj:emotion ruch:motion pst:perception cpos:possession
        sp:social cst:stative pog:weather""",
    ),
    **_lexfiles("adj", "jak:all adj:all grad:all rel:pert mat:pert ?49:pert odcz:ppl"),
    "adv": "adv.all",
}


def about_polish(form: str, version: str | None, options: Options) -> About:
    """Return the description of plWordNet in one of its formats."""
    name = options.name or f"plwordnet-{form}".rstrip("-")
    priority = PLWORDNET - list(_FORMATS).index(form)
    about = About(name, _FORMATS[form], "pl", version, "plWordNet licence", ADDRESS, priority)
    about.role, about.group, about.family = "inventory", name, "plwordnet"
    return about


def version_in(file: File) -> str | None:
    """Return the version in a path such as ``plwordnet_4_2.xml``: the XML states none."""
    found = re.findall(r"(?i)plw(?:ord)?n(?:et)?[-_ ]?(\d(?:[._]\d+)+)", str(file))
    return found[-1].replace("_", ".") if found else None


class Parts:
    """Collects a file's records. ``sides[False]`` is Polish and ``sides[True]`` English."""

    def __init__(self, form: str, version: str | None, options: Options) -> None:
        about = about_polish(form, version, options)
        english = About(f"{about.id}-en", f"English part of {about.title}", "en", version)
        english.license, english.priority = (
            "WordNet licence",
            REFERENCE + about.priority - PLWORDNET,
        )
        english.role, english.group = "reference", about.id
        self.polish, self.english = self.sides = Source(about), Source(english)
        self._links: dict[tuple[str, str, str], Link] = {}

    def id(self, english: bool, number: str) -> str:
        """Return the id of a synset."""
        return f"{self.sides[english].about.id}-{number}"

    def link(
        self, polish: str, english: str, polish_is_parent: bool, name: str, number: str | None
    ) -> None:
        """Add a link between the languages, which a file may state from either side or both."""
        kind = relations.link_type(name, polish_is_parent)
        known = (polish, english, kind) in self._links
        if known:
            self.polish.about.skipped["link to English that is repeated or stated both ways"] += 1
        if polish_is_parent or not known:
            self._links[polish, english, kind] = Link(
                polish, f"synset:{english}", kind, name, number
            )

    def sources(self) -> list[Source]:
        """Return the parts that have any synsets."""
        self.polish.links = list(self._links.values())
        return [source for source in self.sides if source.synsets]


def sense(name: str, synset: str, lemma: str, variant: str, english: bool) -> Sense:
    """Return a lexical unit as a sense. Its variant number is its rank, and in Polish its key."""
    lemma = " ".join(lemma.replace("_", " ").split())
    rank = int(variant) if variant.isdecimal() and len(variant) < 9 else None
    key = f"{lemma}-{variant}" if variant and not english else None
    return Sense(name, synset, lemma, key, rank)
