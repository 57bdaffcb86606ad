"""A hosted game: its mirrors, who is at them, and the computer's turns."""

from __future__ import annotations

import asyncio
import secrets
from collections import Counter
from collections.abc import Callable
from functools import partial

from hexnb.board.driver import driver_of
from hexnb.engine.errors import HexnbError
from hexnb.engine.history import Moment
from hexnb.room.mirror import Draft, Mirror
from hexnb.room.store import WATCHER, Chair, Journal, Store
from hexnb.session.rights import Right
from hexnb.session.seat import Seat
from hexnb.session.table import Table

_PLAYING = Right.PLAY | Right.REPLAY
# The seed and the rival's secrets can do no harm once the game is over.
_AFTERWARD = _PLAYING | Right.SAVE | Right.LOOK_AS_ANOTHER_SIDE
PAUSED, CLOSED = "The host has paused the game.", "The room has closed."


class HostedTable:
    """To the table's driver this is one more board, so it hears of a computer's turn as a whole.

    All that it changes is under the table's lock.
    """

    is_showing = False

    def __init__(
        self,
        table: Table,
        number: int,
        chairs: dict[str, Chair],
        store: Store,
        loop: asyncio.AbstractEventLoop,
        room: object,
    ) -> None:
        self.table, self.number, self.chairs, self.room = table, number, chairs, room
        self._store, self._loop = store, loop
        self.visitors = Counter[str | None]()
        """How many pages and programs are at each side."""
        self.listeners: set[Callable[[], None]] = set()
        self.problem = self._paused = ""
        self._is_due, self._failed_at = False, -1
        self._seats: dict[str | None, Seat] = {}
        self._journal: Journal | None = None

    def open(self, *, restored: bool, paused: bool, own_side: str | None) -> None:
        """Start recording and following the table."""
        table, store, number, self.own_side = self.table, self._store, self.number, own_side
        with table.lock:
            driver = driver_of(table)
            driver.stop()
            if restored:
                journal = Journal(store.journal(number), table.saved(), goes_on=True)
                table.recorder = self._journal = journal
                journal.record(table.saved())
            self._guard_dice()
            sides = [side for side in self.chairs if side != WATCHER]
            for n, side in enumerate(sides):
                keep = partial(store.keep_draft, number, n)
                self._seats[side] = Seat(
                    Mirror(table, side, store.draft(number, n), keep), side, _PLAYING
                )
            self._seats[None] = Seat(
                Mirror(table, None, Draft(), lambda _: None), None, Right.REPLAY
            )
            driver.loop = self._loop
            driver.boards.append(self)
            table.subscribe(self._guard_dice, first=True)
            self.pause(PAUSED if paused else "")

    def close(self) -> None:
        """Leave the table as an ordinary game."""
        with self.table.lock:
            driver = driver_of(self.table)
            if self in driver.boards:
                self.pause(CLOSED)
                driver.boards.remove(self)
                driver.loop, driver.is_held = None, False
            self.table.unsubscribe(self._guard_dice)
            self.table.recorder = None

    def _guard_dice(self, before: Moment | None = None, after: Moment | None = None) -> None:
        """Give any game that comes to this table a seed that its rolls cannot betray."""
        table, mirrors = self.table, [*map(self.mirror, self._seats)]
        is_known = any(m.has_given_seed for m in mirrors) and after and not after.state.result
        if is_known or self._journal is None or table.recorder is not self._journal:
            for mirror in mirrors:
                mirror.has_given_seed = False
            table.seed = secrets.randbits(128) | 1 << 128
            saved = table.saved()
            table.recorder = self._journal = Journal(self._store.journal(self.number), saved)
            self._journal.record(saved)

    def seat(self, side: str | None) -> Seat:
        """Give a side's seat, or the onlookers'."""
        return self._seats[side]

    def mirror(self, side: str | None) -> Mirror:
        """Give the table as a side has it."""
        mirror = self._seats[side].table
        assert isinstance(mirror, Mirror)
        return mirror

    def pause(self, why: str) -> None:
        """Stop all play, with a reason, or with none let it go on."""
        with self.table.lock:
            self._paused, driver_of(self.table).is_held = why, bool(why)
            if why:
                driver_of(self.table).stop()
            self.catch_up()

    def visit(self, side: str | None, change: int) -> None:
        """Count someone in or out."""
        with self.table.lock:
            self.visitors[side] += change
            self.catch_up()

    # What the driver calls

    def refresh(self, *, watched: bool = False) -> None:
        """Catch up soon, and on the room's thread, so that a cell's steps wait for no guest."""
        if not self._is_due:
            self._is_due = True
            self._loop.call_soon_threadsafe(self.catch_up)

    def start_over(self, other: Table) -> None:
        """Have the guests forget the game on the table, which another is about to replace."""
        if {*other.timeline.now.state.setup.sides, WATCHER} != self.chairs.keys():
            raise HexnbError("This table's links are for other sides. Stop hosting it first.")
        for side in self._seats:
            self.mirror(side).start_over()

    # Following

    def catch_up(self) -> None:
        """Bring every mirror up to date, tell their boards, and let the computer act."""
        table = self.table
        with table.lock:
            self._is_due, revision = False, -1
            if self not in driver_of(table).boards:
                return
            mirrors, changed = [*map(self.mirror, self._seats)], set[Mirror]()
            # One side's draft, once played, can bring another's turn.
            while revision != (revision := table.revision):
                changed.update(mirror for mirror in mirrors if mirror.follow())
            company = self._company()
            for mirror in mirrors:
                if (mirror.company, mirror.paused) != (company, self._paused):
                    mirror.company, mirror.paused = company, self._paused
                    changed.add(mirror)
                if self._set_rights(mirror) or mirror in changed:
                    driver_of(mirror).tell()
            for listener in tuple(self.listeners):
                listener()
            if not self._paused and self._failed_at != table.revision:
                self.problem = ""
                driver_of(table).start(self._fail)

    def _fail(self, error: Exception) -> None:
        self.problem, self._failed_at = str(error), self.table.revision

    def _set_rights(self, mirror: Mirror) -> bool:
        seat = self._seats[mirror.side]
        rights = _AFTERWARD if self.table.timeline.now.state.result else _PLAYING
        if mirror.side == self.own_side and rights != _PLAYING:
            rights |= Right.STUDY
        if mirror.side is None or seat.rights == rights:
            return False
        seat.rights = rights
        if rights == _PLAYING:
            mirror.start_over()
        return True

    def _company(self) -> dict[str, str]:
        def standing(side: str) -> str:
            if not self.visitors[side]:
                return "away" if self.chairs[side].taken else "empty"
            return "ready" if self.mirror(side).is_ready else "here"

        return {side: standing(side) for side in self._seats if side}
