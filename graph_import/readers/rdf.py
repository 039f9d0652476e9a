"""RDF through rdflib: OntoLex wordnets, CILI and SUMO's OWL. No import or context is fetched."""

from __future__ import annotations

import logging
import re
from collections import defaultdict
from typing import Any
from urllib.parse import unquote
from xml.sax import SAXParseException

import rdflib
from rdflib.exceptions import ParserError
from rdflib.plugins.parsers.notation3 import BadSyntax, RDFSink, SinkParser

from wsdkg.errors import InputError
from wsdkg.files import File, open_bytes, open_text, plain_name
from wsdkg.graph_import.readers import cili, gwn, markup, sumo
from wsdkg.graph_import.readers.base import Malformed, Options, offset_ref, stem
from wsdkg.graph_import.records import About, Alias, Relation, Sense, Source, Synset

_BASE = "file:///"
_OFFSET = re.compile(r"wn(\d\d)/\d?(\d{8})-([nvars])$")
_HIERARCHY = {"subClassOf": "SUBCLASS_OF", "subPropertyOf": "SUBRELATION_OF", "type": "INSTANCE_OF"}
_HIERARCHY["subAttribute"] = "SUBATTRIBUTE_OF"
_NO_RELATION = {
    "reference",
    "isLexicalizedSenseOf",
    "lexicalizedSense",
    "sameAs",
    "ili",
    "inScheme",
}

Statements = dict[str, list[Any]]


def _local(term: str) -> str:
    return unquote(term[max(term.rfind("#"), term.rfind("/")) + 1 :])


class _Triples(rdflib.Graph):
    """Holds triples by subject and the predicate's local name, as wordnets' namespaces vary."""

    def __init__(self) -> None:
        super().__init__()
        self.said: dict[Any, Statements] = defaultdict(dict)
        self._names: dict[str, str] = {}

    def add(self, triple: Any) -> Any:
        subject, predicate, value = triple
        name = self._names.get(predicate) or self._names.setdefault(predicate, _local(predicate))
        self.said[subject].setdefault(name, []).append(value)
        return self

    def values_of(self, subject: Any, *names: str) -> list[Any]:
        said = self.said.get(subject, {})
        return [value for name in names for value in said.get(name, ())]

    def texts(self, subject: Any, *names: str) -> list[str]:
        """Return values that are literals, or nodes that hold one."""
        return [
            str(text)
            for value in self.values_of(subject, *names)
            for text in self.values_of(value, "value", "writtenRep") or [value]
        ]

    def text(self, subject: Any, *names: str) -> str:
        return next(iter(self.texts(subject, *names)), "")

    def typed(self, name: str) -> list[Any]:
        return [s for s, said in self.said.items() if name in map(_local, said.get("type", ()))]


def _parse(file: File, options: Options, syntax: str) -> _Triples:
    triples, logger = _Triples(), logging.getLogger("rdflib.term")
    disabled, logger.disabled = logger.disabled, True  # it warns of every odd IRI or literal
    try:
        if syntax == "xml":
            markup.Parser(file).run()  # refuses entities that rdflib would expand
            with open_bytes(file) as stream:
                triples.parse(data=stream.read(), format="xml", publicID=_BASE)
        else:
            with open_text(file, options.encoding) as text:
                content = text.read()
            _parse_turtle(file, content, triples)
    except (ParserError, SAXParseException) as error:
        line = re.search(r":(\d+):\d+: (.*)", str(error))
        raise InputError(
            f"{file}, line {line[1]}: {line[2]}" if line else f"{file}: {error}"
        ) from error
    finally:
        logger.disabled = disabled
    return triples


def _parse_turtle(file: File, content: str, triples: _Triples) -> None:
    parser = SinkParser(RDFSink(triples), baseURI=_BASE + stem(file), turtle=True)
    try:
        parser.loadBuf(content)
    # The parser meets some cuts with an IndexError or an assertion.
    except (BadSyntax, IndexError, AssertionError, ValueError, RecursionError) as error:
        at = getattr(error, "_i", -1)
        line = (content[:at] if at >= 0 else content.rstrip()).count("\n")
        cause = getattr(error, "_why", "it is cut short or nested too deep")
        raise InputError(f"{file}, line {line + 1}: bad Turtle: {cause}") from error


def read(file: File, options: Options, syntax: str = "turtle") -> list[Source]:
    """Return the wordnets, ILI maps or ontology in *file*, whichever it holds."""
    triples = _parse(file, options, syntax)
    try:
        return _wordnets(triples, file, options) or _maps(triples) or [_ontology(triples, file)]
    except ValueError as error:
        raise InputError(f"{file}: {error}") from error


def _maps(triples: _Triples) -> list[Source]:
    maps: dict[str, Source] = {}
    for subject in triples.said:
        if re.fullmatch(r"i\d+", ili := _local(subject)):
            for value in triples.values_of(subject, "source", "sameAs"):
                if found := _OFFSET.search(value):
                    scheme = f"pwn{found[1]}"
                    if scheme not in maps:
                        maps[scheme] = Source(cili.about_map(scheme))
                        maps[scheme].about.id += "-rdf"
                    maps[scheme].aliases.append(Alias(offset_ref(scheme, *found.group(2, 3)), ili))
    return list(maps.values())


