"""Units that move together (HO-31): the path that they take, and whether it is legal."""

from collections.abc import Sequence
from fractions import Fraction

from hexnb.engine.errors import IllegalAction
from hexnb.games.hot_spot.rules.components import around
from hexnb.games.hot_spot.rules.overruns import can_be_overrun, chance_of_surviving
from hexnb.games.hot_spot.rules.second_movement import can_be_caught
from hexnb.games.hot_spot.rules.stacking import no_room
from hexnb.games.hot_spot.rules.state import UNKNOWN, Path, State, Unit, enemy_of
from hexnb.games.hot_spot.rules.unit_paths import attack_ability, cost_of, paths_for, points_left


class Group:
    """Units that set out from one hex together. The slowest and the weakest decide."""

    def __init__(self, state: State, units: Sequence[Unit]) -> None:
        self.state, self.units = state, units
        self.side, self.start = units[0].side, units[0].hex
        self.enemy = enemy_of(self.side)
        self.paths = paths_for(state, self.side, len(units))
        self.second_move = self.paths.second_move
        self.points = min([points_left(state.setup, unit, self.second_move) for unit in units])
        self.ability = min([attack_ability(state.setup, unit.kind) for unit in units])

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
        return self.paths.routes(self.start, self.points, self.ability)

    def path_to(self, to: str) -> Path:
        """Choose a legal path for an order that names only its end, or say why there is none."""
        if to == self.start:
            raise IllegalAction(f"They are already in {to}.", "8.1")
        if to in around(self.start):
            self.check((to,))
            return (to,)
        if path := self.routes().get(to):
            return path
        if to not in self.state.ground:
            raise IllegalAction(f"{to} is molten rock: units need a body to stand on.", "8.2")
        self._check_step(self.start, to, last=True)
        if not self.fits(to):
            raise no_room(self.state, self.side, to)
        raise IllegalAction(
            f"{to} is out of reach: it must be within {self.points}, over touching bodies "
            "and past no enemy that would end the move.",
            "8.1",
        )

    def check(self, path: Path) -> None:
        """Refuse a path. A last step into molten rock is legal, and fatal (8.2, HO-30)."""
        if cost_of(path) > self.points:
            rule = "13.1" if self.second_move else "8.1"
            raise IllegalAction(f"That is {len(path)} hexes, with {self.points} left to go.", rule)
        for number, (here, to) in enumerate(zip((self.start, *path), path, strict=False), 1):
            if to not in around(here):
                raise IllegalAction(f"There is no step from {here} straight to {to}.", "8.1")
            self._check_step(here, to, last=number == len(path))
        if path[-1] in self.state.ground and not self.fits(path[-1]):
            raise no_room(self.state, self.side, path[-1])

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
        if self.second_move:
            return Fraction(1 if all(map(can_be_caught, self._enemies_along(path))) else 0)
        stacks = self._enemies_along((self.start, *path[:-1]))
        if not all(map(can_be_overrun, stacks)):
            return Fraction(0)
        return chance_of_surviving(self.state.setup) ** len(stacks) if stacks else Fraction(1)

    def _enemies_along(self, path: Path) -> list[list[str]]:
        stacks = (self.state.stack_of(self.enemy, h) for h in path if self.hostile(h))
        return [[unit.kind for unit in stack if unit.kind != UNKNOWN] for stack in stacks]
