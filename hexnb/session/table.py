"""The table: the only writer of a game."""

from __future__ import annotations

import pickle
from collections.abc import Callable, Iterable, Mapping
from functools import partial
from pathlib import Path
from threading import RLock
from types import MappingProxyType
from typing import TYPE_CHECKING, Any, ClassVar, Protocol

from hexnb.definition import Definition
from hexnb.engine.actions import Action
from hexnb.engine.dice import SeededDice
from hexnb.engine.errors import HexnbError, IllegalAction, one_of
from hexnb.engine.history import CELL, HINT, PERSON, Moment, advance, leftover
from hexnb.engine.past import Past, Told, unplayed
from hexnb.engine.position import Position
from hexnb.engine.state import State
from hexnb.engine.view import View
from hexnb.files.saves import Saved, checked_names
from hexnb.players.bots import Player
from hexnb.session.editing import Edit, Edited
from hexnb.session.estimator import win_chances
from hexnb.session.rights import EVERY_RIGHT, Right
from hexnb.session.setting_up import fresh_seed
from hexnb.session.timeline import Timeline

if TYPE_CHECKING:
    from hexnb.lessons.exercise import Exercise
    from hexnb.session.game import Game

UMPIRE = "umpire"
Players = Mapping[str, str | Player | None]
Subscriber = Callable[[Moment, Moment], None]
"""Called with the moments on show before and after a change, which may be the same one."""


class Stale(HexnbError):
    """An order was given for a position that the game has since left."""


class Recorder(Protocol):
    """Keeps a game somewhere that outlives the process."""

    problem: str
    """Why the last change could not be kept, or nothing if it was."""

    def record(self, saved: Saved) -> None:
        """Keep the game as it is about to stand."""


