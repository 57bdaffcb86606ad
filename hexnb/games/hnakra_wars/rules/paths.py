"""The steps of a move: Difficult Terrain, and the facing and Turn Mode of vehicles."""

from bisect import bisect_right
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cache, lru_cache, partial
from math import inf
from operator import itemgetter
from typing import NamedTuple

from hexnb.engine.caching import cached
from hexnb.engine.errors import IllegalAction
from hexnb.engine.hexes import HexMap
from hexnb.games.hnakra_wars.rules.components import DIFFICULT
from hexnb.games.hnakra_wars.rules.ranges import ring
from hexnb.kit.paths import Leg, Route, search

TURNS = {"left": -1, "right": 1}
WAIT = "wait"
_TURN_COUNT = "Turn Mode, HN-40"
# A search on foot looks at least this far, so that one serves a whole squad that stands together.
_SHARED_BUDGET = 10
Steps = tuple[str, ...]
"""A plotted move. Each step is a hex, one of the `TURNS`, or `WAIT`."""


class Pose(NamedTuple):
    """Where a counter is, which way it faces, and the MP that count toward its next turn."""

    hex: str
    facing: int
    progress: float


# The same few poses come up again and again, and finding one is quicker than making it.
shared_pose = lru_cache(maxsize=1 << 12)(Pose)


def progress_after(progress: float, spent: float, turn_mode: int) -> float:
    """HN-40: all MP spent count toward a turn, up to the Turn Mode."""
    return min(turn_mode, progress + spent)


@dataclass(frozen=True, eq=False)
class Ground:
    """A map, what its difficult terrain costs to leave, and what a new terrain costs to enter."""

    map: HexMap
    difficult_cost: int
    entry_costs: tuple[tuple[str, int], ...]

    @cached
    def is_clear(self) -> bool:
        """Whether every step costs 1 MP."""
        dear = (DIFFICULT, *(name for name, cost in self.entry_costs if cost != 1))
        return not any(map(self.map.hexes_of, dear))

    def price(self, h: str, to: str) -> float:
        """Movement, Difficult Terrain, HN-42: the price of a step. Infinity forbids it."""
        entering = dict(self.entry_costs).get(self.map.terrain(to), 1) if self.entry_costs else 1
        return entering + (self.difficult_cost - 1 if self.map.terrain(h) == DIFFICULT else 0)


# Games on the same ground share one record of it, and so all that is cached for it.
shared_ground = lru_cache(maxsize=16)(Ground)


@lru_cache(maxsize=1 << 12)
def _exits(ground: Ground, h: str) -> tuple[Leg[str], ...]:
    """HN-5, HN-7: the steps out of a hex. None is risky, and none ends a move."""
    around = ground.map.neighbors(h)
    return tuple([(to, cost, 0, False) for to in around if (cost := ground.price(h, to)) < inf])


@lru_cache(maxsize=1 << 12)
def _in_line(ground: Ground, h: str, facing: int) -> tuple[Leg[str], ...]:
    """Turn Mode: the steps straight ahead and straight back."""
    line = ground.map.toward(h, facing), ground.map.toward(h, facing + 3)
    return tuple([leg for to in line for leg in _exits(ground, h) if leg[0] == to])


@lru_cache(maxsize=1 << 12)
def legs(ground: Ground, turn_mode: int, pose: Pose) -> Mapping[str, Leg[Pose]]:
    """Turn Mode, HN-6, HN-40, HN-41: each step that a counter can take next, given the MP."""
    h, facing, progress = pose
    steps = {}
    for to, cost, risks, ends in _in_line(ground, h, facing) if turn_mode else _exits(ground, h):
        counted = progress_after(progress, cost, turn_mode) if turn_mode else 0
        steps[to] = shared_pose(to, facing, counted), cost, risks, ends
    if not turn_mode:
        return steps
    if progress >= turn_mode:
        for way, change in TURNS.items():
            steps[way] = shared_pose(h, (facing + change) % 6, 0), 0, 0, False
    steps[WAIT] = shared_pose(h, facing, progress_after(progress, 1, turn_mode)), 1, 0, False
    return steps


