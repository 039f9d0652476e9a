"""Sense-labelled sets, in the formats they are published in."""

from __future__ import annotations

import json
import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from wsdkg import formats
from wsdkg.document import Document, Sentence, Token
from wsdkg.errors import InputError
from wsdkg.files import open_text, plain_name
from wsdkg.formats.layout import lay_out
from wsdkg.spreadsheets import Layout
from wsdkg.text.normalise import clean
from wsdkg.text.targets import UPOS, WORDNET_POS

_KEYS, _DATA = ".gold.key.txt", ".data.xml"
_SPANS = Layout({name: name for name in ("line", "start", "end", "gold", "pos")}, "gold")


class Answer(NamedTuple):
    """The right senses of one word: sense keys, ``lemma-variant``, offsets, ILIs or ids."""

    senses: tuple[str, ...]
    pos: str


@dataclass
class GoldSet:
    """Answers are keyed by instance id or, in raw text, by document name and span."""

    name: str
    documents: list[Document]
    answers: dict[str | tuple[str, int, int], Answer] = field(default_factory=dict)
    lexicon: str = ""  # the start of the id of a source that its labels need


def _offset(label: str) -> str:
    """Return a label as the graph spells it: a satellite as -a, a lemma-variant with spaces."""
    if re.fullmatch(r"[^%:]+-\d{1,3}", label) and not re.search(r"-.*-", label):
        return clean(label).replace("_", " ")
    return re.sub(r"^(\d{8})-s$", r"\1-a", label)


def _instances(documents: Iterable[Document]) -> Iterable[Token]:
    return (token for each in documents for s in each.sentences for token in s.tokens if token.id)


def from_given(name: str, documents: Iterable[Document]) -> GoldSet:
    """Return the set whose answers are the senses that *documents* give, now hidden."""
    gold = GoldSet(name, list(documents))
    for document in gold.documents:
        document.marked = True
        for token in (token for sentence in document.sentences for token in sentence.tokens):
            if token.given:
                token.id = token.id or f"{document.name}:{token.start}:{len(gold.answers)}"
                pos = WORDNET_POS.get(token.upos, "")
                gold.answers[token.id], token.given = Answer((_offset(token.given),), pos), None
    return gold


def _raganato(path: Path, encoding: str | None) -> GoldSet:
    """Read ``X.data.xml`` with its keys, or ``X-subset.gold.key.txt`` with ``X.data.xml``."""
    name = path.name.removesuffix(_KEYS).removesuffix(_DATA)
    keys = path.with_name(name + _KEYS)
    stems = (name.rsplit("-", cuts)[0] for cuts in range(name.count("-") + 1))
    data = next((p for stem in stems if (p := path.with_name(stem + _DATA)).exists()), None)
    gold = GoldSet(name, list(formats.read(data or path.with_name(name + _DATA), encoding)))
    pos = {token.id: WORDNET_POS.get(token.upos, "") for token in _instances(gold.documents)}
    with open_text(keys, encoding) as lines:
        for number, (instance, *senses) in (
            (n, s.split()) for n, s in enumerate(lines, 1) if s.strip()
        ):
            if instance not in pos or not senses:
                raise InputError(f"{keys}, line {number}: expected an instance's id and its senses")
            gold.answers[instance] = Answer(tuple(map(_offset, senses)), pos[instance])
    return gold


def _lines(path: Path, encoding: str | None) -> list[str]:
    with open_text(path, encoding) as text:
        return re.split(r"\r\n|\r|\n", text.read().rstrip("\r\n"))


