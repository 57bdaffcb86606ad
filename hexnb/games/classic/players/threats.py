"""Which enemies could attack a hex in their next turn."""

from collections.abc import Iterable, Iterator
from functools import lru_cache

from hexnb.engine.caching import cached
from hexnb.games.classic.rules import hazards, movement
from hexnb.games.classic.rules.ground import Ground, Hexes, Opposition, exits_under, field_of_fire
from hexnb.games.classic.rules.state import State, Unit
from hexnb.kit.paths import Leg, search

# An enemy seldom brings more than this many units against one hex.
_CROWD = 3


class Threats:
    """The enemy's reach, in the position as one side sees it.

    Our zones are not taken to stop an enemy, since we may yet move.
    """

    def __init__(self, state: State, enemies: list[Unit]) -> None:
        self._state, self._enemies = state, enemies
        self._crowd = _CROWD * min(state.setup.box.rules.stacking, 2)
        self._legs: dict[tuple[str, str, str], list[Leg[str]]] = {}

    def against(self, h: str) -> list[Unit]:
        """Guess who would attack a hex: the strongest of those that could."""
        return [enemy for enemy, hexes in self._menaces if h in hexes][: self._crowd]

    @cached
    def _menaces(self) -> list[tuple[Unit, Hexes]]:
        strongest = sorted(self._enemies, key=self._state.attack, reverse=True)
        return [(enemy, self._menace(enemy)) for enemy in strongest]

    def _menace(self, enemy: Unit) -> Hexes:
        state = self._state
        points, reach = movement.allowance(state, enemy), state.counter(enemy).range
        if not state.setup.house or not state.house_at("cost", "enter"):
            opposition = state.fronts[enemy.side].opposition.near(enemy.hex, points)
            return _menace(opposition, enemy.hex, points, reach)

        def legs(here: str) -> list[Leg[str]]:
            # One unit stands for its kind, which saves most of the questions to the rules.
            if (key := (enemy.side, enemy.kind, here)) not in self._legs:
                self._legs[key] = list(_likely_legs(state, enemy, here))
            return self._legs[key]

        return _covered(state.setup.ground, (enemy.hex, *search(enemy.hex, legs, points)), reach)


@lru_cache(maxsize=2048)
def _menace(opposition: Opposition, start: str, points: int, reach: int) -> Hexes:
    exits = exits_under(opposition)

    def unstopped(here: str) -> list[Leg[str]]:
        return [(to, cost, 0, False) for to, cost, _, _ in exits(here)]

    stands = search(start, unstopped if opposition.zone else exits, points)
    return _covered(opposition.ground, (start, *stands), reach)


def _covered(ground: Ground, stands: Iterable[str], reach: int) -> Hexes:
    return frozenset().union(*[field_of_fire(ground, h, reach) for h in stands])


def _likely_legs(state: State, enemy: Unit, here: str) -> Iterator[Leg[str]]:
    """Yield the steps that an enemy may take under house rules."""
    for to in state.setup.links[here]:
        leg = movement.price(state, enemy, here, to)
        if len(leg) == 4:
            survives, goes_on = hazards.hazard(state, enemy, to)
            if survives >= 0.5:
                yield to, leg[1], 0, goes_on < 0.5
