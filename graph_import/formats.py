"""Recognises a lexicon's format by how its file begins."""

from __future__ import annotations

import re
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path, PurePath

from wsdkg.files import File, open_bytes, plain_name, text_codec
from wsdkg.graph_import.readers import (
    associations,
    cili,
    domains,
    lmf,
    lmf_json,
    omw,
    own,
    princeton,
    rowordnet,
    sumo,
    visdic,
)
from wsdkg.graph_import.readers.base import Options
from wsdkg.graph_import.readers.plwordnet import exports, mapping, native
from wsdkg.graph_import.records import Source

Reader = Callable[[Path, Options], list[Source]]

DATABASE_FILES = {f"data.{name}" for name in princeton.FILES.values()}
_HEAD_BYTES = 1 << 16
_TAG = re.compile(r"<!--.*?(?:-->|\Z)|<([A-Za-z][\w:.-]*)(?=[\s>]|/>)", re.DOTALL)


def read_database(folder: Path, options: Options) -> list[Source]:
    """Return the wordnet in a folder of Princeton's format."""
    database = princeton.Database(folder, options.encoding)
    if "plWordNet" in database.header:
        return exports.read_princeton(database, options)
    return [princeton.read_any(database, options)]


def _read_rdf(file: File, options: Options, syntax: str = "turtle") -> list[Source]:
    from wsdkg.graph_import.readers import rdf

    return rdf.read(file, options, syntax)


def _read_tab(file: File, options: Options) -> list[Source]:
    return [omw.read(file, omw.describe(file, options), options.encoding)]


def _read_pickle(file: File, options: Options) -> list[Source]:
    return [rowordnet.read(file, rowordnet.about_rowordnet())]


def _xml_reader(head: str) -> Reader | None:
    tags = [tag for tag in _TAG.findall(head) if tag]
    if "SYNSET" in tags[:3]:
        if re.search(r"<ID>\s*PLWN-", head):
            return exports.read_visdic
        return partial(visdic.read, rowordnet=tags[0] == "ROWN")
    readers: dict[str, Reader] = {
        "array-list": native.read,
        "LexicalResource": lmf.read,
        "wordnet": associations.read_glosses,
        "RDF": partial(_read_rdf, syntax="xml"),
    }
    return readers.get(tags[0].rpartition(":")[2]) if tags else None


def _line_reader(lines: list[str]) -> Reader | None:
    if any(map(mapping.HEADER.match, lines[:20])):
        return mapping.read
    data = [line for line in lines if not line.startswith(("#", ";"))]
    for line in map(str.strip, data[:3]):
        for pattern, reader in (
            (omw.ROW.match, _read_tab),
            (cili.ROW.fullmatch, cili.read),
            (associations.COLLOCATION.fullmatch, associations.read_syntagnet),
            (sumo.TABLE_ROW.fullmatch, sumo.read_mappings),
            (domains.ROW.fullmatch, domains.read),
        ):
            if pattern(line):
                return reader
    if data and re.match(r"\d{8} \d\d [nvars] ", data[0]) and any("&%" in row for row in data):
        return sumo.read_mappings
    if data and re.match(r"\s*\((subclass|instance|documentation)\s", data[0]):
        return sumo.read_kif
    if (
        len(data) > 1
        and all(map(domains.NAME.fullmatch, data))
        and any(r[0].isspace() for r in data)
    ):
        return domains.read_hierarchy
    return own.read if own.TABLE.header(lines) else None


def reader_for(file: Path, options: Options) -> Reader | None:
    """Return the reader of *file*, or None if it is no lexicon."""
    suffix = PurePath(plain_name(file)).suffix.lower()
    by_suffix: dict[str, Reader] = {".kif": sumo.read_kif, ".pickle": _read_pickle}
    by_suffix |= dict.fromkeys((".ttl", ".nt"), _read_rdf)
    if suffix in by_suffix:
        return by_suffix[suffix]
    with open_bytes(file) as stream:
        start = stream.read(_HEAD_BYTES)
    head = start.decode(text_codec(options.encoding or "utf-8"), "ignore")
    # Formats are told apart by their ASCII, so that the reader can report a wrong encoding.
    head = head.replace("\0", "").lstrip("\ufeff")
    if head.lstrip().startswith("<") and not re.match(r"\s*<\w+:/", head):
        return _xml_reader(head)
    if head.lstrip().startswith("{"):
        return lmf_json.read if '"@graph"' in head else None
    if re.search(r"^\s*(@prefix|@base|PREFIX)\s", head, re.MULTILINE):
        return _read_rdf
    lines = [line for line in head.splitlines() if line.strip()]
    return _line_reader(lines[:-1] if len(start) == _HEAD_BYTES else lines)


def readers_in(files: Sequence[Path], options: Options) -> dict[Path, Reader]:
    """Return the lexicons among a release's files, which include manuals and other versions."""
    databases = sorted({file.parent for file in files if plain_name(file) in DATABASE_FILES})
    found: dict[Path, Reader] = dict.fromkeys(databases, read_database)
    # Other files could pass for these, so their names must agree.
    names: dict[Reader, str] = {own.read: r"\.[ct]sv$", domains.read_hierarchy: "hier|domain"}
    names[_read_pickle] = "rowordnet"
    for file in files:
        name = plain_name(file).lower()
        if file.parent in databases and not name.endswith((".xml", ".tab", ".csv")):
            continue
        reader = None if domains.is_outdated(file) else reader_for(file, options)
        if reader and re.search(names.get(reader, ""), name):
            found[file] = reader
    if native.read in found.values():  # its exports say nothing more
        return {path: reader for path, reader in found.items() if reader != exports.read_visdic}
    return found
