"""What a side has to gain under the design's victory terms, and how far off it is."""

from collections.abc import Iterator, Mapping
from functools import lru_cache
from math import inf

from hexnb.engine.house import House
from hexnb.games.classic.rules.ground import Ground
from hexnb.games.classic.rules.hazards import hazard
from hexnb.games.classic.rules.state import State, Unit
from hexnb.kit.paths import Leg, costs_from

# A game with no end is played as if this many turns were left.
_HORIZON = 12
_MOVES_FOR_A_LOSS = 4
Tolls = tuple[tuple[tuple[str, float], float], ...]
"""The new price of a step, by the hex entered and the ground's own cost."""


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


@lru_cache(maxsize=512)
def costs_to(ground: Ground, goals: tuple[str, ...], tolls: Tolls = ()) -> Mapping[str, float]:
    """Give the movement points from each hex to the nearest goal, as if the map were empty."""
    links, prices = ground.links, dict(tolls)

    def legs(here: str) -> Iterator[Leg[str]]:
        for h in links[here]:
            cost = links[h][here]
            if (cost := prices.get((here, cost), cost)) < inf:
                yield h, cost, 0, False

    return costs_from(dict.fromkeys(goals, 0.0), legs)


def _tolls(state: State, house: House, unit: Unit) -> Iterator[tuple[tuple[str, float], float]]:
    """Reprice the steps that house rules touch. A stop wastes half a move, and a loss many."""
    links, move = state.setup.links, state.counter(unit).move
    for h in links:
        survives, goes_on = (
            (1, 1) if h in state.fronts[unit.side].enemies else hazard(state, unit, h)
        )
        delay = move * float((survives - goes_on) / 2 + _MOVES_FOR_A_LOSS * (1 - survives))
        for cost in dict.fromkeys(links[near][h] for near in links[h]):
            if (price := house.cost(state, unit, h, cost) + delay if survives else inf) != cost:
                yield (h, cost), price


def _costs_for(state: State, unit: Unit, goals: tuple[str, ...]) -> Mapping[str, float]:
    if not state.setup.house or not (house := state.house_at("cost", "enter")):
        return costs_to(state.setup.ground, goals)
    # One unit stands for its kind, since the rules must be asked about the whole map.
    found, kind = state.searched, (unit.side, unit.kind)
    if kind not in found:
        first = next(u for u in state.of(unit.side) if u.kind == unit.kind)
        found[kind] = tuple(_tolls(state, house, first))
    if (kind, goals) not in found:
        found[kind, goals] = costs_to(state.setup.ground, goals, found[kind])
    costs: Mapping[str, float] = found[kind, goals]
    return costs


def marches(state: State, unit: Unit, h: str, goals: tuple[str, ...]) -> float:
    """Count the turns that a unit would need from a hex to the nearest goal."""
    cost, move = _costs_for(state, unit, goals).get(h, inf), state.counter(unit).move
    return cost / move if move else inf if cost else 0


def quarry(state: State, side: str) -> tuple[str, ...]:
    """List where the enemies stand, or only the vital ones if any can be seen."""
    enemies = [unit for unit in state.units.values() if unit.side != side]
    vital = [unit for unit in enemies if state.counter(unit).vital]
    return tuple(sorted({unit.hex for unit in vital or enemies}))
