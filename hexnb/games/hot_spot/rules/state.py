"""A position in Hot Spot."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import lru_cache

from hexnb.engine import flow
from hexnb.engine import state as engine
from hexnb.engine.caching import index_of
from hexnb.engine.errors import IllegalAction
from hexnb.engine.records import quickly_made
from hexnb.engine.words import counted, listed
from hexnb.games.hot_spot.rules.components import (
    FACINGS,
    PLATFORM,
    SIDE_TITLES,
    SIZES,
    TECHNOCRAT,
    TRIANGLE,
    UNKNOWN,
    ZIEGLER,
    Setup,
)
from hexnb.games.hot_spot.rules.geography import CENTRAL, ISLAND, around

Path = tuple[str, ...]
"""The hexes that a move enters, in order."""
Refusal = tuple[str, str]
"""Why something is not allowed, and the rule that says so."""
_UNSEEN = "Unseen counter"


@quickly_made
@dataclass(frozen=True, slots=True)
class Unit(engine.Unit):
    """A ground counter. An attacker remembers where it `came_from`, to retreat there (12.6)."""

    squads: int = 1
    # A house rule's prices can leave a fraction. `float` alone would read a file's 0 as 0.0.
    spent: int | float = 0
    stopped: bool = False
    came_from: str | None = None
    overrunning: bool = False

    def moved(
        self, h: str, spent: float, stopped: bool, came_from: str | None, overrunning: bool
    ) -> "Unit":
        """Give the same counter with another record of its movement."""
        return shared_unit(
            self.id, self.kind, self.side, h, self.squads, spent, stopped, came_from, overrunning
        )

    def resized(self, squads: int, name: str = "") -> "Unit":
        """Give the same counter with other squads, or a part of it under a new `name`."""
        movement = self.spent, self.stopped, self.came_from, self.overrunning
        return shared_unit(name or self.id, self.kind, self.side, self.hex, squads, *movement)

    def halted(self) -> "Unit":
        """Give the same counter with its move over."""
        return self.moved(self.hex, self.spent, True, self.came_from, self.overrunning)


# The same records recur from turn to turn, and finding one is quicker than making it.
shared_unit = lru_cache(maxsize=1 << 12)(Unit)


@quickly_made
@dataclass(frozen=True, slots=True)
class Body(engine.Unit):
    """A mobile crustal or an attack platform. `side` controls it, and `hex` is its front.

    `damage` is None where it is the other side's secret; how many `rolls` it has had is not.
    """

    facing: str = "E"
    damage: int | None = 0
    rolls: int = 0
    neutralized: bool = False
    moved: bool = False

    @property
    def hexes(self) -> tuple[str, ...]:
        """The hexes that it covers, front first."""
        return footprint(self.kind, self.hex, FACINGS[self.facing])

    def placed(self, front: str, facing: str, *, moved: bool) -> "Body":
        """Give the same body with another record of its movement."""
        return self._with(front, facing, self.damage, self.rolls, moved)

    def damaged(self, damage: int | None, rolls: int) -> "Body":
        """Give the same body with another record of its damage."""
        return self._with(self.hex, self.facing, damage, rolls, self.moved)

    def _with(self, front: str, facing: str, damage: int | None, rolls: int, moved: bool) -> "Body":
        return Body(
            self.id, self.kind, self.side, front, facing, damage, rolls, self.neutralized, moved
        )


@lru_cache(maxsize=1 << 14)
def footprint(kind: str, front: str, facing: int) -> tuple[str, ...]:
    """2.2.2: a body trails behind its front; a triangle spreads ahead and to the right."""
    if kind == TRIANGLE:
        return front, around(front)[facing % 6], around(front)[(facing + 1) % 6]
    hexes = [front]
    while len(hexes) < SIZES[kind]:
        hexes.append(around(hexes[-1])[(facing + 3) % 6])
    return tuple(hexes)


@dataclass(frozen=True, kw_only=True)
class State(engine.State[Unit]):
    """The position. Within a hex, a side's units are in `units` from the top of the stack down."""

    # The Crustal Control phase is the Technocrat's.
    host = 1
    setup: Setup
    bodies: Mapping[str, Body] = field(default_factory=dict)
    # Squads or counters eliminated, by kind. Both sides have seen them go (HO-39).
    lost: dict[str, int] = field(default_factory=dict)
    # 13.2: the hexes rolled for after this turn's Ziegler Regular Movement.
    stressed: tuple[str, ...] = ()
    # HO-60: turns in a row without a loss, and whether this turn can still be one.
    quiet_turns: int = 0
    quiet: bool = True
    # HO-60: each engineer's distance from Central, turn by turn since the count began. Secret.
    approaches: dict[str, tuple[int, ...]] = field(default_factory=dict)

    @index_of("units")
    def stacks(self) -> dict[tuple[str, str], list[Unit]]:
        """Each side's stack in each hex, top first."""
        stacks: dict[tuple[str, str], list[Unit]] = {}
        for unit in self.units.values():
            stacks.setdefault((unit.side, unit.hex), []).append(unit)
        return stacks

    @index_of("units")
    def heights(self) -> dict[str, dict[str, int]]:
        """How many counters each side has in each hex that it is in."""
        heights: dict[str, dict[str, int]] = {ZIEGLER: {}, TECHNOCRAT: {}}
        for unit in self.units.values():
            own, h = heights[unit.side], unit.hex
            own[h] = own[h] + 1 if h in own else 1
        return heights

    @index_of("bodies")
    def ground(self) -> dict[str, str]:
        """The id of the body under each hex that is not molten, or "central" or "island"."""
        ground = {**self.setup.geography.fixed}
        for body in self.bodies.values():
            for h in footprint(body.kind, body.hex, FACINGS[body.facing]):
                ground[h] = body.id
        return ground

    @index_of("bodies")
    def solid(self) -> frozenset[str]:
        """The hexes that are not molten."""
        return frozenset(self.ground)

    @index_of("bodies")
    def platforms(self) -> tuple[str, ...]:
        """The hexes of the attack platforms."""
        return tuple([body.hex for body in self.bodies.values() if body.kind == PLATFORM])

    @index_of("units")
    def contested(self) -> tuple[str, ...]:
        """12.1: the hexes where both sides have stopped."""
        shared = self.heights[ZIEGLER].keys() & self.heights[TECHNOCRAT].keys()
        if not shared:
            return ()
        stopped = {
            (u.side, u.hex) for u in self.units.values() if u.hex in shared and not u.overrunning
        }
        return tuple(sorted(h for h in shared if stopped >= {(ZIEGLER, h), (TECHNOCRAT, h)}))

    def public_ids(self) -> list[str]:
        """9.5: only the ids of the side that is to act."""
        side = self.stack[-1].side(self) if self.stack else None
        return [unit.id for unit in self.units.values() if side in (None, unit.side)]

    def units_of(self, side: str) -> list[Unit]:
        """List a side's units."""
        return [unit for unit in self.units.values() if unit.side == side]

    def stack_of(self, side: str, h: str) -> list[Unit]:
        """List a side's units in a hex, top first."""
        return self.stacks.get((side, h), [])

    def height(self, h: str) -> int:
        """Count both sides' counters in a hex."""
        return self.heights[ZIEGLER].get(h, 0) + self.heights[TECHNOCRAT].get(h, 0)

    def body_at(self, h: str) -> Body | None:
        """Find the body under a hex. Fixed ground has no record, and gives None, as lava does."""
        return self.bodies.get(self.ground.get(h, CENTRAL))

    def riders(self, body_id: str) -> list[Unit]:
        """List both sides' units on a body, or on Central."""
        return [u for u in self.units.values() if self.ground.get(u.hex) == body_id]

    def attack_of(self, units: Iterable[Unit]) -> int:
        """12.4: total attack factors, as far as they are seen."""
        counters = self.setup.counters
        return sum(counters[u.kind].factors(u.squads)[0] for u in units if u.kind != UNKNOWN)

    def defense_of(self, units: Iterable[Unit]) -> int:
        """12.4: total defense factors, as far as they are seen."""
        counters = self.setup.counters
        return sum(counters[u.kind].factors(u.squads)[1] for u in units if u.kind != UNKNOWN)

    def is_infantry(self, unit: Unit) -> bool:
        """Say whether a counter is made of squads."""
        return unit.kind in self.setup.infantry

    def is_engineer(self, unit: Unit) -> bool:
        """Say whether a counter is seen to be an engineer."""
        return unit.kind in self.setup.engineers

    def to_come(self) -> list[str]:
        """List the kinds of the reinforcements that are due in later turns."""
        return [e["kind"] for e in self.setup.scenario.arrivals if e["arrives"] > self.turn]

    def own(self, name: object, side: str, rule: str) -> Unit:
        """Find one of a side's units."""
        unit = self.unit(name)
        if unit.side != side:
            raise IllegalAction(f"Only {SIDE_TITLES[side]}'s own units take orders now.", rule)
        return unit

    def name(self, unit: Unit) -> str:
        """Call a unit by its face alone, since a number would tell counters apart."""
        if unit.kind == UNKNOWN:
            return _UNSEEN
        name = self.setup.counters[unit.kind].name
        return f"{name} ({counted(unit.squads, 'squad')})" if self.is_infantry(unit) else name

    def names(self, units: Iterable[Unit]) -> str:
        """Call several units by their faces, counting those that are alike."""
        faces = [*map(self.name, units)]
        if len(faces) == 1:
            return faces[0]
        alike = {face: faces.count(face) for face in faces}
        unseen = alike.pop(_UNSEEN, 0)
        seen = [f"{n} x {face}" if n > 1 else face for face, n in alike.items()]
        return listed([*seen, counted(unseen, _UNSEEN.lower())] if unseen else seen)


