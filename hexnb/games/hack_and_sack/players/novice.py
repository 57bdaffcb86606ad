"""A first opponent. It moves one unit at a time, and looks no move ahead."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import replace
from functools import lru_cache, partial
from itertools import islice
from math import inf
from operator import add, itemgetter
from random import Random
from typing import TypeVar

from hexnb.engine.actions import END_PHASE, Action, one_or_many
from hexnb.engine.caching import LazyTable, cached
from hexnb.engine.hexes import HexMap
from hexnb.engine.position import Position
from hexnb.games.hack_and_sack.players.distances import distances
from hexnb.games.hack_and_sack.players.walks import DEATH, walk
from hexnb.games.hack_and_sack.rules import combat, house_moves
from hexnb.games.hack_and_sack.rules.attack_plan import Duties, Plan
from hexnb.games.hack_and_sack.rules.combat import Battle, find_column, in_city, read_table
from hexnb.games.hack_and_sack.rules.combat_phase import Planning
from hexnb.games.hack_and_sack.rules.components import Setup
from hexnb.games.hack_and_sack.rules.deployment import Deployment
from hexnb.games.hack_and_sack.rules.movement_phase import Movement
from hexnb.games.hack_and_sack.rules.retreat import Retreat
from hexnb.games.hack_and_sack.rules.state import State
from hexnb.games.hack_and_sack.rules.state_of_the_state import points_left
from hexnb.games.hack_and_sack.rules.targets import types_hit_by
from hexnb.games.hack_and_sack.rules.transport import landing_hexes, passengers, priced_landings
from hexnb.games.hack_and_sack.rules.units import (
    COW,
    FRIGATE,
    GUARD,
    HOPAT_CONG,
    LAND,
    SENATOR,
    SPACE,
    WATER,
    Unit,
)
from hexnb.players.arithmetic import add_up

T = TypeVar("T")
# A Frigate looks for a place to unload beside so many of the best cities.
_DROP_CITIES = 2


def novice(position: Position[State], actions: object, rng: Random) -> Action:
    """Land, take cities and hold them; or, for New Jersey, garrison them and win them back."""
    state = position.state
    mind, frame = _Novice(state, rng), state.stack[-1]
    if isinstance(frame, Movement) and not state.wanderers():
        return mind.maneuver()
    if isinstance(frame, Planning):
        return frame.automatic(state) or mind.plan(frame.plan)
    if isinstance(frame, Deployment):
        offers = frame.placements(state)
        return mind.best(offers, mind.worth_of_deploying) if offers else END_PHASE
    answers = frame.actions(state)
    if isinstance(frame, Retreat):
        return mind.best(answers, lambda a: -mind.to_city[a.to] if a.to else -99)
    return END_PHASE if END_PHASE in answers else answers[0]


@lru_cache(maxsize=8)
def _to_each_city(hexmap: HexMap) -> LazyTable[str, tuple[int, ...]]:
    ways = [distances(hexmap)[city] for city in hexmap.hexes_of("city")]
    return LazyTable(lambda h: tuple([way[h] for way in ways]))


@lru_cache(maxsize=1 << 7)
def _nearest_city(hexmap: HexMap, handicaps: tuple[float, ...]) -> Mapping[str, float]:
    """Tabulate by hex the distance to the nearest city, each of which has its own handicap."""
    rows = _to_each_city(hexmap)
    return LazyTable(lambda h: min(map(add, rows[h], handicaps)) if handicaps else 0)


@lru_cache(maxsize=4)
def _contact(hexmap: HexMap, foes: tuple[str, ...]) -> Mapping[str, list[str]]:
    found: dict[str, list[str]] = {}
    for foe in foes:
        for h in hexmap.neighbors(foe):
            found.setdefault(h, []).append(foe)
    return found


@lru_cache(maxsize=64)
def _chance_of_winning(setup: Setup, column: str, city: bool) -> float:
    return sum(read_table(setup, column, die, city)[0] == "D" for die in range(1, 7)) / 6


def _first(order: Callable[[Unit], Action | None], units: list[Unit]) -> Action | None:
    return next(filter(None, map(order, units)), None)


class _Novice:
    def __init__(self, state: State, rng: Random) -> None:
        self.state, self.rng, self.side = state, rng, state.stack[-1].side(state)
        setup = state.setup
        self.counters, self.cities, self.roles = setup.counters, setup.cities, setup.roles
        self.map, self.neighbors, self.at = setup.map, setup.neighbors, state.at
        self.distance = distances(self.map)

    @cached
    def to_city(self) -> Mapping[str, float]:
        """How far each hex is from a city."""
        return _nearest_city(self.map, (0,) * len(self.cities))

    @cached
    def foes(self) -> list[Unit]:
        """The enemy's units on the map."""
        return [u for u in self.state.standing() if u.side != self.side]

    @cached
    def near_senator(self) -> set[str]:
        """The hexes within two of an enemy Senator."""
        senators = [foe.hex for foe in self.foes if self.roles[foe.kind] == SENATOR]
        beside = [h for at in senators for h in self.neighbors[at]]
        return {*beside, *(n for h in beside for n in self.neighbors[h])}

    @cached
    def handicaps(self) -> dict[str, float]:
        """The `handicap` of each city. If all are its own, it makes for any."""
        found = {city: self.handicap(city) for city in self.cities}
        return found if min(found.values(), default=inf) < inf else dict.fromkeys(found, 0)

    @cached
    def cost_of_cities(self) -> Mapping[str, float]:
        """How far each hex is from a city worth going for. A well-held one counts as farther."""
        return _nearest_city(self.map, tuple(self.handicaps.values()))

    @cached
    def contact(self) -> Mapping[str, list[str]]:
        """The hexes of the enemy land units beside each hex that has any."""
        counters, side = self.counters, self.side
        foes = [h for h, u in self.at.items() if u.side != side and counters[u.kind].type == LAND]
        return _contact(self.map, tuple(foes))

    @cached
    def pads(self) -> dict[str, tuple[int, bool]]:
        """How many units each pad has, with cargo, and whether a Frigate is among them."""
        roster = self.state.roster
        return {
            pad: (sum([1 + len(roster.cargo.get(u.id, ())) for u in there]), pad in roster.berths)
            for pad, there in roster.on_pad.items()
        }

    def best(self, options: Iterable[T], worth: Callable[[T], float]) -> T:
        """Pick the worthiest option, and break ties at random."""
        random = self.rng.random
        return max(options, key=lambda option: worth(option) + random() / 100)

    def type_of(self, unit: Unit) -> str:
        return self.counters[unit.kind].type

    def handicap(self, city: str) -> float:
        """Give the hexes that a city's defense adds to the way. One's own garrison rules it out."""
        holder = self.at.get(city)
        if holder is None:
            return -1
        if holder.side == self.side and self.type_of(holder) == LAND:
            return inf
        return self.counters[holder.kind].defend

    def judge(self, kind: str, start: str) -> Callable[[str], float]:
        """Give the worth of each place for a ground unit, coming from `start`, to end its move."""
        counter, cities = self.counters[kind], self.cities
        if counter.type == WATER:
            types, away = types_hit_by(self.state.setup, kind), self.distance[start]
            prey = [foe.hex for foe in self.foes if self.type_of(foe) in types]
            if not prey:
                return lambda h: -9 if h in cities else 0
            gaps = self.distance[min(prey, key=lambda h: away[h] + self.to_city[h])]
            return lambda h: -abs(gaps[h] - counter.range) - (9 if h in cities else 0)
        cost, contact = self.cost_of_cities, self.contact

        def worth(h: str) -> float:
            if h in cities:
                return 10
            if counter.attack and h in contact:
                return self.edge(counter.attack, h, start) - cost[h]
            return -cost[h]

        return worth

    def edge(self, attack: int, h: str, start: str) -> float:
        """Guess how the best attack from a hex would go, with the friends already in place."""
        at, counters, shifts, edges = self.at, self.counters, self.state.setup.shifts, []
        for foe in self.contact[h]:
            total = attack
            for n in self.neighbors[foe]:
                # It must not count its own strength twice.
                if n in at and n != start and at[n].side == self.side:
                    total += counters[at[n].kind].attack
            ratio = total / counters[at[foe].kind].defend + shifts.get(foe, 0)
            edges.append(2 * min(ratio, 3) - (1.5 if foe in self.cities else 2.5))
        return max(edges)

    def worth_of_deploying(self, action: Action) -> float:
        """Judge a placement: on a pad, of the Hopat Cong or the Guard, or else at set-up."""
        kind, h = str(action.unit), str(action.to)
        counter = self.counters[kind]
        if h in self.state.setup.pads:
            waiting, docked = self.pads[h]
            strength = counter.attack + counter.defend + (0 if counter.type == WATER else 9)
            return float(strength + (2 if docked else 0) - waiting / 2 + self.rng.random())
        if counter.like == HOPAT_CONG:
            return self.edge(counter.attack, h, h) if h in self.contact else -9
        if counter.like == GUARD:
            return self.judge(kind, h)(h)
        if counter.type != LAND or counter.like == COW:
            return -20.0 - (9 if h in self.cities else 0) - self.to_city[h]
        return float(counter.defend if h in self.cities else -counter.defend)

    def maneuver(self) -> Action:
        """Load, march, fly, then land: the first of these that has anything to do."""
        state = self.state
        for ship in state.roster.berths.values():
            if ship.side == self.side and (waiting := passengers(state, ship)):
                return Action("load", waiting[0].id, None, ship.id)
        # Those who are likely to stay go last, or they would be weighed again after each move.
        eager: list[Unit] = []
        settled: list[Unit] = []
        ships, aboard = [], []
        has_flown = False
        for unit in [unit for unit in state.units.values() if unit.side == self.side]:
            unit_type = self.counters[unit.kind].type
            if unit.carrier:
                aboard.append(unit)
            elif unit_type == SPACE:
                has_flown |= bool(unit.spent)
                if not unit.spent:
                    ships.append(unit)
            elif unit.stopped or unit.hex in state.setup.pads:
                continue
            elif unit_type == WATER:
                settled.append(unit)
            elif unit.hex not in self.cities:
                (settled if unit.spent or unit.hex in self.contact else eager).append(unit)
        if has_flown:
            eager, settled = [], eager + settled
        return (
            _first(self.march, eager)
            or _first(self.fly, ships)
            or self.land(aboard)
            or _first(self.march, settled)
            or END_PHASE
        )

    def march(self, unit: Unit) -> Action | None:
        return walk(self.state, unit, self.judge(unit.kind, unit.hex), self.rng)

    def land(self, aboard: list[Unit]) -> Action | None:
        """Put a passenger ashore, if that can be done near a city."""
        state, ruled = self.state, house_moves.is_ruled(self.state)
        options = []
        for unit in aboard:
            if not (hexes := [h for h in priced_landings(state, unit) if self.to_city[h] < 3]):
                continue
            worth = self.judge(unit.kind, unit.hex)
            for h in hexes:
                peril = 0.0
                if ruled:
                    peril = float(1 - house_moves.chances(state, replace(unit, carrier=None), h)[0])
                if peril < 0.5:
                    options.append((worth(h) - DEATH * peril, unit.id, h))
        return Action("unload", *self.best(options, itemgetter(0))[1:]) if options else None

    def fly(self, ship: Unit) -> Action | None:
        """Send a Frigate to a drop or back to a pad, and New Jersey's ships after Frigates."""
        roster = self.state.roster
        if self.roles[ship.kind] != FRIGATE:
            if self.counters[ship.kind].attack < 2:
                return None
            return self.chase(ship, [f.hex for f in self.foes if self.roles[f.kind] == FRIGATE])
        if ship.id in roster.cargo:
            return self.drop(ship)
        stocked = [pad for pad, there in roster.on_pad.items() if there]
        if free := [pad for pad in stocked if roster.berths.get(pad, ship) == ship]:
            return self.chase(ship, free)
        return walk(self.state, ship, lambda h: min(self.to_city[h], 3), self.rng)

    def chase(self, ship: Unit, places: list[str]) -> Action | None:
        """Make for the nearest of some places."""
        if not places:
            return None
        gaps = self.distance[min(places, key=self.distance[ship.hex].__getitem__)]
        return walk(self.state, ship, lambda h: -gaps[h], self.rng)

    def drop(self, ship: Unit) -> Action | None:
        """Make for a place to unload: near a city that is wanted, with dry land around."""
        setup, away, at = self.state.setup, self.distance[ship.hex], self.at
        points, handicaps = points_left(self.state, ship), self.handicaps

        def cost(city: str, h: str) -> float:
            return handicaps[city] + max(0, away[h] - points)

        def outskirts(city: str) -> dict[str, float]:
            around = (h for h in self.neighbors[city] if h not in self.cities)
            return {h: cost(city, h) for h in around if h not in at or h == ship.hex}

        wanted = sorted((c for c in self.cities if handicaps[c] < inf), key=lambda c: cost(c, c))
        free: dict[str, float] = {}
        for hexes in islice(filter(None, map(outskirts, wanted)), _DROP_CITIES):
            free = hexes | free
        if not free:
            return None

        def worth(h: str) -> float:
            room = min(len(landing_hexes(setup, LAND, h, at)), 4)
            return room / 2 - free[h] - (h in self.near_senator)

        # Room counts for 2 at most, so it is not worth counting at the others.
        limit = min(free.values()) + 2
        gaps = self.distance[self.best([h for h in free if free[h] < limit], worth)]
        return walk(self.state, ship, lambda h: -gaps[h] - (h in self.cities), self.rng)

    def plan(self, plan: Plan) -> Action:
        """Declare a battle, with all who like its target best. When each has one, roll."""
        state, duties = self.state, Duties(self.state)
        busy = {name: battle.defenders[0] for battle in plan for name in battle.attackers}
        options = LazyTable(partial(duties.openings, plan))
        free = (name for name in duties.targets if name not in busy)
        if not (first := next((name for name in free if options[name]), None)):
            return END_PHASE

        def worth(name: str, target: str) -> float:
            attackers = (*(other for other in busy if busy[other] == target), name)
            battle = Battle(attackers, (target,))
            column, city = find_column(state, battle).name, in_city(state, battle)
            if combat.is_ruled(state):
                chances = combat.results(state, *battle.forces(state), column)
                wins = add_up(chance for result, chance in chances.items() if result[0] == "D")
            else:
                wins = _chance_of_winning(state.setup, column, city)
            return wins + (0.3 if city else 0)

        def favorite(name: str) -> str:
            targets = options[name]
            return self.best(targets, partial(worth, name)) if targets[1:] else targets[0]

        target = busy[first] = favorite(first)
        attackers = [first]
        for name in [name for name in free if target in duties.targets[name]]:
            if target in options[name] and favorite(name) == target:
                busy[name] = target
                attackers.append(name)
        return Action("attack", one_or_many(tuple(attackers)), target=target)
