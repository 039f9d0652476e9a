"""A user's own senses, in a table as spreadsheets export it."""

from __future__ import annotations

import hashlib
import re

from wsdkg.errors import InputError
from wsdkg.files import File, plain_name
from wsdkg.graph_import.readers.base import (
    ADDITION,
    Malformed,
    Options,
    language,
    offset_ref,
    reading,
    stem,
)
from wsdkg.graph_import.records import About, Link, Sense, Source, Synset
from wsdkg.spreadsheets import Layout
from wsdkg.text.normalise import clean

_COLUMNS = {
    "lemma": ("lemma", "word", "term"),
    "lang": ("lang", "language"),
    "pos": ("pos", "part of speech", "partofspeech", "upos"),
    "gloss": ("gloss", "definition"),
    "ili": ("ili", "ili id"),
    "pwn30": ("pwn30",),
    "hypernym": ("hypernym",),
    "example": ("example", "examples"),
}
TABLE = Layout({name: column for column, names in _COLUMNS.items() for name in names}, "lemma")
_POS = {
    **dict.fromkeys(("n", "noun", "propn"), "n"),
    **dict.fromkeys(("v", "verb"), "v"),
    **dict.fromkeys(("a", "s", "adj", "adjective"), "a"),
    **dict.fromkeys(("r", "adv", "adverb"), "r"),
}
_LANGUAGES = {"english": "en", "polish": "pl", "romanian": "ro"}
_CONCEPT = re.compile(r"(?:ili:)?(i\d+)|(?:pwn30:|eng-?30-)?(\d{8})-?([nvars])", re.IGNORECASE)


def read(file: File, options: Options) -> list[Source]:
    """Return a source for each language in the table."""
    name, sources = options.name or stem(file), dict[str, Source]()
    known: set[str] = set()
    with reading(file, "a row of the table", options.encoding) as lines:
        columns, rows = TABLE.read(file, lines)
        _check_columns(file, columns, options)
        for number, row in rows:
            try:
                said = row.get("lang", "").lower()
                if not (lang := _LANGUAGES.get(said) or (said and language(said)) or options.lang):
                    raise Malformed("the language is missing")
                if lang not in sources:
                    about = About(f"{name}-{lang}", plain_name(file), lang, priority=ADDITION)
                    about.role, about.group = "addition", name
                    sources[lang] = Source(about)
                _take(sources[lang], row, number, known)
            except Malformed as error:
                raise InputError(f"{file}, line {number}: {error}") from error
    return list(sources.values())


def _check_columns(file: File, columns: list[str], options: Options) -> None:
    if "pos" not in columns:
        raise InputError(f"{file} has no pos column")
    if "lang" not in columns and not options.lang:
        raise InputError(f"{file} has no lang column: add one, or give --lang")


def _concept(text: str) -> str | None:
    if not (found := _CONCEPT.fullmatch(text.lower())):
        return None
    return f"ili:{found[1]}" if found[1] else offset_ref("pwn30", found[2], found[3])


def _take(source: Source, row: dict[str, str], number: int, known: set[str]) -> None:
    lemma = " ".join(clean(row.get("lemma", "")).replace("_", " ").split())
    gloss, hypernym = row.get("gloss") or None, row.get("hypernym", "")
    concept = row.get("ili") or row.get("pwn30") or ""
    if not lemma:
        raise Malformed("the lemma is missing")
    if not (pos := _POS.get(row.get("pos", "").lower().rstrip("."))):
        raise Malformed(f"{row.get('pos', '')!r} is not a part of speech: use n, v, a or r")
    if not (gloss or concept or hypernym):
        raise Malformed(f"{lemma} needs a gloss, an ILI id or a hypernym")
    ref = _concept(concept)
    if concept and not ref:
        raise Malformed(f"{concept!r} is not an ILI id (i46360) or an offset (02084071-n)")

    # Rows of one concept or one gloss are synonyms. An id outlasts changes to other rows.
    meaning = f"{pos} {ref or (gloss or lemma, hypernym)}"
    synset = f"{source.about.id}-{hashlib.sha256(meaning.encode()).hexdigest()[:10]}-{pos}"
    examples, line = [row["example"]] if row.get("example") else [], str(number)
    if synset not in known:
        known.add(synset)
        source.synsets.append(Synset(synset, pos, gloss, examples))
        if ref:
            source.links.append(Link(synset, ref, source_id=line))
        if hypernym:
            above = _concept(hypernym) or f"name:{clean(hypernym)}"
            source.links.append(Link(synset, above, "EQ_HYPERNYM", "hypernym", line))
    source.senses.append(Sense(f"{synset}-{lemma}", synset, lemma, gloss=gloss, examples=examples))
