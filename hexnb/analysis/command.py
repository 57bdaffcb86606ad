"""`hexnb simulate`: a simulation from the shell."""

import argparse
import sys
from collections.abc import Sequence
from pathlib import Path

from hexnb.analysis.simulation import Results, simulate
from hexnb.engine.errors import HexnbError, one_of
from hexnb.engine.scenario import OptionValue
from hexnb.files.writing import write_whole
from hexnb.registry import NAMES
from hexnb.session.game import Game
from hexnb.session.starting import load, new


def _pair(text: str) -> tuple[str, str]:
    name, equals, value = text.partition("=")
    if not equals:
        raise argparse.ArgumentTypeError(f"write NAME=VALUE, not {text!r}")
    return name, value


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        "hexnb simulate", description="Play a game out many times.", allow_abbrev=False
    )
    add = parser.add_argument
    add("game", help=f"a save, a scenario file, or one of {', '.join(NAMES)}")
    add("-n", type=int, default=500, help="how many games (default: 500)")
    add("--scenario", help="for a game given by name")
    add(
        "--player",
        type=_pair,
        action="append",
        default=[],
        metavar="SIDE=NAME",
        help="default: novice",
    )
    add("--option", type=_pair, action="append", default=[], metavar="NAME=VALUE")
    add("--seed", type=int, default=0, help="default: 0")
    add("--jobs", type=int, help="how many processes (default: one for each core)")
    add("--turns", type=int, help="stop each game after so many turns")
    add("--csv", type=Path, metavar="FILE", help="also write a row for each game")
    return parser


def _value(text: str) -> OptionValue:
    return int(text) if text.isdecimal() else {"true": True, "false": False}.get(text.lower(), text)


def _game(given: argparse.Namespace) -> Game:
    options = {name: _value(value) for name, value in given.option}
    if given.game in NAMES or not (Path(given.game).suffix or Path(given.game).is_file()):
        return new(one_of("game", given.game, NAMES), given.scenario, given.seed, None, options)
    if given.scenario:
        raise HexnbError("--scenario goes with a game's name; a file brings its own.")
    return load(given.game, given.seed, options=options)


def _report(results: Results, csv: Path | None) -> None:
    print(results, flush=True)
    if csv:
        write_whole(csv, results.to_frame().to_csv(lineterminator="\n").encode())


def simulate_command(arguments: Sequence[str]) -> int:
    """Run the command, and return its exit status."""
    given = _parser().parse_args(arguments)
    try:
        if given.csv and not given.csv.parent.is_dir():
            raise HexnbError(f"There is no folder {given.csv.parent} to write {given.csv.name} in.")
        if given.csv and given.csv.is_dir():
            raise HexnbError(f"{given.csv} is a folder. Give --csv a file's name.")
        game = _game(given)
        if given.turns is None and not game.scenario.victory:
            raise HexnbError("This scenario never ends. Say how long to play: --turns 5.")
        players = {**dict.fromkeys(game.sides, "novice"), **game.players, **dict(given.player)}
        try:
            results = simulate(
                game,
                given.n,
                players,
                given.seed,
                given.jobs,
                turns=given.turns,
                progress=sys.stderr.isatty(),
            )
        except HexnbError as error:
            if error.results:
                _report(error.results, given.csv)
            raise
        _report(results, given.csv)
    except (HexnbError, OSError) as error:
        print(f"hexnb simulate: {error}", file=sys.stderr)
        return 1
    return 130 if results.interrupted else 0
