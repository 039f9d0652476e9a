"""A trained tagger on disk: one zip of arrays and text tables, with no pickle."""

from __future__ import annotations

import io
import json
import re
import zipfile
import zlib
from collections.abc import Collection, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from wsdkg import storage
from wsdkg.errors import InputError, ResourceError

FORMAT = 1
SHIPPED = Path(__file__).parents[2] / "data" / "ttl"
MAX_BYTES = 1 << 30  # unpacked


class Label(NamedTuple):
    """What the tagger chooses for a word; ``feats`` are those that all its words share."""

    upos: str
    xpos: str
    feats: str


def user_model(lang: str) -> Path:
    """Return where a tagger that the user trained for *lang* is kept."""
    if not re.fullmatch(r"[A-Za-z]{2,8}(?:[-_][A-Za-z0-9]{1,8}){0,3}", lang):
        raise InputError(f"{lang!r} is not a language code such as de or pt-BR")
    return storage.home() / "taggers" / f"{lang}.tagger"


def find_model(lang: str) -> Path:
    """Return the user's tagger for *lang*, else the shipped one."""
    for path in (user_model(lang), SHIPPED / f"{lang}.tagger"):
        if path.is_file():
            return path
    raise ResourceError(
        f"no tagger for {lang}: give tagged CoNLL-U, "
        f"or train one with: wsdkg train tagger TREEBANK.conllu --lang {lang}"
    )


@dataclass
class Model:
    """Labels, tables of text by key, and arrays."""

    lang: str
    labels: list[Label]
    dictionary: str = ""
    tables: dict[str, dict[str, str]] = field(default_factory=dict)
    arrays: dict[str, np.ndarray] = field(default_factory=dict)

    def table(self, name: str) -> Mapping[str, str]:
        """Return a table, which is empty if training had nothing to put in it."""
        return self.tables.get(name, {})

    def write(self, path: Path) -> None:
        """Write the model; equal models give equal bytes."""
        meta = {"format": FORMAT, "lang": self.lang, "dictionary": self.dictionary}
        members = {"meta.json": json.dumps(meta | {"labels": self.labels}).encode()}
        for name, table in self.tables.items():
            members[f"{name}.keys"] = "\n".join(table).encode()
            members[f"{name}.values"] = "\n".join(table.values()).encode()
        for name, array in self.arrays.items():
            np.save(buffer := io.BytesIO(), array, allow_pickle=False)
            members[f"{name}.npy"] = buffer.getvalue()
        with storage.atomic(path) as temporary, zipfile.ZipFile(temporary, "w") as archive:
            for name, data in members.items():
                archive.writestr(zipfile.ZipInfo(name), data, zipfile.ZIP_DEFLATED, 9)

    @classmethod
    def read(cls, path: Path, skip: Collection[str] = ()) -> Model:
        """Return the model in *path*, without the tables and arrays named in *skip*."""
        try:
            with zipfile.ZipFile(path) as archive:
                if sum(member.file_size for member in archive.infolist()) > MAX_BYTES:
                    raise ResourceError(f"{path} unpacks to more than 1 GB, the limit for a tagger")
                meta = json.loads(archive.read("meta.json"))
                if meta["format"] != FORMAT:
                    raise ResourceError(
                        f"{path} is a tagger of format {meta['format']} and this wsdkg reads "
                        f"format {FORMAT}: train it again"
                    )
                return cls._unpack(archive, meta, skip)
        except OSError as error:
            raise ResourceError(f"cannot read the tagger {path}: {error.strerror}") from error
        except (zipfile.BadZipFile, zlib.error, EOFError, KeyError, TypeError, ValueError) as error:
            raise ResourceError(f"{path} is damaged or is not a wsdkg tagger") from error

    @classmethod
    def _unpack(
        cls, archive: zipfile.ZipFile, meta: dict[str, Any], skip: Collection[str]
    ) -> Model:
        model = cls(meta["lang"], [Label(*row) for row in meta["labels"]], meta["dictionary"])
        for member in archive.namelist():
            name, _, kind = member.rpartition(".")
            if name in skip:
                continue
            if kind == "npy":
                model.arrays[name] = np.load(io.BytesIO(archive.read(member)), allow_pickle=False)
            elif kind == "keys" and (keys := archive.read(member).decode()):
                values = archive.read(f"{name}.values").decode().split("\n")
                model.tables[name] = dict(zip(keys.split("\n"), values, strict=True))
        return model
