"""Parallel text: line-aligned files, ``|||`` pairs, TSV and TMX.

Every input is read to its end, into a temporary file, before any of it is used: so a text and a
translation that don't match are refused at once, even from a pipe.
"""

from __future__ import annotations

import re
import tempfile
import weakref
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import chain, islice, repeat
from pathlib import Path
from typing import IO

from wsdkg.document import Document, Sentence
from wsdkg.errors import InputError
from wsdkg.files import File, open_text, plain_name
from wsdkg.parallel.links import Marked, parse_links
from wsdkg.text.analyser import Analyser
from wsdkg.text.language import detect

MAX_LINE = 50_000  # characters
MAX_TOKENS = 2_000  # in one side of a pair: aligning takes time cubic in it
_STRETCH = 30_000  # characters of one document
_SAMPLE = 4_000  # characters that tell the language
_BINARY = re.compile(r"[\x00-\x08]")
_QUOTED = re.compile(r'"((?>(?:[^"]*+"")+)[^"]*+)"')  # as a spreadsheet saves a cell with quotes


def _discard(spool: IO[str]) -> None:
    with suppress(OSError):  # closing flushes, and the disk may be full
        spool.close()


class Lines:
    """One language's lines, with their ends."""

    def __init__(self, name: str, lang: str = "") -> None:
        self.name, self.lang = name, lang
        self.count = self.filled = 0  # all lines, and those up to the last with any text
        self.sample = ""
        self.suffixes: list[str] = []  # of its own file's name
        self._spool = tempfile.TemporaryFile("w+", encoding="utf-8", newline="\n")  # noqa: SIM115
        weakref.finalize(self, _discard, self._spool)

    def add(self, line: str) -> None:
        """Append *line*, with or without its end."""
        self._spool.write(line.replace("\n", "\0") + "\n")
        self.count += 1
        if line.strip():
            self.filled = self.count
            if len(self.sample) < _SAMPLE:
                self.sample += f"{line} "

    def __iter__(self) -> Iterator[str]:
        self._spool.seek(0)
        for line in islice(self._spool, self.count):
            yield line[:-1].replace("\0", "\n")


def numbered_lines(file: File, encoding: str | None = None) -> Iterator[tuple[int, str]]:
    """Yield each line of *file*, with its end, after its number."""
    with open_text(file, encoding) as stream:
        for number, line in enumerate(iter(lambda: stream.readline(MAX_LINE + 1), ""), 1):
            if _BINARY.search(line):
                raise InputError(f"{file} is a binary file, not text")
            if len(line) > MAX_LINE:
                raise InputError(
                    f"{file}, line {number}: over {MAX_LINE:,} characters; put one sentence a line"
                )
            yield number, line


def read_lines(file: File, encoding: str | None = None) -> Lines:
    """Return the lines of *file*."""
    lines = Lines(str(file))
    lines.suffixes = plain_name(file).lower().split(".")[1:]
    if lines.suffixes[-1:] in (["conllu"], ["xml"], ["tmx"]):
        raise InputError(f"{file}: expected plain text with one sentence a line")
    for _, line in numbered_lines(file, encoding):
        lines.add(line)
    return lines


def match_lengths(sides: Sequence[Lines]) -> None:
    """Refuse *sides* unless they differ only in blank lines at the end, which are dropped."""
    short = min(sides, key=lambda side: side.count)
    long = max(sides, key=lambda side: side.filled)
    if long.filled > short.count:
        first, second = sorted((short, long), key=sides.index)
        raise InputError(
            f"{first.name} has {first.count:,} lines but {second.name} has {second.count:,}: "
            "they must match line by line"
        )
    for side in sides:
        side.count = short.count


def read_links(file: File, text: Lines, first: int = 0) -> Iterator[Marked]:
    """Return the Pharaoh links in *file*, counted from *first*, for each line of *text*."""
    lines, count = read_lines(file), text.count
    match_lengths([text, lines])
    text.count = count
    padded = enumerate(islice(chain(lines, repeat("")), count), 1)
    return (parse_links(line, f"{file}, line {number}", first) for number, line in padded)


def _columns(file: File, encoding: str | None) -> Iterator[Sequence[str]]:
    separator = ""
    for number, line in numbered_lines(file, encoding):
        line = line.rstrip("\r\n")
        if not line.strip():
            yield "", ""
            continue
        separator = separator or ("|||" if "|||" in line else "\t")
        cells = line.split(separator)
        if len(cells) < 2 or any(cell.strip() for cell in cells[2:]):
            between = "|||" if separator == "|||" else "a tab or |||"
            raise InputError(
                f"{file}, line {number}: expected two sentences with {between} between them, "
                f"found {len(cells)} (or give the translation as a second file)"
            )
        if separator == "\t":
            cells = [m[1].replace('""', '"') if (m := _QUOTED.fullmatch(c)) else c for c in cells]
        yield [cell.strip() for cell in cells[:2]]