@lru_cache(maxsize=128)
def _walks(ground: Ground, start: str, budget: int) -> Mapping[str, Route[str]]:
    """Find the cheapest routes on foot, where only the hex matters. The nearest come first."""
    return {start: (0, 0, ()), **search(start, partial(_exits, ground), budget)}


@lru_cache(maxsize=16)
def _drives(
    ground: Ground, turn_mode: int, start: Pose, allowance: int
) -> Mapping[tuple[str, int], Steps]:
    # The search prices a step at 1, and an MP at more than all the steps of any move.
    per_mp = 2 * allowance + 2
    names: dict[Pose, dict[Pose, str]] = {}

    def priced(pose: Pose) -> list[Leg[Pose]]:
        onward = legs(ground, turn_mode, pose)
        names[pose] = {leg[0]: step for step, leg in onward.items()}
        return [(to, cost * per_mp + 1, risks, ends) for to, cost, risks, ends in onward.values()]

    @cache
    def steps_along(path: tuple[Pose, ...]) -> Steps:
        if not path[1:]:
            return (names[start][path[0]],)
        return (*steps_along(path[:-1]), names[path[-2]][path[-1]])

    budget = (allowance + 1) * per_mp - 1
    routes = search(start, priced, budget, tie=lambda path: (path[-1], steps_along(path)))
    found: dict[tuple[str, int], Steps] = {start[:2]: ()}
    for pose, (_, _, path) in routes.items():
        if pose[:2] not in found:
            found[pose[:2]] = steps_along(path)
    return found


@lru_cache(maxsize=1024)
def cost_between(ground: Ground, start: str, end: str) -> float:
    """HN-13: the fewest MP that it would take to walk from one hex to another."""
    if ground.is_clear or start == end:
        return ground.map.distance(start, end)
    route = search(start, partial(_exits, ground), goal=end).get(end)
    return route[1] if route else inf


