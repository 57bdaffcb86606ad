"""Opening a room, or restoring the one that these games were in when their host went away."""

from __future__ import annotations

import json
import socket
from collections.abc import Sequence
from contextlib import ExitStack, suppress
from pathlib import Path
from typing import TYPE_CHECKING, Any

from filelock import Timeout
from tornado.netutil import bind_sockets

from hexnb.engine.dice import derive
from hexnb.engine.errors import HexnbError, whole_number
from hexnb.engine.plain import position_of
from hexnb.files import saves
from hexnb.room import addresses
from hexnb.room.room import Room, room_of
from hexnb.room.store import WATCHER, Chair, Settings, Store, left_open
from hexnb.session import storage
from hexnb.session.table import Table, table_from

if TYPE_CHECKING:
    from collections.abc import Callable

    from hexnb.session.game import Game

MOST_TABLES = 200


def open_room(
    tables: Sequence[Table],
    games: Sequence[Game] | None = None,
    *,
    lan: bool = False,
    port: int | None = None,
    url: str | None = None,
    fresh: bool = False,
    own_side: str | None = None,
) -> Room:
    """Host some tables. If a room was left open with the same games, they are restored from it."""
    _check(tables)
    url = addresses.checked_url(url)
    port = None if port is None else whole_number("port", port, 0, 65535)
    machine = addresses.lan_address() if lan and not url else addresses.LOOPBACK
    with ExitStack() as undo:
        try:
            store = _store_for(tables, is_invitation=bool(own_side))
            undo.callback(store.release)
            old = None if fresh else store.read()
            earlier = [_earlier(store, n, table) for n, table in enumerate(tables)] if old else []
            sockets = _listen(lan, port, old)
            for each in sockets:
                undo.callback(each.close)
            if not old:
                store.retire()
                store.retired = None
                store.folder.mkdir()
        except OSError as error:
            raise HexnbError(
                f"The room cannot be stored in {error.filename}: {error.strerror}."
            ) from None
        for table, restored in zip(tables, earlier, strict=False):
            table.replace(restored)
        settings = old or Settings(_title(tables), [*map(_chairs, tables)], own_side=own_side)
        settings.port, settings.lan, settings.url = sockets[0].getsockname()[1], bool(lan), url
        address = addresses.Address(url or f"http://{machine}:{settings.port}", bool(lan), url)
        games = games or [table.as_game(table) for table in tables]
        room = Room(games, tables, store, settings, address, sockets)
        undo.callback(room.end, for_good=False)
        for table in tables:
            table.room_folder = store.folder
        room.open(restored=bool(old))
        undo.pop_all()
    return room


def reopen(folder: Path, settings: Settings, as_game: Callable[[Table], Game]) -> Room:
    """Restore a room from its folder alone, to listen as it did."""
    store, tables = _take(folder), []
    try:
        tables = [table_from(store.game(n, ()), as_game) for n in range(len(settings.chairs))]
    finally:
        store.release()
    for table in tables:
        table.room_folder = folder
    return open_room(tables, lan=settings.lan, url=settings.url)


def resume_invitation(table: Table) -> Room | None:
    """Find the room that Invite opened for a table, and open it again if its board had closed."""
    if room := room_of(table):
        return room if room.own_side else None
    if not table.room_folder:
        return None
    with suppress(HexnbError):
        old = next((s for folder, s in left_open() if folder == table.room_folder), None)
        if old and old.own_side:
            return open_room([table], lan=old.lan, own_side=old.own_side)
    return None


def _check(tables: Sequence[Table]) -> None:
    if not 0 < len(tables) <= MOST_TABLES:
        raise HexnbError(f"A room has from 1 to {MOST_TABLES} tables, not {len(tables)}.")
    if len({*map(id, tables)}) < len(tables):
        raise HexnbError("Each table needs a game of its own: [hexnb.new(...) for _ in range(12)].")
    for table in tables:
        if table.exercise:
            raise HexnbError("An exercise is for one person, and cannot be hosted.")
        storage.check_storable(table.definition)
        table.timeline.now.state.setup.check_house_rules()
        room = room_of(table)
        if room and [hosted.table for hosted in room.tables] != [*tables]:
            raise HexnbError(f"One of these games is in another room, {room!r}. Close that first.")


def _take(folder: Path) -> Store:
    try:
        return Store(folder)
    except Timeout:
        raise HexnbError("These games are being hosted by another kernel or command.") from None


def _store_for(tables: Sequence[Table], *, is_invitation: bool) -> Store:
    if room := room_of(tables[0]):
        room.end(for_good=False)
    folder = tables[0].room_folder
    if folder and all(table.room_folder == folder for table in tables):
        store = _take(folder)
        # Other games may have had the folder since.
        with suppress(HexnbError, OSError):
            old = store.read()
            if old and [*map(store.seed, range(len(old.chairs)))] == [t.seed for t in tables]:
                return store
        store.release()
    terms = json.dumps([*map(_terms, tables)], sort_keys=True, default=repr)
    mark = derive(tables[0].seed, terms) if is_invitation else derive(Path.cwd(), terms)
    return Store.for_key(f"{tables[0].definition.rules.name}-{mark:016x}")


def _terms(table: Table) -> list[Any]:
    """Describe a game as running the same cell again would give it, whatever its dice."""
    now, head = table.timeline.now, saves.head_of(table.saved())
    kept = (
        "game",
        "scenario",
        "options",
        "components",
        "house_rules",
        "design",
        "names",
        "players",
    )
    start = position_of(now.state) if now.before else now.state.setup.scenario.units
    return [start, *(head.get(key) for key in kept)]


def _earlier(store: Store, number: int, table: Table) -> Table:
    """Open a table's game as the room last had it. Functions come from the game that was given."""
    if store.seed(number) == table.seed and not store.is_ahead_of(number, table.saved()):
        return table.copy()
    house = table.timeline.now.state.setup.house
    restored = table_from(store.game(number, getattr(house, "given", ())), table.as_game)
    bots = {side: bot for side, bot in table.players.items() if callable(bot)}
    restored.players = {**bots, **restored.players}
    return restored


def _listen(lan: bool, port: int | None, old: Settings | None) -> list[socket.socket]:
    number = port if port is not None else old.port if old else 0
    try:
        return bind_sockets(
            number, addresses.EVERYWHERE if lan else addresses.LOOPBACK, socket.AF_INET
        )
    except OSError as error:
        again = " The room's links name it; with another port, send them out again." if old else ""
        raise HexnbError(f"Port {number} cannot be used: {error.strerror}.{again}") from None


def _chairs(table: Table) -> dict[str, Chair]:
    return {side: Chair() for side in (*table.timeline.now.state.setup.sides, WATCHER)}


def _title(tables: Sequence[Table]) -> str:
    first = tables[0]
    setup = first.timeline.now.state.setup
    titles = dict.fromkeys((first.definition.title(setup), setup.scenario.title))
    return ": ".join(titles)
