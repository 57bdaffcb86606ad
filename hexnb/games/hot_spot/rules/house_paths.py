"""Steps under house rules, which may treat each unit and each position differently."""

from dataclasses import replace
from fractions import Fraction
from functools import cached_property
from math import inf, log

from hexnb.engine.house import House
from hexnb.games.hot_spot.rules.overruns import chance_of_surviving
from hexnb.games.hot_spot.rules.state import Path, State, Unit

# Thirds and tenths of a point do not add up exactly.
SLACK = 1e-9
# What a free move spends. It is too little to count, but shows that the counter has moved.
TRIFLE = 1e-12
_SURE = Fraction(1), Fraction(1)


def _risk(chance: Fraction) -> int:
    """Turn a chance into a number that adds up along a path, so that the least is the likeliest."""
    return round(-log(chance) * 1e6) if chance else 10**12


class HouseSteps:
    """What the house rules make of steps in one position."""

    def __init__(self, state: State, house: House, side: str) -> None:
        self.state, self.house, self.side = state, house, side
        self.prices, self.hazards = house.has("cost"), house.has("enter")
        self.routes: dict[tuple[Unit, ...], dict[str, Path]] = {}
        """The ways that each group has been found to have."""
        self._costs: dict[tuple[str, str, str], float] = {}
        self._chances: dict[tuple[str, str], tuple[Fraction, Fraction]] = {}

    @cached_property
    def known(self) -> "HouseSteps":
        """The same, as the mover knows it. The way that an order takes must tell no secret."""
        return HouseSteps(self.house.known_to(self.side, self.state), self.house, self.side)

    def cost(self, unit: Unit, here: str, to: str, usual: float) -> float:
        """Price a step. The rule sees the unit in the hex that it is leaving."""
        if not self.prices:
            return usual
        if (cost := self._costs.get((unit.id, here, to))) is None:
            cost = self.house.cost(self.state, replace(unit, hex=here), to, usual)
            self._costs[unit.id, here, to] = cost
        return cost

    def chances(self, unit: Unit, h: str) -> tuple[Fraction, Fraction]:
        """Give the chances of living through entering a hex, and of being free to go on."""
        if not self.hazards:
            return _SURE
        if (chances := self._chances.get((unit.id, h))) is None:
            there = replace(unit, hex=h)
            state = self.state.evolve(units={**self.state.units, unit.id: there})
            chances = self._chances[unit.id, h] = self.house.chances(state, there, h)
        return chances

    def along(self, unit: Unit, path: Path) -> tuple[Fraction, Fraction]:
        """Give the chances of getting to the end of a path, and of being lost on the way."""
        arrives, going, lost = Fraction(1), Fraction(1), Fraction(0)
        for h in path:
            survives, goes_on = self.chances(unit, h)
            arrives, lost, going = going * survives, lost + going * (1 - survives), going * goes_on
        return arrives, lost

    def risk(self, unit: Unit, here: str, to: str, assaults: int) -> int:
        """Weigh a step: being free to leave `here`, any close assault there, and entering `to`."""
        chance = self.chances(unit, to)[0]
        if here != unit.hex:
            survives, goes_on = self.chances(unit, here)
            chance *= goes_on / survives if survives else 0
        # Among ways that are as likely, the fewest overruns are still the best.
        overrun = _risk(chance_of_surviving(self.state.setup)) + 1 if assaults else 0
        return (_risk(chance) if chance < 1 else 0) + overrun


def whole_if_near(points: float) -> float:
    """Give 3, and not 3.0 or 2.9999999999999996."""
    return round(points) if points < inf and abs(points - round(points)) < SLACK else points
