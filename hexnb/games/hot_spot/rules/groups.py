"""Units that move together (HO-31): the path that they take, and whether it is legal."""

from collections.abc import Sequence
from fractions import Fraction
from math import inf

from hexnb.engine.errors import IllegalAction
from hexnb.games.hot_spot.rules.components import UNKNOWN
from hexnb.games.hot_spot.rules.geography import around
from hexnb.games.hot_spot.rules.house_paths import SLACK, whole_if_near
from hexnb.games.hot_spot.rules.overruns import can_be_overrun, chance_of_surviving
from hexnb.games.hot_spot.rules.second_movement import can_be_caught
from hexnb.games.hot_spot.rules.stacking import no_room
from hexnb.games.hot_spot.rules.state import Path, State, Unit, enemy_of
from hexnb.games.hot_spot.rules.unit_paths import (
    OVERRUNNING,
    HousePaths,
    attack_ability,
    cost_of,
    paths_for,
    points_left,
)


class Group:
    """Units that set out from one hex together. The slowest and the weakest decide."""

    def __init__(self, state: State, units: Sequence[Unit]) -> None:
        self.state, self.units = state, units
        self.side, self.start = units[0].side, units[0].hex
        self.enemy = enemy_of(self.side)
        self.paths = paths_for(state, self.side, len(units))
        self.house = self.paths.steps if isinstance(self.paths, HousePaths) else None
        self.second_move = self.paths.second_move
        self.points, self.ability = inf, OVERRUNNING
        for unit in units:
            self.points = min(self.points, points_left(state.setup, unit, self.second_move))
            self.ability = min(self.ability, attack_ability(state.setup, unit.kind))

    def hostile(self, h: str) -> bool:
        """Say whether the enemy is in a hex."""
        return h in self.paths.seen

    def fits(self, h: str) -> bool:
        """HO-31: limits bite only where a move ends."""
        return h == self.start or h not in self.paths.full

    def comes_from(self, path: Path) -> str:
        """12.6: the hex from which it enters the last of a path, and to which it would retreat."""
        return (self.start, *path)[-2]

    def routes(self) -> dict[str, Path]:
        """Give the way to each hex where the group may stop. It is shared, so leave it as it is."""
        if not isinstance(self.paths, HousePaths):
            return self.paths.routes(self.start, self.points, self.ability)
        known, key = self.paths.steps.routes, tuple(self.units)
        if key not in known:
            known[key] = self._common_routes(self.paths)
        return known[key]

    def _common_routes(self, paths: HousePaths) -> dict[str, Path]:
        """Each counter proposes its own best ways, and all must afford the one taken."""
        ways: dict[str, list[Path]] = {}
        for unit in self.units:
            routes = paths.own_routes(
                unit, self.points_of(unit), self.ability, wary=paths.steps.hazards
            )
            for h, path in routes.items():
                if all(self._affords(other, path) for other in self.units if other is not unit):
                    ways.setdefault(h, []).append(path)

        def chance(path: Path) -> Fraction:
            return min(paths.steps.known.along(unit, path)[0] for unit in self.units)

        return {h: max(found, key=chance) if found[1:] else found[0] for h, found in ways.items()}

    def points_of(self, unit: Unit) -> float:
        """Give what one of its counters has left to spend."""
        return points_left(self.state.setup, unit, self.second_move)

    def cost(self, unit: Unit, path: Path) -> float:
        """8.1: what a counter pays to go along a path from where it stands."""
        setup, house = self.state.setup, self.house
        if not house and not setup.islands:
            return len(path)
        total: float = 0
        for here, to in zip((unit.hex, *path), path, strict=False):
            total += house.cost(unit, here, to, cost_of(setup, to)) if house else cost_of(setup, to)
        return whole_if_near(total)

    def _affords(self, unit: Unit, path: Path) -> bool:
        return self.cost(unit, path) <= self.points_of(unit) + SLACK

    def path_to(self, to: str) -> Path:
        """Choose a legal path for an order that names only its end, or say why there is none."""
        if to == self.start:
            raise IllegalAction(f"They are already in {to}.", "8.1")
        adjacent = to in around(self.start)
        # Under house rules, the way around can be cheaper or safer than the step across.
        if (self.house or not adjacent) and (path := self.routes().get(to)):
            return path
        if adjacent:
            self.check((to,))
            return (to,)
        if to not in self.state.ground:
            raise IllegalAction(f"{to} is molten rock: units need a body to stand on.", "8.2")
        self._check_step(self.start, to, last=True)
        if not self.fits(to):
            raise no_room(self.state, self.side, to)
        if self.house and (
            usual := self.paths.routes(self.start, self.points, self.ability).get(to)
        ):
            self._check_cost(usual)
        raise IllegalAction(
            f"{to} is out of reach: it must be within {whole_if_near(self.points):g}, "
            "over touching bodies and past no enemy that would end the move.",
            "8.1",
        )

    def check(self, path: Path) -> None:
        """Refuse a path. A last step into molten rock is legal, and fatal (8.2, HO-30)."""
        priced = self.house and self.house.prices
        if not priced:
            self._check_cost(path)
        for number, (here, to) in enumerate(zip((self.start, *path), path, strict=False), 1):
            if to not in around(here):
                raise IllegalAction(f"There is no step from {here} straight to {to}.", "8.1")
            self._check_step(here, to, last=number == len(path))
        if path[-1] in self.state.ground and not self.fits(path[-1]):
            raise no_room(self.state, self.side, path[-1])
        if priced:
            # A house rule is asked only about steps that the game allows.
            self._check_cost(path)

    def _check_cost(self, path: Path) -> None:
        setup = self.state.setup
        for unit in self.units:
            cost, points = self.cost(unit, path), self.points_of(unit)
            if cost <= points + SLACK:
                continue
            rule = "13.1" if self.second_move else "8.1"
            if self.house and cost != sum(cost_of(setup, h) for h in path):
                rule = self.house.house.cited("cost")
            if cost == inf:
                h = next(h for n, h in enumerate(path, 1) if self.cost(unit, path[:n]) == inf)
                raise IllegalAction(f"{self.state.name(unit)} may not enter {h}.", rule)
            what = f"is {len(path)} hexes" if cost == len(path) else f"costs {cost:g}"
            raise IllegalAction(f"That {what}, with {points:g} left to go.", rule)

    def _check_step(self, here: str, to: str, *, last: bool) -> None:
        """Refuse a step that `UnitPaths.leg` bars, or that ends the move too soon."""
        may_wait = self.paths.may_wait(self.start, here)
        refusal = self.paths.why_not_enter(self.ability, here, to, may_wait)
        if not refusal and not last:
            refusal = self.paths.why_not_pass(self.ability, to, may_wait)
        if refusal:
            raise IllegalAction(*refusal)

    def chance(self, path: Path) -> Fraction:
        """11.2, 13.3: the chance that one counter arrives, if Ziegler assaults whenever he can.

        Counters that this state does not show are taken to be no obstacle.
        """
        chance = self.chance_past_enemies(path)
        return chance * self.hazards(path)[0] if self.house else chance

    def hazards(self, path: Path) -> tuple[Fraction, Fraction]:
        """Give the least chance that house rules let a counter arrive, and that it is then lost."""
        if not self.house:
            return Fraction(1), Fraction(0)
        return min(self.house.along(unit, path) for unit in self.units)

    def chance_past_enemies(self, path: Path) -> Fraction:
        """Give `chance` as it would be with no house rules."""
        setup = self.state.setup
        if self.second_move:
            return Fraction(all(can_be_caught(setup, s) for s in self._enemies_along(path)))
        stacks = self._enemies_along((self.start, *path[:-1]))
        if not all(can_be_overrun(setup, stack) for stack in stacks):
            return Fraction(0)
        return chance_of_surviving(setup) ** len(stacks) if stacks else Fraction(1)

    def _enemies_along(self, path: Path) -> list[list[str]]:
        stacks = (self.state.stack_of(self.enemy, h) for h in path if self.hostile(h))
        return [[unit.kind for unit in stack if unit.kind != UNKNOWN] for stack in stacks]
