"""Playing a position out many times, and the win rates that come of it."""

import math
import warnings
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from statistics import NormalDist
from typing import TYPE_CHECKING, Any, TypeVar

from hexnb.analysis.workers import reported
from hexnb.engine.dice import derive
from hexnb.engine.errors import HexnbError, one_of, whole_number
from hexnb.engine.history import Moment
from hexnb.engine.words import counted
from hexnb.session.game import Game, checked_seed, table_of
from hexnb.session.table import Players

if TYPE_CHECKING:
    import pandas as pd

T = TypeVar("T")


@dataclass(frozen=True, slots=True)
class _Row:
    number: int
    winners: tuple[str, ...]
    finished: bool
    turn: int
    score: tuple[float, ...]


@dataclass(frozen=True)
class Experiment:
    """All that a worker needs. `start` has the players seated, and no history."""

    start: Game
    seed: int
    turns: int | None
    terms: str = ""
    """What tells it from the others of a run, for an error to say."""

    def play(self, number: int) -> Game:
        game = self.start.fork(derive("simulation", self.seed, number) >> 1)
        try:
            game.autoplay(self.turns)
        except HexnbError as error:
            raise HexnbError(f"In game {number}{self.terms}, turn {game.turn}: {error}") from error
        return game

    def row(self, number: int) -> _Row:
        return _row(number, self.play(number))


def _row(number: int, game: Game) -> _Row:
    result, score = game.result, tuple(map(float, game.score.values()))
    return _Row(
        number, result.winners if result else (), bool(result and result.finished), game.turn, score
    )


def wilson(rate: float, n: int, confidence: float = 0.95) -> tuple[float, float]:
    """Give the Wilson score interval of a rate seen in `n` trials."""
    z = NormalDist().inv_cdf((1 + confidence) / 2)
    middle = rate + z * z / (2 * n)
    half = z * math.sqrt(rate * (1 - rate) / n + z * z / (4 * n * n))
    low, high = ((middle + way * half) / (1 + z * z / n) for way in (-1, 1))
    # Rounding must not leave the rate itself outside.
    return max(0.0, min(rate, low)), min(1.0, max(rate, high))


class Results:
    """The games of a simulation, a row each. `interrupted` says that it was cut short."""

    def __init__(self, experiment: Experiment, rows: list[_Row], interrupted: bool) -> None:
        self._experiment = experiment
        self._rows = sorted(rows, key=lambda row: row.number)
        self._start = experiment.start
        self.interrupted = interrupted

    def __len__(self) -> int:
        return len(self._rows)

    def __repr__(self) -> str:
        lines = [counted(len(self), "game") + (" (interrupted)" if self.interrupted else "")]
        for side in self._start.sides if self._rows else ():
            player, (low, high) = self._start.players[side], self.interval(side)
            name = getattr(player, "__name__", player)
            wins = f"{side} ({name}) wins {self.win_rate(side):.1%}"
            lines.append(f"{wins}, 95% interval {low:.1%} to {high:.1%}")
        if undecided := sum(not row.finished for row in self._rows):
            lines.append(f"{counted(undecided, 'game')} stopped with no verdict")
        return "\n".join(lines)

    def win_rate(self, side: str) -> float:
        """Give the share of games that a side won, alone or jointly."""
        one_of("side", side, self._start.sides)
        if not self._rows:
            raise HexnbError("No game was finished before the run was cut short.")
        return sum(side in row.winners for row in self._rows) / len(self)

    def interval(self, side: str, confidence: float = 0.95) -> tuple[float, float]:
        """Give the Wilson score interval of a side's win rate."""
        if not isinstance(confidence, float) or not 0 < confidence < 1:
            raise HexnbError(f"confidence must be between 0 and 1, like 0.95, not {confidence!r}.")
        return wilson(self.win_rate(side), len(self), confidence)

    def game(self, number: int) -> Game:
        """Play one of the games again, for its board and its history."""
        if whole_number("The game's number", number, 0) not in {row.number for row in self._rows}:
            raise HexnbError(f"Game {number} is not among these {len(self)} results.")
        game = self._experiment.play(number)
        if _row(number, game) not in self._rows:
            warnings.warn(
                f"Game {number} went differently this time. A bot has changed since the run, "
                "remembers earlier games, or draws on more than its rng.",
                stacklevel=2,
            )
        return game

    def to_frame(self) -> "pd.DataFrame":
        """Give a row for each game: who won, whether it finished, its last turn and the scores."""
        import pandas as pd

        columns = [
            "game",
            "winners",
            "finished",
            "turn",
            *(f"score_{s}" for s in self._start.sides),
        ]
        rows = [(r.number, "+".join(r.winners), r.finished, r.turn, *r.score) for r in self._rows]
        return pd.DataFrame(rows, columns=columns).set_index("game")

    def plot(self, ax: Any = None) -> Any:
        """Plot the win rates with their intervals, and return the matplotlib axes."""
        from hexnb.analysis.record import axes

        ax, presenter = axes(ax), table_of(self._start).definition.presenter
        for side in reversed(self._start.sides):
            rate, (low, high) = self.win_rate(side), self.interval(side)
            bars = [[100 * (rate - low)], [100 * (high - rate)]]
            color = presenter.side_colors[side]
            ax.barh(presenter.side_labels[side], 100 * rate, xerr=bars, color=color, capsize=4)
        ax.set(
            xlim=(0, 100), xlabel=f"Percent of {counted(len(self), 'game')} won, with 95% interval"
        )
        return ax


