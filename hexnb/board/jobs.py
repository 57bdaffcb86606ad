"""Slow work for a board, done in a thread so that clicks are still answered."""

import asyncio
from collections.abc import Callable, Iterator
from typing import Generic, TypeVar

from hexnb.board.driver import running_loop
from hexnb.session.table import Table

T = TypeVar("T")
_TICK = 0.4


class _Dropped(Exception):
    pass


class Job(Generic[T]):
    """Work `about` something. Until it has a `result`, `title` and `share` say how far it is."""

    def __init__(self, about: object) -> None:
        self.about = about
        self.title, self.share = "Starting", 0.0
        self.result: T | None = None
        self.is_dropped = self.has_failed = False

    def meter(self, title: str, work: Iterator[float]) -> None:
        """Follow one stage of the work."""
        self.title = title
        for share in work:
            self.share = share
            if self.is_dropped:
                raise _Dropped

    def start(
        self,
        table: Table,
        work: Callable[[], T],
        on_error: Callable[[Exception], None],
        then: Callable[[], None] = lambda: None,
    ) -> None:
        """Begin. `then` and `on_error` are called under the table's lock."""

        def finish(get: Callable[[], T]) -> None:
            try:
                self.result = get()
                if not self.is_dropped:
                    then()
            except _Dropped:
                pass
            except Exception as error:
                self.has_failed = True
                on_error(error)

        async def follow() -> None:
            future = asyncio.ensure_future(asyncio.to_thread(work))
            while not (await asyncio.wait([future], timeout=_TICK))[0]:
                table.tell()
            with table.lock:
                finish(future.result)
                table.tell()

        if loop := running_loop():
            self._task = loop.create_task(follow())
        else:
            # Outside a kernel there is no board to keep alive.
            finish(work)
