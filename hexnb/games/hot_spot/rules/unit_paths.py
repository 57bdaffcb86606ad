"""Where units may be ordered to go (8.0, 11.1, 13.0), judged only by what their owner can see."""

from collections import deque
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import lru_cache, partial

from hexnb.engine.actions import Action, orders_to
from hexnb.games.hot_spot.rules.components import Setup
from hexnb.games.hot_spot.rules.geography import around
from hexnb.games.hot_spot.rules.house_paths import SLACK, HouseSteps
from hexnb.games.hot_spot.rules.overruns import can_be_overrun
from hexnb.games.hot_spot.rules.second_movement import (
    can_be_caught,
    is_second_move,
    moves_twice,
    second_allowance,
)
from hexnb.games.hot_spot.rules.stacking import full_for
from hexnb.games.hot_spot.rules.state import Path, Refusal, State, Unit, enemy_of, on_show
from hexnb.kit.paths import Leg, costs_from, search

# The hex and kind of each enemy counter, and whether it is driving through.
Enemies = tuple[tuple[str, str, bool], ...]
# What a group can do about an enemy hex. Each can do all that the one before can.
UNARMED, ARMED, OVERRUNNING = range(3)
HOUSE_RULES = "house rules"


def attack_ability(setup: Setup, kind: str) -> int:
    """11.1, 12.2: what a kind of unit can do about an enemy hex."""
    if not setup.counters[kind].attack:
        return UNARMED
    return OVERRUNNING if kind in setup.overrunners else ARMED


def cost_of(setup: Setup, h: str) -> int:
    """8.1: every hex costs one point, unless it is an island with another cost."""
    return setup.islands[h].cost if h in setup.islands else 1


def points_left(setup: Setup, unit: Unit, second_move: bool) -> float:
    """8.1, 13.1: the points that a unit may still spend in this phase."""
    if unit.stopped:
        return 0
    if second_move:
        return second_allowance(setup, unit.kind) - unit.spent
    return setup.counters[unit.kind].move - unit.spent


def can_drive_on(setup: Setup, kind: str, enemies: Iterable[str]) -> bool:
    """11.1, HO-35: whether a kind of unit may leave a hex that it has entered among these kinds."""
    return attack_ability(setup, kind) == OVERRUNNING and can_be_overrun(setup, enemies)


def _halt(setup: Setup, unit: Unit, enemies: Sequence[str], second_move: bool) -> Refusal | None:
    """8.1, 8.3, 13.1: why a unit among these `enemies` can go no farther. `{}` is its name."""
    if second_move and not moves_twice(setup, unit.kind):
        return "Only hovercraft move a second time.", "13.1"
    if (unit.came_from or enemies) and not can_drive_on(setup, unit.kind, enemies):
        return "{} has entered an enemy hex, which ended its move.", "8.3"
    if unit.stopped and setup.house and setup.house.has("enter"):
        return "{} has been stopped for this phase.", HOUSE_RULES
    if unit.stopped and second_move:
        return "{} has gone for the engineers in a hex, which ended its move.", "HO-52"
    if unit.stopped:
        return "{} has been stopped for this phase.", "HO-34"
    # A house rule may let a step cost nothing.
    if points_left(setup, unit, second_move) <= 0 and not (setup.house and setup.house.has("cost")):
        return "{} has no movement left.", "13.1" if second_move else "8.1"
    return None


def why_halted(state: State, unit: Unit) -> Refusal | None:
    """Say why a unit can go no farther in this phase."""
    enemies = state.stack_of(enemy_of(unit.side), unit.hex) if unit.hex in state.contested else ()
    kinds = [enemy.kind for enemy in enemies]
    halt = _halt(state.setup, unit, kinds, is_second_move(state, unit.side))
    return (halt[0].format(state.name(unit)), halt[1]) if halt else None


