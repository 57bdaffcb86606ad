"""Paces a table for its boards: plays each step out, and lets the computer act."""

import asyncio
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from hexnb.engine.actions import END_PHASE
from hexnb.engine.events import Event
from hexnb.engine.history import Moment
from hexnb.engine.rules import to_act
from hexnb.engine.state import State
from hexnb.session import computer
from hexnb.session.rights import Right
from hexnb.session.seat import Seat
from hexnb.session.table import Table

_TICK = 0.04


class PlaybackFrame(NamedTuple):
    """What is on show of a moment: a position, and the span of its events that is new."""

    state: State[Any]
    first: int
    last: int
    passing: bool


class Driver:
    """The subscriber that keeps a table's boards up to date.

    It has at most one task, which runs until a person must decide. A kernel may call it from
    several threads, so all that it changes is under the table's lock.
    """

    def __init__(self, table: Table) -> None:
        self.table = table
        self.boards: list[Any] = []
        self.hurried = False
        self._task: asyncio.Task[None] | None = None
        self._playing: Moment | None = None
        self._keyframe = 0

    def __call__(self, before: Moment, after: Moment) -> None:
        for board in tuple(self.boards):
            board.refresh()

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

    def _bluff(self) -> computer.Answer | None:
        """Answer for a game's only person, if they are asked just to keep a rival guessing."""
        table, timeline = self.table, self.table.timeline
        state = timeline.now.state
        alone = len(table.players) == len(state.setup.sides) - 1 and state.setup.scenario.victory
        present = timeline.now is timeline.tip and not state.result and not table.halted
        if alone and present and state.stack[-1].is_bluff(state):
            return computer.Answer(
                Seat(table, to_act(state), Right.PLAY), END_PHASE, table.revision
            )
        return None

    def frame(self) -> PlaybackFrame:
        """Say how far the boards have got in showing the moment on the table."""
        moment = self.table.timeline.now
        if moment is not self._playing:
            self._playing, self._keyframe = moment, 0
        keyframes, shown = moment.keyframes, self._keyframe
        first = keyframes[shown - 1][1] if shown else 0
        if self.running and not self.hurried and shown < len(keyframes):
            return PlaybackFrame(keyframes[shown][0], first, keyframes[shown][1], True)
        return PlaybackFrame(moment.state, first, len(moment.events), False)

    def start(self, on_error: Callable[[Exception], None]) -> None:
        """Play the last step out, and let the computer act if it is due to."""
        with self.table.lock:
            if self.running or not (
                self.computer_is_due or self._bluff() or self.table.timeline.now.keyframes
            ):
                return
            try:
                loop = asyncio.get_running_loop()
            except RuntimeError:
                # Outside a kernel there is no board to keep alive.
                while answer := computer.ask(self.table) if self.computer_is_due else self._bluff():
                    computer.play(answer)
                return
            self.hurried = False
            self._task = loop.create_task(self._run(on_error))

    def stop(self) -> None:
        """Play nothing more. An answer that the computer is working on is dropped."""
        with self.table.lock:
            task, was_running, self._task = self._task, self.running, None
            if task and was_running:
                task.get_loop().call_soon_threadsafe(task.cancel)

    async def _run(self, on_error: Callable[[Exception], None]) -> None:
        me = asyncio.current_task()
        try:
            while await self._next(me):
                pass
        except Exception as error:
            with self.table.lock:
                on_error(error)
        finally:
            with self.table.lock:
                if self._task is me:
                    self._task = None
                    self.table.tell()

    async def _next(self, me: object) -> bool:
        """Show one keyframe or make one move, and say whether to go on."""
        table = self.table
        with table.lock:
            moment, frame = table.timeline.now, self.frame()
            is_due, answer = self.computer_is_due, self._bluff()
            if self._task is not me or not self.boards:
                return False
            if not (frame.passing or is_due or answer):
                # Finished under the same lock, or a click just now would find it still running.
                self._task = None
                table.tell()
                return False
        lingering = self._linger(self._seconds(moment.events[frame.first : frame.last]))
        if is_due and not frame.passing:
            answer, _ = await asyncio.gather(asyncio.to_thread(computer.ask, table), lingering)
        else:
            await lingering
        with table.lock:
            if self._task is me and table.timeline.now is moment:
                if frame.passing:
                    self._keyframe += 1
                    table.tell()
                elif answer and table.timeline.tip is moment:
                    computer.play(answer)
        return True

    def _seconds(self, events: Sequence[Event]) -> float:
        """Leave events on show for about as long as they take to follow."""
        if any(event.kind in self.table.definition.presenter.dwelt_on for event in events):
            return 1.4
        return 0.5 if any(len(set(event.path)) > 1 for event in events) else 0.1

    async def _linger(self, seconds: float) -> None:
        for _ in range(round(seconds / _TICK)):
            if not self.hurried:
                await asyncio.sleep(_TICK)


def driver_of(table: Table) -> Driver:
    """Give the one driver that all boards of a table share."""
    with table.lock:
        driver = next((s for s in table.subscribers if isinstance(s, Driver)), None)
        if driver is None:
            table.subscribe(driver := Driver(table), first=True)
        return driver
