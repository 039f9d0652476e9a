"""Runs clients' Cypher in a process of its own.

An engine looks at the clock only between rows and has no memory limit, so one expression could
outlast its timeout or fill the machine. A process can be watched and ended.
"""

from __future__ import annotations

import multiprocessing
import signal
import threading
import time
from contextlib import suppress
from typing import Any

import orjson
import psutil

from wsdkg.errors import QueryError, WsdkgError
from wsdkg.graph import Graph, Result, open_graph
from wsdkg.graph.result import plain

TIMEOUT = 10.0  # seconds
MAX_MEMORY = 1_500_000_000  # bytes
MAX_ROWS = 10_000
MAX_RESULT = 20_000_000  # bytes of JSON
MAX_NODES = 300  # in a picture
_GRACE = 0.5  # seconds in which the engine may stop by itself, which saves a restart
_POLL = 0.02


class Console:
    """Answers one query at a time on the graph at *address*."""

    def __init__(
        self, address: str | None, timeout: float = TIMEOUT, memory: int = MAX_MEMORY
    ) -> None:
        self.address, self.timeout, self.memory = address, timeout, memory
        self._lock = threading.Lock()
        self._process: Any = None
        self._pipe: Any = None

    def run(self, query: str, parameters: dict[str, Any]) -> bytes:
        """Return the result as JSON: ``columns``, ``rows``, and ``graph`` or why there is none."""
        if not self._lock.acquire(timeout=2 * self.timeout):
            raise QueryError("other queries are running: try again shortly")
        try:
            answer = self._ask(query, parameters)
        except BaseException:
            self.close()
            raise
        finally:
            self._lock.release()
        if isinstance(answer, WsdkgError):
            raise answer
        return answer

    def _ask(self, query: str, parameters: dict[str, Any]) -> bytes | WsdkgError:
        try:
            if self._process is None or not self._process.is_alive():
                self._start()
            self._pipe.send((query, parameters, self.timeout))
            deadline = time.monotonic() + self.timeout + _GRACE
            watched = psutil.Process(self._process.pid)
            while not self._pipe.poll(_POLL):
                if time.monotonic() > deadline:
                    raise QueryError("the query ran past its timeout")
                if watched.memory_info().rss > self.memory:
                    raise QueryError(f"the query needs over {self.memory // 10**6:,} MB of memory")
            answer: bytes | WsdkgError = self._pipe.recv()
        except (EOFError, OSError, psutil.Error):
            raise QueryError("the query stopped the engine: try a simpler one") from None
        return answer

    def _start(self) -> None:
        context = multiprocessing.get_context("spawn")  # forking a threaded process is unsafe
        self._pipe, theirs = context.Pipe()
        process = context.Process(target=_work, args=(self.address, theirs), daemon=True)
        process.start()
        self._process = process
        theirs.close()
        if failure := self._pipe.recv():
            raise failure

    def close(self) -> None:
        """End the process. The next query starts another."""
        process, self._process = self._process, None
        if process is not None:
            process.kill()
            process.join()
            self._pipe.close()


def _work(address: str | None, pipe: Any) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl+C is for the server
    try:
        graph = open_graph(address)
        graph.languages()  # opening it is no part of a query's time
    except WsdkgError as error:
        pipe.send(error)
        return
    with graph, suppress(EOFError, BrokenPipeError):
        pipe.send(None)
        while True:
            query, parameters, timeout = pipe.recv()
            try:
                result = graph.query(query, parameters, timeout=timeout, max_rows=MAX_ROWS)
                pipe.send(_encode(graph, result))
            except WsdkgError as error:
                pipe.send(error)
            except (RecursionError, OverflowError, orjson.JSONEncodeError):
                pipe.send(QueryError("a value is too large or nested too deeply"))


def _encode(graph: Graph, result: Result) -> bytes:
    answer = {"columns": result.columns, "rows": plain(result.rows), "graph": None, "note": None}
    try:
        answer["graph"] = _picture(graph, result)
    except QueryError as error:
        answer["note"] = str(error)
    if len(encoded := orjson.dumps(answer)) > MAX_RESULT:
        raise QueryError(f"the result is larger than {MAX_RESULT // 10**6} MB: return less")
    return encoded


def _picture(graph: Graph, result: Result) -> dict[str, Any]:
    network = result.to_networkx()
    if len(network) > MAX_NODES:
        raise QueryError(f"more than {MAX_NODES} nodes are too many to draw: add a LIMIT")
    synsets = [name for name, kind in network.nodes(data="label") if kind == "Synset"]
    words: dict[str, list[str]] = {}
    for row in graph.run("web_words", synsets=synsets) if synsets else ():
        words.setdefault(row["synset"], []).append(row["lemma"])
    nodes = [
        {
            "id": name,
            "kind": data["label"],
            "caption": ", ".join(words.get(name) or [data.get("lemma") or data.get("key") or name]),
            "gloss": data.get("gloss"),
        }
        for name, data in network.nodes(data=True)
    ]
    edges = [{"from": a, "to": b, "type": kind} for a, b, kind in network.edges(data="type")]
    return {"nodes": nodes, "edges": edges}
