"""The corpora in the default download, as documents."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from importlib.resources.abc import Traversable

from lxml import etree

from wsdkg.document import Document, Sentence, Token
from wsdkg.errors import InputError
from wsdkg.files import open_bytes, open_text
from wsdkg.formats.layout import lay_out
from wsdkg.graph_import.downloads import nltk_corpus
from wsdkg.text.targets import KEY_POS, UPOS

_PENN = {
    **{"NN": "NOUN", "VB": "VERB", "JJ": "ADJ", "RB": "ADV", "DT": "DET", "WD": "DET"},
    **{"IN": "ADP", "TO": "PART", "RP": "PART", "PO": "PART", "CC": "CCONJ", "CD": "NUM"},
    **{"PR": "PRON", "WP": "PRON", "EX": "PRON", "MD": "AUX", "WR": "ADV", "PD": "DET"},
}
_SATELLITE_MARKER = re.compile(r"\((?:a|p|ip)\)")
_TEI = "{http://www.tei-c.org/ns/1.0}"


def _parse(file: Traversable) -> etree._ElementTree:
    with open_bytes(file) as stream:
        return etree.parse(stream, etree.XMLParser(resolve_entities=False, no_network=True))


def _sorted(folder: Traversable) -> list[Traversable]:
    return sorted(folder.iterdir(), key=lambda file: file.name)


class _SenseKeys:
    """Mends SemCor's keys, which were mapped from an older WordNet."""

    def __init__(self) -> None:
        with open_text(nltk_corpus("wordnet") / "index.sense", "utf-8") as text:
            self._known = {line.partition(" ")[0] for line in text}

    def __call__(self, lemma: str, code: str) -> str | None:
        key = f"{lemma}%{_SATELLITE_MARKER.sub('', code)}".lower()
        # Some satellite adjectives are written as heads.
        return next((k for k in (key, key.replace("%3", "%5")) if k in self._known), None)


def semcor(folder: Traversable | None = None) -> Iterator[Document]:
    """Yield SemCor's documents. A labelled token has an ``id``, and its sense key in ``given``."""
    folder, keys = folder or nltk_corpus("semcor"), _SenseKeys()
    for part in ("brown1", "brown2", "brownv"):
        for file in _sorted(folder / part / "tagfiles"):
            name = file.name.removesuffix(".xml")
            sentences = (
                Sentence([_semcor_token(w, f"{name}.s{n}.t{at}", keys) for at, w in enumerate(s)])
                for n, s in enumerate(_parse(file).iter("s"))
            )
            yield from lay_out(sentences, name, "en", marked=True)


def _semcor_token(word: etree._Element, name: str, keys: _SenseKeys) -> Token:
    form, tag = (word.text or "_").replace("_", " "), word.get("pos", "")
    upos = "PUNCT" if word.tag == "punc" else _PENN.get(tag[:2], "X")
    lemma = word.get("lemma", form.lower())
    token = Token(form, 0, 0, lemma.replace("_", " "), upos, tag)
    found = (keys(lemma, code) for code in word.get("lexsn", "").split(";") if code)
    if key := next(filter(None, found), None):
        token.id, token.given, token.upos = name, key, UPOS[KEY_POS[key.partition("%")[2][0]]]
    return token


def _untagged(sentences: Iterable[Iterable[str]], name: str, lang: str) -> Iterator[Document]:
    tokenised = (Sentence([Token(form, 0, 0) for form in forms]) for forms in sentences)
    return lay_out(tokenised, name, lang)


def default_corpus(lang: str) -> Iterator[Document]:
    """Yield text to train on, still to be split or tagged: Brown, or MULTEXT-East's *1984*."""
    if lang == "en":
        for file in _sorted(nltk_corpus("brown")):
            if re.fullmatch(r"c[a-r]\d\d", file.name):
                with open_text(file, "utf-8") as text:
                    lines = [" ".join(w.rpartition("/")[0] for w in line.split()) for line in text]
                yield Document("\n\n".join(filter(None, lines)), file.name, lang)
        return
    file = nltk_corpus("mte_teip5") / f"oana-{lang}.xml"
    if not lang.isalpha() or not file.is_file():
        raise InputError(f"the default data has no text in {lang!r}: name a corpus")
    sentences = (
        (
            form
            for word in sentence.iter(f"{_TEI}w", f"{_TEI}c")
            for form in (word.text or "").split("_")
            if form
        )
        for sentence in _parse(file).iter(f"{_TEI}s")
    )
    yield from _untagged(sentences, file.name, lang)
