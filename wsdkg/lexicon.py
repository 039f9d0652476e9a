"""The candidate senses of one language's words, fetched through Cypher a batch at a time."""

from __future__ import annotations

from collections import defaultdict
from typing import Literal, NamedTuple

from wsdkg.document import Candidate
from wsdkg.graph.base import Graph, Row
from wsdkg.memo import Memo

Senses = tuple[Candidate, ...]

_MAX_CACHED = 300_000  # keys: more than a wordnet has, but a corpus's misspellings never end
# How RoWordNet's literals begin.
_PRONOUNS: dict[str, Literal["required", "optional"]] = {
    **dict.fromkeys(("[se]", "[-și"), "required"),
    **dict.fromkeys(("|se|", "|-și"), "optional"),
}


class Phrases(NamedTuple):
    """The multiwords that begin with one word."""

    seconds: frozenset[str]  # their second words
    prefixes: frozenset[str]
    pos: dict[str, str]  # key -> its parts of speech


def first_sense_order(sense: Candidate) -> tuple[float, int, str]:
    """Return the sort key of a word's senses: by rank, else by the concept's count in SemCor."""
    return sense.rank or float("inf"), -sense.concept_count, sense.synset


def _sumo(rows: list[Row]) -> str | None:
    """Return the closest of a synset's concepts. A not_ mapping says what it is not."""
    mappings = [(row["sumo_kind"] or "", row["sumo"]) for row in rows if row["sumo"]]
    fitting = [
        (kind != "equivalent", name) for kind, name in mappings if not kind.startswith("not_")
    ]
    return min(fitting)[1] if fitting else None


class Lexicon:
    """Keys are lemmas as ``normalise.fold`` spells them. Those not in the wordnet are left out."""

    def __init__(self, graph: Graph, lang: str) -> None:
        self.graph, self.lang = graph, lang
        self.senses = Memo(self._senses, _MAX_CACHED)  # by key, the first sense first
        self.phrases = Memo(self._phrases, _MAX_CACHED)  # by their first word

    def _senses(self, keys: list[str]) -> dict[str, Senses]:
        rows = self.graph.run("candidates", keys=keys, lang=self.lang)
        bare = sorted({row["ili"] for row in rows if row["ili"] and not row["gloss"]})
        english = self.graph.run("english_glosses", ilis=bare) if bare else []
        glosses = {row["ili"]: row["gloss"] for row in english}
        by_sense = defaultdict(list)
        for row in rows:
            by_sense[row["sense_id"]].append(row)
        found = defaultdict(list)
        for sense_id, group in by_sense.items():
            row, ili = group[0], group[0]["ili"]
            sense = Candidate(
                synset=row["synset"],
                sense=row["sense"],
                sense_id=sense_id,
                lemma=row["lemma"],
                pos=row["pos"],
                rank=row["rank"],
                tag_count=row["count"] or 0,
                concept_count=row["concept_count"] or 0,
                ili=None if ili is None or ":" in ili else ili,  # a ref stands in for a lacking id
                pwn30=row["pwn30"],
                gloss=row["gloss"] or glosses.get(ili),
                sumo=_sumo(group),
                domains=tuple(sorted({other["domain"] for other in group if other["domain"]})),
                pronoun=_PRONOUNS.get((row["literal"] or "")[:4], ""),
            )
            found[row["key"]].append(sense)
        return {key: tuple(sorted(senses, key=first_sense_order)) for key, senses in found.items()}

    def _phrases(self, firsts: list[str]) -> dict[str, Phrases]:
        found: dict[str, dict[str, str]] = defaultdict(lambda: defaultdict(str))
        for row in self.graph.run("multiwords", firsts=firsts, lang=self.lang):
            found[row["first"]][row["key"]] += row["pos"]
        return {
            first: Phrases(
                frozenset(word for key in keys for word in key.split(" ")[1:2]),
                frozenset(key[:at] for key in keys for at, c in enumerate(key) if c == " "),
                dict(keys),
            )
            for first, keys in found.items()
        }
