"""A simulation for each combination of some settings, and how the win rates vary with them."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import permutations, product
from math import prod
from typing import TYPE_CHECKING, Any

from hexnb.analysis.simulation import Results, play_out, prepare, starting_point
from hexnb.engine.errors import HexnbError, one_of, unknown
from hexnb.files.spreadsheet import inert
from hexnb.session.game import Game, table_of
from hexnb.session.table import Players

if TYPE_CHECKING:
    import pandas as pd

Setting = dict[str, Any]
MOST_SETTINGS = 1000


class Sweep:
    """The `results` of a simulation for each setting, in the order of `to_frame`'s rows."""

    def __init__(self, start: Game, settings: Sequence[Setting], results: Sequence[Results]):
        self._start, self._settings = start, settings
        self.results = tuple(results)
        self.interrupted = any(each.interrupted for each in results)

    def __repr__(self) -> str:
        return self._caption + self.to_frame().round(3).to_string()

    def _repr_html_(self) -> str:
        return self._caption + self.to_frame().round(3).to_html()

    @property
    def _caption(self) -> str:
        return "Interrupted.\n" if self.interrupted else ""

    def to_frame(self) -> "pd.DataFrame":
        """Give a row for each setting: its values, and each side's win rate and 95% interval."""
        import pandas as pd

        rows = []
        for setting, results in zip(self._settings, self.results, strict=True):
            row = {inert(k): inert(v) if isinstance(v, str) else v for k, v in setting.items()}
            row["games"] = len(results)
            for side in self._start.sides:
                columns = (f"win_rate_{side}", f"low_{side}", f"high_{side}")
                row.update(zip(columns, _rate(results, side), strict=True))
            rows.append(row)
        return pd.DataFrame(rows)

    def plot(self, ax: Any = None, *, side: str | None = None) -> Any:
        """Plot a side's win rate against the first key, a line for each setting of the rest."""
        from hexnb.analysis.record import axes

        side = self._start.sides[0] if side is None else one_of("side", side, self._start.sides)
        ax, (first, *others) = axes(ax), self._settings[0]
        ticks = list(dict.fromkeys(str(setting[first]) for setting in self._settings))
        lines = len(self._settings) // len(ticks)
        for line in range(lines):
            rates = [_rate(results, side) for results in self.results[line::lines]]
            # Side by side, so that one interval does not hide another.
            shift = 0.3 * ((line + 0.5) / lines - 0.5)
            ax.errorbar(
                [place + shift for place in range(len(ticks))],
                [100 * rate for rate, _, _ in rates],
                [[100 * (r - low) for r, low, _ in rates], [100 * (h - r) for r, _, h in rates]],
                marker="os^Dv"[line % 5],
                capsize=4,
                label=_plain(_described({key: self._settings[line][key] for key in others})),
            )
        title = table_of(self._start).definition.presenter.side_labels[side]
        ax.set_xticks(range(len(ticks)), map(_plain, ticks))
        ax.set(xlabel=_plain(first), xlim=(-0.5, len(ticks) - 0.5), ylim=(-2, 102))
        ax.set_ylabel(_plain(f"Percent won by {title},\nwith 95% interval"))
        if others:
            ax.legend(fontsize="small")
        return ax


def _rate(results: Results, side: str) -> tuple[float, float, float]:
    nothing = float("nan")
    return (results.win_rate(side), *results.interval(side)) if results else (nothing,) * 3


def _plain(text: str) -> str:
    """Keep matplotlib from reading a user's text as mathematics."""
    return text.replace("$", r"\$")


def _described(setting: Setting) -> str:
    return ", ".join(f"{key} = {value!r}" for key, value in setting.items())


def _values(key: str, given: object) -> list[Any]:
    if isinstance(given, str | bytes | Mapping) or not isinstance(given, Iterable):
        raise HexnbError(f"{key} needs a list of values to try, not {given!r}.")
    # The rules take Python's own numbers, and not numpy's.
    values = [value.tolist() if hasattr(value, "tolist") else value for value in given]
    if not values or None in values:
        raise HexnbError(f"{key} needs one value or more, and none of them None.")
    if len(set(map(str, values))) < len(values):
        raise HexnbError(f"{key} has the same value twice.")
    return values


def _settings(game: Game, grid: object) -> list[Setting]:
    if not isinstance(grid, Mapping) or not grid:
        raise HexnbError(f"Give the values to try, like {{'turn_limit': [4, 6]}}, not {grid!r}.")
    tables = list(table_of(game).position().state.setup.components.values)
    for key in grid:
        head, _, rest = str(key).partition(".")
        if key != "turn_limit" and not (rest and head in ("options", *tables)):
            starts = [f"{name}.{rest or '<name>'}" for name in tables]
            known = ["turn_limit", *(f"options.{name}" for name in game.options), *starts]
            raise unknown("key to sweep called", key, known)
    for outer, inner in permutations(grid, 2):
        if inner.startswith(f"{outer}."):
            raise HexnbError(f"{inner} is part of {outer}. Sweep only one of them.")
    columns = [_values(key, given) for key, given in grid.items()]
    if (count := prod(map(len, columns))) > MOST_SETTINGS:
        raise HexnbError(f"That makes {count} settings, and the limit is {MOST_SETTINGS}.")
    return [dict(zip(grid, values, strict=True)) for values in product(*columns)]


def _fork(game: Game, setting: Setting) -> Game:
    nested: dict[str, Any] = {}
    for key, value in setting.items():
        *path, last = key.split(".")
        table = nested
        for name in path:
            table = table.setdefault(name, {})
        table[last] = value
    options, turn_limit = nested.pop("options", None), nested.pop("turn_limit", None)
    return game.fork(options=options, overrides=nested, turn_limit=turn_limit)


def _variant(game: Game, setting: Setting) -> Game:
    try:
        variant = _fork(game, setting)
    except HexnbError as error:
        raise HexnbError(f"With {_described(setting)}: {error}") from error
    if variant.sides != game.sides:
        raise HexnbError(f"With {_described(setting)}: a sweep cannot change the sides.")
    return variant


def sweep(
    game: Game,
    grid: Mapping[str, Iterable[Any]],
    n: int = 100,
    players: Players | None = None,
    seed: int = 0,
    jobs: int | None = None,
    *,
    turns: int | None = None,
    progress: bool = True,
) -> Sweep:
    """Simulate `n` games for each combination of the values in `grid`, all with the same dice."""
    start = starting_point(game)
    settings = _settings(start, grid)
    experiments = [
        prepare(_variant(start, setting), players, seed, turns, f" with {_described(setting)}")
        for setting in settings
    ]
    return play_out(experiments, n, jobs, progress, lambda each: Sweep(start, settings, each))
