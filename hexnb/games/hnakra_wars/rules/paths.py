"""How far counters go: allowances, difficult terrain, and the facing and turn mode of vehicles."""

from collections.abc import Sequence
from functools import lru_cache
from heapq import heappop, heappush
from itertools import accumulate
from typing import NamedTuple

from hexnb.engine.errors import IllegalAction
from hexnb.engine.hexes import HexMap
from hexnb.games.hnakra_wars.rules.components import DIFFICULT, GRID, NEUTRAL
from hexnb.games.hnakra_wars.rules.state import State, Unit

TURNS = {"left": -1, "right": 1}
WAIT = "wait"
Steps = tuple[str, ...]


class Pose(NamedTuple):
    """Where a counter is in its move."""

    hex: str
    facing: int
    progress: int
    spent: int = 0


def allowance(state: State, unit: Unit) -> int:
    """Movement Segment, Hross Armor: the printed points, and more with no armor."""
    if unit.side == NEUTRAL:
        return state.counter(unit).move
    if not state.setup.options["movement"]:
        return 0
    return state.counter(unit).move + (0 if unit.armored else state.setup.limit("unarmored-move"))


class Walker:
    """Follows and finds the steps of one counter."""

    def __init__(self, state: State, unit: Unit) -> None:
        self.unit, self.name, self.map = unit, state.name(unit), state.map
        self.points, self.mode = allowance(state, unit), state.counter(unit).turn_mode
        self.start = Pose(unit.hex, GRID.compass.index(unit.facing), unit.progress)
        self.rough, self.toll = _rough(self.map), state.setup.limit("difficult-cost")
        self._latest: tuple[Steps, Pose] = (), self.start

    def next_steps(self, pose: Pose) -> Steps:
        """Turn Mode, Difficult Terrain, HN-40 to HN-42: each step that can come next."""
        h, facing, progress, spent = pose
        can_leave = spent + (self.toll if h in self.rough else 1) <= self.points
        ways = self.map.neighbors(h) if can_leave else ()
        if not self.mode:
            return ways
        return (
            *(n for n in (self.map.toward(h, facing), self.map.toward(h, facing + 3)) if n in ways),
            *(TURNS if progress >= self.mode else ()),
            *([WAIT] if spent < self.points else ()),
        )

    def _after(self, pose: Pose, step: str) -> Pose:
        h, facing, progress, spent = pose
        if step in TURNS:
            return Pose(h, (facing + TURNS[step]) % 6, 0, spent)
        to, cost = (h, 1) if step == WAIT else (step, self.toll if h in self.rough else 1)
        return Pose(to, facing, min(self.mode, progress + cost), spent + cost)

    def _take(self, pose: Pose, step: str) -> Pose:
        if step not in self.next_steps(pose):
            raise self._refusal(pose, step)
        return self._after(pose, step)

    def follow(self, steps: Sequence[str]) -> list[Pose]:
        """Give the pose at the start and after each step, or refuse the steps."""
        return list(accumulate(steps, self._take, initial=self.start))

    def end(self, steps: Steps) -> Pose:
        """Give the last pose of `follow`. Plots grow by steps, so go on from the latest."""
        taken, pose = self._latest
        if steps is taken:
            return pose
        if steps[: len(taken)] != taken:
            taken, pose = (), self.start
        for step in steps[len(taken) :]:
            pose = self._take(pose, step)
        self._latest = steps, pose
        return pose

    def _refusal(self, pose: Pose, step: str) -> IllegalAction:
        name = self.name
        if not self.mode and (step in TURNS or step == WAIT):
            return IllegalAction(f"Facing means nothing to {name}: it just goes.", "Movement")
        if step in TURNS:
            return IllegalAction(
                f"{name} must spend {self.mode} MP before each turn, not {pose.progress}.",
                "Turn Mode",
            )
        if step != WAIT and step not in self.map.neighbors(pose.hex):
            return IllegalAction(
                f"{name} cannot step from {pose.hex} straight to {step}.", "Movement"
            )
        if self.mode and step not in (
            WAIT,
            *(self.map.toward(pose.hex, pose.facing + n) for n in (0, 3)),
        ):
            return IllegalAction(
                f"{name} drives only straight ahead or straight back.", "Turn Mode"
            )
        if pose.spent < self.points:
            return IllegalAction(
                f"Leaving {pose.hex} costs {self.toll} MP, more than {name} has left.",
                "Difficult Terrain",
            )
        return IllegalAction(f"{name} has only {self.points} MP.", "Movement")

    def drives(self) -> dict[tuple[str, int], Steps]:
        """Find a vehicle's cheapest steps to each hex and facing."""
        found: dict[tuple[str, int], Steps] = {}
        seen: set[tuple[str, int, int]] = set()
        queue: list[tuple[int, int, Pose, Steps]] = [(0, 0, self.start, ())]
        while queue:
            _, _, pose, steps = heappop(queue)
            if pose[:3] not in seen:
                seen.add(pose[:3])
                found.setdefault(pose[:2], steps)
                for step in self.next_steps(pose):
                    onward = self._after(pose, step)
                    heappush(queue, (onward.spent, len(steps), onward, (*steps, step)))
        return found

    def costs(self) -> dict[str, tuple[int, str]]:
        """Give each hex that a counter on foot can get to, with the cost and the hex before."""
        return _spread(self.map, self.unit.hex, self.points, self.toll)

    def reach(self) -> list[str]:
        """List the hexes where the move can end, its own among them."""
        return list(dict.fromkeys(h for h, _ in self.drives()) if self.mode else self.costs())

    def steps_to(self, to: str, facing: int | None = None) -> Steps:
        """Find the cheapest steps to a hex, and for a vehicle perhaps to a facing too."""
        if self.mode:
            for (h, way), steps in self.drives().items():
                if h == to and facing in (None, way):
                    return steps
        elif to in (costs := self.costs()):
            trail = [to]
            while trail[-1] != self.unit.hex:
                trail.append(costs[trail[-1]][1])
            return tuple(reversed(trail[:-1]))
        clumsy = f", needing {self.mode} before each turn" if self.mode else ""
        raise IllegalAction(
            f"{self.name} cannot get to {to} on {self.points} MP{clumsy}.",
            "Turn Mode" if self.mode else "Movement",
        )


