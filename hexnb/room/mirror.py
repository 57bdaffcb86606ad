"""One seat's copy of a hosted table."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import dataclass, replace
from time import monotonic
from typing import Any

from hexnb.board.driver import driver_of
from hexnb.engine.actions import STOP, Action
from hexnb.engine.errors import HexnbError, IllegalAction
from hexnb.engine.events import seen_by
from hexnb.engine.history import HINT, PERSON, Moment
from hexnb.engine.position import Position
from hexnb.engine.rules import asked_early, to_act
from hexnb.engine.state import State
from hexnb.files.saves import Saved
from hexnb.session.table import Stale, Table
from hexnb.session.timeline import Timeline


@dataclass(frozen=True)
class Order:
    """A step that waits for its side's turn, and who chose it."""

    actions: tuple[Action, ...]
    by: str


@dataclass(frozen=True)
class Draft:
    """The orders that a side has given early, and when."""

    turn: int = 0
    phase: str = ""
    orders: tuple[Order, ...] = ()


class Mirror(Table):
    """It changes only when its side could see a change, so not even the timing tells a secret.

    Where all give orders at once, it runs ahead with a draft, and plays that on the real table when
    its side's turn comes. The game's history therefore reads as it would at one screen.
    """

    def __init__(
        self, real: Table, side: str | None, draft: Draft, keep: Callable[[Draft], None]
    ) -> None:
        """`keep` stores each new draft before anyone is shown it."""
        super().__init__(real.definition, real.timeline, real.seed, real.players, real.as_game)
        self.real, self.side, self.lock = real, side, real.lock
        self.draft, self._keep = draft, keep
        self.paused = ""
        self.halt = lambda state: self.paused
        self.changed_at = monotonic()
        self._origin: Moment | None = None
        """The real moment that the draft goes on from."""
        self._followed = -1
        self.has_given_seed = False
        driver_of(self).is_held = True

    # Reading

    def settled(self, moment: Moment) -> Moment:
        return self._origin if self._origin and moment.index >= self._origin.index else moment

    def saved(self, timeline: Timeline | None = None) -> Saved:
        self.has_given_seed = True
        return self.real.saved()

    @property
    def must_act(self) -> bool:
        """Whether the game waits for the person in this seat."""
        asked = to_act(self.timeline.now.state)
        return bool(asked) and asked == self.side and asked not in self.players and not self.paused

    @property
    def is_ready(self) -> bool:
        """Whether this side has committed its orders, and waits for the others'."""
        state = self.timeline.now.state
        is_asked = any(f.simultaneous and f.side(state) == self.side for f in state.stack)
        return bool(state.stack) and state.stack[-1].simultaneous and not is_asked

    def _seen(self, state: State[Any]) -> State[Any]:
        seen: State[Any] = Position(self.definition.rules, state).observe(self.side).state
        return seen

    def _last_seen(self) -> Moment:
        """Go back over the steps of which this side knows nothing."""
        moment = self.real.timeline.now
        while (
            moment.before
            and moment.events
            and not seen_by(self.side, moment.events)
            and self._seen(moment.state) == self._seen(moment.before.state)
        ):
            moment = moment.before
        return moment

    # Following

    def follow(self) -> bool:
        """Catch up with the real table, and say whether there is anything new to show."""
        real = self.real
        if self._followed == real.revision:
            return False
        is_new = (self.players, self.names) != (real.players, real.names)
        if self.timeline.now.state.setup is not real.timeline.now.state.setup:
            self.start_over()
        self.definition, self.seed, self.recorder = real.definition, real.seed, real.recorder
        self.players, self.names = real.players, real.names
        self._hand_in()
        self._followed, origin, timeline = real.revision, self._last_seen(), self.timeline
        early = (
            asked_early(origin.state, self.side)
            if self.side and self.side not in real.players
            else None
        )
        if early is None:
            self._origin = None
            self._store(Draft())
            if to_act(real.timeline.now.state) == self.side:
                timeline = real.timeline
            elif timeline.now is not origin or timeline.tip is not origin:
                timeline = Timeline.up_to(origin)
        elif origin is not self._origin:
            timeline = self._drafted(origin, early)
        if timeline is not self.timeline:
            self.timeline, self.changed_at, is_new = timeline, monotonic(), True
        self.revision += is_new
        return is_new

    def start_over(self) -> None:
        """Drop the draft, and have this seat's boards forget what they were looking at."""
        self._store(Draft())
        self._origin, self._followed = None, -1
        for board in driver_of(self).boards:
            board.start_over(self.real)

    def _is_current(self, state: State[Any]) -> bool:
        return (self.draft.turn, self.draft.phase) == (state.turn, state.phase)

    def _hand_in(self) -> None:
        """Play the draft, if its turn has come."""
        now = self.real.timeline.now
        if not (self.draft.orders and to_act(now.state) == self.side):
            return
        if self._is_current(now.state):
            # A host that was killed partway through has some of them already.
            played = 0
            while now.before and self._is_current(now.before.state) and now.actions:
                now = now.before
                played += to_act(now.state) == self.side
            # An edit by the umpire can make an order impossible.
            with suppress(HexnbError):
                for order in self.draft.orders[played:]:
                    self._pass_on(order)
        self._store(Draft())

    def _drafted(self, origin: Moment, early: State[Any]) -> Timeline:
        """Lay the draft over a position."""
        orders = self.draft.orders if self._is_current(early) else ()
        barrier = origin.barrier or "it was another side's step"
        base = replace(origin, state=early, barrier=barrier, opening=None)
        old, self._origin, self.timeline = self.timeline, origin, Timeline.up_to(base)
        paused, self.paused = self.paused, ""
        with suppress(HexnbError):
            for order in orders:
                self.timeline = self._with(order)
        new, self.timeline, self.paused = self.timeline, old, paused
        self._note(new)
        return new

    def _with(self, order: Order) -> Timeline:
        after = self.advance(self.side, order.actions, [])
        if after.drawn != self.timeline.now.drawn:
            raise IllegalAction("That rolls a die, and so must wait for your turn.")
        after.by = order.by
        return self.timeline.extended(after)

    def _note(self, timeline: Timeline) -> None:
        assert self._origin
        state, steps = self._origin.state, timeline.now.story()[self._origin.index + 1 :]
        orders = tuple(Order(step.actions, step.by) for step in steps)
        self._store(Draft(state.turn, state.phase, orders) if orders else Draft())

    def _store(self, draft: Draft) -> None:
        if draft != self.draft:
            self._keep(draft)
            self.draft = draft

    # Writing

    def _pass_on(self, order: Order) -> None:
        revision = self.real.revision
        try:
            self.real.play(str(self.side), order.actions, None, (), order.by)
        except Exception:
            # If the revision has moved, the step was taken and one of the host's observers failed.
            if self.real.revision == revision:
                raise

    def _check(self, revision: int | None) -> None:
        if self.follow():
            driver_of(self).tell()
        if revision is not None and revision != self.revision:
            raise Stale("The game has moved on since that was decided. Nothing has changed.")
        if self.paused:
            raise IllegalAction(self.paused)
        if self.side in self.players:
            raise IllegalAction("The host has given this seat to the computer.")

    def play(
        self,
        side: str,
        actions: tuple[Action, ...],
        revision: int | None,
        dice: Iterable[int] = (),
        by: str = PERSON,
    ) -> None:
        with self.lock:
            self._check(revision)
            state = self.timeline.now.state
            if any(a.kind == STOP.kind for a in actions) and not (
                state.stack and state.stack[-1].offers_stop(state) and not self._origin
            ):
                raise IllegalAction("Only the host can stop this game. You can concede.")
            order = Order(actions, HINT if self.hinted is self.timeline.now else by)
            if self._origin and not any(action.kind == "concede" for action in actions):
                self._commit(self._with(order))
            else:
                self._pass_on(order)
                self._caught_up()

    def navigate(self, move: Callable[[Timeline], Timeline]) -> None:
        with self.lock:
            self._check(None)
            if self._origin:
                self._commit(move(self.timeline))
            else:
                self.real.navigate(move)
                self._caught_up()

    def _caught_up(self) -> None:
        self.follow()
        self.tell()

    def _commit(self, timeline: Timeline) -> None:
        self._note(timeline)
        self.timeline, self.changed_at = timeline, monotonic()
        self.revision += 1
        self.tell()
