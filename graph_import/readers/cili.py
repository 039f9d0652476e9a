"""CILI's tables from a WordNet version's offsets to ILI ids."""

from __future__ import annotations

import re

from wsdkg.errors import InputError
from wsdkg.files import File, plain_name
from wsdkg.graph_import.readers.base import Options, offset_ref, reading
from wsdkg.graph_import.records import About, Alias, Source

ADDRESS = "https://github.com/globalwordnet/cili"
ROW = re.compile(r"(i\d+)\s+(\d{8})-([nvars])(?:\s+([\d.]+))?\s*")


def version(scheme: str) -> str:
    """Return ``3.1`` for ``pwn31``."""
    return ".".join(scheme[3:])


def about_map(scheme: str) -> About:
    """Return the description of the map for *scheme*, such as ``pwn31``."""
    title = f"CILI map of WordNet {version(scheme)}"
    return About(f"cili-{scheme}", title, None, None, "CC BY 4.0", ADDRESS)


def read(file: File, options: Options) -> list[Source]:
    """Return a map, whose WordNet version only its file name tells."""
    named = re.search(r"wn[-_ ]?(\d)\.?(\d\d?)", options.name or plain_name(file), re.IGNORECASE)
    if not named:
        raise InputError(
            f"{file}: only a CILI map's name tells its WordNet version: call it "
            "ili-map-pwn31.tab or the like"
        )
    scheme, rows = f"pwn{named[1]}{named[2]}", []
    with reading(file, "an ILI id and an offset with its POS", options.encoding) as lines:
        for line in lines:
            if found := ROW.fullmatch(line.strip()):
                alias = Alias(offset_ref(scheme, found[2], found[3]), found[1])
                rows.append((float(found[4] or 1), alias))
            elif line.strip() and not line.startswith("#"):
                raise ValueError(line)
    rows.sort(key=lambda row: -row[0])
    return [Source(about_map(scheme), aliases=[alias for _, alias in rows])]
