"""One JSON object for each word or multiword that has candidates."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING, Any, TextIO

import orjson

from wsdkg.document import Document, Target

if TYPE_CHECKING:
    from wsdkg.formats import Detail


def record(target: Target, doc: str, sentence: int, *, explain: bool = False) -> dict[str, Any]:
    """Return the record of *target*. With *explain*, its alternatives have glosses."""
    sense = target.choice
    alternatives = [
        {"synset": c.synset, "sense": c.sense, "ili": c.ili, "pwn30": c.pwn30, "score": round(p, 4)}
        for c, p in target.ranking[bool(sense) :]
    ]
    if explain:
        for alternative, (other, _) in zip(
            alternatives, target.ranking[bool(sense) :], strict=True
        ):
            alternative["gloss"] = other.gloss
    found = {
        "doc": doc,
        "sentence": sentence,
        "id": target.id,
        "start": target.start,
        "end": target.end,
        "text": target.text,
        "lemma": target.lemma,
        "pos": target.pos,
        "lang": target.lang,
        "synset": sense and sense.synset,
        "sense": sense and sense.sense,
        "ili": sense and sense.ili,
        "pwn30": sense and sense.pwn30,
        "gloss": sense and sense.gloss,
        "sumo": sense and sense.sumo,
        "domains": list(sense.domains) if sense else [],
        "score": round(target.score, 4),
        "alternatives": alternatives,
        "labels": list(target.labels),
        "parts": [record(part, doc, sentence, explain=explain) for part in target.parts],
    }
    if target.step:
        found["step"] = target.step
    return found


def records(document: Document, *, explain: bool = False) -> Iterator[dict[str, Any]]:
    """Yield the record of each of ``document.words``."""
    name = document.name.encode(errors="replace").decode()  # a file name may be any bytes
    for sentence in document.sentences:
        for target in sentence.targets:
            yield record(target, name, sentence.number, explain=explain)


def write(documents: Iterable[Document], out: TextIO, detail: Detail) -> None:
    for document in documents:
        found = records(document, explain=detail.explain)
        out.write(
            b"".join(orjson.dumps(r, option=orjson.OPT_APPEND_NEWLINE) for r in found).decode()
        )
