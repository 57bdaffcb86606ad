"""Where units may be ordered to go (8.0, 11.1, 13.0), judged only by what their owner can see."""

from collections.abc import Sequence
from fractions import Fraction
from functools import lru_cache

from hexnb.engine.actions import Action, shared_action
from hexnb.engine.errors import IllegalAction
from hexnb.games.hot_spot.rules.components import (
    ENGINEER,
    HOVERCRAFT,
    INFANTRY,
    OVERRUNNERS,
    around,
)
from hexnb.games.hot_spot.rules.stacking import full_for, no_room
from hexnb.games.hot_spot.rules.state import UNKNOWN, State, Unit, enemy_of, is_infantry, on_show

SECOND_MOVEMENT = "ziegler-second-movement"
Path = tuple[str, ...]
Refusal = tuple[str, str] | None
# The hex and kind of each enemy counter, and whether it is driving through.
Foes = tuple[tuple[str, str, bool], ...]
# What a party can do about the enemy. Each can do all that the one before can.
UNARMED, ARMED, OVERRUNNING = range(3)


def allowances(state: State, side: str) -> dict[str, int]:
    """8.1, 13.1: the hexes that each kind of a side's units may go in this phase."""
    if state.phase == SECOND_MOVEMENT and side == state.phasing:
        return {HOVERCRAFT: state.setup.limit("second-move")}
    return state.setup.moves


def points_left(state: State, unit: Unit) -> int:
    """Count the hexes that a unit may still go in this phase."""
    return 0 if unit.stopped else allowances(state, unit.side).get(unit.kind, 0) - unit.spent


def prowess(state: State, kind: str) -> int:
    """11.1, 12.2: what a kind of unit can do about an enemy hex."""
    if not state.setup.counters[kind].attack:
        return UNARMED
    return OVERRUNNING if kind in OVERRUNNERS else ARMED


class Going:
    """All that decides where a party can go. Most moves leave it as it was, so it keeps routes."""

    def __init__(
        self,
        solid: frozenset[str],
        full: frozenset[str],
        foes: Foes,
        contested: tuple[str, ...] | None,
        second: bool,
    ) -> None:
        """With no secrets, `contested` is None. Only what the mover can see of `foes` is kept."""
        self.solid, self.full, self.second = solid, full, second
        self.seen: dict[str, list[str]] = {}
        for h, kind, _ in foes:
            self.seen.setdefault(h, []).append(kind)
        self.hiding = set()
        for h, kinds in self.seen.items():
            if contested is not None and kinds[1:]:
                shown = on_show(
                    [passing for at, _, passing in foes if at == h], contested=h in contested
                )
                if shown < len(kinds):
                    self.hiding.add(h)
                    del kinds[shown:]
        self._routes: dict[tuple[str, int, int], dict[str, Path]] = {}
        self._moves: dict[tuple[str, str, int, int], list[Action]] = {}

    def why_not_enter(self, prowess: int, h: str, may_wait: bool, before: str) -> Refusal:
        """12.2, 13.3, HO-38, HO-52: who may enter an enemy hex."""
        if prowess == UNARMED:
            return "A unit with no attack factor cannot enter an enemy hex, even escorted.", "12.2"
        if not self.second:
            return None
        if any(kind != ENGINEER for kind in self.seen[h]):
            return "In their second move, hovercraft can enter only hexes of engineers.", "13.3"
        if h in self.hiding and not may_wait:
            return f"If an escort is hidden in {h}, there is no room to wait in {before}.", "HO-52"
        return None

    def why_not_pass(self, prowess: int, h: str, may_wait: bool) -> Refusal:
        """8.3, 11.1, HO-34: who may try to go on from an enemy hex."""
        if prowess != OVERRUNNING:
            return f"Entering {h} starts an attack and ends the move.", "8.3"
        if any(kind not in INFANTRY.values() for kind in self.seen[h]):
            return f"Only infantry can be overrun, and {h} holds more than that.", "11.1"
        if h in self.full and h in self.hiding and not may_wait:
            return f"If the overrun of {h} is stopped, there is no room to stay.", "HO-31"
        return None

    def may_wait(self, start: str, h: str) -> bool:
        """Say whether a party that is turned back could stay in a hex on its way."""
        return h not in self.seen and (h == start or h not in self.full)

    def routes(self, start: str, points: int, prowess: int) -> dict[str, Path]:
        """Find a way to each hex where a party may stop: fewest overruns, then fewest steps."""
        if (found := self._routes.get((start, points, prowess))) is None:
            found = self._routes[start, points, prowess] = self._search(start, points, prowess)
        return found

    def moves(self, name: str, start: str, points: int, prowess: int) -> list[Action]:
        """List one unit's moves."""
        key = name, start, points, prowess
        if (moves := self._moves.get(key)) is None:
            hexes = self.routes(start, points, prowess)
            moves = self._moves[key] = [shared_action("move", name, h) for h in hexes]
        return moves

    def _search(self, start: str, points: int, prowess: int) -> dict[str, Path]:
        solid, seen, full = self.solid, self.seen, self.full
        found: dict[str, Path] = {}
        fewest = {start: 0}
        frontier: list[tuple[int, str, Path]] = [(0, start, ())]
        for _ in range(points):
            reached = []
            for overruns, here, path in frontier:
                for h in around(here):
                    if h not in solid or (h in fewest and fewest[h] <= overruns):
                        continue
                    hostile, onward, way = h in seen, True, (*path, h)
                    if hostile:
                        may_wait = self.may_wait(start, here)
                        if self.why_not_enter(prowess, h, may_wait, here):
                            continue
                        onward = not self.why_not_pass(prowess, h, may_wait)
                    if h not in full:
                        fewest[h], found[h] = overruns, way
                    if onward:
                        fewest[h] = overruns
                        reached.append((overruns + hostile, h, way))
            frontier = reached
        return found


