"""A folder's shards on the workers, each of which loads the model once."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import partial
from pathlib import Path

from wsdkg.cluster import DIFFERENT, Workers, WorkersKilled, graph_address, per_worker, worker_graph
from wsdkg.errors import ResourceError
from wsdkg.graph import Graph
from wsdkg.output.job import Job, Outcome, Runner, Shard


def _runner(run: str, job: Job, graph: str | None) -> Runner:
    return per_worker(run, lambda: Runner(job, worker_graph(graph)))


def _fingerprint(run: str, graph: str | None, job: Job) -> str:
    return _runner(run, job, graph).fingerprint


def _work(
    run: str, job: Job, graph: str | None, fingerprint: str, staging: str, shard: Shard
) -> Outcome:
    runner = _runner(run, job, graph)
    if runner.fingerprint != fingerprint:
        raise ResourceError(DIFFERENT)
    return runner.run(shard, Path(staging))


class Remote:
    """Runs *job* on *workers*. The client needs neither the graph nor the model."""

    def __init__(
        self, workers: Workers, job: Job, graph: str | Path | Graph | None, staging: Path
    ) -> None:
        run, address = workers.run, graph_address(str(graph) if graph else None)
        (self.fingerprint,) = workers.map(partial(_fingerprint, run, address), [job])
        self._workers = workers
        self._work = partial(_work, run, job, address, self.fingerprint, str(staging))

    def run(self, shards: Sequence[Shard]) -> Iterator[tuple[Shard, Outcome]]:
        """Yield each shard with its outcome, as they finish."""
        for shard, done in self._workers.as_completed(self._work, shards):
            yield shard, Outcome(error=str(done)) if isinstance(done, WorkersKilled) else done
