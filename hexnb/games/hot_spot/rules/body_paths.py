"""How each shape of body may move (6.0). Nothing here changes a state."""

from __future__ import annotations

from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from hexnb.engine.actions import Action, orders_to, shared_action
from hexnb.engine.caching import cached
from hexnb.games.hot_spot.rules.collisions import bodies_hit, hazards_to, zones_of
from hexnb.games.hot_spot.rules.components import FACINGS, LONG, ONE_HEX, SIZES, TRIANGLE, TWO_HEX
from hexnb.games.hot_spot.rules.geography import around, within
from hexnb.games.hot_spot.rules.state import Body, Path, State, footprint
from hexnb.kit.paths import Leg, flood

TURNS = {"left": -1, "right": 1}
# The longer shapes end within this many hexes of their front.
_LONGEST_SHIFT = 2
# With an allowance overridden to go beyond this, the whole map counts as near.
_NEARBY = 6
_NOWHERE = frozenset[str]()


class BodyMove(NamedTuple):
    """A body's move so far. `entered` has each hex in which it may have collided."""

    trail: tuple[str, ...]
    facing: int
    hexes: tuple[str, ...]
    entered: tuple[str, ...] = ()
    turn: str | None = None
    ends: bool = False

    def action(self, body_id: str) -> Action:
        """Give the order for this move."""
        return shared_action("move", body_id, self.hexes[0], choice=self.turn)


def is_slowed(state: State, body: Body) -> bool:
    """6.10: one-hex crustals are slow in the first turn."""
    return body.kind == ONE_HEX and state.turn == 1


def allowance(state: State, body: Body) -> int:
    """6.3, 6.7, 6.10: the steps open to a one-hex crustal or a platform."""
    if is_slowed(state, body):
        return state.setup.limit("first-turn-move")
    return state.setup.counters[body.kind].move


