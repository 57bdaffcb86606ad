"""Where the enemy can get to in its next move, when house rules have a say in movement."""

from collections.abc import Iterator
from functools import partial

from hexnb.games.hot_spot.rules.geography import around
from hexnb.games.hot_spot.rules.house_paths import SLACK, HouseSteps
from hexnb.games.hot_spot.rules.state import State, Unit
from hexnb.games.hot_spot.rules.unit_paths import cost_of
from hexnb.players.reach import chances_of_reaching


class EnemyReach:
    """Asks the rules about one side's view. No unit bars a way, since ours may yet move."""

    def __init__(self, steps: HouseSteps) -> None:
        self._steps, self._state = steps, steps.state
        self._walks: dict[tuple[Unit, float], dict[str, float]] = {}

    def on_foot(self, foe: Unit, points: float, h: str) -> float:
        """Give its chance of walking to a hex."""
        if (foe, points) not in self._walks:
            legs, hazard = partial(self._legs, foe), partial(self._steps.chances, foe)
            self._walks[foe, points] = chances_of_reaching(foe.hex, points + SLACK, legs, hazard)
        return self._walks[foe, points].get(h, 0)

    def _legs(self, foe: Unit, here: str) -> Iterator[tuple[str, float]]:
        for to in around(here):
            if to in self._state.solid:
                yield to, self._steps.cost(foe, here, to, cost_of(self._state.setup, to))

    def by_sea(self, foe: Unit, points: float, h: str, gap: int) -> float:
        """Give its chance of coming to a hex once moving bodies have left `gap` hexes to walk.

        The ground of that walk is not known yet, so each step is priced as the last one is.
        """
        setup = self._state.setup
        shores = [n for n in around(h) if n in setup.map]
        if h not in setup.map or not shores:
            return float(gap <= points)
        here, usual = min(shores, key=partial(setup.map.distance, foe.hex)), cost_of(setup, h)
        if max(gap, 1) * self._steps.cost(foe, here, h, usual) / usual > points + SLACK:
            return 0
        return float(self._steps.chances(foe, h)[0])


def enemy_reach(state: State, enemy: str) -> EnemyReach | None:
    """Give the enemy's reach, or None if no house rule has a say in it."""
    house = state.setup.house
    if house and house.has("cost", "enter"):
        return EnemyReach(HouseSteps(state, house, enemy))
    return None
