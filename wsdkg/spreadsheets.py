"""Tables as spreadsheets export them: with any delimiter, and titles above the header."""

from __future__ import annotations

import csv
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import chain, islice
from typing import NamedTuple

from wsdkg.errors import InputError
from wsdkg.files import File
from wsdkg.text.normalise import fold

_HEADER_LINES = 20
_DELIMITERS = "\t;,|"
_FORMULA_GUARD = re.compile(r"^'(?=[=+@-])")

Row = tuple[int, dict[str, str]]  # its line, and its cells by column


class Header(NamedTuple):
    line: int  # from 1
    delimiter: str
    columns: list[str]  # empty for one that isn't known


class Layout(NamedTuple):
    """A kind of table: the column that each heading means, and the one that it always has."""

    names: Mapping[str, str]
    needed: str

    def _columns(self, cells: Iterable[str]) -> list[str]:
        return [
            self.names.get(fold(cell.strip().strip('"').replace("-", " ")), "") for cell in cells
        ]

    def header(self, lines: Sequence[str]) -> Header | None:
        """Return the first of *lines* that names the needed column and another."""
        for number, line in enumerate(lines[:_HEADER_LINES], 1):
            for delimiter in _DELIMITERS:
                columns = self._columns(line.split(delimiter))
                if self.needed in columns and len(set(columns) - {""}) > 1:
                    return Header(number, delimiter, columns)
        return None

    def read(self, file: File, lines: Iterable[str]) -> tuple[list[str], Iterator[Row]]:
        """Return the columns of the table in *lines*, which have no ends, and its filled rows."""
        rest = iter(lines)
        top = list(islice(rest, _HEADER_LINES))
        if not (header := self.header(top)):
            example = ",".join(list(dict.fromkeys(self.names.values()))[:4])
            raise InputError(f"{file}: expected a header such as {example}")
        for column in filter(None, header.columns):
            if header.columns.count(column) > 1:
                raise InputError(f"{file} has two columns for the {column}")
        return header.columns, self._rows(file, chain(top[header.line :], rest), header)

    def _rows(self, file: File, lines: Iterable[str], header: Header) -> Iterator[Row]:
        above, delimiter, columns = header
        reader = csv.reader(
            (f"{line}\n" for line in lines), delimiter=delimiter, skipinitialspace=True, strict=True
        )
        number = above + 1
        try:
            for raw in reader:
                cells = [_FORMULA_GUARD.sub("", " ".join(cell.strip("\0").split())) for cell in raw]
                if any(cells[len(columns) :]):
                    raise csv.Error(
                        f"more cells than the header has: quote a cell with {delimiter!r}"
                    )
                if any(cells) and self._columns(cells) != columns:
                    yield number, dict(zip(columns, cells, strict=False))
                number = above + reader.line_num + 1
        except csv.Error as error:
            raise InputError(f"{file}, line {number}: {error}") from error
