"""Putting a student's work into one file, and taking it up again from that file."""

import re
from collections.abc import Iterable, Sequence
from datetime import date

from hexnb.engine.errors import HexnbError
from hexnb.files import homework, saves
from hexnb.files.checking import located
from hexnb.files.saves import Saved
from hexnb.lessons import record
from hexnb.session import autosave, storage
from hexnb.session.game import Game, table_of
from hexnb.session.table import table_from


def hand_in(path: storage.FileName, name: str, games: Iterable[Game] = ()) -> None:
    """Write all the work recorded so far, and any games, to one file for the teacher."""
    chosen = [games] if isinstance(games, Game) else list(games)
    if strays := [game for game in chosen if not isinstance(game, Game)]:
        raise HexnbError(f"Hand in games from hexnb.new or hexnb.load, not {strays[0]!r}.")
    storage.write(storage.as_path(path), packed(name, [table_of(g).saved() for g in chosen]))


def packed(name: str, games: Sequence[Saved]) -> bytes:
    """Make a hand-in, unless it could not be opened again."""
    for game in games:
        storage.check_storable(game.definition)
    data = homework.write(name, record.read(), [saves.write(game) for game in games])
    with located("The hand-in is not written, since it could not be opened again"):
        found = storage.read_hand_in(data)
        assert found
        for save in found.games:
            storage.handed_in_game(save)
    return data


def file_name(name: str) -> str:
    """Name the file after its student and the day."""
    return "-".join([*re.findall(r"\w+", name)[:5], "hexnb", f"{date.today()}.json"])


def carry_on(found: homework.HandIn) -> None:
    """Add a hand-in's work to this user's, and put its games under Continue."""
    games = [storage.handed_in_game(save) for save in found.games]
    known = set(record.read())
    record.add(entry for entry in found.work if entry not in known)
    for game in games:
        autosave.keep_now(table_from(game, Game))
