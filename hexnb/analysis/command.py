"""`hexnb simulate` and `hexnb tournament`: many games from the shell."""

import argparse
import sys
from collections.abc import Callable, Collection, Mapping, Sequence
from pathlib import Path

from hexnb.analysis.entrants import files_in
from hexnb.analysis.simulation import Results, simulate
from hexnb.analysis.standings import Standings
from hexnb.analysis.tournaments import tournament
from hexnb.engine.errors import HexnbError, one_of, unknown
from hexnb.engine.scenario import OptionValue
from hexnb.files.writing import write_whole
from hexnb.registry import NAMES
from hexnb.session import storage
from hexnb.session.game import Game, checked_seed, table_of
from hexnb.session.starting import new, resume


def _pair(text: str) -> tuple[str, str]:
    name, equals, value = text.partition("=")
    if not equals:
        raise argparse.ArgumentTypeError(f"write NAME=VALUE, not {text!r}")
    return name, value


def add_game(parser: argparse.ArgumentParser) -> None:
    """Add the arguments that `chosen_game` reads."""
    add = parser.add_argument
    add("game", help=f"a save, a scenario file, or one of {', '.join(NAMES)}")
    add("--scenario", help="for a game given by name")
    add("--option", type=_pair, action="append", default=[], metavar="NAME=VALUE")


def add_players(parser: argparse.ArgumentParser, about: str) -> None:
    """Add the argument that seats a level of the computer."""
    parser.add_argument(
        "--player", type=_pair, action="append", default=[], metavar="SIDE=NAME", help=about
    )


def _shared_parser(name: str, description: str, row: str) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(f"hexnb {name}", description=description, allow_abbrev=False)
    add_game(parser)
    add = parser.add_argument
    add("--seed", type=int, default=0, help="default: 0")
    add("--jobs", type=int, help="how many processes (default: one for each core)")
    add("--csv", type=Path, metavar="FILE", help=f"also write a row for each {row}")
    return parser


def _parser() -> argparse.ArgumentParser:
    parser = _shared_parser("simulate", "Play a game out many times.", "game")
    add = parser.add_argument
    add("-n", type=int, default=500, help="how many games (default: 500)")
    add_players(parser, "default: novice")
    add("--turns", type=int, help="stop each game after so many turns")
    return parser


def _tournament_parser() -> argparse.ArgumentParser:
    about = "Play every bot against every other. Their files are code, and are run as you."
    parser = _shared_parser("tournament", about, "player")
    add = parser.add_argument
    add("players", nargs="+", metavar="PLAYER", help="a folder of bots, a bot's file, or a level")
    add("-n", type=int, default=20, help="how many games for each pairing (default: 20)")
    add("--time-limit", type=float, default=10, metavar="SECONDS", help="a decision (default: 10)")
    return parser


def _value(text: str) -> OptionValue:
    return int(text) if text.isdecimal() else {"true": True, "false": False}.get(text.lower(), text)


def chosen_game(given: argparse.Namespace, seed: int | None, *, hints: bool = True) -> Game:
    """Start the game that a command line names."""
    options = {name: _value(value) for name, value in given.option}
    if given.game in NAMES or not (Path(given.game).suffix or Path(given.game).is_file()):
        name = one_of("game", given.game, NAMES)
        return new(name, given.scenario, seed, None, options, hints=hints)
    if given.scenario:
        raise HexnbError("--scenario goes with a game's name; a file brings its own.")
    seed = None if seed is None else checked_seed(seed)
    return resume(storage.read(given.game, storage.Given(seed, options, hints=hints)))


def _report(results: Results | Standings, csv: Path | None) -> None:
    print(results, flush=True)
    if csv:
        write_whole(csv, results.to_frame().to_csv(lineterminator="\n").encode())


def _run(
    parser: argparse.ArgumentParser,
    arguments: Sequence[str],
    play: Callable[[Game, argparse.Namespace], Results | Standings],
) -> int:
    given = parser.parse_intermixed_args(arguments)
    try:
        if given.csv and not given.csv.parent.is_dir():
            raise HexnbError(f"There is no folder {given.csv.parent} to write {given.csv.name} in.")
        if given.csv and given.csv.is_dir():
            raise HexnbError(f"{given.csv} is a folder. Give --csv a file's name.")
        try:
            results = play(chosen_game(given, given.seed), given)
        except HexnbError as error:
            if error.results:
                _report(error.results, given.csv)
            raise
        _report(results, given.csv)
    except (HexnbError, OSError) as error:
        print(f"{parser.prog}: {error}", file=sys.stderr)
        return 1
    return 130 if results.interrupted else 0


def _simulate(game: Game, given: argparse.Namespace) -> Results:
    if given.turns is None and not game.scenario.victory:
        raise HexnbError("This scenario never ends. Say how long to play: --turns 5.")
    players = {**dict.fromkeys(game.sides, "novice"), **game.players, **dict(given.player)}
    shown = sys.stderr.isatty()
    return simulate(
        game, given.n, players, given.seed, given.jobs, turns=given.turns, progress=shown
    )


def _entries(text: str, levels: Collection[str]) -> Mapping[str, str | Path]:
    path = Path(text)
    if text in levels:
        return {text: text}
    if path.is_dir():
        return files_in(path)
    if path.suffix.lower() == ".py" and path.is_file():
        return {path.stem: path}
    raise unknown("folder, .py file or level called", text, levels)


def _tournament(game: Game, given: argparse.Namespace) -> Standings:
    players: dict[str, str | Path] = {}
    for text in given.players:
        for name, entry in _entries(text, table_of(game).definition.players).items():
            if name in players:
                raise HexnbError(f"Two players are called {name}: {players[name]} and {entry}.")
            players[name] = entry
    settings = {"time_limit": given.time_limit, "progress": sys.stderr.isatty()}
    return tournament(game, players, given.n, given.seed, given.jobs, **settings)


def simulate_command(arguments: Sequence[str]) -> int:
    """Run `hexnb simulate`, and return its exit status."""
    return _run(_parser(), arguments, _simulate)


def tournament_command(arguments: Sequence[str]) -> int:
    """Run `hexnb tournament`, and return its exit status."""
    return _run(_tournament_parser(), arguments, _tournament)
