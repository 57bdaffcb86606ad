"""A room: some tables, their links, and the thread that serves them."""

from __future__ import annotations

import re
import socket
from collections.abc import Callable, Sequence
from contextlib import suppress
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Any

from hexnb.board.driver import driver_of
from hexnb.engine.dice import derive
from hexnb.engine.errors import HexnbError, one_of, whole_number
from hexnb.engine.words import counted
from hexnb.room import seating
from hexnb.room.addresses import Address
from hexnb.room.server import Place, Server
from hexnb.room.store import WATCHER, Chair, Settings, Store, new_token
from hexnb.room.tables import PAUSED, HostedTable
from hexnb.session import storage
from hexnb.session.table import Table

if TYPE_CHECKING:
    from hexnb.session.game import Game

# Seconds after the last arrival at which the computer takes an odd seat.
STAND_IN_AFTER = 30.0


class Room:
    """What `hexnb.host` returns. As a cell's last line it shows every table."""

    def __init__(
        self,
        games: Sequence[Game],
        tables: Sequence[Table],
        store: Store,
        settings: Settings,
        address: Address,
        sockets: list[socket.socket],
    ) -> None:
        self.games = tuple(games)
        self.store, self.settings, self.address = store, settings, address
        self.server: Server = Server(self, address, sockets)
        self.tables = [
            HostedTable(table, number, chairs, store, self.server.loop, self)
            for number, (table, chairs) in enumerate(zip(tables, settings.chairs, strict=True))
        ]
        self.is_open: bool = False
        self.is_restored = False
        self.on_end: list[Callable[[], None]] = []
        self._problem = ""
        self._timer: Any = None
        self._overview: Any = None

    def open(self, *, restored: bool) -> None:
        """Start serving."""
        self.is_open, self.is_restored = True, restored
        for hosted in self.tables:
            hosted.open(restored=restored, paused=self.paused, own_side=self.own_side)
        # Last, so that a folder with settings has all its games.
        self.store.write(self.settings)
        if self.own_side:
            self.enter(Place(self.tables[0], self.own_side), 1)
        if any(chair.visitor for *_, chair in seating.chairs_of(self.tables)):
            self.server.loop.call_soon_threadsafe(self._fill_later)
        self.server.start()

    def __repr__(self) -> str:
        # No link, since a notebook stores this.
        state = f"on port {self.settings.port}" if self.is_open else "closed"
        return f"<room of {counted(len(self.tables), 'table')}, {state}>"

    def __enter__(self) -> Room:
        return self

    def __exit__(self, *error: object) -> None:
        self.close()

    def _repr_mimebundle_(self, **kwargs: Any) -> Any:
        from hexnb.room.overview import Overview

        if self._overview is None or self._overview.comm is None:
            self._overview = Overview(self)
        return self._overview._repr_mimebundle_(**kwargs)

    # For the host

    def link(self, side: str | None, table: int = 0) -> str:
        """Give the link to a side's seat, or with no side, the one for onlookers."""
        return f"{self.address.base}/{self._place(side, table).chair.token}"

    @property
    def class_link(self) -> str:
        """The link at which people give a name, and get the next free seat."""
        return f"{self.address.base}/{self.settings.code}"

    def revoke(self, side: str | None, table: int = 0) -> str:
        """End a link, and put out whoever is using it. Give the new link to that seat."""
        place = self._place(side, table)
        with place.hosted.table.lock:
            place.chair.token, place.chair.visitor = new_token(), ""
        self.store.write(self.settings)
        self.server.put_out_strangers()
        return self.link(side, table)

    @property
    def paused(self) -> bool:
        """Whether all play is held up. Assign to it."""
        return self.settings.paused

    @paused.setter
    def paused(self, paused: bool) -> None:
        self._check_open()
        self.settings.paused = bool(paused)
        self.store.write(self.settings)
        for hosted in self.tables:
            hosted.pause(PAUSED if paused else "")

    def save(self, folder: str | PathLike[str]) -> list[Path]:
        """Save each game that someone has played, for `hexnb.grade` and `hexnb.load`."""
        home, paths = storage.as_path(folder), []
        try:
            home.mkdir(parents=True, exist_ok=True)
        except OSError as error:
            raise HexnbError(f"{home} cannot be made: {error.strerror}.") from None
        games = (
            (t, s) for t in self.tables for s in (*self.store.earlier(t.number), t.table.saved())
        )
        for hosted, saved in games:
            if any(tip.before for tip in saved.tips):
                # The ending keeps one class's files from replacing another's.
                words = re.findall(r"\w+", " ".join(saved.names.values()))
                stem = "-".join([f"table-{hosted.number + 1:02}", *words]).encode()[:120]
                mark = f"{derive('file', saved.seed):016x}"[:6]
                paths.append(home / f"{stem.decode(errors='ignore')}-{mark}.json")
                for old in home.glob(f"table-*-{mark}.json"):
                    old.replace(paths[-1])
                storage.save(saved, paths[-1])
        return paths

    def close(self) -> None:
        """Stop for good: the links end, and hosting again starts afresh. `games` go on."""
        self.end()

    def end(self, *, for_good: bool = True, wait: bool = True) -> None:
        """Stop serving. Unless it is for good, hosting the same games restores this room."""
        if not self.is_open:
            return
        self.is_open = False
        for hosted in self.tables:
            hosted.close()
        self.server.stop(for_good=for_good, wait=wait)
        if for_good:
            with suppress(OSError):
                self.store.retire()
            for hosted in self.tables:
                hosted.table.room_folder = None
        self.store.release()
        for callback in self.on_end:
            callback()

    def _check_open(self) -> None:
        if not self.is_open:
            raise HexnbError("This room is closed. Host its games again for new links.")

    def _place(self, side: str | None, table: int) -> Place:
        self._check_open()
        hosted = self.tables[whole_number("table", table, 0, len(self.tables) - 1)]
        sides = [name for name in hosted.chairs if name != WATCHER]
        return Place(hosted, None if side is None else one_of("side", side, sides))

    # For the overview and a board's Invite

    @property
    def own_side(self) -> str | None:
        return self.settings.own_side

    @property
    def problem(self) -> str:
        """What the host should know has gone wrong."""
        troubles = (
            f"Table {hosted.number + 1}: {text}"
            for hosted in self.tables
            if (text := hosted.problem or getattr(hosted.table.recorder, "problem", ""))
        )
        return self._problem or next(troubles, "")

    def give_to_computer(self, side: str, table: int, plays: bool) -> None:
        """Have the computer play a seat, or hand it back."""
        seating.give_to_computer(self._place(side, table).hosted, side, plays)
        self.store.write(self.settings)

    def free(self, side: str, table: int) -> None:
        """Put someone out, and let the class link give their seat to another."""
        place = self._place(side, table)
        with (real := place.hosted.table).lock:
            place.chair.taken = False
            real.name_people({s: name for s, name in real.names.items() if s != side})
        self.revoke(side, table)
        self.give_to_computer(side, table, False)

    def fill(self) -> None:
        """Have the computer take the empty seats at which someone is waiting."""
        if self.is_open:
            seating.fill(self.tables)
            self._keep()

    # For the server

    def find(self, token: str) -> Place | None:
        """Say where a link leads."""
        places = (Place(t, side or None) for t in self.tables for side in t.chairs)
        return next((p for p in places if self.is_open and p.admits(token)), None)

    def enter(self, place: Place, change: int) -> None:
        """Count someone in at a seat, or out."""
        if place.side and not place.chair.taken and change > 0:
            seating.take(place.hosted, place.side)
            self._keep()
        place.hosted.visit(place.side, change)

    def seat_of(self, visitor: str) -> Chair | None:
        """Find the seat that the class link has given to a browser."""
        return seating.seat_of(self.tables, visitor)

    def seat(self, name: object, visitor: str) -> Chair:
        """Seat someone who has come by the class link."""
        chair = seating.seat(self.tables, name, visitor)
        self._keep()
        self._fill_later()
        return chair

    def _fill_later(self) -> None:
        if self._timer:
            self._timer.cancel()
        self._timer = self.server.loop.call_later(STAND_IN_AFTER, self.fill)

    def _keep(self) -> None:
        try:
            self.store.write(self.settings)
            self._problem = ""
        except HexnbError as error:
            self._problem = str(error)


def room_of(table: Table) -> Room | None:
    """Find the room that hosts a table."""
    hosted = (board for board in driver_of(table).boards if isinstance(board, HostedTable))
    return next((each.room for each in hosted if isinstance(each.room, Room)), None)