class UnitPaths:
    """The ways open to groups of one side and size.

    Most moves change nothing that it is made from, so it is shared and keeps what it has found.
    Leave its answers as they are.
    """

    def __init__(
        self,
        setup: Setup,
        solid: frozenset[str],
        full: frozenset[str],
        enemies: Enemies,
        contested: tuple[str, ...],
        second_move: bool,
    ) -> None:
        self.setup, self.solid, self.full = setup, solid, full
        self.contested, self.second_move = contested, second_move
        # The kinds on show in each enemy hex, and the hexes that hold more than they show.
        self.seen: dict[str, list[str]] = {}
        self.hiding: set[str] = set()
        passing: dict[str, list[bool]] = {}
        for h, kind, overrunning in enemies:
            self.seen.setdefault(h, []).append(kind)
            passing.setdefault(h, []).append(overrunning)
        for h, kinds in self.seen.items() if setup.has_secrets else ():
            shown = on_show(passing[h], contested=h in contested)
            if shown < len(kinds):
                self.hiding.add(h)
                del kinds[shown:]
        self._legs: dict[tuple[int, str, bool], list[Leg[str]]] = {}
        self._routes: dict[tuple[str, float, int], dict[str, Path]] = {}
        self._moves: dict[str, tuple[Unit, list[Action]]] = {}

    def may_wait(self, start: str, h: str) -> bool:
        """HO-34, HO-52: whether a group that is turned back could stay in a hex on its way."""
        return h not in self.seen and (h == start or h not in self.full)

    def why_not_enter(self, ability: int, here: str, to: str, may_wait: bool) -> Refusal | None:
        """12.2, 13.3, HO-38, HO-52: why a group cannot take a step."""
        if to not in self.seen:
            return None
        if ability == UNARMED:
            return "A unit with no attack factor cannot enter an enemy hex, even escorted.", "12.2"
        if not self.second_move:
            return None
        if not can_be_caught(self.setup, self.seen[to]):
            return "In their second move, hovercraft can enter only hexes of engineers.", "13.3"
        if to in self.hiding and not may_wait:
            return f"If an escort is hidden in {to}, there is no room to wait in {here}.", "HO-52"
        return None

    def why_not_pass(self, ability: int, h: str, may_wait: bool) -> Refusal | None:
        """8.2, 8.3, 11.1, HO-34: why a group cannot go on from a hex that it has entered."""
        if h not in self.solid:
            return f"Nothing crosses the molten rock in {h}.", "8.2"
        if h not in self.seen:
            return None
        if ability != OVERRUNNING:
            return f"Entering {h} starts an attack and ends the move.", "8.3"
        if not can_be_overrun(self.setup, self.seen[h]):
            return f"Only infantry can be overrun, and {h} holds more than that.", "11.1"
        if h in self.full and h in self.hiding and not may_wait:
            return f"If the overrun of {h} is stopped, there is no room to stay.", "HO-34"
        return None

    def leg(self, ability: int, here: str, to: str, may_wait: bool) -> Leg[str] | None:
        """8.0, 11.2: judge one step. Leaving an enemy hex risks a close assault."""
        if self.why_not_enter(ability, here, to, may_wait):
            return None
        ends = self.why_not_pass(ability, to, may_wait) is not None
        return to, cost_of(self.setup, to), 1 if here in self.seen else 0, ends

    def legs_from(self, ability: int, start: str, here: str) -> list[Leg[str]]:
        """List the steps worth trying: none into molten rock, or to a dead end with no room."""
        may_wait = self.may_wait(start, here)
        if (legs := self._legs.get((ability, here, may_wait))) is None:
            legs = []
            for to in around(here):
                if to in self.solid and (leg := self.leg(ability, here, to, may_wait)):
                    _, _, _, ends = leg
                    if not (ends and to in self.full):
                        legs.append(leg)
            self._legs[ability, here, may_wait] = legs
        return legs

    def routes(self, start: str, points: float, ability: int) -> dict[str, Path]:
        """Find a way to each hex where a group may stop: fewest overruns, then fewest steps."""
        if (routes := self._routes.get((start, points, ability))) is None:
            found = search(start, partial(self.legs_from, ability, start), points, cheapest=1)
            routes = {h: path for h, (_, _, path) in found.items() if h not in self.full}
            self._routes[start, points, ability] = routes
        return routes

    def moves(self, units: Iterable[Unit]) -> list[Action]:
        """List the moves that these units could make one at a time."""
        moves: list[Action] = []
        for unit in units:
            # An entry holds for as long as the unit's record is the one that it was made for.
            known = self._moves.get(unit.id)
            if known is None or known[0] is not unit:
                known = self._moves[unit.id] = unit, self._moves_of(unit)
            moves += known[1]
        return moves

    def _moves_of(self, unit: Unit) -> list[Action]:
        enemies = self.seen[unit.hex] if unit.hex in self.contested else ()
        if _halt(self.setup, unit, enemies, self.second_move):
            return []
        points = points_left(self.setup, unit, self.second_move)
        hexes = self._destinations(unit, points, attack_ability(self.setup, unit.kind))
        return orders_to("move", unit.id, hexes)

    def _destinations(self, unit: Unit, points: float, ability: int) -> Iterable[str]:
        return self.routes(unit.hex, points, ability)


