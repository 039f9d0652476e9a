"""Imports what a user names: files, folders, archives and languages of the default download."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from wsdkg.collector import no_collection
from wsdkg.errors import InputError, ResourceError
from wsdkg.files import expand, plain_name
from wsdkg.graph import Graph
from wsdkg.graph_import import archives, defaults, formats
from wsdkg.graph_import.loader import change
from wsdkg.graph_import.readers.base import Malformed, Options, language, slug
from wsdkg.graph_import.records import Source
from wsdkg.progress import log

_MAX_NESTING = 2
_SPREADSHEETS = (".xlsx", ".xls", ".ods", ".numbers")


def import_sources(
    graph: Graph,
    names: Sequence[str | Path] = (),
    *,
    lang: str | None = None,
    encoding: str | None = None,
    name: str | None = None,
    with_defaults: bool = True,
    remove: Iterable[str] = (),
) -> list[str]:
    """Import *names*, or the default lexicons if none, and return the ids of the new sources.

    An empty graph gets the defaults too, as it would on first use, unless *with_defaults* is off.
    """
    try:
        options = Options(lang and language(lang), encoding, name and slug(name))
    except Malformed as error:
        raise InputError(str(error)) from error
    if name and len(names) != 1:
        raise InputError("--id names one source: import the others separately")
    ids: list[str] = []

    def sources() -> Iterator[Source]:  # a generator, so that only the loader holds the records
        found = {source.about.id: source for source in read_sources(names, options)}
        if not names or (with_defaults and not graph.stored()):
            found = {source.about.id: source for source in _defaults(bool(names))} | found
        ids.extend(found)
        yield from found.values()

    change(graph, sources(), remove)
    return ids


def _defaults(unasked: bool) -> list[Source]:
    if unasked:
        log.info("The graph is empty, so it gets the default lexicons too (see --no-defaults)")
    try:
        return list(defaults.default_sources())
    except ResourceError as error:
        if not unasked:
            raise
        raise ResourceError(f"{error} (--no-defaults imports only what you name)") from error


def read_sources(names: Iterable[str | Path], options: Options | None = None) -> list[Source]:
    """Return the sources that *names* hold, without touching any graph."""
    found: dict[str, tuple[Source, str]] = {}
    with no_collection():
        for given in dict.fromkeys(map(str, names)):
            for source, origin in _read(given, options or Options()):
                source.compose()
                known, first = found.setdefault(source.about.id, (source, origin))
                if known is source or known == source:
                    continue
                if _overlap(known, source):
                    raise InputError(f"{first} and {origin} are both {source.about.id}: import one")
                known.extend(source)
    return [source for source, _ in found.values()]


def _overlap(first: Source, second: Source) -> bool:
    """Return whether two files of one id are rival copies, not two parts of one lexicon."""
    ids = {synset.id for synset in first.synsets}
    return not ids or not second.synsets or any(synset.id in ids for synset in second.synsets)


def _read(given: str, options: Options) -> Iterator[tuple[Source, str]]:
    path, (collection, _, code) = Path(given).expanduser(), given.partition(":")
    if not path.exists():
        if collection not in defaults.COLLECTIONS:
            hint = ": download it first" if "://" in given else ""
            raise InputError(f"{given}: no such file or folder{hint}")
        yield defaults.open_wordnet(collection, code.lower()), given
    elif path.is_dir():
        yield from _read_folder(path, options)
    elif archives.is_archive(path):
        yield from _read_archive(path, options)
    elif plain_name(path) in formats.DATABASE_FILES:
        yield from _checked(formats.read_database, path.parent, options)
    elif reader := formats.reader_for(path, options):
        yield from _checked(reader, path, options)
    elif path.suffix.lower() in _SPREADSHEETS:
        raise InputError(f"{given}: save the sheet as CSV (UTF-8), and import that")
    else:
        raise InputError(
            f"{given} is in no format that wsdkg imports (see wsdkg import --help); "
            "a table of your own senses needs a header such as lemma,lang,pos,gloss"
        )


def _read_archive(path: Path, options: Options, depth: int = 1) -> list[tuple[Source, str]]:
    with archives.unpacked(path) as folder:
        found = _read_folder(folder, options, depth)
        return [(source, origin.replace(str(folder), str(path))) for source, origin in found]


def _read_folder(folder: Path, options: Options, depth: int = 0) -> Iterator[tuple[Source, str]]:
    """Yield every lexicon below *folder*, which is *depth* archives deep."""
    files = [Path(file) for file in expand([folder]) if "__MACOSX" not in Path(file).parts]
    jobs = formats.readers_in([file for file in files if not archives.is_archive(file)], options)
    # A release may wrap its archive in another.
    packed = [f for f in files if archives.is_archive(f) and not jobs]
    if packed and depth >= _MAX_NESTING:
        raise InputError(f"{folder}: archives are nested more than {_MAX_NESTING} deep: unpack it")
    if not jobs and not packed:
        raise InputError(f"{folder} has no file in a format that wsdkg imports")
    used = {*jobs, *packed}
    if others := [file.name for file in files if not used & {file, file.parent}]:
        more = f" and {len(others) - 8:,} more" if len(others) > 8 else ""
        log.info("Passing over %s%s", ", ".join(others[:8]), more)
    options = options if len(used) == 1 else replace(options, name=None)
    for path, reader in jobs.items():
        yield from _checked(reader, path, options)
    if len(packed) > 1:
        raise InputError(f"{folder} holds {len(packed)} archives: name the ones to import")
    for path in packed:
        yield from _read_archive(path, options, depth + 1)


def _checked(reader: formats.Reader, path: Path, options: Options) -> Iterator[tuple[Source, str]]:
    log.info("Reading %s", path.name)
    if not (sources := [source for source in reader(path, options) if source]):
        raise InputError(f"{path} has nothing to import")
    return ((source, str(path)) for source in sources)
