"""A game's record as tables and a plot."""

import math
from typing import Any

import pandas as pd

from hexnb.session.table import Table

_MEAN, _VARIANCE = 3.5, 35 / 12


def log_frame(table: Table) -> pd.DataFrame:
    """Give the log, an event to a row."""
    columns = ["step", "turn", "phase", "side", "kind", "text", "rule", "dice", "forced"]
    columns += ["units", "path"]
    rows = [
        (
            *(moment.index, e.turn, e.phase, e.side, e.kind, e.text, e.rule),
            *(tuple(roll.value for roll in e.dice), any(roll.forced for roll in e.dice)),
            *(e.units, e.path),
        )
        for moment in table.timeline.now.story()
        for e in moment.events
    ]
    return pd.DataFrame(rows, columns=columns)


def luck(table: Table) -> pd.DataFrame:
    """Compare each side's dice with fair ones, turned over where low is good. Forced dice aside."""
    now, wants_high = table.timeline.now, table.definition.rules.wants_high
    pips: dict[str, list[int]] = {side: [] for side in now.state.setup.sides}
    for event in now.log():
        for roll in event.dice:
            if event.side in pips and roll.label in wants_high and not roll.forced:
                pips[event.side].append(roll.value if wants_high[roll.label] else 7 - roll.value)
    rows = []
    for dice in pips.values():
        total, expected = sum(dice), _MEAN * len(dice)
        deviation = math.sqrt(_VARIANCE * len(dice)) or 1
        rows.append((len(dice), total, expected, (total - expected) / deviation))
    index = pd.Index(list(pips), name="side")
    return pd.DataFrame(rows, index=index, columns=["rolls", "pips", "expected", "z"])


def axes(ax: Any) -> Any:
    """Give the axes that were passed in, or new ones."""
    from matplotlib import pyplot

    return pyplot.subplots(figsize=(6, 3), layout="constrained")[1] if ax is None else ax


def plot_score(table: Table, ax: Any) -> Any:
    """Plot each side's score as each turn began, and as it stands, partway through a turn."""
    ax, presenter, now = axes(ax), table.definition.presenter, table.timeline.now.state
    points = table.timeline.now.turn_by_turn()
    for side, marker in zip(now.setup.sides, "os^D", strict=False):
        ax.plot(
            [turn for turn, _ in points],
            [float(state.score[side]) for _, state in points],
            marker=marker,
            color=presenter.side_colors[side],
            label=presenter.side_labels[side],
        )
    ax.set(xlabel="After turn", ylabel="Score")
    ax.xaxis.get_major_locator().set_params(integer=True)
    ax.legend()
    return ax
