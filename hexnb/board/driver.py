"""Lets the computer act at a table with boards, and tells them a turn at a time."""

import asyncio
from collections.abc import Callable
from time import monotonic
from typing import Any

from hexnb.engine.actions import END_PHASE
from hexnb.engine.history import PASS, Moment
from hexnb.engine.rules import to_act
from hexnb.session import computer
from hexnb.session.rights import Right
from hexnb.session.seat import Seat
from hexnb.session.table import Table

# In seconds: how long a slow player's moves are saved up, and the least and the most that
# computers among themselves wait for the boards to show a turn.
_SAVED_UP, _SHORTEST_WAIT, _LONGEST_WAIT = 1.5, 0.5, 30
_TICK = 0.05


class Driver:
    """The subscriber that keeps a table's boards up to date.

    It has at most one task, which runs until a person must decide. A kernel may call it from
    several threads, so all that it changes is under the table's lock.
    """

    def __init__(self, table: Table) -> None:
        self.table = table
        self.boards: list[Any] = []
        self.hurried = False
        self.loop: asyncio.AbstractEventLoop | None = None
        """A room's loop, on which the computer plays even while a cell keeps the kernel busy."""
        self.is_held = False
        """Whether it must not start: its room is paused, or its table is only a mirror."""
        self._task: asyncio.Task[None] | None = None
        self._playing = False

    def __call__(self, before: Moment, after: Moment) -> None:
        # The computer's steps are told together, so that its moves can slide at once.
        for board in () if self._playing else tuple(self.boards):
            board.refresh()

    def tell(self) -> None:
        """Have the boards show all that has happened since they last looked."""
        with self.table.lock:
            for board in tuple(self.boards):
                board.refresh(watched=True)

    @property
    def running(self) -> bool:
        """Whether the game is playing itself now."""
        task = self._task
        return task is not None and task.get_loop().is_running()

    @property
    def computer_is_due(self) -> bool:
        """Whether a computer seat is to act in the present. The past is only looked at."""
        timeline = self.table.timeline
        return timeline.now is timeline.tip and computer.is_due(self.table)

    def _pass(self) -> computer.Answer | None:
        """Answer a moot question for anyone, and a bluff for a game's only person."""
        table, timeline = self.table, self.table.timeline
        state = timeline.now.state
        alone = len(table.players) == len(state.setup.sides) - 1
        present = timeline.now is timeline.tip and not state.result and not table.halted
        if not (present and state.setup.scenario.victory) or to_act(state) in table.players:
            return None
        if state.stack[-1].is_moot(state) or (alone and state.stack[-1].is_bluff(state)):
            return computer.Answer(
                Seat(table, to_act(state), Right.PLAY, PASS), END_PHASE, table.revision
            )
        return None

    def _answer(self) -> computer.Answer | None:
        with self.table.lock:
            if not self.computer_is_due:
                return self._pass()
        return computer.ask(self.table)

    def _play(self, answer: computer.Answer) -> None:
        with self.table.lock:
            self._playing = True
            try:
                computer.play(answer)
            finally:
                self._playing = False

    def start(self, on_error: Callable[[Exception], None]) -> None:
        """Let the computer act, if it is due to."""
        with self.table.lock:
            if self.is_held or self.running or not (self.computer_is_due or self._pass()):
                return
            loop = running_loop()
            if self.loop and self.loop is not loop:
                self.loop.call_soon_threadsafe(self.start, on_error)
            elif loop:
                self.hurried = False
                self._task = loop.create_task(self._run(on_error))
            else:
                # Outside a kernel there is no board to keep alive.
                try:
                    while answer := self._answer():
                        self._play(answer)
                finally:
                    self.tell()

    def stop(self) -> None:
        """Play nothing more. An answer that the computer is working on is dropped."""
        with self.table.lock:
            task, was_running, self._task = self._task, self.running, None
            if task and was_running:
                task.get_loop().call_soon_threadsafe(task.cancel)
                self.tell()

    async def _run(self, on_error: Callable[[Exception], None]) -> None:
        me = asyncio.current_task()
        try:
            while await self._turn(me):
                await self._shown()
        except Exception as error:
            with self.table.lock:
                on_error(error)
        finally:
            with self.table.lock:
                if self._task is me:
                    self._task = None
                    self.tell()

    async def _turn(self, me: object) -> bool:
        """Play until a person must decide or a whole turn has passed. Say whether to go on."""
        table, told = self.table, monotonic()
        began = table.timeline.now.state
        while True:
            answer = await asyncio.to_thread(self._answer)
            with table.lock:
                if self._task is not me or not self.boards:
                    return False
                if answer:
                    self._play(answer)
                if not (self.computer_is_due or self._pass()):
                    # Finished under the same lock, or a click just now would find it still running.
                    self._task = None
                    self.tell()
                    return False
                nobody_plays = len(table.players) == len(began.setup.sides)
                if table.timeline.now.state.turn > began.turn + (not nobody_plays):
                    self.tell()
                    return True
                if monotonic() > told + _SAVED_UP:
                    self.tell()
                    told = monotonic()

    async def _shown(self) -> None:
        for tick in range(round(_LONGEST_WAIT / _TICK)):
            showing = any(board.is_showing for board in tuple(self.boards))
            if self.hurried or (tick * _TICK >= _SHORTEST_WAIT and not showing):
                return
            await asyncio.sleep(_TICK)


def running_loop() -> asyncio.AbstractEventLoop | None:
    """Give this thread's event loop, if it is in one."""
    try:
        return asyncio.get_running_loop()
    except RuntimeError:
        return None


def driver_of(table: Table) -> Driver:
    """Give the one driver that all boards of a table share."""
    with table.lock:
        driver = next((s for s in table.subscribers if isinstance(s, Driver)), None)
        if driver is None:
            table.subscribe(driver := Driver(table), first=True)
        return driver
