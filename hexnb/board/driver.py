"""Paces a game for its boards: plays each step through its stills, and lets the computer act."""

import asyncio
import sys
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple
from weakref import WeakKeyDictionary

from hexnb.engine.actions import END_PHASE, Action
from hexnb.engine.events import Event
from hexnb.engine.history import Moment
from hexnb.engine.state import State
from hexnb.lessons.attempt import Attempt
from hexnb.session.game import Game

_drivers: "WeakKeyDictionary[Game, Driver]" = WeakKeyDictionary()
_TICK = 0.04
_GIVE_WAY = 0.001


class PlaybackFrame(NamedTuple):
    """What is on show of a moment: a position, and the span of its events that is new."""

    state: State[Any]
    first: int
    last: int
    passing: bool


def is_halted(game: Game) -> bool:
    """Say whether a game is an exercise that has run its course."""
    return isinstance(game, Attempt) and game._is_over


def computer_is_due(game: Game) -> bool:
    """Say whether a computer seat is to act in the present. The past is only looked at."""
    return game.to_act in game.players and game.step == game.last_step and not is_halted(game)


def _bluffs_nobody(game: Game) -> bool:
    """Say whether a game's only person is asked something just to keep a rival guessing."""
    alone = len(game.players) == len(game.sides) - 1 and game.scenario.victory
    now = game.step == game.last_step and not game.result and not is_halted(game)
    return alone and now and game._state.stack[-1].is_bluff(game._state)


def driver_of(game: Game) -> "Driver":
    """Give the one driver that all boards of a game share."""
    return _drivers.setdefault(game, Driver())


def _seconds(events: Sequence[Event]) -> float:
    """Leave events on show for about as long as they take to follow."""
    if any(event.kind in ("battle", "joke", "record", "destroyed") for event in events):
        return 1.4
    return 0.5 if any(len(set(event.path)) > 1 for event in events) else 0.1


def _think(game: Game, moment: Moment) -> Action:
    """Ask the computer, and meanwhile make it give way sooner to the threads that carry a click."""
    usual = sys.getswitchinterval()
    sys.setswitchinterval(_GIVE_WAY)
    try:
        return game._ask_computer(moment)
    finally:
        if usual != _GIVE_WAY:  # Or else another game's computer will put it back.
            sys.setswitchinterval(usual)


class Driver:
    """At most one task, which runs until a person must decide."""

    def __init__(self) -> None:
        self._task: asyncio.Task[None] | None = None
        self._playing: Moment | None = None
        self._still = 0
        self.hurried = False
        # Dice forced from a board, for whoever rolls next.
        self.forced: list[int] = []

    @property
    def running(self) -> bool:
        """Whether the game is playing itself now."""
        return self._task is not None

    def beat(self, moment: Moment) -> PlaybackFrame:
        """Say how far the boards have got in showing a moment."""
        if moment is not self._playing:
            self._playing, self._still = moment, 0
        keyframes = moment.keyframes
        first = keyframes[self._still - 1][1] if self._still else 0
        if self.running and not self.hurried and self._still < len(keyframes):
            return PlaybackFrame(keyframes[self._still][0], first, keyframes[self._still][1], True)
        return PlaybackFrame(moment.state, first, len(moment.events), False)

    def start(self, game: Game, on_error: Callable[[Exception], None]) -> None:
        """Play the last step out, and let the computer act if it is due to."""
        if self.running or not (
            computer_is_due(game) or _bluffs_nobody(game) or game._moment.keyframes
        ):
            return
        try:
            loop = asyncio.get_running_loop()
        except RuntimeError:
            # Outside a kernel there is no board to keep alive.
            while computer_is_due(game) or _bluffs_nobody(game):
                (game.autoplay if computer_is_due(game) else game.end_phase)()
            return
        self.hurried = False
        self._task = loop.create_task(self._run(game, on_error))

    def stop(self) -> None:
        """Stop after the step in hand."""
        if self._task:
            self._task.cancel()
            self._task = None

    async def _run(self, game: Game, on_error: Callable[[Exception], None]) -> None:
        try:
            while game._boards:
                moment = game._moment
                beat = self.beat(moment)
                lingering = _seconds(moment.events[beat.first : beat.last])
                if beat.passing:
                    await self._linger(lingering)
                    self._still += self._playing is moment
                    game._refresh_boards()
                elif computer_is_due(game):
                    choice = asyncio.to_thread(_think, game, moment)
                    action, _ = await asyncio.gather(choice, self._linger(lingering))
                    # A cell may have moved the game on, or taken the seat, in the meantime.
                    if game._moment is moment and computer_is_due(game):
                        game._play_for_computer(action, self.forced)
                elif _bluffs_nobody(game):
                    await self._linger(lingering)
                    if game._moment is moment:
                        game._play_queued((END_PHASE,), self.forced)
                else:
                    break
        except Exception as error:
            on_error(error)
        finally:
            if self._task is asyncio.current_task():
                self._task = None
                game._refresh_boards()

    async def _linger(self, seconds: float) -> None:
        for _ in range(round(seconds / _TICK)):
            if not self.hurried:
                await asyncio.sleep(_TICK)