Step = flow.Step[State]


def on_show(overrunning: Sequence[bool], *, contested: bool) -> int:
    """9.5, HO-41: how many counters of a stack the enemy sees, given which are driving through."""
    # HO-39: a group that is only driving through lies underneath, and shows just its top.
    return overrunning.count(False) + 1 if contested else 1


def id_by_place(side: str, h: str, depth: int) -> str:
    """Give the id by which the enemy knows a counter: its side, hex and place from the top."""
    return f"{side}-{h.replace(',', 'x')}-{depth + 1}"


def enemy_of(side: str) -> str:
    """Name the other side."""
    return TECHNOCRAT if side == ZIEGLER else ZIEGLER


def title(side: str) -> str:
    """Name a side at the start of a sentence."""
    return SIDE_TITLES[side][0].upper() + SIDE_TITLES[side][1:]


def letter(body: Body) -> str:
    """2.2.2, 2.2.3: a crustal's letter or a platform's number."""
    return body.id.rpartition("-")[2].upper()


def body_name(state: State, body_id: str) -> str:
    """Call a body as the log does: "Crustal F", "Platform 2" or "Central Crustal"."""
    if body_id == CENTRAL:
        return "Central Crustal"
    if body_id == ISLAND:
        return "An island"
    body = state.bodies[body_id]
    return f"{'Platform' if body.kind == PLATFORM else 'Crustal'} {letter(body)}"


def body_names(state: State, ids: Iterable[str]) -> str:
    """Call several bodies, in the middle of a sentence."""
    return listed("an island" if name == ISLAND else body_name(state, name) for name in ids)


def put_body(step: Step, body: Body) -> None:
    """Add a body, or replace the one with its id."""
    step.set(bodies={**step.state.bodies, body.id: body})


def put_under(step: Step, *units: Unit) -> None:
    """HO-40: put units down beneath whatever is in their hex."""
    state = step.state
    stacked, heights = {**state.units}, {**state.heights}
    for unit in units:
        left = stacked.pop(unit.id).hex
        stacked[unit.id] = unit
        # Most actions are moves, so `heights` is kept up here and not counted afresh.
        own = heights[unit.side] = {**heights[unit.side]}
        own[unit.hex] = own.get(unit.hex, 0) + 1
        own[left] -= 1
        if not own[left]:
            del own[left]
    step.state = state.evolve(units=stacked, heights=heights)