class HousePaths(UnitPaths):
    """The same under house rules. It holds for one position, and each unit has its own ways."""

    steps: HouseSteps

    def own_routes(self, unit: Unit, points: float, ability: int, *, wary: bool) -> dict[str, Path]:
        """Find a way to each hex where a unit may stop. If `wary`, it is the likeliest."""

        def legs(here: str) -> Iterator[Leg[str]]:
            for to, usual, assaults, ends in self.legs_from(ability, unit.hex, here):
                cost = self.steps.cost(unit, here, to, usual)
                if cost <= points + SLACK:
                    risk = self.steps.known.risk(unit, here, to, assaults) if wary else assaults
                    yield to, cost, risk, ends

        found = search(unit.hex, legs, points + SLACK)
        return {h: path for h, (_, _, path) in found.items() if h not in self.full}

    def _destinations(self, unit: Unit, points: float, ability: int) -> Iterable[str]:
        return self.own_routes(unit, points, ability, wary=False)


_shared_paths = lru_cache(maxsize=16)(UnitPaths)
# Listing the moves and making one ask about the same position. Kept on each state, the answers
# would live as long as the game's history.
_latest: deque[tuple[State, str, int, UnitPaths]] = deque(maxlen=1)


def paths_for(state: State, side: str, counters: int = 1) -> UnitPaths:
    """Size up the ground for a group of so many of a side's counters."""
    for asked, whose, size, paths in [*_latest]:
        if asked is state and whose == side and size == counters:
            return paths
    enemies = tuple(
        [(u.hex, u.kind, u.overrunning) for u in state.units.values() if u.side != side]
    )
    full, second_move = full_for(state, side, counters), is_second_move(state, side)
    ground = state.setup, state.solid, full, enemies, state.contested, second_move
    if (house := state.setup.house) and house.has("cost", "enter"):
        paths = own = HousePaths(*ground)
        own.steps = HouseSteps(state, house, side)
    else:
        paths = _shared_paths(*ground)
    _latest.append((state, side, counters, paths))
    return paths


def steps_from(state: State, starts: Iterable[str]) -> Mapping[str, float]:
    """HO-29: count the points on foot, enemies aside, from the nearest start to each linked hex."""
    return _steps_over(state.setup, state.solid, tuple(starts))


@lru_cache(maxsize=256)
def _steps_over(
    setup: Setup, solid: frozenset[str], starts: tuple[str, ...]
) -> Mapping[str, float]:
    def legs(here: str) -> list[Leg[str]]:
        return [(h, cost_of(setup, h), 0, False) for h in around(here) if h in solid]

    return costs_from(dict.fromkeys(starts, 0), legs)