_going = lru_cache(maxsize=64)(Going)


def going(state: State, side: str, counters: int = 1) -> Going:
    """Size up the ground for a party of so many of a side's counters."""
    foes = tuple([(u.hex, u.kind, u.overrunning) for u in state.units.values() if u.side != side])
    contested = tuple(state.contested) if state.setup.has_secrets else None
    second = state.phase == SECOND_MOVEMENT and side == state.phasing
    return _going(state.solid, full_for(state, side, counters), foes, contested, second)


class Group:
    """Units that set out from one hex together."""

    def __init__(self, state: State, units: Sequence[Unit]) -> None:
        self.state, self.units = state, units
        self.side, self.start = units[0].side, units[0].hex
        self.enemy = enemy_of(self.side)
        self.points = min([points_left(state, unit) for unit in units])
        self.prowess = min([prowess(state, unit.kind) for unit in units])
        self.going = going(state, self.side, len(units))
        self.second = self.going.second

    def hostile(self, h: str) -> bool:
        """Say whether the enemy is in a hex."""
        return h in self.going.seen

    def fits(self, h: str) -> bool:
        """HO-31: limits bite only where a move ends."""
        return h == self.start or h not in self.going.full

    def _why_not(self, before: str, h: str, *, onward: bool) -> Refusal:
        going, may_wait = self.going, self.going.may_wait(self.start, before)
        refusal = going.why_not_enter(self.prowess, h, may_wait, before)
        return refusal or (going.why_not_pass(self.prowess, h, may_wait) if onward else None)

    def routes(self) -> dict[str, Path]:
        """Give the way to each hex where the party may stop. It is shared, so leave it as it is."""
        return self.going.routes(self.start, self.points, self.prowess)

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
        if self.hostile(to) and (refusal := self._why_not(self.start, to, onward=False)):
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
            if self.hostile(h) and (refusal := self._why_not(before, h, onward=not last)):
                raise IllegalAction(*refusal)
        if path[-1] in self.state.ground and not self.fits(path[-1]):
            raise no_room(self.state, self.side, path[-1])

    def chance(self, path: Path) -> Fraction:
        """11.2, 13.3: the chance that one counter arrives, if Ziegler assaults whenever he can.

        Counters that this state does not show are taken to be no obstacle.
        """
        table, chance = self.state.setup.tables["close-assault"], Fraction(1)
        for h in filter(self.hostile, path if self.second else path[:-1]):
            known = [u for u in self.state.stack_of(self.enemy, h) if u.kind != UNKNOWN]
            if not all(u.kind == ENGINEER if self.second else is_infantry(u) for u in known):
                return Fraction(0)
            if not self.second:
                chance *= Fraction(sum(result != "overrunner" for result in table.values()), 6)
        return chance
