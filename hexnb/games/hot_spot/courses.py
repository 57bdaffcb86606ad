"""How each shape of body moves (6.0), and what it runs into (7.0). Nothing here changes a state."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from hexnb.engine.actions import Action
from hexnb.engine.errors import IllegalAction
from hexnb.games.hot_spot.components import (
    GRID,
    LONG,
    ONE_HEX,
    PLATFORM,
    SIZES,
    TRIANGLE,
    TWO_HEX,
    around,
)
from hexnb.games.hot_spot.state import Body, State, body_name, footprint

TURNS = {"left": -1, "right": 1}


@dataclass(frozen=True)
class Course:
    """Where a move ends. `hits` has the other body's id once for each collision."""

    trail: tuple[str, ...]
    facing: int
    hexes: tuple[str, ...]
    hits: tuple[str, ...] = ()
    turn: str | None = None

    def action(self, body: Body) -> Action:
        """Give the order for this course."""
        return Action("move", body.id, self.hexes[0], choice=self.turn)


class Helm:
    """Works out the courses open to one body."""

    def __init__(self, state: State, body: Body) -> None:
        self.state, self.body = state, body
        self.others = {h: name for h, name in state.ground.items() if name != body.id}
        self.start = Course((body.hex,), GRID.compass.index(body.facing), body.hexes)
        # 7.5: platforms pass each other freely.
        self.harmless = {b.id for b in state.bodies.values() if b.kind == body.kind == PLATFORM}

    @property
    def allowance(self) -> int:
        """6.3, 6.7, 6.10: the steps open to a one-hex crustal or a platform."""
        box = self.state.box
        if self.body.kind == ONE_HEX and self.state.turn == 1:
            return box.limit("first-turn-move")
        return box.counters[self.body.kind].move

    def touching(self, h: str) -> list[str]:
        """7.1, HO-17: the bodies in whose zone of contact a hex lies, each once."""
        near = dict.fromkeys(self.others[n] for n in around(h) if n in self.others)
        return [name for name in near if name not in self.harmless]

    def step(
        self, course: Course, front: str, facing: int, turn: str | None = None
    ) -> Course | None:
        """6.2, 7.2, HO-16, HO-18: one step, colliding for each hex newly entered in each zone."""
        hexes = footprint(self.body.kind, front, facing % 6)
        if any(h in self.others for h in hexes):
            return None
        hits = (name for h in hexes if h not in course.hexes for name in self.touching(h))
        trail = course.trail if front == course.trail[-1] else (*course.trail, front)
        return Course(trail, facing % 6, hexes, (*course.hits, *hits), turn)

    def is_over(self, course: Course) -> bool:
        """7.3, HO-14: a collision ends a move, and so does leaving the map."""
        return bool(course.hits) or not any(h in self.state.box.map for h in course.hexes)

    def courses(self) -> list[Course]:
        """List every move, those that leave the map among them."""
        shapes = {TWO_HEX: self._two_hex, LONG: self._long, TRIANGLE: self._triangle}
        return [course for course in shapes.get(self.body.kind, self._free)() if course]

    def _free(self) -> Iterator[Course | None]:
        """6.3, 6.7: the shortest way to each hex. Only its last step can collide."""
        seen, frontier = {self.body.hex}, [self.start]
        for _ in range(self.allowance):
            reached = []
            for course in frontier:
                for h in around(course.hexes[0]):
                    if h not in seen and (onward := self.step(course, h, course.facing)):
                        seen.add(h)
                        reached.append(onward)
            yield from reached
            frontier = [course for course in reached if not self.is_over(course)]

    def _ahead(self, course: Course) -> Course | None:
        return self.step(course, around(course.hexes[0])[course.facing], course.facing)

    def _straight(self) -> Course | None:
        """6.4, 6.6, 7.3: two hexes ahead, or one if that one collides."""
        first = self._ahead(self.start)
        return first if first is None or self.is_over(first) else self._ahead(first)

    def _two_hex(self) -> Iterator[Course | None]:
        """6.4, HO-7, HO-20: no swing after hitting a body that it touched at the start."""
        yield self._straight()
        first = self._ahead(self.start)
        touched = {name for h in self.body.hexes for name in self.touching(h)}
        if first and touched.isdisjoint(first.hits):
            for turn, way in TURNS.items():
                yield self.step(first, first.hexes[0], first.facing + way, turn)

    def _long(self) -> Iterator[Course | None]:
        """6.6, HO-9: or a sixth of a turn about its middle."""
        yield self._straight()
        for turn, way in TURNS.items():
            facing = (self.start.facing + way) % 6
            yield self.step(self.start, around(self.body.hexes[1])[facing], facing, turn)

    def _triangle(self) -> Iterator[Course | None]:
        """6.5, HO-8: one hex any way, or a third of a turn about the corner its hexes share."""
        facing, hexes = self.start.facing, self.body.hexes
        yield from (self.step(self.start, h, facing) for h in around(self.body.hex))
        yield from (
            self.step(self.start, hexes[way], facing + 2 * way, turn) for turn, way in TURNS.items()
        )

    def follow(self, action: Action) -> Course:
        """Find the course that an order means. An order that collides early is cut short (7.3)."""
        body, name = self.body, body_name(self.state, self.body.id)
        if action.choice not in (None, *TURNS):
            raise IllegalAction(f"A body turns 'left' or 'right', not {action.choice!r}.", "6.0")
        if SIZES[body.kind] == 1 and action.path and not action.choice:
            return self._along(action.path)
        courses, ahead = self.courses(), around(body.hex)[self.start.facing]
        for course in courses:
            on_path = action.path in ((), course.trail[1:])
            if (
                course.turn == action.choice
                and on_path
                and (action.to or course.turn) in (course.hexes[0], course.turn or "")
            ):
                return course
        short = next((c for c in courses if c.trail[1:] == (ahead,) and not c.turn), None)
        if short and body.kind in (TWO_HEX, LONG):
            onward = not action.choice and action.to == around(ahead)[self.start.facing]
            may_swing = any(course.turn for course in courses)
            if onward or (
                action.choice
                and body.kind == TWO_HEX
                and not may_swing
                and action.to in (None, ahead)
            ):
                return short
        if action.to in self.others:
            raise self._blocked(action.to or "")
        rule = {ONE_HEX: "6.3", TWO_HEX: "6.4", TRIANGLE: "6.5", LONG: "6.6", PLATFORM: "6.7"}
        about = self.state.box.counters[body.kind].about
        raise IllegalAction(
            f"{name} cannot make that move. Its rule: {about[0].lower()}{about[1:]} "
            "It cannot pass through another body, and it stops on touching one.",
            rule[body.kind],
        )

    def _along(self, path: Sequence[str]) -> Course:
        name, course = body_name(self.state, self.body.id), self.start
        rule = "6.7" if self.body.kind == PLATFORM else "6.3"
        if len(path) > self.allowance:
            rule = "6.10" if self.body.kind == ONE_HEX and self.state.turn == 1 else rule
            raise IllegalAction(f"{name} can go no more than {self.allowance} this turn.", rule)
        for here, h in zip((self.body.hex, *path), path, strict=False):
            if h not in around(here):
                raise IllegalAction(f"{name} cannot step from {here} straight to {h}.", rule)
        for h in path:
            onward = self.step(course, h, course.facing)
            if onward is None:
                raise self._blocked(h)
            course = onward
            if self.is_over(course):
                break
        return course

    def _blocked(self, h: str) -> IllegalAction:
        return IllegalAction(f"{body_name(self.state, self.others[h])} is in {h}.", "6.2")
