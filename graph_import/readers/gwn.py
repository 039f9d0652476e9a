"""The Global WordNet model, which WN-LMF, its JSON form and OntoLex all write."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Mapping

from wsdkg.graph_import.readers.base import ADDITION, OTHER, language, relation_type
from wsdkg.graph_import.records import NEW_CONCEPT, About, Link, Relation, Source, Synset

POS_NAMES = {
    "noun": "n",
    "verb": "v",
    "adjective": "a",
    "adjective_satellite": "a",
    "adverb": "r",
    "phrase": "t",
    "conjunction": "c",
    "adposition": "p",
    "other": "x",
    "other_pos": "x",
    "unknown": "u",
    "unknown_pos": "u",
}

# Open English WordNet spells a sense key in an id: oewn-light__1.16.00..
_KEY_ID = re.compile(r"[^-]+-(.+)__(\d)\.(\d\d)\.(\d\d)\.(.*)\.(\d\d|)")
_ESCAPES = {"ap": "'", "sl": "/", "ex": "!", "cm": ",", "cl": ":", "pl": "+", "lb": "(", "rb": ")"}
_ESCAPE = re.compile(f"-({'|'.join(_ESCAPES)})-")
_ILI = re.compile(r"i\d+")


def sense_key(sense: str) -> str | None:
    """Return the sense key that a sense's id spells, if it does."""
    if not (found := _KEY_ID.fullmatch(sense)):
        return None
    key = "{}%{}:{}:{}:{}:{}".format(*found.groups())
    return _ESCAPE.sub(lambda escape: _ESCAPES[escape[1]], key) if "-" in key else key


def relation(source: str, target: str, name: str, subtype: str | None = None) -> Relation:
    """Return a relation. One of type ``other`` takes the name in its ``dc:type``."""
    kind = relation_type(subtype if subtype and name == "other" else name)
    return Relation(source, target, kind, name)


class Lexicon(Source):
    """A lexicon whose records still have the file's own ids. ``finish`` makes it a source."""

    def __init__(self, header: Mapping[str, str], lang: str | None = None) -> None:
        name, lang = header["id"], lang or language(header["language"])
        version, licence, url = (header.get(key) or None for key in ("version", "license", "url"))
        super().__init__(
            About(name, header.get("label") or name, lang, version, licence, url, OTHER)
        )
        self.entry_pos: dict[str | None, str] = {}
        self.sense_glosses: dict[str, str] = {}
        self.base = ""  # the lexicon that this one extends
        self.external: set[str] = set()  # ids that are the base's

    def extends(self, base: str) -> None:
        """Make this lexicon an extension of *base*."""
        self.base, self.about.role, self.about.priority = base, "addition", ADDITION

    def link(self, synset: str, ili: str | None) -> None:
        """Tie a synset to its ILI id. ``in`` only proposes a new one."""
        if ili and _ILI.fullmatch(ili):
            self.links.append(Link(synset, f"ili:{ili}"))
        elif ili == "in":
            self.links.append(Link(synset, NEW_CONCEPT))


def finish(lexicons: list[Lexicon]) -> list[Source]:
    """Return the lexicons of one file as sources."""
    ili = {link.synset: link.ref for lexicon in lexicons for link in lexicon.links}
    ili = {synset: ref for synset, ref in ili.items() if ref != NEW_CONCEPT}
    owned = {s.id: s for lexicon in lexicons for s in lexicon.synsets if s.pos != ""}
    renamed: dict[str, str] = {}
    for lexicon in lexicons:
        _complete_synsets(lexicon, owned, ili)
        _rank(lexicon)
        if glosses := lexicon.sense_glosses:
            lexicon.senses = [s._replace(gloss=glosses.get(s.id)) for s in lexicon.senses]
        _extract_links(lexicon, ili)
        # Ids need only be unique in their file, so each is made to start with its lexicon's.
        own, base = f"{lexicon.about.id}-", f"{lexicon.base}-"
        names = [synset.id for synset in lexicon.synsets] + [sense.id for sense in lexicon.senses]
        names += filter(None, lexicon.entry_pos)
        renamed |= {name: own + name for name in names if not name.startswith(own)}
        renamed |= {name: base + name.removeprefix(base) for name in lexicon.external}
    if renamed:
        for lexicon in lexicons:
            _rename(lexicon, renamed)
    return list(lexicons)


def _complete_synsets(
    lexicon: Lexicon, owned: Mapping[str, Synset], ili: Mapping[str, str]
) -> None:
    """Give a POS to synsets that state none, and copy those that another language lends."""
    at = {synset.id: n for n, synset in enumerate(lexicon.synsets)}
    for n, sense in enumerate(lexicon.senses):
        pos = lexicon.entry_pos.get(sense.entry, "u")
        if sense.synset in at:
            if (synset := lexicon.synsets[at[sense.synset]]).pos == "u":
                lexicon.synsets[at[sense.synset]] = synset._replace(pos=pos)
        elif sense.synset in owned:
            copy = f"{lexicon.about.id}-{sense.synset}"
            if copy not in at:
                at[copy] = len(lexicon.synsets)
                lexicon.synsets.append(Synset(copy, pos, owned[sense.synset].gloss))
                ref = ili.get(sense.synset, f"synset:{sense.synset}")
                lexicon.links.append(Link(copy, ref))
            lexicon.senses[n] = sense._replace(synset=copy)


def _rank(lexicon: Lexicon) -> None:
    """Number each entry's senses from 1. In a bare word list their order means nothing."""
    senses = lexicon.senses
    ranks = {sense.rank for sense in senses}
    if 0 in ranks:
        senses[:] = [s if s.rank is None else s._replace(rank=s.rank + 1) for s in senses]
    elif ranks == {None} and (lexicon.synset_relations or senses[0].key):
        seen: Counter[str | None] = Counter()
        for n, sense in enumerate(senses):
            seen[sense.entry] = rank = seen[sense.entry] + 1
            senses[n] = sense._replace(rank=rank)


def _extract_links(lexicon: Lexicon, ili: Mapping[str, str]) -> None:
    """Read back the inexact links that ``wsdkg export`` writes as relations."""
    kept = []
    for edge in lexicon.synset_relations:
        if edge.type.startswith("EQ_") and edge.type != "EQ_SYNONYM" and edge.target in ili:
            lexicon.links.append(Link(edge.source, ili[edge.target], edge.type))
        else:
            kept.append(edge)
    lexicon.synset_relations = kept


def _rename(lexicon: Lexicon, renamed: Mapping[str, str]) -> None:
    def new(name: str) -> str:
        return renamed.get(name, name)

    def new_ref(ref: str) -> str:
        return f"synset:{new(ref[7:])}" if ref.startswith("synset:") else ref

    lexicon.synsets = [s._replace(id=new(s.id)) for s in lexicon.synsets]
    lexicon.senses = [
        s._replace(id=new(s.id), synset=new(s.synset), entry=s.entry and new(s.entry))
        for s in lexicon.senses
    ]
    lexicon.links = [s._replace(synset=new(s.synset), ref=new_ref(s.ref)) for s in lexicon.links]
    for edges in (lexicon.synset_relations, lexicon.sense_relations):
        edges[:] = [Relation(new(edge.source), new(edge.target), *edge[2:]) for edge in edges]
