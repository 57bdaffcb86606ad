"""Plays the computer's seats while boards watch, one move at a time and off the kernel's loop."""

import asyncio
from collections.abc import Callable
from weakref import WeakKeyDictionary

from hexnb.engine.history import Moment
from hexnb.game import Game

_drivers: "WeakKeyDictionary[Game, Driver]" = WeakKeyDictionary()


def computer_is_due(game: Game) -> bool:
    """Say whether a computer seat is to act in the present. The past is only looked at."""
    return game.to_act in game.players and game.step == game.last_step


def driver_of(game: Game) -> "Driver":
    """Give the one driver that all boards of a game share."""
    return _drivers.setdefault(game, Driver())


def _pause(moment: Moment) -> float:
    """Leave a step on show for about as long as it takes to follow."""
    if any(event.kind == "battle" for event in moment.events):
        return 1.6
    return 0.45 if any(len(set(event.path)) > 1 for event in moment.events) else 0.12


class Driver:
    """At most one task that lets the computer act."""

    def __init__(self) -> None:
        self._task: asyncio.Task[None] | None = None
        self.hurried = False

    @property
    def running(self) -> bool:
        """Whether the computer is playing now."""
        return self._task is not None

    def start(self, game: Game, on_error: Callable[[Exception], None]) -> None:
        """Let the computer act, if it is due to."""
        if self.running or not computer_is_due(game):
            return
        try:
            loop = asyncio.get_running_loop()
        except RuntimeError:
            game.autoplay()  # Outside a kernel there is no board to keep alive.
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
            while computer_is_due(game) and game._boards:
                moment = game._moment
                choice = asyncio.to_thread(game._ask_computer, moment)
                action, _ = await asyncio.gather(choice, self._linger(moment))
                # A cell may have moved the game on, or taken the seat, in the meantime.
                if game._moment is moment and computer_is_due(game):
                    game._play_for_computer(action)
        except Exception as error:
            on_error(error)
        finally:
            if self._task is asyncio.current_task():
                self._task = None
                game._refresh_boards()

    async def _linger(self, moment: Moment) -> None:
        for _ in range(round(_pause(moment) / 0.04)):
            if not self.hurried:
                await asyncio.sleep(0.04)
