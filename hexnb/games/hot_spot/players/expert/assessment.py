"""What one side makes of a position: who is where, what is hidden, and what is at risk."""

from collections.abc import Iterable, Mapping
from functools import lru_cache, reduce
from math import comb, sqrt
from typing import NamedTuple

from hexnb.engine.caching import cached
from hexnb.games.hot_spot.players.fights import Fights
from hexnb.games.hot_spot.rules.components import (
    INFANTRY,
    MOST_SQUADS,
    PLATFORM,
    TECHNOCRAT,
    UNKNOWN,
    Setup,
)
from hexnb.games.hot_spot.rules.damage import chance_of_damage, platform_turns_left, why_break_up
from hexnb.games.hot_spot.rules.secrecy import as_counters, unaccounted
from hexnb.games.hot_spot.rules.state import Body, State, Unit, enemy_of
from hexnb.games.hot_spot.rules.unit_paths import steps_from
from hexnb.players.arithmetic import add_up

# Worth is counted in strength points. The game goes with the last engineer.
_LAST_ENGINEER, _SPARE_ENGINEER = 45.0, 7.0
# The columns worth aiming for, as ratios of attack to defense.
RATIOS = (0.5, 1, 2, 3, 4)


class Force(NamedTuple):
    """Some counters, added up. The values of unseen ones are averages."""

    counters: int = 0
    attack: float = 0
    defense: float = 0
    engineers: float = 0

    def plus(self, other: "Force", times: int = 1) -> "Force":
        """Add another force, or with -1 take it away."""
        counters, attack, defense, engineers = other
        sums = (
            self[0] + times * counters,
            self[1] + times * attack,
            self[2] + times * defense,
            self[3] + times * engineers,
        )
        return tuple.__new__(Force, sums)  # `Force(...)` takes twice as long.


NOBODY = Force()


@lru_cache(maxsize=1 << 8)
def _force_of(setup: Setup, kind: str, squads: int) -> Force:
    return Force(1, *setup.counters[kind].factors(squads), 1 if kind in setup.engineers else 0)


@lru_cache(maxsize=1 << 10)
def _at_least(hits: int, rolls: int, chance: float) -> float:
    misses = range(min(max(0, hits), rolls + 1))
    return 1 - add_up(comb(rolls, n) * chance**n * (1 - chance) ** (rolls - n) for n in misses)


class Assessment:
    """One side's reading of its own view."""

    def __init__(self, state: State, side: str, engineers: float | None = None) -> None:
        """Give the Technocrat's number of `engineers` if the state leaves his units out."""
        self.state, self.side, self.enemy = state, side, enemy_of(side)
        self.setup, self.raiding = state.setup, side == TECHNOCRAT
        self.geography, self.fights = state.setup.geography, Fights(state)
        self.central = self.geography.central
        self.unseen = self._average_unseen()
        self.friends, self.foes = self._forces(side), self._forces(self.enemy)
        if engineers is None:
            raiders = self.friends if self.raiding else self.foes
            engineers = add_up(force.engineers for force in raiders.values())
        self.engineers = engineers
        self.platform_turns = platform_turns_left(state)
        # Time is on Ziegler's side, so the Technocrat takes more risks as it runs out.
        left = (self.setup.scenario.turn_limit or 99) - state.turn
        self.haste = 1 + state.quiet_turns / 2 + max(0, 3 - left) if self.raiding else 1

    def _average_unseen(self) -> Force:
        """HO-39: share out whatever the enemy has not lost and is not showing."""
        counters, (theirs, left) = self.setup.counters, unaccounted(self.state, self.enemy)
        squads = left.pop(INFANTRY[self.enemy])
        numbers: dict[str, float] = {kind: max(0, n) for kind, n in left.items()}
        # A hand-built position can show more or fewer counters than the box holds.
        others = len(as_counters(self.setup, left))
        infantry = max(len(theirs) - others, squads / MOST_SQUADS, 0)
        total = others + infantry or 1
        numbers[INFANTRY[self.enemy]] = min(max(squads, infantry), MOST_SQUADS * infantry)
        return Force(
            1,
            add_up(counters[kind].attack * n for kind, n in numbers.items()) / total,
            add_up(counters[kind].defense * n for kind, n in numbers.items()) / total,
            add_up(n for kind, n in numbers.items() if kind in self.setup.engineers) / total,
        )

    def force(self, unit: Unit) -> Force:
        """Size up one counter."""
        if unit.kind == UNKNOWN:
            return self.unseen
        return _force_of(self.setup, unit.kind, unit.squads)

    def total(self, units: Iterable[Unit]) -> Force:
        """Size up several counters."""
        return reduce(Force.plus, map(self.force, units), Force())

    def _forces(self, side: str) -> dict[str, Force]:
        return {h: self.total(s) for (owner, h), s in self.state.stacks.items() if owner == side}

    def worth(self, force: Force) -> float:
        """Say what losing a force would cost its owner."""
        worth = (force.attack + force.defense) / 2
        if force.engineers:
            share = min(1.0, force.engineers / self.engineers)
            worth += _SPARE_ENGINEER * force.engineers + _LAST_ENGINEER * share**2.5
        return worth

    def aboard(self, forces: Mapping[str, Force], body: Body) -> Force:
        """Add up one side's forces on a body."""
        total = NOBODY
        for h in body.hexes:
            if h in forces:
                total = total.plus(forces[h])
        return total

    def defenses(self, h: str) -> tuple[int, ...]:
        """Give the enemy's defense in a hex, or a low and a high guess at it."""
        hidden = sum(unit.kind == UNKNOWN for unit in self.state.stack_of(self.enemy, h))
        defense, doubt = self.foes[h].defense, self.unseen.defense * sqrt(hidden) / 6
        return (round(defense - doubt), round(defense + doubt)) if hidden else (round(defense),)

    def break_chance(self, body: Body, rolls: int = 0) -> float:
        """14.6: the chance that a body is past its rating after so many more damage rolls."""
        chance, rating = chance_of_damage(self.setup), self.setup.counters[body.kind].rating
        if body.damage is None:
            return _at_least(rating, min(body.rolls, 2 * rating) + rolls, chance)
        return _at_least(rating - body.damage, rolls, chance)

    def speed(self, body: Body) -> int:
        """Say roughly how many hexes a body covers in a turn."""
        if body.neutralized or (body.kind == PLATFORM and self.platform_turns < 0):
            return 0
        return self.setup.counters[body.kind].move or 1

    @cached
    def steps_to_central(self) -> Mapping[str, float]:
        """The steps to Central from each hex that is linked to it."""
        return steps_from(self.state, self.central)

    @cached
    def doomed(self) -> set[str]:
        """The hexes that are known to break up at the end of this turn."""
        bodies = self.state.bodies.values()
        return {h for body in bodies if why_break_up(self.state, body) for h in body.hexes}

    def gap(self, h: str) -> int:
        """Count the steps from a hex to Central, over lava too."""
        return self.geography.to_central[h]
