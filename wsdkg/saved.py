"""Keeps results in the graph, where Cypher can join them with the wordnets."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator

from wsdkg.document import Document
from wsdkg.errors import InputError
from wsdkg.graph import Graph, mentions
from wsdkg.graph.tables import Tables
from wsdkg.progress import log

MAX_MENTIONS = 1_000_000
_MAX_SENTENCE = 5000  # characters kept of a sentence


def _mentions(document: Document, place: int) -> Iterator[mentions.Mention]:
    name = document.name.encode(errors="replace").decode()
    for sentence in (sentence for sentence in document.sentences if sentence.targets):
        text = document.slice(sentence.tokens[0].start, sentence.tokens[-1].end)[:_MAX_SENTENCE]
        for word in sentence.targets:
            if sense := word.choice:
                yield mentions.Mention(
                    *(place, name, document.lang, sentence.number, text),
                    *(word.start, word.end, word.text, word.lemma, word.pos),
                    *(sense.synset, sense.ili, round(word.score, 4)),
                )


def saving(graph: Graph, name: str, documents: Iterable[Document]) -> Iterator[Document]:
    """Yield *documents*, and after the last store them as the collection *name*, replacing it."""
    if not re.fullmatch(r"\w[\w .-]{0,99}", name):
        raise InputError("a name to save under has up to 100 letters, digits, spaces and . - _")
    found: list[mentions.Mention] = []
    places: dict[str, int] = {}
    count = 0
    for document in documents:
        if not document.offset or document.name not in places:
            count = places[document.name] = count + 1
        found += _mentions(document, places[document.name])
        if len(found) > MAX_MENTIONS:
            raise InputError(f"a collection holds at most {MAX_MENTIONS:,} words: save it in parts")
        yield document
    if not found:
        raise InputError("no word has a sense, so there is nothing to save")
    data, total = mentions.to_bytes(found), len(found)
    synsets = sorted({mention.synset for mention in found})
    del found
    with graph.writing():
        # An import may have run since the words were looked up.
        present = {row["id"] for row in graph.run("existing_synsets", ids=synsets)}
        tables = mentions.tables({name: data}, lambda own, *_: own if own in present else None)
        graph.save(name, data, tables)
    log.info("Saved %s words as %s", f"{total:,}", name)


def save(graph: Graph, name: str, documents: Iterable[Document]) -> None:
    """Store disambiguated *documents* as the collection *name*, replacing it."""
    for _ in saving(graph, name, documents):
        pass


def remove(graph: Graph, name: str) -> None:
    """Delete the collection *name*."""
    with graph.writing():
        if name not in graph.saved():
            raise InputError(f"nothing is saved as {name!r}")
        graph.save(name, None, Tables())
