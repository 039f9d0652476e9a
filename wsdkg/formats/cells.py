"""Keeps text as text in a terminal or a spreadsheet."""

from __future__ import annotations

import csv
import json
import re
from collections.abc import Callable, Iterable
from typing import Any, TextIO

_CONTROLS = re.compile(r"[\s\x00-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]+")
_FORMULA = ("=", "+", "-", "@", "\t", "\r")


def printable(text: str) -> str:
    """Return *text* on one line, without anything that a terminal would obey."""
    return text if text.isprintable() else _CONTROLS.sub(" ", text)


def cell(value: Any) -> Any:
    """Return *value* for a spreadsheet, with an apostrophe before what would run as a formula."""
    if isinstance(value, list | dict):
        return json.dumps(value, ensure_ascii=False)
    return f"'{value}" if isinstance(value, str) and value.startswith(_FORMULA) else value


def row_writer(out: TextIO, delimiter: str) -> Callable[[Iterable[Any]], object]:
    """Return a function that writes one row of safe cells."""
    writer = csv.writer(out, delimiter=delimiter, lineterminator="\n")
    return lambda row: writer.writerow(map(cell, row))
