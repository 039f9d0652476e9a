"""Open Multilingual Wordnet's tab files: lemmas and glosses hung on WordNet 3.0 offsets."""

from __future__ import annotations

import re
from collections import defaultdict

from wsdkg.errors import InputError
from wsdkg.files import File, open_text
from wsdkg.graph_import.records import About, Link, Sense, Source, Synset

_OFFSET = re.compile(r"\d{8}-[nvars]")


def read(file: File, about: About) -> Source:
    """Return the wordnet in a tab file. It has no relations, sense order or variant numbers."""
    source = Source(about)
    rows: dict[str, dict[str, list[str]]] = defaultdict(lambda: defaultdict(list))
    with open_text(file) as text:
        for number, line in enumerate(text, 1):
            if line.startswith("#") or not line.strip():
                continue
            fields = line.rstrip("\r\n").split("\t")
            if len(fields) < 3 or not _OFFSET.fullmatch(fields[0]):
                raise InputError(f"{file}, line {number}: expected offset-pos, type and value")
            kind = fields[1].rpartition(":")[2]
            rows[fields[0].replace("-s", "-a")][kind].append(fields[-1].strip())
    for offset, values in rows.items():
        synset = f"{about.id}-{offset}"
        gloss = "; ".join(values["def"]) or None
        source.synsets.append(Synset(synset, offset[-1], gloss, values["exe"]))
        source.links.append(Link(synset, f"pwn30:{offset}"))
        for lemma in dict.fromkeys(value.replace("_", " ") for value in values["lemma"] if value):
            source.senses.append(Sense(f"{synset}-{lemma}", synset, lemma))
    return source
