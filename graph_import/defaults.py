"""The lexicons in the default download: those loaded unasked, and the other languages."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from importlib.resources.abc import Traversable
from typing import Any

from wsdkg.errors import InputError
from wsdkg.graph_import.downloads import nltk_corpus, rowordnet_pickle
from wsdkg.graph_import.readers import omw, princeton, rowordnet
from wsdkg.graph_import.readers.base import OMW, WIKTIONARY, Malformed, Options, language
from wsdkg.graph_import.records import Source
from wsdkg.progress import log

COLLECTIONS = ("omw", "wikt")
_DESCRIBED: dict[str, dict[str, Any]] = {
    "omw-pol": {"title": "plWordNet extract", "license": "plWordNet licence"},
    "wikt-pol": {"title": "Wiktionary lemmas"},
}


def default_sources() -> Iterator[Source]:
    """Yield Princeton WordNet 3.0, RoWordNet and the two halves of the Polish wordnet."""
    wordnet, romanian = nltk_corpus("wordnet"), rowordnet_pickle()
    log.info("Reading Princeton WordNet")
    yield princeton.read(wordnet, princeton.about_wordnet30())
    log.info("Reading RoWordNet")
    yield rowordnet.read(romanian, rowordnet.about_rowordnet())
    yield open_wordnet("omw", "pol")
    yield open_wordnet("wikt", "pol")


def _files(collection: str) -> dict[str, Traversable]:
    """Return the tab files by language code. A language's second wordnet goes by its folder's."""
    if collection == "wikt":
        folders = [nltk_corpus("extended_omw") / "wikt"]
    else:
        folders = [folder for folder in nltk_corpus("omw-1.4").iterdir() if folder.is_dir()]
    found = [
        (file.name.removesuffix(".tab").rpartition("-")[2], folder.name, file)
        for folder in folders
        for file in folder.iterdir()
        if file.name.startswith("wn-") and file.name.endswith(".tab")
    ]
    files: dict[str, Traversable] = {}
    for code, folder, file in sorted(found, key=lambda row: (row[0] != row[1], row[:2])):
        files[folder if code in files else code] = file
    return files


def _is_language(code: str, wanted: str) -> bool:
    try:
        return language(code) == language(wanted)
    except Malformed:
        return False


def open_wordnet(collection: str, code: str) -> Source:
    """Return a language of the Open Multilingual Wordnet (``omw``) or of its Wiktionary part."""
    files = _files(collection)
    if code not in files:
        asked, code = code, next((known for known in files if _is_language(known, code)), "")
        if not code:
            known = f": it has {', '.join(sorted(files))}" if collection == "omw" else ""
            raise InputError(f"{collection} has no language {asked!r}{known}")
    name = f"{collection}-{code}"
    about = replace(omw.describe(files[code], Options(name=name)), **_DESCRIBED.get(name, {}))
    about.version, about.priority = (
        ("OMW 1.4", OMW) if collection == "omw" else ("2013", WIKTIONARY)
    )
    log.info("Reading %s", about.title)
    return omw.read(files[code], about)
