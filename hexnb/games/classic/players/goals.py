"""What a side has to gain under the design's victory terms, and how far off it is."""

from collections.abc import Mapping
from functools import lru_cache
from math import inf

from hexnb.games.classic.rules.components import Setup
from hexnb.games.classic.rules.state import State, Unit
from hexnb.kit.paths import costs_from

# A game with no end is played as if this many turns were left.
_HORIZON = 12


def turns_left(state: State) -> int:
    """Count the turns to come, this one included."""
    limit = state.setup.scenario.turn_limit
    return max(limit - state.turn + 1, 1) if limit else _HORIZON


def stakes(state: State) -> dict[str, float]:
    """Put a number of points on each objective. Sudden death outweighs all the rest."""
    terms = state.setup.box.victory
    times = turns_left(state) if terms.every_turn else 1
    found = {h: float(points * times) for h, points in terms.hexes.items() if points}
    decisive = 10 + sum(terms.hexes.values()) * times + terms.per_unit * len(state.units)
    for hexes in terms.sudden_hexes.values():
        for h in hexes:
            found[h] = found.get(h, 0) + decisive / len(hexes)
    return found


@lru_cache(maxsize=128)
def costs_to(setup: Setup, goals: tuple[str, ...]) -> Mapping[str, float]:
    """Give the movement points from each hex to the nearest goal, as if the map were empty."""
    links = setup.links
    starts = dict.fromkeys(goals, 0.0)
    return costs_from(starts, lambda here: ((h, links[h][here], 0, False) for h in links[here]))


def marches(state: State, unit: Unit, h: str, goals: tuple[str, ...]) -> float:
    """Count the turns that a unit would need from a hex to the nearest goal."""
    cost, move = costs_to(state.setup, goals).get(h, inf), state.counter(unit).move
    return cost / move if move else inf if cost else 0


def quarry(state: State, side: str) -> tuple[str, ...]:
    """List where the enemies stand, or only the vital ones if any can be seen."""
    enemies = [unit for unit in state.units.values() if unit.side != side]
    vital = [unit for unit in enemies if state.counter(unit).vital]
    return tuple(sorted({unit.hex for unit in vital or enemies}))