def _ontology(triples: _Triples, file: File) -> Source:
    name, title = f"sumo-{stem(file).removeprefix('sumo-')}", f"SUMO ({plain_name(file)})"
    source = Source(About(name, title, None, None, "IEEE licence; GPL", sumo.ADDRESS))
    for subject, said in triples.said.items():
        for predicate, kind in _HIERARCHY.items():
            for above in said.get(predicate, ()):
                if above.startswith("http://www.w3.org/"):  # only says that it is a class
                    continue
                if isinstance(subject, rdflib.URIRef) and isinstance(above, rdflib.URIRef):
                    edge = Relation(_local(subject), _local(above), kind, predicate)
                    source.concept_relations.append(edge)
                else:
                    source.about.skipped["statement about a class that has no name"] += 1
    return source


def _wordnets(triples: _Triples, file: File, options: Options) -> list[Source]:
    entries = [subject for subject, said in triples.said.items() if "canonicalForm" in said]
    if not entries:
        return []
    lexicons: dict[Any, gwn.Lexicon] = {}
    homes: dict[Any, gwn.Lexicon] = {}  # of each entry, sense and synset
    for subject in triples.typed("Lexicon"):
        listed = triples.values_of(subject, "entry")
        names = {"label": "label", "version": "versionInfo", "license": "license", "url": "url"}
        header = {key: triples.text(subject, name) for key, name in names.items()}
        header["id"] = _local(subject) or options.name or stem(file)
        header["language"] = _local(triples.text(subject, "language"))
        header["language"] = header["language"] or _language(triples, listed or entries, options)
        lexicons[subject] = gwn.Lexicon(header)
        homes |= dict.fromkeys(listed, lexicons[subject])
    if not lexicons:
        lang = _language(triples, entries, options)
        lexicons[None] = gwn.Lexicon({"id": options.name or stem(file), "language": lang})
    first = next(iter(lexicons.values()))

    senses = {}
    synsets: dict[str, gwn.Lexicon] = {}
    for entry in entries:
        lexicon = homes.get(entry, first)
        lemma = triples.text(entry, "canonicalForm").replace("_", " ")
        lexicon.entry_pos[_local(entry)] = _pos(triples, entry)
        for sense in triples.values_of(entry, "sense"):
            synset = next(iter(triples.values_of(sense, "reference", "isLexicalizedSenseOf")), "")
            senses[sense] = lexicon
            synsets.setdefault(synset, lexicon)
            name, rank = _local(sense), triples.text(sense, "n")
            key = triples.text(sense, "identifier") or gwn.sense_key(name)
            count = sum(map(int, triples.texts(sense, "count")))
            head = name, _local(synset), lemma, key, int(rank) if rank else None, count
            gloss = triples.text(sense, "definition") or None
            examples = triples.texts(sense, "example")
            lexicon.senses.append(Sense(*head, gloss, examples, entry=_local(entry)))
    synsets.pop("", None)
    synsets = dict.fromkeys(triples.typed("LexicalConcept"), first) | synsets
    for synset, lexicon in synsets.items():
        home = next(iter(triples.values_of(synset, "inScheme")), "")
        synsets[synset] = lexicon = lexicons.get(home, lexicon)
        gloss = "; ".join(triples.texts(synset, "definition")) or None
        details = triples.texts(synset, "example"), triples.text(synset, "subject") or None
        abstract = triples.text(synset, "lexicalized") == "false"
        lexicon.synsets.append(
            Synset(_local(synset), _pos(triples, synset), gloss, *details, abstract)
        )
        for concept in triples.values_of(synset, "ili", "sameAs"):
            lexicon.link(_local(synset), _local(concept))
    _add_relations(triples, senses, synsets)
    return gwn.finish(list(lexicons.values()))


def _language(triples: _Triples, entries: list[Any], options: Options) -> str:
    for form in triples.values_of(entries[0], "canonicalForm"):
        for written in triples.values_of(form, "writtenRep"):
            if lang := getattr(written, "language", None) or options.lang:
                return str(lang)
    raise Malformed("it doesn't name its language: give it with --lang")


def _pos(triples: _Triples, subject: Any) -> str:
    return gwn.POS_NAMES.get(_local(triples.text(subject, "partOfSpeech")), "u")


def _add_relations(
    triples: _Triples, senses: dict[Any, gwn.Lexicon], synsets: dict[Any, gwn.Lexicon]
) -> None:
    """Add relations stated as plain triples, and those reified with ``vartrans``."""

    def add(start: Any, end: Any, name: str, subtype: str | None = None) -> None:
        edge = gwn.relation(_local(start), _local(end), name, subtype)
        if start in senses:
            senses[start].sense_relations.append(edge)
        elif start in synsets:
            synsets[start].synset_relations.append(edge)

    for subject, said in triples.said.items():
        if subject in senses or subject in synsets:
            peers = senses if subject in senses else synsets
            for name in (name for name in said if name not in _NO_RELATION):
                for value in said[name]:
                    if value in peers:
                        add(subject, value, name)
        elif said.keys() >= {"source", "target", "category"}:
            subtype = next((v for v in said.get("type", ()) if isinstance(v, rdflib.Literal)), None)
            name = _local(said["category"][0])
            add(said["source"][0], said["target"][0], name, subtype and str(subtype))
