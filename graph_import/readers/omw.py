"""Open Multilingual Wordnet's tab files: lemmas and glosses hung on WordNet 3.0 offsets."""

from __future__ import annotations

import re
from collections import defaultdict

from wsdkg.errors import InputError
from wsdkg.files import File
from wsdkg.graph_import.readers.base import OMW, Options, language, reading, slug, stem
from wsdkg.graph_import.records import About, Link, Sense, Source, Synset

ROW = re.compile(r"(\d{8}-[nvars])\t(?:(\w+):)?(lemma|def|exe)\b")
_OFFSET = re.compile(r"\d{8}-[nvars]")
_NO_WORD = {"GAP!", "PSEUDOGAP!", ""}  # MultiWordNet's marks for a concept that a language lacks


def describe(file: File, options: Options) -> About:
    """Return what the header says: title, language, address and licence."""
    title = code = url = licence = ""
    with reading(file, "a header", options.encoding) as lines:
        for line in lines:
            if line.startswith("#") and "\t" in line and not title:
                title, code, url, licence = map(str.strip, f"{line[1:]}\t\t".split("\t")[:4])
            elif found := ROW.match(line):
                code = found[2] or code
                break
        if not (lang := language(code) if code else options.lang):
            raise InputError(f"{file} doesn't name its language: give it with --lang")
    name = options.name or (slug(f"{title} {lang}") if title else stem(file))
    return About(name, title or name, lang, None, licence or None, url or None, OMW + 5)


def read(file: File, about: About, encoding: str | None = None) -> Source:
    """Return the wordnet in a tab file. It has no relations, sense order or variant numbers."""
    source = Source(about)
    rows: dict[str, dict[str, list[str]]] = defaultdict(lambda: defaultdict(list))
    with reading(file, "offset-pos, type and value, with tabs between", encoding) as lines:
        for line in lines:
            if line.startswith("#") or not line.strip():
                continue
            offset, kind, *values = map(str.strip, line.split("\t"))
            value = next(filter(None, values[::-1]), "")
            if not _OFFSET.fullmatch(offset) or not (value or (values and lines.ended)):
                raise ValueError(line)
            kind = kind.rpartition(":")[2]
            if kind not in ("lemma", "def", "exe"):
                about.skipped["row that is no lemma, definition or example"] += 1
            elif value in _NO_WORD:
                about.skipped["row that marks a lexical gap"] += 1
            else:
                rows[offset.replace("-s", "-a")][kind].append(value)
    for offset, found in rows.items():
        synset = f"{about.id}-{offset}"
        gloss = "; ".join(found["def"]) or None
        source.synsets.append(Synset(synset, offset[-1], gloss, found["exe"]))
        source.links.append(Link(synset, f"pwn30:{offset}"))
        for lemma in (value.replace("_", " ") for value in found["lemma"]):
            source.senses.append(Sense(f"{synset}-{lemma}", synset, lemma))
    return source
