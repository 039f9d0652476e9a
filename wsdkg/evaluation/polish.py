"""Polish corpora labelled with plWordNet's senses: the paper's CSV, CCL XML and JSON Lines."""

from __future__ import annotations

import csv
import json
import re
from collections.abc import Iterator, Sequence
from itertools import dropwhile
from pathlib import Path
from typing import Any
from xml.etree.ElementTree import Element

from wsdkg.document import Sentence, Token
from wsdkg.evaluation.gold import Answer, GoldSet
from wsdkg.files import expand, open_bytes, plain_name
from wsdkg.formats.layout import NO_SPACE, lay_out
from wsdkg.graph_import.readers import markup
from wsdkg.graph_import.readers.base import Malformed, reading
from wsdkg.text.normalise import clean
from wsdkg.text.targets import UPOS, WORDNET_POS

# The word classes of the National Corpus of Polish.
_CLASSES = {
    "NOUN": "subst depr ger brev",
    "VERB": "fin praet inf impt imps pcon pant winien pred",
    "ADJ": "adj adja adjp adjc pact ppas",
    "ADV": "adv",
    "AUX": "aglt bedzie",
    "PRON": "ppron12 ppron3 siebie",
    "NUM": "num numcol dig romandig",
    "ADP": "prep",
    "CCONJ": "conj",
    "SCONJ": "comp",
    "PART": "qub part",
    "PUNCT": "interp",
}
_UPOS = {name: upos for upos, names in _CLASSES.items() for name in names.split()}
_POS_NAMES = {"noun": "n", "verb": "v", "adj": "a", "adv": "r"} | {pos: pos for pos in UPOS}
_SOURCES = ("plwordnet", "plwordnet-visdic", "plwordnet-mapping")  # which keep its synset ids
_DEVERBAL = {"ger": "n", "pact": "a", "ppas": "a"}
_TAG = re.compile(rf"(?i)[\t;,][ \"]*({'|'.join(_UPOS)}|ign|xxx)\b")  # which no title has
_VARIANT = re.compile(r"(.+)-(\d+)")
_INFINITIVE = ("ć", "c", "ć się", "c się")


def _is_ccl(path: Path) -> bool:
    if not plain_name(path).lower().endswith((".xml", ".ccl")):
        return False
    with open_bytes(path) as stream:
        return b"<chunkList" in stream.read(1000).replace(b"\0", b"")


def files_of(path: Path) -> list[Path]:
    """Return the files at or below *path* that are in one of these formats."""
    files = map(Path, expand([path]))
    tables = (".csv", ".jsonl")
    return [file for file in files if plain_name(file).lower().endswith(tables) or _is_ccl(file)]


def read(name: str, files: Sequence[Path], encoding: str | None) -> GoldSet:
    """Return the set in *files*, which keeps their tokens, lemmas and tags."""
    gold = GoldSet(name, [], lexicon="plwordnet")
    for file in files:
        readers = {".csv": _paper, ".jsonl": _json_lines}
        reader = readers.get(Path(plain_name(file)).suffix.lower(), _ccl)
        gold.documents += lay_out(reader(file, encoding, gold), str(file), "pl", marked=True)
    return gold


def _token(form: str, lemma: str, tag: str) -> Token:
    lemma = clean(lemma or form).replace("_", " ")
    kind = tag.partition(":")[0].lower()
    upos = _UPOS.get(kind, "X")
    if kind in _DEVERBAL and lemma.endswith(_INFINITIVE):
        upos = "VERB"  # the corpus gives these their verb's lemma
    return Token(form, 0, 0, lemma, upos, tag)


def _label(gold: GoldSet, token: Token, senses: Sequence[str], lemma: str, pos: str = "") -> None:
    pos = pos or WORDNET_POS.get(token.upos, "")
    if pos == "v" and not lemma.endswith(_INFINITIVE):  # the label is the noun's or adjective's
        pos = _DEVERBAL.get(token.xpos.partition(":")[0], pos)
    token.id, token.lookup = f"t{len(gold.answers) + 1}", ((lemma, pos),) if pos else ()
    gold.answers[token.id] = Answer(tuple(senses), pos)


def _synset_ids(number: object) -> list[str]:
    return [f"{source}-{number}" for source in _SOURCES]


