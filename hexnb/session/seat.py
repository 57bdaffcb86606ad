"""A seat: one side's place at a table, with what it may see and do."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from random import Random
from typing import Any

from hexnb.engine.actions import STOP, Action
from hexnb.engine.dice import derive, faces
from hexnb.engine.errors import HexnbError, IllegalAction
from hexnb.engine.events import Event, seen_by
from hexnb.engine.history import PERSON
from hexnb.engine.position import Position
from hexnb.engine.rules import prompt, to_act
from hexnb.engine.state import State
from hexnb.engine.view import View, observed
from hexnb.files.saves import Saved
from hexnb.players.bots import Hint
from hexnb.session.editing import Edit
from hexnb.session.rights import Right
from hexnb.session.setting_up import Changes, carried_over
from hexnb.session.table import UMPIRE, Table
from hexnb.session.timeline import Timeline


@dataclass(slots=True)
class Seat:
    """`side` is one of the game's, or the umpire, who sees all, or None for a spectator."""

    table: Table
    side: str | None
    rights: Right
    by: str = PERSON

    def may(self, right: Right) -> bool:
        """Say whether this seat has a right."""
        return right in self.rights

    def _need(self, right: Right) -> None:
        if right not in self.rights:
            raise HexnbError(f"This seat may not {str(right.name).lower().replace('_', ' ')}.")

    def as_side(self, side: str | None) -> Seat:
        """Look as another side, or as a spectator. Only the umpire can also play for another."""
        if side == self.side:
            return self
        if side is not None:
            self._need(Right.LOOK_AS_ANOTHER_SIDE)
        plays = self.side == UMPIRE and side is not None
        return Seat(self.table, side, self.rights if plays else self.rights & ~Right.PLAY, self.by)

    # Seeing

    def observe(self, state: State[Any]) -> State[Any]:
        """Keep what this seat may know of one of the game's states."""
        position = Position(self.table.definition.rules, state)
        return state if self.side == UMPIRE else position.observe(self.side).state

    def visible(self, events: Iterable[Event]) -> tuple[Event, ...]:
        """Keep what this seat may know of some of the game's events."""
        return tuple(events) if self.side == UMPIRE else seen_by(self.side, events)

    def question(self, *, with_actions: bool = True) -> tuple[View, list[Action], Random]:
        """Gather what the side to act has to decide with: all that a bot is given."""
        table = self.table
        with table.lock:
            now, side = table.timeline.now, self._acting()
            view = table.view(side)
        position = observed(view)
        actions = position.actions() if with_actions else []
        # When to stop is for the people at the table to say.
        if now.state.stack[-1].offers_stop(now.state):
            actions = [action for action in actions if action != STOP]
        # The number of a step would give away how many secret orders the rivals have given.
        step = now.steps_by(side) if now.state.setup.has_secrets else now.index
        return view, actions, Random(derive("player", table.seed, side, step))

    def hint(self) -> Hint:
        """Ask the expert, who knows only what the side to act does."""
        now = self.table.timeline.now
        if not now.state.setup.scenario.hints:
            raise HexnbError("Hints are switched off in this game.")
        now.state.setup.check_house_rules()
        hint = self.table.definition.adviser(*self.question())
        self.table.hinted = now
        return hint

    def _acting(self) -> str:
        state = self.table.timeline.now.state
        if (side := to_act(state)) is None:
            raise HexnbError(f"The game is over. {prompt(state)}")
        if side != self.side and self.side != UMPIRE:
            raise self.table.definition.rules.out_of_turn(state)
        return side

    # Playing

    def play(self, actions: tuple[Action, ...], revision: int) -> None:
        """Give orders, decided on when the table was at `revision`."""
        self._need(Right.PLAY)
        self.table.play(str(self.side), actions, revision, (), self.by)

    def try_out(self, action: Action) -> None:
        """Raise what playing an action would, and change nothing."""
        self._need(Right.PLAY)
        self.table.advance(None if self.side == UMPIRE else self.side, (action,), [])

    def undo(self) -> None:
        """Take back this side's last step, or with the right to edit, an edit."""
        with self.table.lock:
            now = self.table.timeline.now
            if now.before and not now.actions and not self.may(Right.EDIT):
                raise IllegalAction("That cannot be undone: it was the umpire's edit.", "undo")
            self._retrace(Timeline.after_undo)

    def redo(self) -> None:
        """Do again what this side has undone."""
        self._retrace(Timeline.after_redo)

    def _retrace(self, move: Callable[[Timeline], Timeline]) -> None:
        self._need(Right.PLAY)
        with self.table.lock:
            if self.side != UMPIRE:
                self._acting()
            self.table.navigate(move)

    # By right

    def replay(self, move: Callable[[Timeline], Timeline]) -> None:
        """Take the whole table to another step or line."""
        self._need(Right.REWIND)
        self.table.navigate(move)

    def edit(self, *edits: Edit) -> None:
        """Change the position."""
        self._need(Right.EDIT)
        self.table.edit(*edits)

    def revise(self, changes: Changes) -> None:
        """Start the history afresh at the position on show, with another map or other terms."""
        self._need(Right.EDIT)
        rules = self.table.definition.rules
        self.table.navigate(lambda old: Timeline.up_to(carried_over(rules, old.now, changes)))

    def replace(self, other: Table) -> None:
        """Put another game on the table."""
        self._need(Right.EDIT)
        self.table.replace(other)

    def force(self, dice: Iterable[int]) -> None:
        """Set the next rolls, whoever makes them."""
        self._need(Right.FORCE_DICE)
        self.table.queue_dice(faces(dice))

    def saved(self) -> Saved:
        """Give the whole game, with its secrets and its seed."""
        self._need(Right.SAVE)
        return self.table.saved()
