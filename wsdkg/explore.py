"""Looking words up in the graph."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from wsdkg import cypher
from wsdkg.document import Candidate
from wsdkg.errors import InputError
from wsdkg.graph import Graph, Result
from wsdkg.lexicon import Lexicon
from wsdkg.text.language import language
from wsdkg.text.normalise import fold


def split_language(word: str, graph: Graph, lang: str | None = None) -> tuple[str | None, str]:
    """Return the language and the rest of a word written as ``ro:bancă``, or without one."""
    code, colon, rest = word.partition(":")
    if colon and code.isalpha():
        lang, word = code, rest
    if lang and lang not in graph.languages():
        raise InputError(f"no wordnet for {lang!r}: the graph has {', '.join(graph.languages())}")
    return lang, word


def _senses(graph: Graph, word: str, lang: str | None) -> list[tuple[str, Candidate]]:
    """Return the senses of *word* as spelled or, failing that, with any accents."""
    key, found = fold(word), []
    for code in [lang] if lang else graph.languages():
        senses = Lexicon(graph, code).senses([key]).get(key, ())
        found += [(code, s) for s in sorted(senses, key=lambda sense: "nvar".find(sense.pos))]
    typed = " ".join(word.replace("_", " ").split())
    exact = [
        (c, s) for c, s in found if language(c).spelling(s.lemma) == language(c).spelling(typed)
    ]
    if not found:
        raise InputError(f"{word!r} is no lemma in {'the ' + lang if lang else 'any'} wordnet")
    return exact or found


def lookup(graph: Graph, word: str, lang: str | None = None) -> Result:
    """Return the senses of *word*, with glosses, translations, SUMO concepts and domains."""
    senses = _senses(graph, word, lang)
    words = {row["sense_id"]: row for row in graph.run("lookup", key=fold(word), lang=lang)}
    columns = "lang lemma pos synset sense ili gloss synonyms translations sumo domains"
    rows: list[tuple[Any, ...]] = [
        (
            *(code, s.lemma, s.pos, s.synset, s.sense, s.ili, s.gloss),
            sorted(set(words[s.sense_id]["synonyms"]) - {s.lemma}),
            sorted(words[s.sense_id]["translations"]),
            *(s.sumo, list(s.domains)),
        )
        for code, s in senses
    ]
    return Result(columns.split(), rows)


def neighbours(graph: Graph, word: str, lang: str | None = None) -> Result:
    """Return what each sense of *word*, or the synset with that id, is related to."""
    if members := graph.run("synset_senses", synset=word):
        synsets = {row["sense_id"]: word for row in members}
    else:
        synsets = {sense.sense_id: sense.synset for _, sense in _senses(graph, word, lang)}
    lemmas: dict[tuple[Any, ...], set[str]] = {}
    for row in graph.run("neighbours", senses=list(synsets)):
        edge = (
            synsets[row["sense_id"]],
            row["relation"],
            row["neighbour"],
            row["gloss"],
            row["borrowed"],
        )
        lemmas.setdefault(edge, set()).update(row["lemmas"])
    order = list(synsets.values())
    edges = sorted(lemmas, key=lambda edge: (order.index(edge[0]), *edge[1:3]))
    columns = ["synset", "relation", "neighbour", "lemmas", "gloss", "borrowed"]
    return Result(columns, [(*edge[:3], sorted(lemmas[edge]), *edge[3:]) for edge in edges])


def intersect(graph: Graph, words: Sequence[tuple[str | None, str]]) -> Result:
    """Return the concepts that all of the (language, word) pairs can mean."""
    senses = [_senses(graph, word, lang) for lang, word in words]
    groups = [[sense.sense_id for _, sense in each] for each in senses]
    described = {sense.ili or f"pwn30:{sense.pwn30}": sense for _, sense in senses[0]}
    rows: list[tuple[Any, ...]] = []
    for row in graph.run("intersect", words=groups):
        sense = described[row["ili"]]
        rows.append(
            (
                sense.ili,
                sense.pwn30,
                sense.gloss,
                sorted(row["synsets"]),
                sense.sumo,
                list(sense.domains),
            )
        )
    return Result(["ili", "pwn30", "gloss", "synsets", "sumo", "domains"], rows)


def named_query(name: str, parameters: dict[str, Any]) -> tuple[str, dict[str, Any]]:
    """Return the text and parameters of a shipped query; any other *name* is Cypher itself."""
    for shipped in (*cypher.names("cookbook"), *cypher.names()):
        if name.strip().replace("-", "_") in (shipped, shipped.removeprefix("cookbook/")):
            return cypher.text(shipped), cypher.examples(shipped) | parameters
    return name, parameters