def starting_point(game: object) -> Game:
    """Copy the position that a game stands at, to be played out. It leaves the history behind."""
    if not isinstance(game, Game):
        raise HexnbError(f"Give a game from hexnb.new or hexnb.load, not {game!r}.")
    if game.result:
        raise HexnbError("This game is over. Go back first, as with game.step = game.find_step(1).")
    table = table_of(game)
    state = table.timeline.now.state
    state.setup.check_house_rules()
    return Game(table.fork(Moment(state), 0))


def prepare(
    game: Game, players: Players | None, seed: int, turns: int | None, terms: str = ""
) -> Experiment:
    """Check what a simulation is asked for, and seat its players."""
    start, table = starting_point(game), table_of(game)
    seats = {**game.players, **table.checked_players({} if players is None else players)}
    if empty := [side for side in game.sides if side not in seats]:
        raise HexnbError(f"Every side needs a player, like players={{{empty[0]!r}: 'novice'}}.")
    if turns is None and not game.scenario.victory:
        raise HexnbError("This scenario never ends. Say how long to play: turns=5.")
    start.players = seats
    limit = None if turns is None else whole_number("turns", turns, 1)
    return Experiment(start, checked_seed(seed), limit, terms)


def _in_rotation(experiments: Sequence[Experiment], number: int) -> tuple[int, _Row]:
    """Take the experiments in turn, so that an interrupt leaves them about level."""
    game, which = divmod(number, len(experiments))
    return which, experiments[which].row(game)


def play_out(
    experiments: Sequence[Experiment],
    n: int,
    jobs: int | None,
    progress: bool,
    report: Callable[[list[Results]], T],
) -> T:
    """Play `n` games of each experiment in one run of the workers, and report on their results."""
    each = whole_number("n", n, 1)

    def so_far(done: list[tuple[int, _Row]]) -> T:
        rows: list[list[_Row]] = [[] for _ in experiments]
        for which, row in done:
            rows[which].append(row)
        return report(
            [Results(e, r, len(r) < each) for e, r in zip(experiments, rows, strict=True)]
        )

    job = partial(_in_rotation, experiments)
    return reported(job, each * len(experiments), jobs, progress, so_far)


def simulate(
    game: Game,
    n: int = 500,
    players: Players | None = None,
    seed: int = 0,
    jobs: int | None = None,
    *,
    turns: int | None = None,
    progress: bool = True,
) -> Results:
    """Play a game out `n` times from where it stands, each with its own dice."""
    return play_out([prepare(game, players, seed, turns)], n, jobs, progress, lambda each: each[0])
