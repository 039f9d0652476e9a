"""Runs a function over many shards on a Dask cluster."""

from __future__ import annotations

import os
import threading
import uuid
import warnings
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from itertools import islice
from pathlib import Path
from typing import Any, TypeVar

from wsdkg import extras
from wsdkg.errors import GraphError, InputError, ResourceError
from wsdkg.graph import Graph, open_graph
from wsdkg.progress import log

T = TypeVar("T")
R = TypeVar("R")

DIFFERENT = "the machines differ in their lexicons, trained models or release of wsdkg"
_IN_FLIGHT = 4  # shards for each of the cluster's threads
_KEPT_RUNS = 2  # a client that is killed cannot tell the workers to drop its state

_states: dict[str, Any] = {}
_lock = threading.Lock()


class WorkersKilled(ResourceError):
    """Each worker that took a shard died."""


class Workers:
    """A connected cluster. Dask gives the shards of a dead worker to the others."""

    def __init__(self, client: Any) -> None:
        self._client = client
        self.run = uuid.uuid4().hex  # names this connection's state to ``per_worker``

    def _submit(self, function: Callable[..., Any], item: Any, *futures: Any) -> Any:
        # Dask would look inside a list or tuple for tasks, and print the arguments of a failure.
        call = _Call(function, item)
        with warnings.catch_warnings():
            # The advice is to scatter, but scattered data dies with the worker that holds it.
            warnings.filterwarnings("ignore", "Sending large graph")
            return self._client.submit(call, *futures, key=f"wsdkg-{uuid.uuid4().hex}")

    def _room(self) -> int:
        return _IN_FLIGHT * max(1, sum(self._client.nthreads().values()))

    def map(self, function: Callable[..., R], items: Iterable[Any], *shared: Any) -> Iterator[R]:
        """Yield ``function(*shared, item)`` for each of *items*, in order, reading a few ahead.

        What is *shared* travels to each worker once.
        """
        sent = [self._submit(_itself, value) for value in shared]
        remaining = iter(items)
        futures: list[Any] = []
        while True:
            more = islice(remaining, max(0, self._room() - len(futures)))
            futures += [self._submit(function, item, *sent) for item in more]
            if not futures:
                return
            yield _result(futures.pop(0))

    def as_completed(
        self, function: Callable[[T], R], items: Iterable[T]
    ) -> Iterator[tuple[T, R | WorkersKilled]]:
        """Yield each of *items* with its result, as soon as it has one."""
        from distributed import as_completed

        remaining, finished = iter(items), as_completed(loop=self._client.loop)
        running: dict[Any, T] = {}
        while True:
            for item in islice(remaining, max(0, self._room() - len(running))):
                future = self._submit(function, item)
                running[future] = item
                finished.add(future)
            if not running:
                return
            future = next(finished)
            result: R | WorkersKilled
            try:
                result = _result(future)
            except WorkersKilled as error:
                result = error
            yield running.pop(future), result


class _Call:
    def __init__(self, function: Callable[..., Any], item: Any) -> None:
        self._function, self._item = function, item

    def __call__(self, *shared: Any) -> Any:
        return self._function(*shared, self._item)


def _itself(value: T) -> T:
    return value


def _result(future: Any) -> Any:
    from distributed import KilledWorker

    try:
        return future.result()
    except KilledWorker:
        raise WorkersKilled("each worker that took it died: is their memory too small?") from None


@contextmanager
def connect(address: str) -> Iterator[Workers]:
    """Yield the workers of the Dask scheduler at *address*, such as ``tcp://host:8786``."""
    extras.require("distributed", "cluster")
    from concurrent.futures import CancelledError

    from distributed import Client
    from distributed.comm import CommClosedError

    try:
        client = Client(address, set_as_default=False)
    except (OSError, ValueError, TypeError) as error:
        reason = "is it running?" if isinstance(error, OSError) else error
        raise InputError(f"cannot reach a Dask scheduler at {address}: {reason}") from error
    workers = Workers(client)
    try:
        if not client.nthreads():
            log.info("Waiting for a worker to join %s", address)
        yield workers
        with suppress(OSError):
            client.run(_forget, workers.run, on_error="ignore")
    except (CancelledError, CommClosedError) as error:
        raise ResourceError(f"lost the Dask scheduler at {address}") from error
    finally:
        client.close()


def per_worker(run: str, factory: Callable[[], R]) -> R:
    """Return what *factory* makes, calling it once in this process for each *run*.

    Nothing outlives its run, because lexicons and models change while workers stay up.
    """
    with _lock:
        if run not in _states:
            for old in list(_states)[: 1 - _KEPT_RUNS]:
                del _states[old]
            _states[run] = factory()
        state: R = _states[run]
        return state


def _forget(run: str) -> None:
    _states.pop(run, None)


def graph_address(address: str | Path | None) -> str | None:
    """Return the graph's address as workers may be told it; None leaves each its own."""
    address = str(address or os.environ.get("WSDKG_GRAPH") or "")
    scheme, remote, rest = address.partition("://")
    if remote:
        return f"{scheme}://{rest.rpartition('@')[2]}"
    return str(Path(address).expanduser().absolute()) if address else None


def worker_graph(address: str | None) -> Graph:
    """Return the graph that ``graph_address`` named. Credentials are the worker's own."""
    from wsdkg.pipeline import ready_graph

    if address is None:
        return ready_graph()
    graph = open_graph(address)
    if not graph.version:  # importing the defaults here would hide a folder that is not shared
        raise GraphError(f"a worker finds no lexicons in {graph}: run wsdkg import there")
    return graph
