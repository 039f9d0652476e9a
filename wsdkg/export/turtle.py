"""OntoLex in Turtle, with the Global WordNet vocabulary."""

from __future__ import annotations

import json
from collections.abc import Iterable, Iterator
from urllib.parse import quote

from wsdkg.export.wordnet import Wordnet

_PREFIXES = {
    "": "urn:wsdkg:export#",
    "dc": "http://purl.org/dc/terms/",
    "ili": "http://globalwordnet.org/ili/",
    "lime": "http://www.w3.org/ns/lemon/lime#",
    "ontolex": "http://www.w3.org/ns/lemon/ontolex#",
    "owl": "http://www.w3.org/2002/07/owl#",
    "rdf": "http://www.w3.org/1999/02/22-rdf-syntax-ns#",
    "rdfs": "http://www.w3.org/2000/01/rdf-schema#",
    "skos": "http://www.w3.org/2004/02/skos/core#",
    "wn": "https://globalwordnet.github.io/schemas/wn#",
    "wsdkg": "urn:wsdkg:terms#",  # for what that vocabulary lacks
}
_SUMO = "http://www.ontologyportal.org/SUMO.owl#"
_POS = {"n": "noun", "v": "verb", "a": "adjective", "r": "adverb", "t": "phrase"}
_POS |= {"c": "conjunction", "p": "adposition", "x": "other_pos"}


def _text(value: str) -> str:
    return json.dumps(value, ensure_ascii=False)  # Turtle has all of JSON's escapes


def _statement(subject: str, kind: str, said: Iterable[str]) -> str:
    return " ;\n  ".join((f":{subject} a {kind}", *said)) + " ."


def _pos(pos: str | None) -> str:
    return f"wn:partOfSpeech wn:{_POS.get(pos or '', 'unknown_pos')}"


def lines(wordnets: Iterable[Wordnet]) -> Iterator[str]:
    """Yield the statements of a file with *wordnets*."""
    yield from (f"@prefix {name}: <{address}> ." for name, address in _PREFIXES.items())
    for wordnet in wordnets:
        header = {"rdfs:label": wordnet.label, "dc:language": wordnet.lang}
        header |= {"dc:license": wordnet.license, "owl:versionInfo": wordnet.version}
        yield _statement(wordnet.id, "lime:Lexicon", (f"{k} {_text(v)}" for k, v in header.items()))
        yield from _entries(wordnet)
        yield from _synsets(wordnet)


def _details(
    wordnet: Wordnet, name: str, gloss: str | None, examples: list[str] | None
) -> list[str]:
    texts = [("definition", gloss)] if gloss else []
    texts += [("example", example) for example in examples or ()]
    said = [f"wn:{kind} [ rdf:value {_text(text)}@{wordnet.lang} ]" for kind, text in texts]
    for relation, subtype, target in wordnet.relations.get(name, ()):
        said.append(f"wsdkg:{quote(subtype)} :{target}" if subtype else f"wn:{relation} :{target}")
    return said


def _entries(wordnet: Wordnet) -> Iterator[str]:
    for name, lemma, pos, senses in wordnet.entries:
        yield f":{wordnet.id} lime:entry :{name} ."
        form = f"ontolex:canonicalForm [ ontolex:writtenRep {_text(lemma)}@{wordnet.lang} ]"
        listed = ", ".join(f":{sense['id']}" for sense in senses)
        yield _statement(name, "ontolex:LexicalEntry", (form, _pos(pos), f"ontolex:sense {listed}"))
        for sense in senses:
            said = [f"ontolex:isLexicalizedSenseOf :{sense['synset']}"]
            if sense["key"]:
                said.append(f"dc:identifier {_text(sense['key'])}")
            if sense["rank"]:
                said.append(f"wsdkg:n {sense['rank']}")
            if sense["count"]:
                said.append(f"wn:count [ rdf:value {sense['count']} ]")
            said += _details(wordnet, sense["id"], sense["gloss"], sense["examples"])
            yield _statement(sense["id"], "ontolex:LexicalSense", said)


def _synsets(wordnet: Wordnet) -> Iterator[str]:
    for synset in wordnet.synsets:
        said = [f"skos:inScheme :{wordnet.id}", _pos(synset["pos"])]
        if synset["ili"]:
            said.append(f"wn:ili ili:{synset['ili']}")
        if synset["lexfile"]:
            said.append(f"dc:subject {_text(synset['lexfile'])}")
        if synset["abstract"]:
            said.append("wn:lexicalized false")
        said += _details(wordnet, synset["id"], synset["gloss"], synset["examples"])
        for kind, label in wordnet.labels.get(synset["id"], ()):
            concept = f"wsdkg:sumo_{kind} <{_SUMO}{quote(label, safe='')}>"
            said.append(f"wsdkg:domain {_text(label)}" if kind == "domain" else concept)
        yield _statement(synset["id"], "ontolex:LexicalConcept", said)
