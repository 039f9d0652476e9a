"""Reading the corpora that TTL is trained and measured on."""

from __future__ import annotations

from collections.abc import Iterator
from pathlib import Path

from wsdkg.document import Sentence
from wsdkg.files import open_text
from wsdkg.text.ttl.train import read_treebanks


def read_treebank(path: Path) -> list[Sentence]:
    """Return the sentences of a CoNLL-U file."""
    return read_treebanks([path])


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
