"""Where units may be ordered to go (8.0, 11.1, 13.0), judged only by what their owner can see."""

from collections.abc import Sequence
from fractions import Fraction

from hexnb.engine.errors import IllegalAction
from hexnb.games.hot_spot.components import ENGINEER, HOVERCRAFT, OVERRUNNERS, around
from hexnb.games.hot_spot.stacking import no_room, room_in
from hexnb.games.hot_spot.state import UNKNOWN, State, Unit, enemy_of, is_infantry

SECOND_MOVEMENT = "ziegler-second-movement"
Path = tuple[str, ...]
Refusal = tuple[str, str] | None


def points_left(state: State, unit: Unit) -> int:
    """8.1, 13.1: the hexes that a unit may still go in this phase."""
    allowance = state.box.counters[unit.kind].move
    if state.phase == SECOND_MOVEMENT and unit.side == state.phasing:
        allowance = state.box.limit("second-move") if unit.kind == HOVERCRAFT else 0
    return 0 if unit.stopped else allowance - unit.spent


class Party:
    """Units that set out from one hex together."""

    def __init__(self, state: State, units: Sequence[Unit]) -> None:
        self.state, self.units = state, units
        self.side, self.start = units[0].side, units[0].hex
        self.enemy = enemy_of(self.side)
        self.points = min(points_left(state, unit) for unit in units)
        self.second = state.phase == SECOND_MOVEMENT and self.side == state.phasing

    def hostile(self, h: str) -> bool:
        """Say whether the enemy is in a hex."""
        return (self.enemy, h) in self.state.stacks

    def fits(self, h: str) -> bool:
        """HO-31: limits bite only where a move ends."""
        return h == self.start or room_in(self.state, self.side, h) >= len(self.units)

    def why_not_enter(self, before: str, h: str) -> Refusal:
        """12.2, 13.3, HO-38, HO-52: who may enter an enemy hex."""
        if not all(self.state.attack_of([unit]) for unit in self.units):
            return "A unit with no attack factor cannot enter an enemy hex, even escorted.", "12.2"
        if not self.second:
            return None
        if any(unit.kind != ENGINEER for unit in self.state.seen_in(self.enemy, h)):
            return "In their second move, hovercraft can enter only hexes of engineers.", "13.3"
        if self.state.hides_any(self.enemy, h) and not self.fits(before):
            return f"If an escort is hidden in {h}, there is no room to wait in {before}.", "HO-52"
        return None

    def why_not_pass(self, before: str, h: str) -> Refusal:
        """8.3, 11.1, HO-34: who may try to go on from an enemy hex."""
        if any(unit.kind not in OVERRUNNERS for unit in self.units):
            return f"Entering {h} starts an attack and ends the move.", "8.3"
        if not all(map(is_infantry, self.state.seen_in(self.enemy, h))):
            return f"Only infantry can be overrun, and {h} holds more than that.", "11.1"
        no_refuge = not self.fits(h) and (self.hostile(before) or not self.fits(before))
        if no_refuge and self.state.hides_any(self.enemy, h):
            return f"If the overrun of {h} is stopped, there is no room to stay.", "HO-31"
        return None

    def routes(self) -> dict[str, Path]:
        """Find a way to each hex where the party may stop: fewest overruns, then fewest steps."""
        ground = self.state.ground
        found: dict[str, tuple[int, Path]] = {}
        fewest = {self.start: 0}
        frontier: list[tuple[int, Path]] = [(0, (self.start,))]
        for _ in range(self.points):
            reached = []
            for overruns, path in frontier:
                for h in around(path[-1]):
                    if h not in ground or fewest.get(h, overruns + 1) <= overruns:
                        continue
                    hostile = self.hostile(h)
                    if hostile and self.why_not_enter(path[-1], h):
                        continue
                    onward = not hostile or not self.why_not_pass(path[-1], h)
                    if onward or self.fits(h):
                        fewest[h] = overruns
                    if self.fits(h):
                        found[h] = overruns, (*path[1:], h)
                    if onward:
                        reached.append((overruns + hostile, (*path, h)))
            frontier = reached
        return {h: path for h, (_, path) in found.items()}

    def path_to(self, to: str) -> Path:
        """Choose the path for an order that names only its end, or say why there is none."""
        if to == self.start:
            raise IllegalAction(f"They are already in {to}.", "8.1")
        if to in around(self.start):
            return (to,)
        if path := self.routes().get(to):
            return path
        if to not in self.state.ground:
            raise IllegalAction(f"{to} is molten rock: units need a body to stand on.", "8.2")
        if self.hostile(to) and (refusal := self.why_not_enter(self.start, to)):
            raise IllegalAction(*refusal)
        if not self.fits(to):
            raise no_room(self.state, self.side, to)
        raise IllegalAction(
            f"{to} is out of reach: it must be within {self.points}, over touching bodies "
            "and past no enemy that would end the move.",
            "8.1",
        )

    def check(self, path: Path) -> None:
        """Refuse a path. A last step into molten rock is legal, and fatal (8.2, HO-30)."""
        if len(path) > self.points:
            rule = "13.1" if self.second else "8.1"
            raise IllegalAction(f"That is {len(path)} hexes, with {self.points} left to go.", rule)
        for index, (before, h) in enumerate(zip((self.start, *path), path, strict=False), 1):
            if h not in around(before):
                raise IllegalAction(f"There is no step from {before} straight to {h}.", "8.1")
            last = index == len(path)
            if h not in self.state.ground and not last:
                raise IllegalAction(f"Nothing crosses the molten rock in {h}.", "8.2")
            if self.hostile(h):
                refusal = self.why_not_enter(before, h) or (
                    None if last else self.why_not_pass(before, h)
                )
                if refusal:
                    raise IllegalAction(*refusal)
        if path[-1] in self.state.ground and not self.fits(path[-1]):
            raise no_room(self.state, self.side, path[-1])

    def chance(self, path: Path) -> Fraction:
        """11.2, 13.3: the chance that one counter arrives, if Ziegler assaults whenever he can.

        Counters that this state does not show are taken to be no obstacle.
        """
        table, chance = self.state.box.tables["close-assault"], Fraction(1)
        for h in filter(self.hostile, path if self.second else path[:-1]):
            known = [u for u in self.state.stack_of(self.enemy, h) if u.kind != UNKNOWN]
            if not all(u.kind == ENGINEER if self.second else is_infantry(u) for u in known):
                return Fraction(0)
            if not self.second:
                chance *= Fraction(sum(result != "overrunner" for result in table.values()), 6)
        return chance
