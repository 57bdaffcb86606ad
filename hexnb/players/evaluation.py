"""Each side's chance of winning, from a game's features and weights that were fitted to them."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from functools import cache
from math import exp, sqrt
from typing import Any

from hexnb.engine.components import read_data
from hexnb.engine.position import Position
from hexnb.engine.rules import SETUP_PHASE
from hexnb.players.arithmetic import add_up

Chances = dict[str, float]
Features = Callable[[Any, str], Mapping[str, float]]
"""Measures a side's prospects in a state with no secret left blank. What it omits counts as 0.

Only differences between sides matter. Scale each so that a weight of about 1 would be no surprise.
"""
GENERAL = "general"
"""The table of weights that serves where a scenario has none of its own."""


@dataclass(frozen=True)
class Evaluation:
    """A softmax over the sides of their weighted `inputs`."""

    features: Features
    weights: Mapping[str, float]

    def __call__(self, position: Position[Any]) -> Chances:
        if position.state.result:
            return outcome(position)
        weight, sides = self.weights.get, position.state.setup.sides
        merits = [
            add_up([weight(name, 0.0) * value for name, value in row.items()])
            for row in inputs(self.features, position)
        ]
        best = max(merits)
        # Rounded, since the last bit of `exp` differs between machines.
        shares = [round(exp(merit - best), 12) for merit in merits]
        total = add_up(shares)
        return {side: share / total for side, share in zip(sides, shares, strict=False)}


def inputs(features: Features, position: Position[Any]) -> list[dict[str, float]]:
    """Give a row for each side, and an empty one for the game itself if one side plays alone.

    Each feature comes twice, the second time growing as the last turn nears.
    """
    state, rows = position.state, []
    sides, left = state.setup.sides, turns_left(position)
    for seat, side in enumerate(sides, 1):
        if state.phase == SETUP_PHASE:
            rows.append({f"set-up, seat {seat}": 1.0})
            continue
        row = {f"seat {seat}": 1.0, **features(state, side)}
        if left is not None:
            late = 1 / sqrt(left + 0.5)
            row |= {f"{name}, late": value * late for name, value in row.items()}
        rows.append(row)
    return rows if sides[1:] else [*rows, {}]


def clock(position: Position[Any]) -> int:
    """Count the phases that have passed since turn 1 began. The set-up comes before that."""
    state, phases = position.state, list(position.rules.phases)
    within = phases.index(state.phase) if state.phase in phases else -1
    return int(state.turn - 1) * len(phases) + within


def turns_left(position: Position[Any]) -> float | None:
    """Measure the time to the end of the last turn, if there is one."""
    limit: int | None = position.state.setup.scenario.turn_limit
    return None if limit is None else max(0, limit - clock(position) / len(position.rules.phases))


def outcome(position: Position[Any]) -> Chances:
    """Share out the win of a game that is over. A draw is shared, but alone one must win."""
    sides, result = position.state.setup.sides, position.state.result
    return position.returns() if sides[1:] else {sides[0]: float(bool(result.winners))}


def mean(weighted: Iterable[tuple[float, Chances]]) -> Chances:
    """Add up chances, each with a weight."""
    total: Chances = {}
    for weight, chances in weighted:
        for side, chance in chances.items():
            total[side] = total.get(side, 0.0) + weight * chance
    return total


@cache
def shipped_fits(package: str) -> dict[str, Any]:
    """Read what `scripts/fit.py` wrote: for each scenario, the `games` played and the `weights`."""
    return read_data(package, "evaluation.toml")


def nearest_fit(position: Position[Any]) -> Mapping[str, float]:
    """Give the shipped weights of a position's scenario, or else the best that there are."""
    fits, base = shipped_fits(position.rules.package), position.state.setup.scenario.base
    names = base, GENERAL, position.rules.default_scenario
    return next((fits[name]["weights"] for name in names if name in fits), {})