@dataclass(eq=False, slots=True)
class Mover:
    """One counter as its move begins. It follows plots and finds them, and never changes."""

    id: str
    name: str
    ground: Ground
    start: Pose
    allowance: int
    turn_mode: int

    def follow(self, steps: Steps) -> tuple[Pose, float]:
        """Movement: give the pose after these steps and the MP left, or refuse them."""
        ground, turn_mode, pose = self.ground, self.turn_mode, self.start
        left: float = self.allowance
        for step in steps:
            leg = legs(ground, turn_mode, pose).get(step)
            if leg is None or leg[1] > left:
                raise self._refusal(pose, left, step)
            pose, left = leg[0], left - leg[1]
        return pose, left

    def trace(self, steps: Steps) -> Pose:
        """Give the hex and facing after these steps, whatever they cost."""
        h, facing, progress = self.start
        for step in steps:
            if step in self.ground.map.neighbors(h):
                h = step
            elif self.turn_mode and (step in TURNS or step == WAIT):
                facing = (facing + TURNS.get(step, 0)) % 6
            else:
                raise self._refusal(Pose(h, facing, progress), 0, step)
        return Pose(h, facing, progress)

    def hazard(self, h: str) -> tuple[Fraction, Fraction] | None:
        """Give its chances, on entering a hex, of surviving and of going on, unless it is safe."""
        return None

    def ends(self, steps: Steps) -> dict[str, Fraction]:
        """Give the chance that a plot ends in each hex. The rest is the chance of dying."""
        trail, going, ends = self.trail(steps), Fraction(1), dict[str, Fraction]()
        for h in trail[1:]:
            if hazard := self.hazard(h):
                survives, goes_on = hazard
                ends[h] = ends.get(h, 0) + going * (survives - goes_on)
                going *= goes_on
        return {**ends, trail[-1]: ends.get(trail[-1], 0) + going}

    def arrival(self, to: str) -> Fraction:
        """Give the chance that it ends in a hex of its reach, if it is sent there."""
        return self.ends(self.steps_to(to))[to]

    def next_steps(self, pose: Pose, left: float, steps: Steps) -> Sequence[str]:
        """List each step that could follow a plot, which leaves it a pose and so many MP."""
        if left >= 1 and self.ground.is_clear and not self.turn_mode:
            return self.ground.map.neighbors(pose.hex)
        onward = legs(self.ground, self.turn_mode, pose)
        return [step for step, leg in onward.items() if leg[1] <= left]

    def trail(self, steps: Steps) -> list[str]:
        """List the hexes that a plot goes through, from the counter's own."""
        return [self.start.hex, *[step for step in steps if step != WAIT and step not in TURNS]]

    def drives(self) -> Mapping[tuple[str, int], Steps]:
        """Find a vehicle's cheapest steps to each hex and facing, and of those the fewest."""
        return _drives(self.ground, self.turn_mode, self.start, self.allowance)

    def reach(self) -> list[str]:
        """List the hexes where the move can end, its own first."""
        if self.turn_mode:
            return list(dict.fromkeys(h for h, _ in self.drives()))
        walks = self._walks()
        affordable = bisect_right(list(walks.values()), self.allowance, key=itemgetter(1))
        return list(walks)[:affordable]

    def full_moves(self) -> list[str]:
        """List the hexes that leave it too few MP to walk on. If none is that far, list all."""
        ground, allowance = self.ground, self.allowance
        if ground.map.endless and ground.is_clear:
            return ring(self.start.hex, allowance)
        walks, reach = self._walks(), self.reach()
        spent = (h for h in reach if all(walks[h][1] + e[1] > allowance for e in _exits(ground, h)))
        return list(spent) or reach

    def radius(self) -> int | None:
        """Say how far it can go, if its reach is simply the sheet within so many hexes."""
        ground = self.ground
        if self.turn_mode or ground.map.endless or not ground.is_clear:
            return None
        return self.allowance

    def steps_to(self, to: str, facing: int | None = None) -> Steps:
        """Find the cheapest steps to a hex, and for a vehicle perhaps to a facing too."""
        if self.turn_mode:
            for (h, way), steps in self.drives().items():
                if h == to and facing in (None, way):
                    return steps
        elif (route := self._walks().get(to)) and route[1] <= self.allowance:
            return route[2]
        raise self._out_of_reach(to, facing)

    def _out_of_reach(self, to: str, facing: int | None) -> IllegalAction:
        clumsy = f", needing {self.turn_mode} before each turn" if self.turn_mode else ""
        return IllegalAction(
            f"{self.name} cannot get to {to} on {self.allowance} MP{clumsy}.",
            _TURN_COUNT if self.turn_mode else "Movement",
        )

    def _walks(self) -> Mapping[str, Route[str]]:
        return _walks(self.ground, self.start.hex, max(self.allowance, _SHARED_BUDGET))

    def _refusal(self, pose: Pose, left: float, step: str) -> IllegalAction:
        """Say why a step is not among the `legs`, or cannot be paid for."""
        name = self.name
        if leg := legs(self.ground, self.turn_mode, pose).get(step):
            if not left:
                return IllegalAction(f"{name} has only {self.allowance} MP.", "Movement")
            if self.ground.map.terrain(pose.hex) != DIFFICULT:
                return IllegalAction(
                    f"Entering {step} costs {leg[1]} MP, more than {name} has left.", "Movement"
                )
            return IllegalAction(
                f"Leaving {pose.hex} costs {leg[1]} MP, more than {name} has left.",
                "Difficult Terrain",
            )
        if not self.turn_mode and (step in TURNS or step == WAIT):
            return IllegalAction(f"Facing means nothing to {name}: it just goes.", "Movement")
        if step in TURNS:
            return IllegalAction(
                f"{name} must spend {self.turn_mode} MP before each turn, not {pose.progress}.",
                _TURN_COUNT,
            )
        hexmap = self.ground.map
        if step not in hexmap.neighbors(pose.hex):
            if step in (hexmap.toward(pose.hex, direction) for direction in range(6)):
                return IllegalAction(f"{name} cannot leave the map for {step}.", "HN-7")
            return IllegalAction(
                f"{name} cannot step from {pose.hex} straight to {step}.", "Movement"
            )
        return IllegalAction(f"{name} drives only straight ahead or straight back.", "Turn Mode")