def _spans(path: Path, text: Path, translations: Sequence[Path], encoding: str | None) -> GoldSet:
    """Read labels on spans of lines of raw text. Each labelled line is a document."""
    lines, *sides = (_lines(file, encoding) for file in (text, *translations))
    for file, side in zip(translations, sides, strict=True):
        if len(side) != len(lines):
            raise InputError(f"{text} has {len(lines):,} lines but {file} has {len(side):,}")
    gold, documents = GoldSet(path.stem, []), {}
    for number, row in _SPANS.read(path, _lines(path, encoding))[1]:
        try:
            line, start, end = (int(row[column]) for column in ("line", "start", "end"))
            senses = tuple(map(_offset, re.split(r"[\s,;|]+", row["gold"])))
            if not (line > 0 <= start < end <= len(lines[line - 1]) and row["gold"]):
                raise ValueError
        except (LookupError, ValueError) as error:
            raise InputError(
                f"{path}, line {number}: expected a line of {text}, a span within it, and gold"
            ) from error
        others = [Document(side[line - 1]) for side in sides]
        documents[line] = Document(lines[line - 1], f"line {line}", translations=others)
        if senses != ("-",):  # the wordnet lacks the sense
            gold.answers[f"line {line}", start, end] = Answer(senses, row.get("pos", ""))
    gold.documents = [documents[line] for line in sorted(documents)]
    return gold


def _parallel_semcor(folder: Path, encoding: str | None) -> GoldSet:
    """Read a folder named for its language. Sibling folders are its translations."""

    def load(file: Path) -> dict[str, dict[str, list[str]]]:
        with open_text(file, encoding) as text:
            try:
                return json.load(text)
            except ValueError as error:
                raise InputError(f"{file} is not JSON: {error}") from error

    def side(file: Path, content: dict[str, dict[str, list[str]]], ids: list[str]) -> Document:
        sentences = []
        for sentence in (content.get(name, {}) for name in ids):
            tokens = []
            for name, (form, lemma, pos, synset) in sentence.items():
                token = Token(form.replace("_", " "), 0, 0, lemma.replace("_", " "))
                token.upos, token.id = UPOS[pos.replace("s", "a")], f"{file.stem}.{name}"
                if file.parent == folder:
                    gold.answers[token.id] = Answer((_offset(synset),), WORDNET_POS[token.upos])
                tokens.append(token)
            sentences.append(Sentence(tokens or [Token("…", 0, 0, "…", "PUNCT")]))
        return next(lay_out(sentences, file.stem, file.parent.name, marked=True, size=None))

    gold = GoldSet(f"{folder.parent.name}/{folder.name}", [])
    for file in sorted(folder.glob("*.json")):
        try:
            ids = list(content := load(file))
            document = side(file, content, ids)
            others = sorted(set(folder.parent.glob(f"*/{file.name}")) - {file})
            document.translations = [side(other, load(other), ids) for other in others]
        except (KeyError, ValueError, TypeError, AttributeError, StopIteration) as error:
            raise InputError(
                f"{file}: expected {{sentence: {{token: [form, lemma, pos, synset]}}}}"
            ) from error
        gold.documents.append(document)
    return gold


def has_spans(path: Path, encoding: str | None = None) -> bool:
    """Return whether *path* is a table of labels on spans, which needs its text."""
    suffix = Path(plain_name(path)).suffix.lower()
    return suffix == ".tsv" or (suffix == ".csv" and bool(_SPANS.header(_lines(path, encoding))))


def _text_of(path: Path) -> Path:
    """Return the text that span labels belong to, where it lies beside them."""
    if path.with_suffix(".txt").exists():
        return path.with_suffix(".txt")
    raise InputError(f"{path} labels spans of a text: name that text with --text")


def read_gold(
    path: str | Path,
    *,
    text: Path | None = None,
    translations: Sequence[Path] = (),
    encoding: str | None = None,
) -> GoldSet:
    """Return the labelled set at *path*. ``semcor`` names the one in the default data."""
    from wsdkg.corpora import semcor
    from wsdkg.evaluation import polish

    path = Path(path)
    if str(path) == "semcor" and not path.exists():
        gold = from_given("semcor", semcor())
    elif (path / "brown1").is_dir():
        gold = from_given("semcor", semcor(path))
    elif has_spans(path, encoding):
        gold = _spans(path, text or _text_of(path), translations, encoding)
    elif files := polish.files_of(path):
        gold = polish.read(path.name, files, encoding)
    elif path.is_dir():
        gold = _parallel_semcor(path.resolve(), encoding)
    elif path.name.endswith((_KEYS, _DATA)):
        gold = _raganato(path, encoding)
    else:
        gold = from_given(path.name, formats.read(path, encoding))
    if not gold.answers:
        raise InputError(f"{path} has no sense labels in a format that wsdkg knows")
    return gold
