"""The words that stand in for a sense: those of related senses, and those of its gloss."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Sequence
from contextlib import suppress

import regex

from wsdkg.document import Candidate
from wsdkg.errors import InputError
from wsdkg.graph import Graph
from wsdkg.lexicon import Lexicon
from wsdkg.text.normalise import clean, fold

# A source says why a word is a neighbour: it is a relationship type, or one of these.
SYNONYM, GLOSSES = "SYNONYM", "GLOSSES"
ENGLISH = "ENGLISH"  # in a subset: also the neighbours of the equivalent English synset
Neighbours = dict[str, tuple[str, ...]]  # source -> lemmas

_PARTS = ("NYM", "_PART", "_MEMBER", "_SUBSTANCE", "_LOCATION", "_PORTION")
_MERONYMY = {f"{side}{part}" for side in ("MERO", "HOLO") for part in _PARTS}
_MERONYMY |= {"SUBEVENT", "IS_SUBEVENT_OF"}
_TAXONOMY, _TYPES = {"HYPERNYM", "HYPONYM"}, {"INSTANCE_HYPERNYM", "INSTANCE_HYPONYM"}
# plWordNet's relations that have no Global WordNet name.
_PLWORDNET = {
    *("PROCESYWNOSC", "INCHOATYWNOSC", "ZWROTNOSC", "WZAJEMNOSC", "ITERATYWNOSC"),
    *("DYSTRYBUTYWNOSC", "PRESUPOZYCJA", "UPRZEDNIOSC", "GRADACYJNOSC"),
}
SUBSETS = {
    "1": {SYNONYM, "IR_SYNONYM", "SIMILAR", *_TAXONOMY},
    "2": {"ANTONYM", "ANTO_SIMPLE", "ANTO_GRADABLE", "ANTO_CONVERSE"},
    "3": {*_MERONYMY, *_TYPES, "CAUSES", "ENTAILS", *_PLWORDNET},
    "RELATED": {"DERIVATION", "PERTAINYM", "ALSO", "ATTRIBUTE", "DOMAIN_TOPIC"},
}
# These are stored with their inverses, so the direction is part of the name.
_DIRECTED = _TAXONOMY | _TYPES | _MERONYMY
_NAMED = frozenset([GLOSSES, ENGLISH]).union(*SUBSETS.values())
_GLOSS_WORD = regex.compile(r"\p{L}[\p{L}\p{M}]{2,}")
_CACHED_SENSES = 100_000


def subset(graph: Graph, text: str) -> frozenset[str]:
    """Return the sources that *text* names, such as ``1+3`` or ``hypernym+glosses``."""
    sources: set[str] = set()
    for part in text.split("+"):
        name = part.strip().upper().replace("-", "_")
        if name in SUBSETS:
            sources |= SUBSETS[name]
        elif name in _NAMED or graph.run("substitution_relation", relation=name):
            sources.add(name)
        else:
            raise InputError(
                f"neighbours: {part!r} is not 1, 2, 3, related, synonym, glosses, english "
                "or a relation that the graph has"
            )
    if sources == {ENGLISH}:
        raise InputError("neighbours: english extends a subset, as in 1+english")
    return frozenset(sources)


class Neighbourhoods:
    """Finds and remembers the neighbours of senses, for one subset."""

    def __init__(self, graph: Graph, sources: frozenset[str]) -> None:
        self.graph, self.sources = graph, sources
        relations = sources - {GLOSSES, ENGLISH}
        self._types = {"outward": sorted(relations), "inward": sorted(relations - _DIRECTED)}
        self._cache: tuple[str, dict[str, Neighbours]] = ("", {})

    def of(self, candidates: Iterable[Candidate], lang: str) -> dict[str, Neighbours]:
        """Return each sense's neighbours, by its id.

        The sources of English neighbours start with ``ENGLISH:``. The sense's own lemma is no
        neighbour, since it fits every sense alike.
        """
        version, known = self._cache
        if version != self.graph.version or len(known) > _CACHED_SENSES:
            _, known = self._cache = (self.graph.version, {})
        wanted = {candidate.sense_id: candidate for candidate in candidates}
        if new := [candidate for key, candidate in wanted.items() if key not in known]:
            known.update(self._fetch(new, lang))
        return {key: known[key] for key in wanted}

    def _fetch(self, candidates: Sequence[Candidate], lang: str) -> dict[str, Neighbours]:
        synsets = sorted({candidate.synset for candidate in candidates})
        found = self._lemmas(synsets, [candidate.sense_id for candidate in candidates], lang)
        if ENGLISH in self.sources and lang != "en":
            pairs = self.graph.run("substitution_equivalents", ids=synsets)
            english = self._lemmas(sorted({row["english"] for row in pairs}), [], "en")
            for row in pairs:
                for source, lemmas in english[row["english"]].items():
                    found[row["id"]][f"{ENGLISH}:{source}"] |= lemmas
        result = {}
        for candidate in candidates:
            shared, own = found[candidate.synset], found[candidate.sense_id]
            itself = {candidate.lemma, candidate.lemma.lower()}
            result[candidate.sense_id] = {
                source: tuple(sorted(lemmas))
                for source in sorted({*shared, *own})
                if (lemmas := (shared[source] | own[source]) - itself)
            }
        return result

    def _lemmas(
        self, synsets: list[str], senses: list[str], lang: str
    ) -> dict[str, dict[str, set[str]]]:
        found: dict[str, dict[str, set[str]]] = defaultdict(lambda: defaultdict(set))
        if self._types["outward"]:
            for query, ids in (("synset", synsets), ("unit", senses)):
                for row in self.graph.run(
                    f"substitution_{query}_neighbours", ids=ids, **self._types
                ):
                    if row["relation"] in self.sources:
                        found[row["id"]][row["relation"]].add(row["lemma"])
        if GLOSSES in self.sources:
            rows = self.graph.run("substitution_glosses", synsets=synsets, senses=senses)
            glosses = [(row["id"], _GLOSS_WORD.findall(clean(row["gloss"]))) for row in rows]
            lemmas = self._content_lemmas({word for _, words in glosses for word in words}, lang)
            for owner, words in glosses:
                found[owner][GLOSSES].update(lemmas[word] for word in words if word in lemmas)
        return found

    def _content_lemmas(self, words: set[str], lang: str) -> dict[str, str]:
        """Return the lemma of each word that the wordnet has."""
        if not words:
            return {}
        from simplemma import lemmatize

        lemmas = {word: word.lower() for word in words}
        with suppress(ValueError):  # simplemma lacks the language
            lemmas = {word: lemmatize(word.lower(), lang).lower() for word in words}
        senses = Lexicon(self.graph, lang).senses(map(fold, lemmas.values()))
        known = {sense.lemma for each in senses.values() for sense in each}
        return {word: lemma for word, lemma in lemmas.items() if lemma in known}
