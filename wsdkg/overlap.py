"""Works on the next batches in threads, so that the encoder never waits for Python."""

from __future__ import annotations

from collections import deque
from collections.abc import Callable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from typing import TypeVar

T = TypeVar("T")

_AHEAD = 2


def overlapped(work: Callable[[T], object], items: Iterator[T]) -> Iterator[T]:
    """Yield *items* in order, each once *work* on it is done. Errors keep their place too."""
    pending: deque[tuple[T, Future[object]]] = deque()
    failure, more = None, True
    with ThreadPoolExecutor(_AHEAD) as pool:
        while more or pending:
            while more and len(pending) <= _AHEAD:
                try:
                    item = next(items)
                except StopIteration:
                    more = False
                except Exception as error:
                    failure, more = error, False
                else:
                    pending.append((item, pool.submit(work, item)))
            if pending:
                item, future = pending.popleft()
                future.result()
                yield item
    if failure:
        raise failure
