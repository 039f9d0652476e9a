"""WN-LMF 1.4."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator

from wsdkg.export.wordnet import Wordnet

_ESCAPES = {"&": "&amp;", "<": "&lt;", ">": "&gt;", '"': "&quot;"}
_SPECIAL = re.compile('[&<>"\x00-\x1f\ud800-\udfff\ufffe\uffff]')
_POS = set("nvarstcpxu")


def _text(value: object) -> str:
    """Escape markup, and blank what XML has no way to write."""
    return _SPECIAL.sub(lambda found: _ESCAPES.get(found[0], " "), str(value))


def _optional(**attributes: object) -> str:
    return "".join(
        f' {name.replace("_", ":")}="{_text(value)}"' for name, value in attributes.items() if value
    )


def _pos(pos: str) -> str:
    return pos if pos in _POS else "x"


def lines(wordnets: Iterable[Wordnet]) -> Iterator[str]:
    """Yield the lines of a file with *wordnets*."""
    schemas = "globalwordnet.github.io/schemas"
    yield '<?xml version="1.0" encoding="UTF-8"?>'
    yield f'<!DOCTYPE LexicalResource SYSTEM "http://{schemas}/WN-LMF-1.4.dtd">'
    yield f'<LexicalResource xmlns:dc="https://{schemas}/dc/">'
    for wordnet in wordnets:
        said = _optional(label=wordnet.label, license=wordnet.license, version=wordnet.version)
        yield f'<Lexicon id="{wordnet.id}" language="{wordnet.lang}" email=""{said}>'
        yield from _entries(wordnet)
        yield from _synsets(wordnet)
        yield "</Lexicon>"
    yield "</LexicalResource>"


def _details(wordnet: Wordnet, tag: str, name: str, examples: list[str] | None) -> Iterator[str]:
    for relation, subtype, target in wordnet.relations.get(name, ()):
        other = _optional(dc_type=subtype) if subtype else ""
        yield f'   <{tag}Relation relType="{relation}" target="{target}"{other}/>'
    for example in examples or ():
        yield f"   <Example>{_text(example)}</Example>"


def _entries(wordnet: Wordnet) -> Iterator[str]:
    for name, lemma, pos, senses in wordnet.entries:
        yield f' <LexicalEntry id="{name}">'
        yield f'  <Lemma writtenForm="{_text(lemma)}" partOfSpeech="{_pos(pos)}"/>'
        for sense in senses:
            said = _optional(n=sense["rank"], dc_identifier=sense["key"])
            yield f'  <Sense id="{sense["id"]}" synset="{sense["synset"]}"{said}>'
            yield from _details(wordnet, "Sense", sense["id"], sense["examples"])
            if sense["count"]:
                yield f"   <Count>{sense['count']}</Count>"
            yield "  </Sense>"
        yield " </LexicalEntry>"


def _synsets(wordnet: Wordnet) -> Iterator[str]:
    for synset in wordnet.synsets:
        pos, lexicalized = _pos(synset["pos"] or "u"), synset["abstract"] and "false"
        said = _optional(partOfSpeech=pos, lexfile=synset["lexfile"], lexicalized=lexicalized)
        yield f' <Synset id="{synset["id"]}" ili="{_text(synset["ili"] or "")}"{said}>'
        if synset["gloss"]:
            yield f"   <Definition>{_text(synset['gloss'])}</Definition>"
        for sense, gloss in synset.get("sense_glosses", ()):
            yield f'   <Definition sourceSense="{sense}">{_text(gloss)}</Definition>'
        yield from _details(wordnet, "Synset", synset["id"], synset["examples"])
        yield " </Synset>"