def language_of(side: Lines, told: str | None, analyser: Analyser, option: str = "") -> str:
    """Return the language *told*, or the one detected, or a code in a name like ``text.en.txt``."""
    if told := told or side.lang:
        return Analyser(analyser.graph).identify(Document("", lang=told))
    try:
        return detect(side.sample, analyser.languages, side.name)
    except InputError as error:
        if named := [part for part in side.suffixes if part in analyser.languages]:
            return named[-1]
        advice = f"name it with {option}" if option else "name the file like text.en.txt"
        raise InputError(str(error).replace("name it with --lang", advice)) from None


def _match(sides: Sequence[Lines]) -> None:
    if not any(side.filled for side in sides):
        raise InputError(f"{sides[0].name} is empty")
    match_lengths(sides)


def read_pairs(
    source: File,
    target: File | None = None,
    *,
    lang: str | None = None,
    target_lang: str | None = None,
    encoding: str | None = None,
    analyser: Analyser,
) -> tuple[Lines, Lines]:
    """Return the sides of two line-aligned files, or of one file of pairs, with their languages."""
    if target is not None:
        sides = read_lines(source, encoding), read_lines(target, encoding)
    else:
        sides = Lines(f"{source} (source)"), Lines(f"{source} (target)")
        pairs: Iterable[Sequence[str]]
        if Path(plain_name(source)).suffix.lower() in (".tmx", ".xml"):
            from wsdkg.parallel import tmx

            pairs = memory = tmx.Memory(source, lang, target_lang)
        else:
            pairs, memory = _columns(source, encoding), None
        for pair in pairs:
            for side, text in zip(sides, pair, strict=True):
                side.add(text)
        if memory:
            sides[0].lang, sides[1].lang = memory.lang, memory.target_lang
    _match(sides)
    sides[0].lang = language_of(sides[0], lang, analyser, "--lang")
    sides[1].lang = language_of(sides[1], target_lang, analyser, "--target-lang")
    return sides


def split_line(line: str, lang: str, analyser: Analyser, offset: int = 0) -> Sentence:
    """Return the tokens of *line* as one sentence."""
    parts = analyser.preprocessor(lang).split(Document(line, lang=lang, offset=offset))
    return Sentence([token for part in parts for token in part.tokens])


def stretches(
    sides: Sequence[Lines], analyser: Analyser, *, blank: bool = False
) -> Iterator[Document]:
    """Yield the first of *sides* in stretches, one sentence a line, the others as translations.

    Lines that are blank on all sides make no sentence, unless *blank*.
    """
    offsets = [0] * len(sides)
    rows = enumerate(zip(*sides, strict=True), 1)
    while stretch := _take(rows):
        documents = []
        for at, side in enumerate(sides):
            document = Document("", side.name, side.lang, offsets[at])
            lines = [
                row[at] if row[at].endswith(("\n", "\r")) else f"{row[at]}\n" for _, row in stretch
            ]
            for (number, row), line in zip(stretch, lines, strict=True):
                if blank or any(map(str.strip, row)):
                    document.sentences.append(split_line(line, side.lang, analyser, offsets[at]))
                    document.sentences[-1].number = number
                offsets[at] += len(line)
            document.text = "".join(lines)
            documents.append(document)
        documents[0].translations = documents[1:]
        if documents[0].sentences:
            yield documents[0]


def _take(rows: Iterator[tuple[int, tuple[str, ...]]]) -> list[tuple[int, tuple[str, ...]]]:
    taken, size = [], 0
    for number, row in rows:
        taken.append((number, row))
        size += max(map(len, row)) + 1
        if size >= _STRETCH:
            break
    return taken


def read_translated(
    file: File,
    translations: Sequence[File],
    *,
    lang: str | None = None,
    encoding: str | None = None,
    analyser: Analyser,
) -> Iterator[Document]:
    """Return a text's stretches with their *translations*, whose languages are detected."""
    sides = [read_lines(each, encoding) for each in (file, *translations)]
    _match(sides)
    sides[0].lang = language_of(sides[0], lang, analyser, "--lang")
    for side in sides[1:]:
        side.lang = language_of(side, None, analyser)
    return stretches(sides, analyser)