class Table:
    """A game in progress. Each change is made under `lock`, recorded, and then told to subscribers.

    `revision` counts the changes, so that whoever took time to decide can say what they had seen.
    """

    rights: ClassVar[Right] = EVERY_RIGHT
    """What the people at this machine may do on its boards."""
    exercise: Exercise | None = None
    halt: Callable[[State[Any]], str] | None = None
    recorder: Recorder | None = None
    subscribers: tuple[Subscriber, ...] = ()
    queued_dice: tuple[int, ...] = ()
    """Forced dice that wait for whoever rolls next."""
    hinted: Moment | None = None
    """The last position in which someone was shown a hint."""
    scripted_by = CELL
    """Who is said to take the steps that code orders."""
    room_folder: Path | None = None
    """Where the room that last hosted it is kept."""
    company: Mapping[str, str] = MappingProxyType({})
    """Between machines, whether each side is "here", "ready" or "away", or its seat "empty"."""
    revision = 0

    def __init__(
        self,
        definition: Definition,
        timeline: Timeline,
        seed: int,
        players: Mapping[str, str | Player],
        as_game: Callable[[Table], Game],
        names: Mapping[str, str] = MappingProxyType({}),
    ) -> None:
        """`as_game` wraps a copy of the table for a script or a bot to play on."""
        self.definition = definition
        self.timeline = timeline
        self.seed = seed
        self.players = players
        self.as_game = as_game
        self.names = names
        self.lock = RLock()

    # Reading

    def position(self) -> Position[Any]:
        """Give the position on show, secrets and all."""
        return Position(self.definition.rules, self.timeline.now.state)

    def view(self, side: str) -> View:
        """Give the position on show as one side knows it."""
        past = Past(self.definition.rules, self.timeline.now, side, self.seed)
        return view_of(self.definition, past.now.state, side, past, self.as_game)

    def settled(self, moment: Moment) -> Moment:
        """Give the moment of the game's own history that one on show here stands for."""
        return moment

    def fork(self, moment: Moment, seed: int) -> Table:
        """Set up another table with the same players, and with the history up to a moment."""
        timeline = Timeline((moment,), 0, moment)
        return Table(self.definition, timeline, seed, self.players, self.as_game, self.names)

    def rematch(self, players: Players) -> Table:
        """Set the game up again as it stood before anyone acted, with fresh dice."""
        again = self.fork(unplayed(self.timeline.now), fresh_seed())
        again.seat_players(players)
        return again

    def copy(self) -> Table:
        """Set up another table with the whole game, and with no boards or autosave."""
        return Table(
            self.definition, self.timeline, self.seed, self.players, self.as_game, self.names
        )

    def __reduce__(self) -> tuple[Any, ...]:
        import cloudpickle

        with self.lock:
            timeline, players = self.timeline, self.players
        # Oldest first, or pickle would recurse once for each step of the game.
        moments = list(dict.fromkeys(moment for tip in timeline.tips for moment in tip.story()))
        # Unlike pickle, this takes a bot that was written in a cell.
        bots = cloudpickle.dumps(players)
        parts = moments, self.definition, timeline, self.seed, bots, self.as_game
        return _unpickled, parts, {"names": dict(self.names)}

    def saved(self, timeline: Timeline | None = None) -> Saved:
        """Gather what a file holds. A function's seat is saved as a person's."""
        with self.lock:
            named = {side: who for side, who in self.players.items() if isinstance(who, str)}
            t = timeline or self.timeline
            return Saved(
                self.definition, self.seed, named, t.tips, t.line, t.now, t.undone, self.names
            )

    @property
    def halted(self) -> str:
        """Why no more may be played although the game is not over, or else nothing."""
        return self.halt(self.timeline.now.state) if self.halt else ""

    def checked_players(self, players: Players) -> dict[str, str | Player]:
        """Refuse an unknown side or level, and leave out the sides that people play."""
        if not isinstance(players, Mapping):
            raise HexnbError(f"players must be a dict from side to player, not {players!r}.")
        for side, player in players.items():
            one_of("side", side, self.timeline.now.state.setup.sides)
            if player is not None and not callable(player):
                one_of("player", player, self.definition.players)
        return {side: player for side, player in players.items() if player is not None}

    # Writing

    def play(
        self,
        side: str,
        actions: tuple[Action, ...],
        revision: int | None,
        dice: Iterable[int] = (),
        by: str = CELL,
    ) -> None:
        """Carry out a side's actions as one step: all of them, or none. The umpire acts for any.

        `revision` is what the side had seen. `dice` force the rolls, and must all be used.
        """
        with self.lock:
            if revision is not None and revision != self.revision:
                raise Stale("The game has moved on since that was decided. Nothing has changed.")
            forced = [*(dice or self.queued_dice)]
            after = self.advance(None if side == UMPIRE else side, actions, forced)
            if dice and forced:
                raise leftover(forced, after)
            after.by = HINT if self.hinted is after.before and by in (PERSON, CELL) else by
            if self.queued_dice and not dice:
                self.queued_dice = tuple(forced)
            self._commit(self.timeline.extended(after))

    def command(self, actions: tuple[Action, ...], dice: Iterable[int] = ()) -> None:
        """Play what a cell orders, whatever position the game has come to."""
        self.play(UMPIRE, actions, None, dice, self.scripted_by)

    def advance(self, side: str | None, actions: tuple[Action, ...], forced: list[int]) -> Moment:
        """Work out the next moment, and change nothing but `forced`, which loses the dice used."""
        if why := self.halted:
            raise IllegalAction(why)
        now = self.timeline.now
        dice = SeededDice(self.seed, now.drawn)
        return advance(self.definition.rules, now, actions, dice, forced, side)

    def edit(self, *edits: Edit) -> list[Edited]:
        """Make the umpire's edits, each as a step: all of them, or none."""
        with self.lock:
            timeline, done = self.timeline, []
            for edit in edits:
                done.append(edit(self.definition.rules, timeline.now.state))
                timeline = timeline.extended(done[-1].after(timeline.now))
            if done:
                self._commit(timeline)
            return done

    def navigate(self, move: Callable[[Timeline], Timeline]) -> None:
        """Undo, redo, or show another step or line."""
        with self.lock:
            if (timeline := move(self.timeline)) is not self.timeline:
                self._commit(timeline)

    def queue_dice(self, faces: Iterable[int]) -> None:
        """Set the forced dice that wait for the next rolls."""
        with self.lock:
            self.queued_dice = tuple(faces)
            self.tell()

    def seat_players(self, players: Players) -> None:
        """Change who plays for the computer."""
        with self.lock:
            self.players = self.checked_players(players)
            self._commit(self.timeline)

    def name_people(self, names: object) -> None:
        """Change what the people at the sides are called."""
        with self.lock:
            self.names = checked_names(names, self.timeline.now.state.setup.sides)
            self._commit(self.timeline)

    def replace(self, other: Table) -> None:
        """Take over another table's game, so that cells and boards that hold this one follow."""
        with self.lock:
            self.definition, self.seed, self.players = other.definition, other.seed, other.players
            self.names = other.names
            self.recorder, self.halt, self.queued_dice = other.recorder, other.halt, ()
            self._commit(other.timeline)

    def _commit(self, timeline: Timeline) -> None:
        before = self.timeline.now
        self.revision += 1
        # Written first, so that nobody is ever shown what a restart would lose.
        if self.recorder:
            self.recorder.record(self.saved(timeline))
        self.timeline = timeline
        for subscriber in self.subscribers:
            subscriber(before, timeline.now)

    # Telling

    def subscribe(self, subscriber: Subscriber, *, first: bool = False) -> None:
        """Tell someone of every change from now on. Those who go `first` hear it if others fail."""
        with self.lock:
            others = self.subscribers
            self.subscribers = (subscriber, *others) if first else (*others, subscriber)

    def unsubscribe(self, subscriber: Subscriber) -> None:
        """Stop telling someone."""
        with self.lock:
            self.subscribers = tuple(other for other in self.subscribers if other != subscriber)

    def tell(self) -> None:
        """Have the subscribers look again, although the game itself has not changed."""
        with self.lock:
            for subscriber in self.subscribers:
                subscriber(self.timeline.now, self.timeline.now)


def table_from(saved: Saved, as_game: Callable[[Table], Game]) -> Table:
    """Set up a table for a game from a scenario or a file."""
    timeline = Timeline(saved.tips, saved.line, saved.now, saved.undone)
    return Table(saved.definition, timeline, saved.seed, saved.players, as_game, saved.names)


def view_of(
    definition: Definition,
    state: State[Any],
    side: str,
    past: Past | Told,
    as_game: Callable[[Table], Game],
) -> View:
    """Give a position as one side knows it."""
    sampler, estimate = partial(_game_from, definition, as_game), partial(win_chances, definition)
    return View(Position(definition.rules, state), side, past, sampler, estimate)


def _game_from(
    definition: Definition,
    as_game: Callable[[Table], Game],
    position: Position[Any],
    seed: int,
    origin: Position[Any] | None,
) -> Game:
    timeline = Timeline.up_to(Moment(position.state, origin=origin))
    return as_game(Table(definition, timeline, seed, {}, as_game))


def _unpickled(
    moments: object,
    definition: Definition,
    timeline: Timeline,
    seed: int,
    bots: bytes,
    as_game: Callable[[Table], Game],
) -> Table:
    return Table(definition, timeline, seed, pickle.loads(bots), as_game)
