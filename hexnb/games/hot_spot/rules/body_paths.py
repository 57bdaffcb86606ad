"""How each shape of body moves (6.0), and what it runs into (7.0). Nothing here changes a state."""

from collections.abc import Container, Iterator, Mapping, Sequence
from functools import lru_cache
from typing import NamedTuple

from hexnb.engine.actions import Action, shared_action
from hexnb.engine.errors import IllegalAction
from hexnb.engine.words import counted
from hexnb.games.hot_spot.rules.components import (
    FACINGS,
    LONG,
    ONE_HEX,
    PLATFORM,
    SIZES,
    TRIANGLE,
    TWO_HEX,
    around,
)
from hexnb.games.hot_spot.rules.state import Body, State, body_name, footprint

TURNS = {"left": -1, "right": 1}
_MOVE_RULES = {ONE_HEX: "6.3", TWO_HEX: "6.4", TRIANGLE: "6.5", LONG: "6.6", PLATFORM: "6.7"}
# With an allowance overridden to go beyond this, the whole map counts as near.
_NEARBY = 6


class BodyMove(NamedTuple):
    """Where a move ends. `hits` has the other body's id once for each collision."""

    trail: tuple[str, ...]
    facing: int
    hexes: tuple[str, ...]
    hits: tuple[str, ...] = ()
    turn: str | None = None

    def action(self, body: Body) -> Action:
        """Give the order for this course."""
        return shared_action("move", body.id, self.hexes[0], choice=self.turn)


def allowance(state: State, body: Body) -> int:
    """6.3, 6.7, 6.10: the steps open to a one-hex crustal or a platform."""
    if body.kind == ONE_HEX and state.turn == 1:
        return state.setup.limit("first-turn-move")
    return state.setup.counters[body.kind].move


def _harmless(state: State, body: Body) -> tuple[str, ...]:
    """7.5: platforms ignore each other's zones of contact."""
    return state.platforms if body.kind == PLATFORM else ()


class Chart:
    """Works out the courses open to one body, from what lies in the hexes around it."""

    def __init__(
        self,
        body: Body,
        allowance: int,
        sheet: frozenset[str],
        ground: Mapping[str, str],
        harmless: Container[str],
    ) -> None:
        self.body, self.allowance, self.sheet = body, allowance, sheet
        self.start = BodyMove((body.hex,), FACINGS[body.facing], body.hexes)
        self.others = {h: name for h, name in ground.items() if name != body.id}
        self.hazards = {h for h in self.others if h not in harmless}

    def touching(self, h: str) -> list[str]:
        """7.1, HO-17: the bodies in whose zone of contact a hex lies, each once."""
        if self.hazards.isdisjoint(around(h)):
            return []
        return list({self.others[n]: n for n in around(h) if n in self.hazards})

    def step(
        self, course: BodyMove, front: str, facing: int, turn: str | None = None
    ) -> BodyMove | None:
        """6.2, 7.2, HO-16, HO-18: one step, colliding for each hex newly entered in each zone."""
        hexes, hits = footprint(self.body.kind, front, facing % 6), course.hits
        for h in hexes:
            if h in self.others:
                return None
            if h not in course.hexes:
                hits += tuple(self.touching(h))
        trail = course.trail if front == course.trail[-1] else (*course.trail, front)
        return BodyMove(trail, facing % 6, hexes, hits, turn)

    def is_over(self, course: BodyMove) -> bool:
        """7.3, HO-14: a collision ends a move, and so does leaving the map."""
        return bool(course.hits) or self.sheet.isdisjoint(course.hexes)

    def courses(self) -> list[BodyMove]:
        """List every move, those that leave the map among them."""
        if SIZES[self.body.kind] == 1:
            ways = self.ways()
            return [self.course_to(h, ways) for h in ways]
        shapes = {TWO_HEX: self._two_hex, LONG: self._long, TRIANGLE: self._triangle}
        return [course for course in shapes[self.body.kind]() if course]

    def ways(self) -> dict[str, str]:
        """6.3, 6.7: each hex that a one-hex body can get to, and the one before on the way."""
        ways, frontier = {}, [self.body.hex]
        closed, sheet, clear_of = {*self.others, *frontier}, self.sheet, self.hazards.isdisjoint
        for steps_left in reversed(range(self.allowance)):
            onward = []
            for here in frontier:
                for h in around(here):
                    if h not in closed:
                        closed.add(h)
                        ways[h] = here
                        if steps_left and h in sheet and clear_of(around(h)):
                            onward.append(h)
            frontier = onward
        return ways

    def course_to(self, h: str, ways: Mapping[str, str]) -> BodyMove:
        """Trace one of `ways`. Only its last step can collide."""
        trail = [h]
        while trail[-1] in ways:
            trail.append(ways[trail[-1]])
        return BodyMove(tuple(reversed(trail)), self.start.facing, (h,), tuple(self.touching(h)))

    def _ahead(self, course: BodyMove) -> BodyMove | None:
        return self.step(course, around(course.hexes[0])[course.facing], course.facing)

    def _straight(self) -> BodyMove | None:
        """6.4, 6.6, 7.3: two hexes ahead, or one if that one collides."""
        first = self._ahead(self.start)
        return first if first is None or self.is_over(first) else self._ahead(first)

    def _two_hex(self) -> Iterator[BodyMove | None]:
        """6.4, HO-7, HO-20: no swing after hitting a body that it touched at the start."""
        yield self._straight()
        first = self._ahead(self.start)
        touched = {name for h in self.body.hexes for name in self.touching(h)}
        if first and touched.isdisjoint(first.hits):
            for turn, way in TURNS.items():
                yield self.step(first, first.hexes[0], first.facing + way, turn)

    def _long(self) -> Iterator[BodyMove | None]:
        """6.6, HO-9: or a sixth of a turn about its middle."""
        yield self._straight()
        for turn, way in TURNS.items():
            facing = (self.start.facing + way) % 6
            yield self.step(self.start, around(self.body.hexes[1])[facing], facing, turn)

    def _triangle(self) -> Iterator[BodyMove | None]:
        """6.5, HO-8: one hex any way, or a third of a turn about the corner its hexes share."""
        facing, hexes = self.start.facing, self.body.hexes
        yield from (self.step(self.start, h, facing) for h in around(self.body.hex))
        yield from (
            self.step(self.start, hexes[way], facing + 2 * way, turn) for turn, way in TURNS.items()
        )


