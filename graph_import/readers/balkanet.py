"""The conventions that RoWordNet shares with the other BalkaNet wordnets."""

from __future__ import annotations

import re

from wsdkg.graph_import.readers import base
from wsdkg.graph_import.records import Sense

_RELATIONS = {
    "part_meronym": "MERO_PART",
    "member_meronym": "MERO_MEMBER",
    "substance_meronym": "MERO_SUBSTANCE",
    "part_holonym": "HOLO_PART",
    "member_holonym": "HOLO_MEMBER",
    "substance_holonym": "HOLO_SUBSTANCE",
    "similar_to": "SIMILAR",
    "verb_group": "SIMILAR",
    "also_see": "ALSO",
    "eng_derivat": "DERIVATION",
    "eng_derivative": "DERIVATION",
    "derived": "PERTAINYM",
    "be_in_state": "ATTRIBUTE",
    "subevent": "ENTAILS",
    "category_domain": "DOMAIN_TOPIC",
    "region_domain": "DOMAIN_REGION",
    "usage_domain": "EXEMPLIFIES",
    "derived_from": "PERTAINYM",
    "entailment": "ENTAILS",
    "cause": "CAUSES",
    "domain_member_topic": "HAS_DOMAIN_TOPIC",
    "domain_member_region": "HAS_DOMAIN_REGION",
    "domain_usage": "EXEMPLIFIES",
    "domain_member_usage": "IS_EXEMPLIFIED_BY",
}

_CLITIC = re.compile(r"\[[^\]]*\]|\|[^|]*\|")


def relation_type(name: str) -> str:
    """Return the Global WordNet name of a relation. ``near_`` marks one between words."""
    name = name.lower().removeprefix("near_")
    return _RELATIONS.get(name) or base.relation_type(name)


def sense(synset: str, literal: str, variant: str | None) -> Sense:
    """Return the sense of a literal, whose lemma drops clitic markers such as ``[se]``."""
    spelled = " ".join(literal.replace("_", " ").split())
    lemma = " ".join(_CLITIC.sub(" ", spelled).split()) or spelled
    key = f"{lemma}-{variant}" if variant else None
    marked = spelled if spelled != lemma else None
    return Sense(f"{synset}-{lemma}", synset, lemma, key, literal=marked)
