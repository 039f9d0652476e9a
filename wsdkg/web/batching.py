"""Joins the requests that arrive while a model is busy into its next batch."""

from __future__ import annotations

import asyncio
from collections import deque
from collections.abc import Callable, Sequence
from typing import Generic, TypeVar

Job = TypeVar("Job")
Answer = TypeVar("Answer")


class Batcher(Generic[Job, Answer]):
    """Runs *work* in a thread, on one batch at a time. A lone job waits for no company.

    *work* must leave its jobs unchanged: those of a batch that fails are run again one by one.
    """

    def __init__(
        self,
        work: Callable[[Sequence[Job]], Sequence[Answer]],
        size: Callable[[Job], int],
        capacity: int,
    ) -> None:
        self._work, self._size, self._capacity = work, size, capacity
        self._waiting: deque[tuple[Job, asyncio.Future[Answer]]] = deque()
        self._running: asyncio.Task[None] | None = None

    async def __call__(self, job: Job) -> Answer:
        """Return the answer to *job*, or raise its own error."""
        future: asyncio.Future[Answer] = asyncio.get_running_loop().create_future()
        self._waiting.append((job, future))
        if self._running is None or self._running.done():
            self._running = asyncio.create_task(self._drain())
        return await future

    async def _drain(self) -> None:
        while self._waiting:
            batch, room = [], self._capacity
            while self._waiting and room > 0:
                batch.append(self._waiting.popleft())
                room -= self._size(batch[-1][0])
            await self._answer(batch)

    async def _answer(self, batch: Sequence[tuple[Job, asyncio.Future[Answer]]]) -> None:
        try:
            answers = await asyncio.to_thread(self._work, [job for job, _ in batch])
        except Exception as error:
            if len(batch) > 1:
                for entry in batch:
                    await self._answer([entry])
            elif not batch[0][1].done():
                batch[0][1].set_exception(error)
            return
        for (_, future), answer in zip(batch, answers, strict=True):
            if not future.done():  # its client may have left
                future.set_result(answer)
