"""A position in Hnakra Wars."""

from dataclasses import dataclass, field
from functools import lru_cache

from hexnb.engine import flow
from hexnb.engine import state as engine
from hexnb.engine.caching import cached, index_of
from hexnb.engine.errors import IllegalAction
from hexnb.engine.hexes import HexMap
from hexnb.engine.records import quickly_made
from hexnb.engine.rules import SETUP_PHASE
from hexnb.games.hnakra_wars.rules.components import (
    DIFFICULT,
    GRID,
    NEUTRAL,
    STUPID_HROSS,
    Counter,
    Setup,
)
from hexnb.games.hnakra_wars.rules.house_moves import under_house_rules
from hexnb.games.hnakra_wars.rules.paths import Ground, Mover, shared_ground, shared_pose
from hexnb.games.hnakra_wars.rules.ranges import hex_number, ranges, with_neighbors

# The fields of a position that house rules are shown: all but the orders and the open questions.
_PUBLIC = (
    *("turn", "phase", "units", "score", "result"),
    *("difficult", "unshared", "yells", "conceded"),
)


@quickly_made
@dataclass(frozen=True, slots=True)
class Unit(engine.Unit):
    """A counter. `charges` is None where there is no limit; `progress` counts toward a turn.

    For the rest of a turn, a hross has `shed` its armor, and a hnakra has charged its `prey`.
    """

    armored: bool = True
    charges: int | None = None
    bomb: bool = False
    facing: str = "N"
    progress: int = 0
    shed: bool = False
    prey: str | None = None

    # Most counters change like this every turn, which `replace` would do at half the speed.

    def moved(self, h: str, facing: str, progress: int, prey: str | None) -> "Unit":
        """Copy it as a move leaves it."""
        gear = self.armored, self.charges, self.bomb
        return Unit(self.id, self.kind, self.side, h, *gear, facing, progress, self.shed, prey)

    def after_attacks(self) -> "Unit":
        """Copy it without `shed` and `prey`."""
        gear = self.armored, self.charges, self.bomb
        return Unit(self.id, self.kind, self.side, self.hex, *gear, self.facing, self.progress)


# One is made for every decision, which a frozen class would slow. Nothing changes one in place.
@dataclass(slots=True)
class Order:
    """What a hross has been told in secret. `steps` are hexes, "left", "right" and "wait"."""

    steps: tuple[str, ...] = ()
    shed: bool = False
    suicide: bool = False
    detonate: bool = False
    target: str | None = None
    weapon: str | None = None

    def aimed(self, target: str, weapon: str | None) -> "Order":
        """Copy it with another target."""
        return Order(self.steps, self.shed, self.suicide, self.detonate, target, weapon)

    def with_steps(self, steps: tuple[str, ...]) -> "Order":
        """Copy it with another plot."""
        return Order(steps, self.shed, self.suicide, self.detonate, self.target, self.weapon)


@dataclass(frozen=True, eq=False)
class Lineup:
    """All that can attack or be attacked: the hnéraki, and then the hrossa.

    States share one lineup until a unit changes, so it is the key to cache a round's targets by.
    """

    setup: Setup
    units: list[Unit]

    @cached
    def stacks(self) -> dict[str, list[Unit]]:
        """The units in each hex that has any."""
        stacks: dict[str, list[Unit]] = {}
        for unit in self.units:
            stacks.setdefault(unit.hex, []).append(unit)
        return stacks

    @cached
    def _hex_numbers(self) -> list[int]:
        return [hex_number(unit.hex) for unit in self.units]

    @cached
    def _places(self) -> dict[int, list[int]]:
        """Where the units in each numbered hex come in the lineup."""
        places: dict[int, list[int]] = {}
        for place, number in enumerate(self._hex_numbers):
            places.setdefault(number, []).append(place)
        return places

    def within(self, h: str, radius: int) -> list[Unit]:
        """List the units that are no more than so many steps from a hex."""
        if not radius:
            return self.stacks.get(h, [])
        if radius == 1:
            # A blast's seven hexes are looked into, however many units there are elsewhere.
            places = self._places
            found = [i for n in with_neighbors(h) if n in places for i in places[n]]
            return [self.units[i] for i in sorted(found)]
        gaps = ranges(h, self._hex_numbers)
        return [self.units[i] for i, gap in enumerate(gaps) if gap <= radius]


@lru_cache(maxsize=16)
def _marked(hexmap: HexMap, hexes: tuple[str, ...]) -> HexMap:
    return hexmap.with_terrain(dict.fromkeys(hexes, DIFFICULT))


@lru_cache(maxsize=512)
def _name(setup: Setup, name: str, kind: str, side: str) -> str:
    owner = "" if side == NEUTRAL else f"{side.capitalize()} "
    was, _, number = name.removeprefix(f"{side}-").rpartition("-")
    if was != kind and was in setup.counters:
        return f"{owner}ex-{setup.counters[was].name} {number}"
    return f"{owner}{setup.counters[kind].name} {number}"


