"""Which enemies could attack a hex in their next turn."""

from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache
from itertools import islice

from hexnb.games.classic.rules import combat, hazards, movement
from hexnb.games.classic.rules.components import Setup
from hexnb.games.classic.rules.state import State, Unit
from hexnb.kit.paths import Leg, search

# An enemy seldom brings more than this many units against one hex.
_CROWD = 3


class Threats:
    """The enemy's reach, in the position as one side sees it."""

    def __init__(self, state: State, enemies: list[Unit]) -> None:
        self._state, self._enemies = state, sorted(enemies, key=state.attack, reverse=True)
        self._legs: dict[tuple[str, str, str], list[Leg[str]]] = {}
        self._reaches: dict[str, set[str]] = {}
        self._parties: dict[str, list[Unit]] = {}

    def against(self, h: str) -> list[Unit]:
        """Guess who would attack a hex: the strongest of those that could."""
        if h not in self._parties:
            crowd = _CROWD * min(self._state.setup.box.rules.stacking, 2)
            able = (enemy for enemy in self._enemies if self._can_attack(enemy, h))
            self._parties[h] = list(islice(able, crowd))
        return self._parties[h]

    def _can_attack(self, enemy: Unit, h: str) -> bool:
        state = self._state
        stands = self._reach(enemy) & _around(state.setup, h, state.counter(enemy).range)
        return any(combat.in_range(state, replace(enemy, hex=n), h) for n in stands)

    def _reach(self, enemy: Unit) -> set[str]:
        def legs(here: str) -> list[Leg[str]]:
            # One unit stands for its kind, which saves most of the questions to the rules.
            if (key := (enemy.side, enemy.kind, here)) not in self._legs:
                self._legs[key] = list(_likely_legs(self._state, enemy, here))
            return self._legs[key]

        if enemy.id not in self._reaches:
            points = movement.allowance(self._state, enemy)
            self._reaches[enemy.id] = {enemy.hex, *search(enemy.hex, legs, points)}
        return self._reaches[enemy.id]


def _likely_legs(state: State, enemy: Unit, here: str) -> Iterator[Leg[str]]:
    """Yield the steps that an enemy may take. Our zones do not stop it, since we may yet move."""
    is_hazardous = state.house_at("enter")
    for to in state.setup.links[here]:
        leg = movement.price(state, enemy, here, to)
        if len(leg) != 4:
            continue
        if not is_hazardous:
            yield to, leg[1], 0, False
            continue
        survives, goes_on = hazards.hazard(state, enemy, to)
        if survives >= 0.5:
            yield to, leg[1], 0, goes_on < 0.5


@lru_cache(maxsize=4096)
def _around(setup: Setup, h: str, radius: int) -> frozenset[str]:
    return frozenset(n for n in setup.links if 0 < setup.map.distance(n, h) <= radius)
