"""Progress of long jobs: silent in a library, shown on standard error by the command line."""

from __future__ import annotations

import logging
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

log = logging.getLogger("wsdkg")

_REPORT_SECONDS = 3.0


@contextmanager
def task(title: str, total: float | None = None) -> Iterator[Callable[[float], None]]:
    """Yield ``advance(amount)``, which logs the share done every few seconds."""
    done, reported = 0.0, time.monotonic()

    def advance(amount: float = 1) -> None:
        nonlocal done, reported
        done += amount
        if time.monotonic() - reported >= _REPORT_SECONDS:
            reported = time.monotonic()
            log.info("%s: %s", title, f"{done / total:.0%}" if total else f"{done:,.0f}")

    yield advance
