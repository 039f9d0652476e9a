"""The embedded engine: stored sources in a folder, and a kglite graph built from them."""

from __future__ import annotations

import hashlib
import json
import shutil
import threading
import uuid
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

import kglite

from wsdkg.errors import GraphError, QueryError
from wsdkg.graph import dialect, embedded_build
from wsdkg.graph.base import SCHEMA_VERSION, Graph, Row, check_format, version_of
from wsdkg.graph.result import Node, Relationship, Result, Walk
from wsdkg.graph.tables import Tables
from wsdkg.storage import atomic, sync

FORMAT_VERSION = 1
_ENGINE = f"kglite {kglite.__version__}, schema {SCHEMA_VERSION}"
_SOURCE, _BUILD = "source-", "build-"

# Its warnings about absent labels and properties would go to standard error.
kglite.set_query_warning_policy("silent")


class EmbeddedGraph(Graph):
    """A graph in *folder*. Replacing ``manifest.json`` is the only step that changes it."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self._opened: tuple[Any, str] | None = None
        self._lock = threading.RLock()
        self._file_lock: Any = None

    def __str__(self) -> str:
        return str(self.folder)

    def _manifest(self) -> Row:
        path = self.folder / "manifest.json"
        try:
            manifest: Row = json.loads(path.read_bytes())
        except FileNotFoundError:
            return {"sources": {}, "saved": {}}
        except (OSError, ValueError) as error:
            raise GraphError(f"cannot read {path}: {error}") from error
        check_format(manifest["format"], FORMAT_VERSION)
        return {"saved": {}} | manifest

    def _load(self) -> tuple[Any, str] | None:
        manifest = self._manifest()
        if not manifest["sources"]:
            return kglite.KnowledgeGraph().freeze(), ""
        if manifest["engine"] == _ENGINE:
            build = self.folder / manifest["build"]
            with suppress(kglite.KgError, OSError):
                if _size(build) == manifest["size"]:
                    return kglite.load(str(build)).freeze(), manifest["version"]
        return None

    def _open(self) -> tuple[Any, str]:
        if opened := self._opened:
            return opened
        with self._lock:
            opened = self._opened or self._load()
            if opened is None:
                # The build is damaged, from another release, or was replaced just now.
                from wsdkg.graph_import.loader import change

                with self.writing():
                    if self._load() is None:
                        change(self)
                    opened = self._load()
                if opened is None:
                    raise GraphError(f"cannot open the graph in {self.folder}")
            self._opened = opened if opened[1] else None
            return opened

    @property
    def version(self) -> str:
        return self._open()[1]

    def _rows(self, text: str, parameters: Row) -> list[Row]:
        with _translated_errors():
            return self._open()[0].cypher(text, params=parameters, timeout_ms=0).to_list()

    def _query(self, text: str, parameters: Row, timeout: float, limit: int) -> Result:
        text, milliseconds = dialect.translate(text, parameters), max(1, round(timeout * 1000))
        with _translated_errors():
            view = self._open()[0].cypher(
                text, params=parameters, timeout_ms=milliseconds, row_limit=limit
            )
            if isinstance(view, str):
                raise QueryError("FORMAT CSV is not Cypher: use --format csv")
            columns = list(view.columns)
            rows = [tuple(_value(row[column]) for column in columns) for row in view.to_list()]
        return Result([dialect.restore(column) for column in columns], rows)

    @contextmanager
    def writing(self) -> Iterator[None]:
        from filelock import FileLock

        try:
            self.folder.mkdir(parents=True, exist_ok=True)
            self._file_lock = self._file_lock or FileLock(self.folder / "lock")
            with self._file_lock:
                self.close()  # whoever held the lock may have changed the graph
                yield
        except (OSError, kglite.KgError) as error:
            raise GraphError(f"the graph in {self.folder} is unchanged: {error}") from error

    def _read(self, kind: str) -> dict[str, bytes]:
        stored = {}
        for name, file in self._manifest()[kind].items():
            path = self.folder / file
            # Damaged records read as empty, so that importing them again can mend them.
            data = path.read_bytes() if path.exists() else b""
            stored[name] = data if _file_name(data) == file else b""
        return stored

    def stored(self) -> dict[str, bytes]:
        return self._read("sources")

    def saved(self) -> dict[str, bytes]:
        return self._read("saved")

    def _store(self, data: bytes) -> str:
        with atomic(self.folder / _file_name(data)) as temporary:
            temporary.write_bytes(data)
        return _file_name(data)

    @contextmanager
    def _next_build(self) -> Iterator[tuple[Row, Path]]:
        """Yield the manifest to change and a folder to build in, then switch to them."""
        self._sweep()
        try:
            manifest, build = self._manifest(), self.folder / f"{_BUILD}{uuid.uuid4().hex[:12]}"
            yield manifest, build
            for path in filter(Path.is_file, build.rglob("*")):
                sync(path)
            manifest.update(
                format=FORMAT_VERSION, engine=_ENGINE, build=build.name, size=_size(build)
            )
            with atomic(self.folder / "manifest.json") as temporary:
                temporary.write_text(json.dumps(manifest, indent=1), encoding="utf-8")
        finally:
            self.close()
            self._sweep()

    def replace(self, stored: Mapping[str, bytes], tables: Tables) -> None:
        from wsdkg.graph.mentions import with_saved

        with self._next_build() as (manifest, build):
            manifest["sources"] = {name: self._store(data) for name, data in stored.items()}
            manifest["version"] = version_of(stored)
            embedded_build.create(with_saved(tables, self.saved()), build)

    def save(self, name: str, data: bytes | None, tables: Tables) -> None:
        self._open()  # mends a damaged build before it is copied
        with self._next_build() as (manifest, build):
            replaced = name if manifest["saved"].pop(name, None) else None
            if data:
                manifest["saved"][name] = self._store(data)
            embedded_build.extend(self.folder / manifest["build"], tables, replaced, build)

    def _sweep(self) -> None:
        """Delete what the manifest doesn't name. Readers keep the files they have mapped."""
        manifest = self._manifest()
        kept = {manifest.get("build"), *manifest["sources"].values(), *manifest["saved"].values()}
        for pattern in (f"{_SOURCE}{'?' * 20}.zip", f"{_BUILD}{'?' * 12}", ".part-????????-*"):
            for path in self.folder.glob(pattern):
                if path.name not in kept:
                    with suppress(OSError):  # Windows refuses while a reader has it open
                        shutil.rmtree(path) if path.is_dir() else path.unlink()

    def close(self) -> None:
        self._opened = None


