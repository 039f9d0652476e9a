"""Reading the corpora that TTL is trained and measured on."""

from __future__ import annotations

from collections.abc import Iterator
from pathlib import Path

from wsdkg.document import Sentence, Token
from wsdkg.files import open_text


def read_treebank(path: Path) -> list[Sentence]:
    """Return the sentences of a CoNLL-U file."""
    out, s = [], Sentence([])
    with open_text(path) as lines:
        for line in lines:
            if line[0] == "#":
                s.comments.append(line.rstrip("\n"))
            elif line.strip():
                r = [c if c != "_" or i == 1 else "" for i, c in enumerate(line.split("\t"))]
                if r[0].isdigit():
                    s.tokens.append(Token(r[1], 0, 0, r[2], r[3], r[4], r[5]))
            elif s.tokens:
                out.append(s)
                s = Sentence([])
    return out


def read_columns(path: Path) -> Iterator[list[list[str]]]:
    """Yield the sentences of a file with a word, its lemma and its tag on each line."""
    rows: list[list[str]] = []
    with open_text(path) as lines:
        for line in lines:
            if len(row := line.rstrip("\r\n").split("\t")) == 3:
                rows.append(row)
            elif rows:
                yield rows
                rows = []
    if rows:
        yield rows