@dataclass(frozen=True, kw_only=True)
class State(engine.State[Unit]):
    """The position, with the orders that have not been revealed yet."""

    setup: Setup
    orders: dict[str, Order] = field(default_factory=dict)
    # Difficult hexes that the players have marked, besides the scenario's.
    difficult: tuple[str, ...] = ()
    # HN-23: kills that nobody else had a share in, by side.
    unshared: dict[str, int] = field(default_factory=dict)
    # HN-51: what each hross has to yell about this turn.
    yells: dict[str, str] = field(default_factory=dict)
    conceded: tuple[str, ...] = ()

    @index_of("difficult")
    def map(self) -> HexMap:
        return _marked(self.setup.map, self.difficult) if self.difficult else self.setup.map

    @index_of("difficult")
    def ground(self) -> Ground:
        """The map, as movement sees it."""
        entry_costs = tuple([(name, t.cost) for name, t in self.setup.terrains.items()])
        return shared_ground(self.map, self.setup.limit("difficult-cost"), entry_costs)

    @index_of(*_PUBLIC)
    def public(self) -> "State":
        """The position as house rules see it: the same for every seat, and all through a round."""
        return self.evolve(orders={}, stack=())

    @index_of(*_PUBLIC)
    def _house_movers(self) -> dict[str, Mover]:
        return {}

    @index_of("units")
    def hrossa(self) -> list[Unit]:
        """Every player's counters."""
        return [unit for unit in self.units.values() if unit.side != NEUTRAL]

    @index_of("units")
    def hneraki(self) -> list[Unit]:
        """The hnéraki."""
        kinds = self.setup.hnakra_kinds
        return [unit for unit in self.units.values() if unit.kind in kinds]

    @index_of("units")
    def lineup(self) -> Lineup:
        """All that can attack or be attacked."""
        return Lineup(self.setup, self.hneraki + self.hrossa)

    @index_of("units")
    def _squads(self) -> dict[str, list[Unit]]:
        return {side: [u for u in self.hrossa if u.side == side] for side in self.setup.sides}

    @index_of("units")
    def rosters(self) -> dict[str, set[str]]:
        """The ids of each player's hrossa."""
        return {side: {unit.id for unit in squad} for side, squad in self._squads.items()}

    @index_of(*_PUBLIC)
    def movers(self) -> dict[str, dict[str, Mover]]:
        """The movers of each player's hrossa, by id. They last through a round of orders."""
        return {side: {u.id: self.mover(u) for u in squad} for side, squad in self._squads.items()}

    def mover(self, unit: Unit) -> Mover:
        """Make any counter ready to move from where it stands."""
        start = shared_pose(unit.hex, GRID.compass.index(unit.facing), unit.progress)
        turn_mode = self.counter(unit).turn_mode
        mover = Mover(unit.id, self.name(unit), self.ground, start, self.allowance(unit), turn_mode)
        if not (house := self.setup.house) or not house.has("cost", "enter"):
            return mover
        # Its searches are cached under the mover itself, so each counter keeps one.
        known = self.public._house_movers
        return known.setdefault(unit.id, under_house_rules(house, self.public, unit, mover))

    def allowance(self, unit: Unit) -> int:
        """Movement Segment, Scenario 3: a counter's MP, unless the hrossa's have been voided."""
        if unit.side == NEUTRAL:
            return self.counter(unit).move
        if not self.setup.options["movement"]:
            return 0
        return self.setup.hross_allowance(unit.kind, unit.armored)

    def squad(self, side: str) -> list[Unit]:
        """List one player's hrossa."""
        return self._squads.get(side, [])

    def counter(self, unit: Unit) -> Counter:
        """Look up a unit's printed values."""
        return self.setup.counters[unit.kind]

    def is_hnakra(self, unit: Unit) -> bool:
        """Say whether a counter is a hnakra, or of a new kind that is like one."""
        return unit.kind in self.setup.hnakra_kinds

    def order_of(self, unit: Unit) -> Order:
        """Look up a unit's orders, which may be none at all."""
        return self.orders.get(unit.id, NO_ORDER)

    def own(self, name: object, side: str) -> Unit:
        """Find one of a side's hrossa. HN-8: a hidden rival is refused as if it were not there."""
        unit = self.unit(name)
        if self.phase == SETUP_PHASE and unit.id not in self.public_ids():
            raise self.not_in_play(name)
        if unit.side != side:
            raise IllegalAction(
                f"{side.capitalize()} is plotting, and gives no orders to {self.name(unit)}.",
                "HN-1",
            )
        return unit

    def name(self, unit: Unit) -> str:
        """Call a unit as the log does: "Red Sword 2", "Hnakra 5" or, once scared, by its past."""
        return _name(self.setup, unit.id, unit.kind, unit.side)

    def public_ids(self) -> list[str]:
        """HN-8: at set-up, a player's counters are a secret from the others."""
        side = self.stack[-1].side(self) if self.phase == SETUP_PHASE and self.stack else None
        return [
            unit.id for unit in self.units.values() if side is None or unit.side in (side, NEUTRAL)
        ]


NO_ORDER = Order()
Step = flow.Step[State]


def new_unit(state: State, kind: str, h: str, side: str) -> Unit:
    """Take a counter from the box. Each side numbers its own, so ids say nothing of rivals."""
    counter = state.setup.counters[kind]
    if not counter.is_hross:
        return Unit(engine.fresh_id(kind, state.units), kind, NEUTRAL, h, armored=False)
    name = engine.fresh_id(f"{side}-{kind}", state.units)
    bomb = counter.like == STUPID_HROSS
    return Unit(name, kind, side, h, charges=counter.charges or None, bomb=bomb)
