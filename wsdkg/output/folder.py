"""One result for each input file, made here or on a cluster, and only if it is not there yet."""

from __future__ import annotations

import os
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack
from pathlib import Path
from typing import NamedTuple

from wsdkg import formats
from wsdkg.errors import InputError
from wsdkg.files import expand
from wsdkg.graph import Graph
from wsdkg.output.job import Job, Outcome, Runner, Shard
from wsdkg.output.ledger import Ledger, Origin
from wsdkg.progress import log, task
from wsdkg.storage import sha256

Run = Callable[[Sequence[Shard]], Iterator[tuple[Shard, Outcome]]]


class Report(NamedTuple):
    """What a run did with its inputs."""

    written: list[str]
    skipped: list[str]  # finished by an earlier run
    failed: dict[str, str]  # name -> why


def plan(inputs: Sequence[str | Path], folder: Path, style: str) -> list[Shard]:
    """Return the files of *inputs*, with results that mirror their paths below a common folder."""
    if "-" in inputs:
        raise InputError("standard input cannot be resumed: give --output a file, not a folder")
    results, roots = folder.resolve(), []
    names: dict[Path, str] = {}
    for given in inputs:
        place = Path(os.path.abspath(given))  # noqa: PTH100 - without "..", and with links kept
        if not place.exists():
            raise InputError(f"{given}: no such file or folder")
        if place.resolve() == results:
            raise InputError(f"{folder} is an input: name another --output")
        roots.append(place if place.is_dir() else place.parent)
        inside = place.is_dir() and results.is_relative_to(place.resolve())
        for file in expand([given]):
            if not (inside and Path(file).resolve().is_relative_to(results)):
                names.setdefault(place / Path(file).relative_to(given), str(file))
    if not names:
        raise InputError(f"there are no input files outside {folder}")
    try:
        root = os.path.commonpath(roots)
    except ValueError:
        raise InputError("the inputs are on different drives: run them one by one") from None
    suffix = formats.SUFFIXES[style]
    shards = [
        Shard(name, str(path), path.relative_to(root).as_posix() + suffix)
        for path, name in names.items()
    ]
    sources = {path.resolve() for path in names}
    for shard in shards:
        if results / shard.result in sources:
            raise InputError(f"the result of {shard.name} would replace an input: change --output")
    return shards


def _start(
    stack: ExitStack, job: Job, graph: str | Path | Graph | None, cluster: str | None, staging: Path
) -> tuple[str, Run]:
    """Return the job's fingerprint and what runs its shards."""
    if cluster:
        from wsdkg.cluster import connect
        from wsdkg.cluster.shards import Remote

        remote = Remote(stack.enter_context(connect(cluster)), job, graph, staging)
        return remote.fingerprint, remote.run
    runner = Runner(job, graph)
    if not isinstance(graph, Graph):
        stack.enter_context(runner.wsd.graph)
    return runner.fingerprint, lambda shards: ((s, runner.run(s, staging)) for s in shards)


def write_folder(
    inputs: Sequence[str | Path],
    folder: str | Path,
    job: Job,
    *,
    graph: str | Path | Graph | None = None,
    cluster: str | None = None,
) -> Report:
    """Write the results that *folder* lacks. A bad file is logged, and the others go on."""
    formats.check(job.style)
    ledger, report = Ledger(Path(folder)), Report([], [], {})
    planned = plan(inputs, ledger.folder, job.style)

    def fail(shard: Shard, why: str) -> None:
        why = why if shard.name in why else f"{shard.name}: {why}"
        report.failed[shard.name] = why
        log.warning("%s", " ".join(why.split()))

    with ExitStack() as stack:
        stack.enter_context(ledger.held())
        fingerprint, run = _start(stack, job.anchored(), graph, cluster, ledger.staging.absolute())
        origins, sizes = {}, {}
        for shard in planned:
            try:
                if not Path(shard.source).is_file():
                    raise OSError(0, "not a regular file")
                shard = shard._replace(checksum=sha256(Path(shard.source)))
                sizes[shard] = Path(shard.source).stat().st_size
            except OSError as error:
                fail(shard, str(error.strerror))
            origins[shard.result] = Origin(shard.name, shard.checksum, fingerprint)
        finished = ledger.settle(origins)
        report.skipped.extend(shard.name for shard in sizes if shard.result in finished)
        # The largest go first, so that no worker starts one when the others are nearly done.
        todo = sorted((s for s in sizes if s.result not in finished), key=lambda s: -sizes[s])
        with task("Disambiguating", sum(sizes[shard] for shard in todo)) as advance:
            for shard, outcome in run(todo):
                if outcome.error:
                    fail(shard, outcome.error)
                else:
                    ledger.commit(outcome.staged, shard.result, origins[shard.result])
                    report.written.append(shard.name)
                advance(sizes[shard])
    return report