class BodyPaths:
    """The moves open to one body, given the hexes that others have `occupied`.

    It collides with the `hazards` among them, and starts beside the bodies that cover `alongside`.
    Most of a body's surroundings stay as they are while the rest move, so this is shared.
    """

    def __init__(
        self,
        body_id: str,
        kind: str,
        front: str,
        facing: int,
        allowance: int,
        sheet: frozenset[str],
        occupied: frozenset[str],
        hazards: frozenset[str],
        alongside: frozenset[str] = _NOWHERE,
    ) -> None:
        self.body_id, self.kind, self.allowance, self.sheet = body_id, kind, allowance, sheet
        self.start = BodyMove((front,), facing, footprint(kind, front, facing))
        self.occupied, self.zones, self.alongside = occupied, zones_of(hazards), alongside

    def leg(self, h: str, rest: tuple[str, ...] = ()) -> Leg[str] | None:
        """6.2, 7.3, HO-14: judge a step into a hex, given the `rest` of a longer body's hexes.

        Another body bars it. A collision ends the move, and so does leaving the map altogether.
        """
        if h in self.occupied:
            return None
        on_map = h in self.sheet or not self.sheet.isdisjoint(rest)
        return h, 1, 0, h in self.zones or not on_map

    def step(
        self, move: BodyMove, front: str, facing: int, turn: str | None = None
    ) -> BodyMove | None:
        """7.2, HO-16, HO-18: one step of the whole body, judged by each hex newly entered."""
        hexes, entered, over = footprint(self.kind, front, facing % 6), move.entered, move.ends
        for h in hexes:
            if h not in move.hexes:
                if (leg := self.leg(h, hexes)) is None:
                    return None
                _, _, _, ends = leg
                entered, over = (*entered, h), over or ends
        trail = move.trail if front == move.trail[-1] else (*move.trail, front)
        return BodyMove(trail, facing % 6, hexes, entered, turn, over)

    @cached
    def routes(self) -> dict[str, Path]:
        """6.3, 6.7: the way to each hex that a one-hex body can get to."""
        front = self.start.hexes[0]
        untried = set(_near(_with_fringe(self.sheet), front, self.allowance))
        inner = _near(self.sheet, front, max(0, self.allowance - 1))

        # All steps cost the same, so the first way into a hex is the best.
        def legs(here: str) -> list[Leg[str]]:
            found = []
            for h in around(here) if here in inner else ():
                if h in untried:
                    untried.remove(h)
                    if leg := self.leg(h):
                        found.append(leg)
            return found

        return {h: path for h, (_, _, path) in flood(front, legs, self.allowance).items()}

    def move_to(self, h: str) -> BodyMove:
        """Follow one of `routes`. Only its last step can collide."""
        return BodyMove(self.start.trail + self.routes[h], self.start.facing, (h,), (h,), ends=True)

    @cached
    def moves(self) -> tuple[BodyMove, ...]:
        """Every move, those that leave the map among them."""
        if SIZES[self.kind] == 1:
            return tuple(map(self.move_to, self.routes))
        shapes = {TWO_HEX: self._two_hex, LONG: self._long, TRIANGLE: self._triangle}
        return tuple(filter(None, shapes[self.kind]()))

    @cached
    def listed(self) -> tuple[Action, ...]:
        """The orders that keep it wholly on the map."""
        name, sheet = self.body_id, self.sheet
        if SIZES[self.kind] == 1:
            return tuple(orders_to("move", name, filter(sheet.__contains__, self.routes)))
        return tuple([move.action(name) for move in self.moves if sheet.issuperset(move.hexes)])

    def _ahead(self, move: BodyMove) -> BodyMove | None:
        return self.step(move, around(move.hexes[0])[move.facing], move.facing)

    def _straight(self) -> BodyMove | None:
        """6.4, 6.6, 7.3: two hexes ahead, or one if that one collides."""
        first = self._ahead(self.start)
        return first if first is None or first.ends else self._ahead(first)

    def _two_hex(self) -> Iterator[BodyMove | None]:
        """6.4, HO-7, HO-20: no swing after hitting a body that it touched at the start."""
        yield self._straight()
        first = self._ahead(self.start)
        if first and zones_of(self.alongside).isdisjoint(first.entered):
            for turn, way in TURNS.items():
                yield self.step(first, first.hexes[0], first.facing + way, turn)

    def _long(self) -> Iterator[BodyMove | None]:
        """6.6, HO-9: or a sixth of a turn about its middle."""
        yield self._straight()
        for turn, way in TURNS.items():
            facing = (self.start.facing + way) % 6
            yield self.step(self.start, around(self.start.hexes[1])[facing], facing, turn)

    def _triangle(self) -> Iterator[BodyMove | None]:
        """6.5, HO-8: one hex any way, or a third of a turn about the corner its hexes share."""
        facing, hexes = self.start.facing, self.start.hexes
        yield from (self.step(self.start, h, facing) for h in around(hexes[0]))
        yield from (
            self.step(self.start, hexes[way], facing + 2 * way, turn) for turn, way in TURNS.items()
        )


_shared_paths = lru_cache(maxsize=128)(BodyPaths)


def _near(hexes: frozenset[str], h: str, steps: int) -> frozenset[str]:
    return hexes & within(h, steps) if steps <= _NEARBY else hexes


@lru_cache(maxsize=16)
def _with_fringe(sheet: frozenset[str]) -> frozenset[str]:
    """6.9: the map, and the hexes by which a body can leave it."""
    return sheet.union(*map(around, sheet))


def paths_of(state: State, body: Body) -> BodyPaths:
    """Size up what lies within a body's reach. What is beyond can stop only a finished move."""
    kind, facing, hexes = body.kind, FACINGS[body.facing], body.hexes
    steps = _LONGEST_SHIFT if hexes[1:] else allowance(state, body)
    occupied = _near(state.solid, body.hex, steps).difference(hexes)
    hazards, alongside = hazards_to(state, kind, occupied), _NOWHERE
    if kind == TWO_HEX and hazards:
        touched = bodies_hit(state, body, hexes)
        alongside = frozenset([h for h in hazards if state.ground[h] in touched])
    sheet = state.setup.sheet
    return _shared_paths(
        body.id, kind, body.hex, facing, steps, sheet, occupied, hazards, alongside
    )
