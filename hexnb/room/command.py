"""`hexnb host`: a room from the shell."""

import argparse
import sys
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from time import sleep
from typing import TYPE_CHECKING

from hexnb.analysis.command import add_game, add_players, chosen_game
from hexnb.engine.errors import HexnbError, whole_number
from hexnb.engine.words import counted
from hexnb.room.hosting import host

if TYPE_CHECKING:
    from hexnb.room.room import Room


def _parser() -> argparse.ArgumentParser:
    about = "Serve games, with a link for each seat. The same command restores the same room."
    parser = argparse.ArgumentParser("hexnb host", description=about, allow_abbrev=False)
    add_game(parser)
    add_players(parser, "a side for the computer")
    add = parser.add_argument
    add("--tables", type=int, default=1, metavar="N", help="how many games (default: 1)")
    add("--no-hints", action="store_true", help="switch the Hint button off")
    add("--lan", action="store_true", help="listen to the network, and not only to this machine")
    add("--port", type=int, help="default: any that is free, and then the same again")
    add("--url", help="the address of a proxy in front of it, like https://example.org/games")
    add("--fresh", action="store_true", help="start afresh, and do not restore an earlier room")
    add("--save", type=Path, metavar="FOLDER", help="on Ctrl+C, save the games there")
    return parser


def _announce(room: "Room") -> None:
    import segno

    tables = counted(len(room.games), "table")
    print(f"{'Restored' if room.is_restored else 'Hosting'} {room.settings.title}, at {tables}.")
    for number, game in enumerate(room.games):
        seats = [side for side in game.sides if side not in game.players]
        for side in (*seats, None):
            print(f"table {number + 1}, {side or 'onlookers'}: {room.link(side, number)}")
    if sys.stdout.isatty() and (room.address.lan or room.address.url):
        segno.make_qr(room.class_link).terminal(compact=True)
    print(f"class link: {room.class_link}")
    if not (room.address.lan or room.address.url):
        print("These links work only on this machine. For others on its network, add --lan.")
    print("Ctrl+C stops it. The same command brings it back.", flush=True)


def host_command(arguments: Sequence[str]) -> int:
    """Run `hexnb host` until Ctrl+C, and return its exit status."""
    from hexnb.room.opening import MOST_TABLES

    parser = _parser()
    given = parser.parse_args(arguments)
    try:
        count = whole_number("--tables", given.tables, 1, MOST_TABLES)
        games = [chosen_game(given, None, hints=not given.no_hints) for _ in range(count)]
        for game in games:
            game.players = {**game.players, **dict(given.player)}
        room = host(games, lan=given.lan, port=given.port, url=given.url, fresh=given.fresh)
        with suppress(KeyboardInterrupt):
            _announce(room)
            told = ""
            while True:
                if told != (told := room.problem) and told:
                    print(f"{parser.prog}: {told}", file=sys.stderr, flush=True)
                sleep(0.5)
        room.end(for_good=False)
        if given.save:
            print(f"Saved {counted(len(room.save(given.save)), 'game')} in {given.save}.")
    except HexnbError as error:
        print(f"{parser.prog}: {error}", file=sys.stderr)
        return 1
    return 0
