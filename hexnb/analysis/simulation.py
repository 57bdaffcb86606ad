"""Playing a position out many times, on every core or on a cluster."""

import math
import sys
import warnings
from collections.abc import Generator
from concurrent.futures import BrokenExecutor
from contextlib import closing, suppress
from dataclasses import dataclass
from itertools import islice
from pickle import PicklingError
from statistics import NormalDist
from typing import TYPE_CHECKING, Any

from hexnb.engine.dice import derive
from hexnb.engine.errors import HexnbError, native, one_of, whole_number
from hexnb.engine.history import Moment
from hexnb.engine.words import counted
from hexnb.session.game import Game, checked_seed, table_of
from hexnb.session.table import Players

if TYPE_CHECKING:
    import pandas as pd

    from hexnb.analysis.parcel import Parcel

# Games sent to a worker at once: few, so that an interrupt loses little.
_BATCH = 4
# Batches sent at once to a backend that reports nothing until it has done them all.
_ROUND = 64


@dataclass(frozen=True, slots=True)
class _Row:
    number: int
    winners: tuple[str, ...]
    finished: bool
    turn: int
    score: tuple[float, ...]


@dataclass(frozen=True)
class _Experiment:
    """All that a worker needs. `start` has the players seated, and no history."""

    start: Game
    seed: int
    turns: int | None

    def play(self, number: int) -> Game:
        game = self.start.fork(derive("simulation", self.seed, number) >> 1)
        try:
            game.autoplay(self.turns)
        except HexnbError as error:
            raise HexnbError(f"In game {number}, turn {game.turn}: {error}") from error
        return game


def _rows(parcel: "Parcel[_Experiment]", numbers: range) -> list[_Row]:
    return [_row(number, parcel.value.play(number)) for number in numbers]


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

    def __init__(self, experiment: _Experiment, rows: list[_Row], interrupted: bool) -> None:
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
    from tqdm import tqdm

    if not isinstance(game, Game):
        raise HexnbError(f"Simulate a game from hexnb.new or hexnb.load, not {game!r}.")
    if game.result:
        raise HexnbError("This game is over. Go back first, as with game.step = game.find_step(1).")
    table = table_of(game)
    seats = {**game.players, **table.checked_players({} if players is None else players)}
    if empty := [side for side in game.sides if side not in seats]:
        raise HexnbError(f"Every side needs a player, like players={{{empty[0]!r}: 'novice'}}.")
    if turns is None and not game.scenario.victory:
        raise HexnbError("This scenario never ends. Say how long to play: turns=5.")
    start = Game(table.fork(Moment(table.timeline.now.state), 0))
    start.players = seats
    limit = None if turns is None else whole_number("turns", turns, 1)
    experiment = _Experiment(start, checked_seed(seed), limit)
    total, workers = whole_number("n", n, 1), _workers(jobs)
    rows: list[_Row] = []
    # A notebook paints stderr red, and keeps the stripe after the bar has gone.
    stream = sys.stdout if "ipykernel" in sys.modules else sys.stderr
    with (
        tqdm(total=total, unit="game", disable=not progress, leave=False, file=stream) as bar,
        suppress(KeyboardInterrupt),
        closing(_batches(experiment, total, workers)) as batches,
    ):
        try:
            for batch in batches:
                rows += batch
                bar.update(len(batch))
        except HexnbError as error:
            kept = f"`error.results` keeps the {counted(len(rows), 'game')} that had finished."
            error.add_note(f"{kept} In a notebook, that is `sys.last_value.results`.")
            error.results = Results(experiment, rows, interrupted=True)
            raise
    return Results(experiment, rows, interrupted=len(rows) < total)


def _workers(jobs: object) -> int:
    from joblib.parallel import get_active_backend

    if jobs is None:
        return get_active_backend()[1] or -1
    number = native(jobs)
    return number if type(number) is int and number < 0 else whole_number("jobs", jobs, 1)


def _batches(
    experiment: _Experiment, total: int, workers: int
) -> Generator[list[_Row], None, None]:
    from joblib import Parallel, delayed
    from joblib.parallel import get_active_backend

    from hexnb.analysis.parcel import Parcel

    size, parcel = 1 if workers == 1 else _BATCH, Parcel(experiment)
    spans = (range(first, min(first + size, total)) for first in range(0, total, size))
    tasks = (delayed(_rows)(parcel, span) for span in spans)
    with warnings.catch_warnings():
        # After an interrupt, joblib advises on the tasks that were dropped.
        warnings.filterwarnings("ignore", ".*adjusting the input task iterator")
        try:
            if get_active_backend()[0].supports_return_generator:
                yield from Parallel(workers, return_as="generator_unordered", batch_size=1)(tasks)
            else:
                with Parallel(workers, batch_size=1) as parallel:
                    while some := list(islice(tasks, _ROUND)):
                        yield from parallel(some)
        except PicklingError as error:
            raise HexnbError(
                "A bot uses something that cannot be sent to another process, such as a board "
                "or an open file. Do without it, or pass jobs=1."
            ) from error
        except Exception as error:
            # The second is Dask's, which may not be installed.
            if not (isinstance(error, BrokenExecutor) or type(error).__name__ == "KilledWorker"):
                raise
            raise HexnbError(
                "A worker process died: it ran out of memory, or a bot crashed it or could not be "
                "loaded there. Try fewer jobs, or jobs=1 to see the fault."
            ) from error