def walker_of(state: State, unit: Unit) -> Walker:
    """Give the walker of a unit in play, made once for a whole round of orders."""
    walkers: dict[str, Walker] = state.notes["walker"]
    if unit.id not in walkers:
        walkers[unit.id] = Walker(state, unit)
    return walkers[unit.id]


@lru_cache(maxsize=16)
def _rough(hexmap: HexMap) -> frozenset[str]:
    return frozenset(hexmap.hexes_of(DIFFICULT))


@lru_cache(maxsize=128)
def _spread(hexmap: HexMap, start: str, points: int, toll: int) -> dict[str, tuple[int, str]]:
    """HN-42: the price is for the hex left, so hexes can be settled in order of cost."""
    rough, neighbors = _rough(hexmap), hexmap.neighbors
    found = {start: (0, start)}
    due: list[list[str]] = [[] for _ in range(points + 1)]

    def leave(h: str, spent: int) -> None:
        if (cost := spent + (toll if h in rough else 1)) <= points:
            due[cost].append(h)

    leave(start, 0)
    for cost, hexes in enumerate(due):
        for h in hexes:
            for n in neighbors(h):
                if n not in found:
                    found[n] = cost, h
                    leave(n, cost)
    return found


def cost_between(state: State, start: str, end: str) -> int:
    """HN-13: the fewest points that it would take to walk from one hex to another."""
    hexmap, toll = state.map, state.setup.limit("difficult-cost")
    steps = hexmap.distance(start, end)
    return _spread(hexmap, start, steps * toll, toll)[end][0] if _rough(hexmap) else steps
