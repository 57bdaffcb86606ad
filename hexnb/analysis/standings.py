"""What came of a tournament: a table of its players, and one of its games."""

import warnings
from collections import Counter
from collections.abc import Iterable, Mapping
from functools import cached_property, partial
from typing import TYPE_CHECKING, Any, NamedTuple

from hexnb.analysis.guard import Data, unguarded
from hexnb.analysis.matches import Matches, problem_in
from hexnb.analysis.ratings import ratings
from hexnb.engine.errors import HexnbError, whole_number
from hexnb.engine.words import counted
from hexnb.files.spreadsheet import as_frame, inert
from hexnb.session.game import Game

if TYPE_CHECKING:
    import pandas as pd

_COLUMNS = {
    "player": "object",
    **dict.fromkeys(("rating", "low", "high"), "float64"),
    **dict.fromkeys(("games", "wins", "draws", "losses", "forfeits"), "int64"),
    "problem": "object",
}


class _Played(NamedTuple):
    seats: dict[str, str]
    winner: str
    forfeit: str
    problem: str
    turn: int
    step: int


def _played(seats: dict[str, str], answer: Data) -> _Played:
    blamed = answer.get("blamed")
    winners = [side for side in seats if side != blamed] if blamed else answer["winners"]
    winner = seats[winners[0]] if len(winners) == 1 else ""
    forfeit = seats[blamed] if blamed else ""
    return _Played(seats, winner, forfeit, problem_in(answer), answer["turn"], answer["step"])


class Standings:
    """A tournament's results. `interrupted` says that it was cut short."""

    def __init__(
        self, matches: Matches, barred: Mapping[str, str], interrupted: bool, done: Iterable[Data]
    ) -> None:
        """`barred` says why each file that took no part would not load."""
        self._matches, self._barred, self.interrupted = matches, barred, interrupted
        answers = {answer["number"]: answer for answer in done}
        self._games = {n: _played(matches.seats(n), answers[n]) for n in sorted(answers)}

    def __len__(self) -> int:
        return len(self._games)

    def __repr__(self) -> str:
        frame = self.to_frame()
        table = frame.drop(columns="problem").to_string(float_format="{:.0f}".format, na_rep="-")
        problems = (f"{name}: {problem}" for name, problem in frame.problem.items() if problem)
        return "\n".join([self._caption, table, *problems])

    def _repr_html_(self) -> str:
        table = self.to_frame().to_html(float_format="{:.0f}".format, na_rep="-")
        return f"<p>{self._caption}</p>{table}"

    @property
    def _caption(self) -> str:
        cut = " (interrupted)" if self.interrupted else ""
        return f"{counted(len(self), 'game')}{cut}. Low to high is a rating's 95% interval."

    @cached_property
    def _ratings(self) -> dict[str, tuple[float, float, float]]:
        def scored(game: _Played) -> tuple[str, str, float]:
            one, other = game.seats.values()
            return one, other, {one: 1.0, other: 0.0}.get(game.winner, 0.5)

        return ratings(map(scored, self._games.values()))

    def _row(self, name: str) -> dict[str, Any]:
        games = {n: game for n, game in self._games.items() if name in game.seats.values()}
        winners = Counter(game.winner for game in games.values())
        forfeits = [f"Game {n}: {g.problem}" for n, g in games.items() if g.forfeit == name]
        return {
            "player": name,
            **dict(zip(("rating", "low", "high"), self._ratings.get(name, ()), strict=False)),
            "games": len(games),
            "wins": winners[name],
            "draws": winners[""],
            "losses": len(games) - winners[name] - winners[""],
            "forfeits": len(forfeits),
            "problem": forfeits[0] if forfeits else self._barred.get(name, ""),
        }

    def to_frame(self) -> "pd.DataFrame":
        """Give a row for each player, best first."""
        rows = [self._row(name) for name in (*self._matches.entrants, *self._barred)]
        # Rounded, so that level players stay in the order given on every machine.
        rows.sort(key=lambda row: -round(row.get("rating", float("-inf")), 3))
        return as_frame(rows, _COLUMNS).set_index("player")

    def games(self) -> "pd.DataFrame":
        """Give a row for each game: who played each side, who won, and who forfeited and why."""
        sides = {side: inert(f"player_{side}") for side in self._matches.start.sides}
        texts = dict.fromkeys((*sides.values(), "winner", "forfeit", "problem"), "object")
        rows = [
            {"game": n, **{sides[s]: name for s, name in game.seats.items()}, **game._asdict()}
            for n, game in self._games.items()
        ]
        return as_frame(rows, {"game": "int64", **texts, "turn": "int64"}).set_index("game")

    def game(self, number: int) -> Game:
        """Play a game again in this process, up to its end or to the decision that forfeited it."""
        if whole_number("The game's number", number, 0) not in self._games:
            raise HexnbError(f"Game {number} is not among these {len(self)} results.")
        was, game = self._games[number], self._matches.fresh(number)
        again = unguarded(partial(self._matches.play, game, steps=was.step), number)
        now = _played(was.seats, again)
        if (now.turn, now.step) != (was.turn, was.step) or (not was.forfeit and now != was):
            warnings.warn(
                f"Game {number} went differently this time. A bot has changed since the run, "
                "remembers earlier games, or draws on more than its rng.",
                stacklevel=2,
            )
        game.players = {}
        return game
