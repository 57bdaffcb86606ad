"""Where the enemy can get to in its next move, when house rules have a say in movement."""

from dataclasses import replace
from fractions import Fraction
from functools import lru_cache, partial

from hexnb.engine.caching import LazyTable
from hexnb.engine.errors import HouseRuleFailed
from hexnb.engine.state import Score
from hexnb.games.hack_and_sack.rules import house_moves
from hexnb.games.hack_and_sack.rules.components import Setup
from hexnb.games.hack_and_sack.rules.mover import legs
from hexnb.games.hack_and_sack.rules.state import State
from hexnb.games.hack_and_sack.rules.steps import mover_of
from hexnb.games.hack_and_sack.rules.transport import landing_hexes
from hexnb.games.hack_and_sack.rules.units import FRIGATE, Unit
from hexnb.players.reach import chances_of_reaching

Reach = dict[str, float]
"""The chance of getting to each hex."""
_SAFE = house_moves.SURE, house_moves.SURE


class EnemyReach:
    """Each enemy's reach over the terrain. No unit bars a way, since all may yet move."""

    def __init__(self, state: State, enemies: tuple[Unit, ...]) -> None:
        self._state = state
        # One unit stands for its kind, which saves most of the questions to the rules.
        self._steps: dict[tuple[str, str], list[tuple[str, float]]] = {}
        self._hazards: dict[tuple[str, str], tuple[Fraction, Fraction]] = {}
        self._around: LazyTable[tuple[str, int], list[str]] = LazyTable(self._within)
        self._changed = {
            foe.id: reach
            for foe in enemies
            if foe.hex not in state.setup.pads or state.role(foe) == FRIGATE
            if (reach := self._reach(foe, ruled=True)) != self._reach(foe, ruled=False)
        }

    def chance(self, foe: Unit, h: str, within: int) -> float | None:
        """Give its chance of getting so near to a hex, or None if no rule changes its reach."""
        if (found := self._changed.get(foe.id)) is None:
            return None
        return max([found.get(n, 0) for n in self._around[h, within]])

    def _within(self, circle: tuple[str, int]) -> list[str]:
        h, radius = circle
        near, neighbors = {h}, self._state.setup.neighbors
        for _ in range(radius):
            near.update([n for each in near for n in neighbors.get(each, ())])
        return list(near)

    def _reach(self, foe: Unit, *, ruled: bool) -> Reach:
        if foe.carrier:
            return self._landings(foe, self._state.units[foe.carrier], ruled=ruled)
        steps = partial(self._priced if ruled else self._printed, foe)
        hazard = partial(self._hazard, foe) if ruled else lambda h: _SAFE
        return chances_of_reaching(foe.hex, self._state.counter(foe).move, steps, hazard)

    def _landings(self, foe: Unit, ship: Unit, *, ruled: bool) -> Reach:
        state, counter, found = self._state, self._state.counter(foe), Reach()
        for berth, chance in self._reach(ship, ruled=ruled).items():
            on_map = berth not in state.setup.pads
            for h in landing_hexes(state.setup, counter.type, berth, ()) if on_map else ():
                if found.get(h, 0) >= chance:
                    continue
                if not ruled:
                    found[h] = chance
                elif house_moves.price(state, foe, berth, h, 1) <= max(counter.move, 1):
                    lands = chance * float(self._hazard(replace(foe, carrier=None), h)[0])
                    found[h] = max(lands, found.get(h, 0))
        return found

    def _printed(self, foe: Unit, here: str) -> list[tuple[str, float]]:
        return [leg[:2] for leg in legs(mover_of(self._state, foe).network, (), (), here)]

    def _priced(self, foe: Unit, here: str) -> list[tuple[str, float]]:
        if (key := (foe.kind, here)) not in self._steps:
            self._steps[key] = [
                (to, house_moves.price(self._state, foe, here, to, cost))
                for to, cost in self._printed(foe, here)
            ]
        return self._steps[key]

    def _hazard(self, foe: Unit, h: str) -> tuple[Fraction, Fraction]:
        if (key := (foe.kind, h)) not in self._hazards:
            self._hazards[key] = house_moves.chances(self._state, foe, h)
        return self._hazards[key]


def enemy_reach(state: State, enemies: tuple[Unit, ...]) -> EnemyReach:
    """Show the rules the enemy's units alone, so that one answer lasts while ours move."""
    score = tuple(state.score.items())
    try:
        return _alone(state.setup, state.turn, state.phase, state.condition, score, enemies)
    except HouseRuleFailed:
        # A rule may count on finding both sides. If it is just broken, it fails again here.
        pass
    return EnemyReach(state, enemies)


@lru_cache(maxsize=8)
def _alone(
    setup: Setup,
    turn: int,
    phase: str,
    condition: str,
    score: tuple[tuple[str, Score], ...],
    enemies: tuple[Unit, ...],
) -> EnemyReach:
    units = {unit.id: unit for unit in enemies}
    state = State(
        setup=setup, turn=turn, phase=phase, units=units, score=dict(score), condition=condition
    )
    return EnemyReach(state, enemies)