def listed_moves(state: State, body: Body) -> tuple[Action, ...]:
    """List a body's moves that keep it wholly on the map."""
    steps, ground = allowance(state, body), state.ground
    # The longer shapes end within two hexes of their front. A zone of contact reaches one more.
    reach = (steps if SIZES[body.kind] == 1 else 2) + 1
    near: Container[str] = _within(body.hex, reach) if reach <= _NEARBY else ground
    nearby = tuple([entry for entry in ground.items() if entry[0] in near])
    return _listed_moves(body, steps, state.setup.sheet, nearby, _harmless(state, body))


@lru_cache(maxsize=1 << 12)
def _within(h: str, steps: int) -> frozenset[str]:
    inner = _within(h, steps - 1) if steps > 1 else frozenset([h])
    return inner.union(*map(around, inner))


@lru_cache(maxsize=1 << 11)
def _listed_moves(
    body: Body,
    steps: int,
    sheet: frozenset[str],
    nearby: tuple[tuple[str, str], ...],
    harmless: tuple[str, ...],
) -> tuple[Action, ...]:
    """Most of a body's surroundings stay as they are while the others move."""
    chart = Chart(body, steps, sheet, dict(nearby), harmless)
    if SIZES[body.kind] == 1:
        return tuple([shared_action("move", body.id, h) for h in chart.ways() if h in sheet])
    return tuple([c.action(body) for c in chart.courses() if sheet.issuperset(c.hexes)])


class Helm(Chart):
    """A body's courses in a position, and the orders that mean them."""

    def __init__(self, state: State, body: Body) -> None:
        steps, harmless = allowance(state, body), _harmless(state, body)
        super().__init__(body, steps, state.setup.sheet, state.ground, harmless)
        self.state = state

    def follow(self, action: Action) -> BodyMove:
        """Find the course that an order means. An order that collides early is cut short (7.3)."""
        body, name = self.body, body_name(self.state, self.body.id)
        if action.choice not in (None, *TURNS):
            raise IllegalAction(f"A body turns 'left' or 'right', not {action.choice!r}.", "6.0")
        if SIZES[body.kind] == 1 and action.path and not action.choice:
            return self._along(action.path)
        if SIZES[body.kind] == 1 and not action.choice and action.to in (ways := self.ways()):
            return self.course_to(action.to, ways)
        courses = self.courses()
        for course in courses:
            # A turn need not say where it ends.
            ends_there = action.to == course.hexes[0] if action.to else bool(course.turn)
            if (
                course.turn == action.choice
                and ends_there
                and action.path in ((), course.trail[1:])
            ):
                return course
        if short := self._cut_short(action, courses):
            return short
        if action.to in self.others:
            raise self._blocked(action.to or "")
        about = self.state.setup.counters[body.kind].about
        if SIZES[body.kind] == 1:
            about = f"Goes up to {counted(self.allowance, 'hex', 'hexes')} this turn."
        raise IllegalAction(
            f"{name} cannot make that move. Its rule: {about[0].lower()}{about[1:]} "
            "It cannot pass through another body, and it stops on touching one.",
            _MOVE_RULES[body.kind],
        )

    def _cut_short(self, action: Action, courses: list[BodyMove]) -> BodyMove | None:
        """7.3, HO-10, HO-20: the one step that a collision leaves of a longer move."""
        ahead = around(self.body.hex)[self.start.facing]
        if action.choice:
            may_swing = any(course.turn for course in courses)
            meant = self.body.kind == TWO_HEX and not may_swing and action.to in (None, ahead)
        else:
            beyond = around(ahead)[self.start.facing]
            meant = self.body.kind in (TWO_HEX, LONG) and action.to == beyond
        return next((c for c in courses if meant and c.trail[1:] == (ahead,) and not c.turn), None)

    def _along(self, path: Sequence[str]) -> BodyMove:
        """6.3, 6.7: take a one-hex body along a given path, as far as its first collision."""
        name, course = body_name(self.state, self.body.id), self.start
        rule = _MOVE_RULES[self.body.kind]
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
