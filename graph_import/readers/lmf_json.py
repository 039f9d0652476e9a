"""WN-LMF's JSON form. It is read as plain JSON, so its context's URL is never fetched."""

from __future__ import annotations

import json
from typing import Any

from wsdkg.errors import InputError
from wsdkg.files import File, open_text
from wsdkg.graph_import.readers import gwn
from wsdkg.graph_import.readers.base import Options
from wsdkg.graph_import.records import Relation, Sense, Source, Synset

Node = dict[str, Any]


def read(file: File, options: Options) -> list[Source]:
    """Return each lexicon in *file*."""
    with open_text(file, options.encoding) as text:
        content = text.read()
    try:
        return gwn.finish([_lexicon(node) for node in json.loads(content)["@graph"]])
    except json.JSONDecodeError as error:
        raise InputError(f"{file}, line {error.lineno}: bad JSON: {error.msg}") from error
    except (LookupError, TypeError, AttributeError, ValueError, RecursionError) as error:
        cause = f"{error} is missing" if isinstance(error, KeyError) else error
        raise InputError(f"{file} is not WN-LMF in JSON: {cause}") from error


def _pos(node: Node) -> str:
    return gwn.POS_NAMES.get(node.get("partOfSpeech", ""), "u")


def _examples(node: Node) -> list[str]:
    return [example["value"].strip() for example in node.get("example", ())]


def _relations(node: Node) -> list[Relation]:
    return [
        gwn.relation(node["@id"], edge["target"].strip(), edge["relType"], edge.get("type"))
        for edge in node.get("relations", ())
    ]


def _lexicon(node: Node) -> gwn.Lexicon:
    header = {key: value for key, value in node.items() if isinstance(value, str)}
    lexicon = gwn.Lexicon({**header, "id": header["@id"]})
    for entry in node.get("entry", ()):
        lemma, name = entry["lemma"]["writtenForm"].replace("_", " "), entry["@id"].strip()
        lexicon.entry_pos[name] = _pos(entry)
        for sense in entry.get("sense", ()):
            key = gwn.sense_key(sense["@id"])
            count = sum(int(said["value"]) for said in sense.get("count", ()))
            head = sense["@id"], sense["synsetRef"].strip(), lemma, key
            lexicon.senses.append(Sense(*head, None, count, None, _examples(sense), entry=name))
            lexicon.sense_relations += _relations(sense)
    for synset in node.get("synset", ()):
        gloss = "; ".join(said["gloss"] for said in synset.get("definition", ())) or None
        lexicon.synsets.append(
            Synset(synset["@id"].strip(), _pos(synset), gloss, _examples(synset))
        )
        lexicon.link(synset["@id"], synset.get("ili", "").removeprefix("ili:"))
        lexicon.synset_relations += _relations(synset)
    return lexicon