def _paper(file: Path, encoding: str | None, gold: GoldSet) -> Iterator[Sentence]:
    """Read rows of form, lemma, tag and variant. The form ``&`` ends a sentence."""
    tokens: list[Token] = []
    with reading(file, "form, lemma, tag and variant number", encoding) as lines:
        delimiter = ""
        for line in filter(str.strip, dropwhile(lambda line: not _TAG.search(line), lines)):
            delimiter = delimiter or max("\t;,", key=line.count)
            try:
                cells = [cell.strip() for cell in next(csv.reader([line], delimiter=delimiter))]
            except csv.Error as error:
                raise Malformed(str(error)) from error
            if cells[0] == "&":
                yield Sentence(tokens)
                tokens = []
            elif any(cells):
                # A comma or a quotation mark may stand unquoted as its own form and lemma.
                mark = re.match(rf"(\W){delimiter}\1{delimiter}interp", line)
                form, lemma, tag, *rest = (mark[1], mark[1], "interp") if mark else cells
                tokens.append(token := _token(form, lemma, tag))
                if variant := re.match(r"\d+", rest[0] if rest else ""):
                    _label(gold, token, [f"{token.lemma}-{int(variant[0])}"], token.lemma)
    yield Sentence(tokens)


def _ccl(file: Path, encoding: str | None, gold: GoldSet) -> list[Sentence]:
    """Read KPWr's ``lemma-variant`` labels, or the unified sets' synset ids."""
    sentences = []

    def take(sentence: Element) -> None:
        tokens: list[Token] = []
        for element in sentence:
            if element.tag == "ns" and tokens:
                tokens[-1].misc = NO_SPACE
            elif element.tag == "tok":
                lex = next(
                    iter(element.findall("lex[@disamb='1']") or element.findall("lex")), element
                )
                said = (element.findtext("orth"), lex.findtext("base"), lex.findtext("ctag"))
                tokens.append(_token(*((text or "").strip() for text in said)))
                for prop in element.iter("prop"):
                    key, value = prop.get("key", ""), (prop.text or "").strip()
                    if key.startswith("sense:wsd_") and not tokens[-1].id:
                        _ccl_label(gold, tokens[-1], key.removeprefix("sense:wsd_"), value)
        sentences.append(Sentence(tokens))

    markup.each_element(file, encoding, "sentence", take)
    return sentences


def _ccl_label(gold: GoldSet, token: Token, key: str, value: str) -> None:
    if value.isdecimal():
        lemma, _, name = key.rpartition("_")
        if not (pos := _POS_NAMES.get(name.lower()) or WORDNET_POS.get(_UPOS.get(name, ""), "")):
            lemma = key
        _label(gold, token, _synset_ids(value), lemma.replace("_", " ").strip() or token.lemma, pos)
    elif found := _VARIANT.fullmatch(clean(value).replace("_", " ")):  # not AUX or a note
        _label(gold, token, [found[0]], found[1])


def _json_lines(file: Path, encoding: str | None, gold: GoldSet) -> Iterator[Sentence | None]:
    """Read a text a line, with ``tokens`` and the ``wsd`` labels that index them."""
    with reading(file, "JSON with tokens and wsd", encoding, limit=1 << 26) as lines:
        for line in filter(str.strip, lines):
            try:
                tokens = _labelled_tokens(json.loads(line), gold)
            except (TypeError, AttributeError, RecursionError) as error:
                raise ValueError from error
            start = 0
            for end, token in enumerate(tokens, 1):
                if end == len(tokens) or token.form in (".", "!", "?", "…"):
                    yield Sentence(tokens[start:end])
                    start = end
            yield None


def _labelled_tokens(record: dict[str, Any], gold: GoldSet) -> list[Token]:
    tokens = {
        said["index"]: _token(said["orth"], said["lemma"], said.get("ctag") or said["pos"])
        for said in record["tokens"]
    }
    phrases = {phrase["head"]: phrase["lemma"] for phrase in record.get("phrases") or ()}
    for said in record["wsd"]:
        token, senses = tokens[said["index"]], []
        if number := said.get("plWN_syn_id"):
            senses += _synset_ids(number)
        if number := said.get("plWN_lex_id"):
            senses.append(f"plwordnet-u{number}")
        if senses and not token.id:
            _label(gold, token, senses, phrases.get(said["index"], token.lemma).replace("_", " "))
    return list(tokens.values())
