"""Prints rows as a table, JSON Lines or CSV."""

from __future__ import annotations

import json
import sys
from collections.abc import Iterable, Sequence
from typing import Any


def _shown(value: Any) -> str:
    if isinstance(value, list | tuple):
        return ", ".join(map(_shown, value))
    return "" if value is None else str(value)


def print_table(columns: Sequence[str], rows: Iterable[Sequence[Any]], title: str = "") -> None:
    """Print a table: wrapped to fit a terminal, and one row a line anywhere else."""
    from wsdkg.formats.cells import printable

    cells = [[printable(_shown(value)) for value in row] for row in rows]
    if title:
        print(printable(title))
    if sys.stdout.isatty() and len(cells) <= 2000:  # rich takes a millisecond a row
        from rich import box
        from rich.console import Console
        from rich.table import Column, Table

        heads = (Column(printable(name), overflow="fold") for name in columns)
        table = Table(*heads, box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False)
        for row in cells:
            table.add_row(*row)
        Console(markup=False, emoji=False, highlight=False).print(table)
        return
    lines = [[printable(name) for name in columns], *cells]
    widths = [min(60, max(map(len, column))) for column in zip(*lines, strict=True)]
    for line in lines:
        print("  ".join(map(str.ljust, line, widths)).rstrip())


def print_rows(
    columns: Sequence[str], rows: Iterable[Sequence[Any]], style: str, title: str = ""
) -> None:
    """Print rows in *style*: ``table``, ``jsonl`` or ``csv``."""
    from wsdkg.formats.cells import row_writer
    from wsdkg.graph.result import plain

    if style == "table":
        print_table(columns, rows, title)
    elif style == "jsonl":
        for row in rows:
            print(json.dumps(dict(zip(columns, plain(row), strict=True)), ensure_ascii=False))
    else:
        write = row_writer(sys.stdout, ",")
        write(columns)
        for row in rows:
            write(plain(row))
