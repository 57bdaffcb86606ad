"""`hexnb.host` and `hexnb.join`. They load the server and the board only when they are called."""

from __future__ import annotations

from collections.abc import Iterable
from functools import partial
from typing import TYPE_CHECKING

from hexnb.engine.errors import HexnbError
from hexnb.kit.house_rules import HouseRule, checked
from hexnb.session.game import Game, table_of

if TYPE_CHECKING:
    from hexnb.room.joining import RemoteSeat
    from hexnb.room.room import Room


def host(
    game: Game | Iterable[Game],
    *,
    lan: bool = False,
    port: int | None = None,
    url: str | None = None,
    fresh: bool = False,
) -> Room:
    """Serve a game, or a list of them, with a link for each seat.

    If a room with the same games was never closed, it is restored, unless `fresh` is given.
    """
    from hexnb.board.host import HomeCells
    from hexnb.room.opening import open_room

    games = [*game] if isinstance(game, Iterable) and not isinstance(game, str) else [game]
    for each in games:
        if not isinstance(each, Game):
            raise HexnbError(f"Give a game from hexnb.new, or a list of them, not {each!r}.")
    if not isinstance(lan, bool):
        raise HexnbError(f"lan must be True or False, not {lan!r}.")
    room = open_room([*map(table_of, games)], games, lan=lan, port=port, url=url, fresh=fresh)
    # Running this cell again then restores the room, in place of opening a second one.
    cells = HomeCells(partial(room.end, for_good=False))
    cells.note()
    room.on_end.append(cells.forget)
    return room


def join(link: str, name: str | None = None, *, rules: Iterable[HouseRule] = ()) -> RemoteSeat:
    """Take the seat that a link leads to. A class link needs a `name`."""
    from hexnb.room.joining import RemoteSeat

    return RemoteSeat(link, name, checked(rules))