def _file_name(data: bytes) -> str:
    return f"{_SOURCE}{hashlib.sha256(data).hexdigest()[:20]}.zip"


def _size(build: Path) -> int:
    return sum(path.stat().st_size for path in build.rglob("[!.]*") if path.is_file())


@contextmanager
def _translated_errors() -> Iterator[None]:
    try:
        yield
    except kglite.CypherTimeoutError as error:
        raise QueryError("the query ran past its timeout") from error
    except (kglite.KgError, ValueError, TypeError, OverflowError) as error:
        message = dialect.restore(str(error).strip().partition("\n")[0])
        if "frozen" in message.lower():
            message = "only queries that read are allowed"
        raise QueryError(f"Cypher: {message}") from error


def _value(value: Any) -> Any:
    if isinstance(value, list):
        return [_value(item) for item in value]
    if not isinstance(value, dict):
        return value
    shape = value.keys()
    if shape == {"id", "labels", "properties"}:
        return Node(tuple(value["labels"]), _value(value["properties"]), str(value["id"]))
    if shape == {"id", "start", "end", "type", "properties"}:
        properties = _value(value["properties"])
        properties = {key: item for key, item in properties.items() if item is not None}
        return Relationship(value["type"], properties, str(value["start"]), str(value["end"]))
    if shape == {"nodes", "relationships"}:
        return Walk(_value(value["nodes"]), _value(value["relationships"]))
    if "type" in value and "id" in value and value.get("title") == value["id"]:
        value = {key: item for key, item in value.items() if key not in ("title", "type")}
    return {dialect.restore(key): _value(item) for key, item in value.items()}
