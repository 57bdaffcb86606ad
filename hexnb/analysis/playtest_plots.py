"""The plots of a playtest report."""

from collections import Counter
from collections.abc import Mapping, Sequence
from statistics import fmean
from typing import Any

from matplotlib import rc_context
from matplotlib.collections import PolyCollection
from matplotlib.figure import Figure

from hexnb.analysis.trials import Trial
from hexnb.session.game import Game, table_of

Rate = tuple[float, float, float]


def figure(start: Game, games: Sequence[Trial], balance: Mapping[str, Rate], skill: Rate) -> Figure:
    """Lay the four plots out."""
    presenter = table_of(start).definition.presenter
    labels = [presenter.side_labels[side] for side in start.sides]
    colors = [presenter.side_colors[side] for side in start.sides]
    page = Figure((10, 6.5), layout="constrained")
    # A side's name is the designer's text, where a dollar sign starts no formula.
    with rc_context({"text.parse_math": False}):
        wins, lengths, points, visits = page.subplots(2, 2).flat
        _wins(
            wins, [*labels, "Expert against\nrandom"], [*colors, "gray"], [*balance.values(), skill]
        )
        turns = Counter(start.turn - 1 + len(game.standings) for game in games)
        lengths.bar(list(turns), list(turns.values()), color="gray")
        last = max(turns, default=1)
        lengths.set(title="Length", xlabel="Last turn", ylabel="Games", xlim=(0, last + 1))
        _points(points, start.turn, games, labels, colors)
        _visits(visits, start, sum((game.hexes for game in games), Counter[str]()))
    for axis in (lengths.xaxis, lengths.yaxis, points.xaxis):
        axis.get_major_locator().set_params(integer=True)
    return page


def _wins(ax: Any, labels: list[str], colors: list[str], rates: list[Rate]) -> None:
    bars = [[100 * (r - low) for r, low, _ in rates], [100 * (high - r) for r, _, high in rates]]
    ax.barh(range(len(rates)), [100 * r for r, _, _ in rates], xerr=bars, color=colors, capsize=4)
    ax.set_yticks(range(len(rates)), labels)
    ax.set(title="Wins", xlabel="Percent, with 95% interval", xlim=(0, 100))
    ax.invert_yaxis()


def _points(
    ax: Any, first: int, games: Sequence[Trial], labels: list[str], colors: list[str]
) -> None:
    turns = range(max((len(game.standings) for game in games), default=0))
    for n, (label, color) in enumerate(zip(labels, colors, strict=True)):
        # A game that has ended keeps its last score.
        means = [fmean(game.standings[: turn + 1][-1][n] for game in games) for turn in turns]
        marker = "os^Dv<"[n % 6]
        ax.plot([first + turn for turn in turns], means, color=color, label=label, marker=marker)
    ax.set(title="Mean points", xlabel="After turn")
    ax.legend()


def _visits(ax: Any, start: Game, visits: Counter[str]) -> None:
    hexes = start.map.hexes
    outlines = [start.map.grid.corners(h) for h in hexes]
    heat = PolyCollection(outlines, cmap="YlOrRd", edgecolors="#00000020", linewidths=0.5)
    heat.set_array([visits[h] ** 0.5 for h in hexes])
    heat.set_cmap(heat.get_cmap().with_extremes(under="white"))
    heat.set_clim(0.5, max(1, *(visits[h] ** 0.5 for h in hexes)))
    ax.add_collection(heat)
    ax.autoscale()
    ax.set(title="Where the experts went (white: never)", aspect="equal")
    ax.invert_yaxis()
    ax.axis("off")
