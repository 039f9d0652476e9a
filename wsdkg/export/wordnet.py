"""One language of the graph in the Global WordNet model, which both formats write."""

from __future__ import annotations

import re
from collections import defaultdict
from operator import itemgetter
from typing import NamedTuple

from wsdkg.graph.base import Graph, Row
from wsdkg.progress import log

_BOTH = """also antonym anto_converse anto_gradable anto_simple agent augmentative diminutive
domain_region domain_topic exemplifies feminine has_augmentative has_diminutive has_domain_region
has_domain_topic has_feminine has_masculine has_young instrument is_exemplified_by location
masculine result similar young"""
_OF_SYNSETS = frozenset(
    f"""{_BOTH} attribute be_in_state causes classified_by classifies co_agent_instrument
    co_agent_patient co_agent_result co_instrument_agent co_instrument_patient co_instrument_result
    co_patient_agent co_patient_instrument co_result_agent co_result_instrument co_role direction
    entails eq_synonym holo_location holo_member holo_part holo_portion holo_substance holonym
    hypernym hyponym in_manner instance_hypernym instance_hyponym involved involved_agent
    involved_direction involved_instrument involved_location involved_patient involved_result
    involved_source_direction involved_target_direction ir_synonym is_caused_by is_entailed_by
    is_subevent_of manner_of mero_location mero_member mero_part mero_portion mero_substance meronym
    patient restricted_by restricts role source_direction state_of subevent
    target_direction""".split()
)
_OF_SENSES = frozenset(
    f"""{_BOTH} body_part by_means_of derivation destination event has_metaphor has_metonym material
    metaphor metonym participle pertainym property secondary_aspect_ip secondary_aspect_pi
    simple_aspect_ip simple_aspect_pi state undergoer uses vehicle""".split()
)
_ASSOCIATIONS = {"COLLOCATION", "GLOSS_LINK"}  # other resources, under other licences
# An id is an XML name and part of an IRI.
_UNSAFE = re.compile(
    "[^A-Za-z0-9.\u00c0-\u00d6\u00d8-\u00f6\u00f8-\u0131\u0134-\u013e\u0141-\u0148\u014a-\u017e-]"
)


class Edge(NamedTuple):
    name: str  # a Global WordNet relation, or "other"
    subtype: str | None  # the graph's name for another
    target: str


class Wordnet:
    """``entries`` and ``synsets`` hold rows whose ids are the export's own, in a fixed order."""

    def __init__(self, graph: Graph, lang: str, derived: bool) -> None:
        log.info("Exporting %s", lang)
        sources = [row for row in graph.lexicons() if row["lang"] == lang]
        self.id, self.lang, self.version = f"wsdkg-{lang}", lang, graph.version
        self.label = ", ".join(row["description"] for row in sources)
        licences = dict.fromkeys(row["license"] for row in sources if row["license"])
        self.license = "; ".join(licences) or "unknown"
        self.relations: dict[str, list[Edge]] = defaultdict(list)
        self.labels: dict[str, list[tuple[str, str]]] = defaultdict(list)  # kind or domain, label

        synsets = {row["id"]: row for row in graph.run("export_synsets", lang=lang)}
        senses = graph.run("export_senses", lang=lang)
        self._ids = {name: self._name("s", name) for name in synsets}
        sense_ids = {row["id"]: self._name("u", row["id"]) for row in senses}
        self.entries = self._entries(senses, synsets, sense_ids)
        for row in synsets.values():
            row["id"] = self._ids[row["id"]]
            row["ili"] = row["ili"] if row["ili"] and ":" not in row["ili"] else None
        self.synsets = sorted(synsets.values(), key=itemgetter("id"))
        self._add_synset_edges(graph.run("export_synset_edges", lang=lang), derived)
        for row in graph.run("export_sense_edges", lang=lang):
            if target := sense_ids.get(row["target"]):
                self._relate(sense_ids[row["source"]], row["relation"], target, _OF_SENSES)
        for relations in self.relations.values():
            relations.sort(key=str)
        for labels in self.labels.values():
            labels.sort(key=str)

    def _name(self, kind: str, name: str) -> str:
        escaped = _UNSAFE.sub(lambda found: f"_{ord(found[0]):x}_", name.removesuffix("."))
        return f"{self.id}-{kind}-{escaped}{'_' * name.endswith('.')}"  # Turtle drops a last dot

    def _entries(
        self, senses: list[Row], synsets: dict[str, Row], ids: dict[str, str]
    ) -> list[tuple[str, str, str, list[Row]]]:
        """Return each word's id, lemma, POS and senses, the first sense first."""
        senses.sort(
            key=lambda row: (
                *(row["lemma"], row["pos"], row["rank"] or float("inf")),
                *(-(synsets[row["synset"]]["count"] or 0), row["synset"]),
            )
        )
        words = defaultdict(list)
        for row in senses:
            synset = synsets[row["synset"]]
            row["id"], row["synset"] = ids[row["id"]], self._ids[row["synset"]]
            if row["gloss"] and row["gloss"] != synset["gloss"]:
                synset.setdefault("sense_glosses", []).append((row["id"], row["gloss"]))
            words[row["lemma"], row["pos"]].append(row)
        return [(self._name("w", "-".join(word)), *word, rows) for word, rows in words.items()]

    def _add_synset_edges(self, rows: list[Row], derived: bool) -> None:
        concepts = {row["ili"]: row["id"] for row in reversed(self.synsets)}
        lacking = {}
        for row in rows:
            kind, target = row["relation"], row["target"]
            if (row["derived"] and not derived) or kind in _ASSOCIATIONS:
                continue
            source = self._ids[row["source"]]
            if kind in ("MAPS_TO", "IN_DOMAIN"):
                self.labels[source].append((row["kind"] or "domain", target))
            elif target in self._ids:
                self._relate(source, kind, self._ids[target], _OF_SYNSETS)
            elif kind.startswith("EQ_") and re.fullmatch(r"i\d+", target):
                if target not in concepts:  # a relation needs a synset to point at
                    concepts[target] = lacking[target] = self._name("c", target)
                self._relate(source, kind, concepts[target], frozenset())
        blank = dict.fromkeys(("pos", "gloss", "examples", "lexfile")) | {"abstract": True}
        self.synsets += [blank | {"id": name, "ili": ili} for ili, name in sorted(lacking.items())]

    def _relate(self, source: str, kind: str, target: str, known: frozenset[str]) -> None:
        name = kind.lower()
        edge = Edge(name, None, target) if name in known else Edge("other", name, target)
        self.relations[source].append(edge)
