"""A first opponent. It moves one unit at a time, and looks no move ahead."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import replace
from functools import lru_cache, partial
from math import inf
from operator import add
from random import Random
from typing import TypeVar

from hexnb.engine.actions import END_PHASE, Action
from hexnb.engine.caching import cached
from hexnb.engine.hexes import HexMap
from hexnb.engine.position import Position
from hexnb.games.hack_and_sack.players.distances import LazyTable, distances
from hexnb.games.hack_and_sack.rules import combat, house_moves
from hexnb.games.hack_and_sack.rules.combat import Battle, find_column, in_city, read_table
from hexnb.games.hack_and_sack.rules.combat_phase import Planning
from hexnb.games.hack_and_sack.rules.components import Setup
from hexnb.games.hack_and_sack.rules.movement import outlooks
from hexnb.games.hack_and_sack.rules.routes import routes
from hexnb.games.hack_and_sack.rules.state import State
from hexnb.games.hack_and_sack.rules.state_of_the_state import traffic_limit
from hexnb.games.hack_and_sack.rules.targets import types_hit_by
from hexnb.games.hack_and_sack.rules.transport import landing_hexes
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
from hexnb.kit.paths import Route
from hexnb.players.arithmetic import add_up

T = TypeVar("T")
# An enemy's hex and kind.
_Foe = tuple[str, str]
# What losing a unit to a house rule counts for, where taking a city counts for 10.
_DEATH = 12


def novice(position: Position[State], actions: list[Action], rng: Random) -> Action:
    """Land, take cities and hold them; or, for New Jersey, garrison them and win them back."""
    if len(actions) == 1:
        return actions[0]
    mind, kinds = _Novice(position.state, rng), {action.kind for action in actions}
    if "deploy" in kinds:
        return mind.best((a for a in actions if a.kind == "deploy"), mind.worth_of_deploying)
    if "retreat" in kinds:
        return mind.best(actions, lambda a: -mind.to_city[a.to] if a.to else -99)
    if "attack" in kinds:
        return mind.plan(actions)
    if kinds & {"move", "load", "unload"}:
        return mind.maneuver(actions)
    return actions[0]


@lru_cache(maxsize=1 << 7)
def _distances_to(hexmap: HexMap, goals: tuple[str, ...]) -> LazyTable[str, tuple[int, ...]]:
    ways = [distances(hexmap)[goal] for goal in goals]
    return LazyTable(lambda h: tuple([way[h] for way in ways]))


@lru_cache(maxsize=1 << 7)
def _nearest(hexmap: HexMap, goals: tuple[str, ...]) -> Mapping[str, int]:
    """Tabulate by hex the distance to the nearest of some places."""
    if len(goals) == 1:
        return distances(hexmap)[goals[0]]
    ways = [distances(hexmap)[goal] for goal in goals]
    return LazyTable(lambda h: min([way[h] for way in ways]) if goals else 0)


@lru_cache(maxsize=1 << 7)
def _nearest_city(hexmap: HexMap, handicaps: tuple[float, ...]) -> Mapping[str, float]:
    """Tabulate by hex the distance to the nearest city, each of which has its own handicap."""
    rows = _distances_to(hexmap, hexmap.hexes_of("city"))
    return LazyTable(lambda h: min(map(add, rows[h], handicaps)))


@lru_cache(maxsize=4)
def _contact(hexmap: HexMap, foes: tuple[_Foe, ...]) -> Mapping[str, list[_Foe]]:
    found: dict[str, list[_Foe]] = {}
    for foe in foes:
        for h in hexmap.neighbors(foe[0]):
            found.setdefault(h, []).append(foe)
    return found


@lru_cache(maxsize=64)
def _chance_of_winning(setup: Setup, column: str, city: bool) -> float:
    return sum(read_table(setup, column, die, city)[0] == "D" for die in range(1, 7)) / 6


class _Novice:
    def __init__(self, state: State, rng: Random) -> None:
        self.state, self.rng, self.side = state, rng, state.stack[-1].side(state)
        self.counters, self.map = state.setup.counters, state.setup.map
        self.distance, self.neighbors = distances(self.map), self.map.neighbors
        self.cities, self.roles = state.setup.cities, state.setup.roles
        self.to_city = _nearest(self.map, self.map.hexes_of("city"))
        self.at, self.ruled = dict(state.at), house_moves.is_ruled(state)

    @cached
    def mine(self) -> list[Unit]:
        """The side's units, wherever they are."""
        return [u for u in self.state.units.values() if u.side == self.side]

    @cached
    def foes(self) -> list[Unit]:
        """The enemy's units on the map."""
        return [u for u in self.state.at.values() if u.side != self.side]

    @cached
    def near_senator(self) -> set[str]:
        """The hexes within two of an enemy Senator."""
        beside = [
            h
            for foe in self.foes
            if self.roles[foe.kind] == SENATOR
            for h in self.neighbors(foe.hex)
        ]
        return {*beside, *(n for h in beside for n in self.neighbors(h))}

    @cached
    def cost_of_cities(self) -> Mapping[str, float]:
        """How far each hex is from a city worth going for. A well-held one counts as farther."""
        handicaps = tuple([self.handicap(city) for city in self.cities])
        if min(handicaps, default=inf) == inf:
            return self.to_city
        return _nearest_city(self.map, handicaps)

    @cached
    def contact(self) -> Mapping[str, list[_Foe]]:
        """The enemy land units beside each hex that has any."""
        counters = self.counters
        walkers = [(foe.hex, foe.kind) for foe in self.foes if counters[foe.kind].type == LAND]
        return _contact(self.map, tuple(walkers))

    @cached
    def prey(self) -> LazyTable[str, list[tuple[str, float]]]:
        """The hex of each enemy that a kind of water unit goes for, and its distance to a city."""
        foes, counters, to_city = self.foes, self.counters, self.to_city
        return LazyTable(
            lambda kind: [
                (foe.hex, to_city[foe.hex])
                for foe in foes
                if counters[foe.kind].type in types_hit_by(self.state.setup, kind)
            ]
        )

    @cached
    def pads(self) -> dict[str, tuple[int, bool]]:
        """How many units each pad has, with cargo, and whether a Frigate is among them."""
        kinds = {
            pad: [self.roles[u.kind] for u in self.mine if u.hex == pad]
            for pad in self.state.setup.pads
        }
        return {pad: (len(there), FRIGATE in there) for pad, there in kinds.items()}

    def best(self, options: Iterable[T], worth: Callable[[T], float]) -> T:
        """Pick the worthiest option, and break ties at random."""
        random = self.rng.random
        return max(options, key=lambda option: worth(option) + random() / 100)

    def highest(self, worths: list[float]) -> int:
        """Do as `best` does for worths that are already known, and give the winner's place."""
        random = self.rng.random
        shaken = [worth + random() / 100 for worth in worths]
        return shaken.index(max(shaken))

    def type_of(self, unit: Unit) -> str:
        return self.counters[unit.kind].type

    def handicap(self, city: str) -> float:
        """Give the hexes that a city's defense adds to the way. One's own garrison rules it out."""
        holder = self.state.at.get(city)
        if holder is None:
            return -1
        if holder.side == self.side and self.type_of(holder) == LAND:
            return inf
        return self.counters[holder.kind].defend / 2

    def worth_of_hex(self, unit_kind: str, h: str) -> float:
        """Judge a place for a ground unit to end its move."""
        counter = self.counters[unit_kind]
        if counter.type == WATER:
            distance = self.distance[h]
            gaps = [abs(distance[at] - counter.range) + far for at, far in self.prey[unit_kind]]
            return -min(gaps, default=0) - (9 if h in self.cities else 0)
        if h in self.cities:
            return 10.0
        worth = -self.cost_of_cities[h]
        if counter.attack and h in self.contact:
            worth += max([self.edge(counter.attack, foe, h) for foe in self.contact[h]])
        return worth

    def edge(self, attack: int, foe: _Foe, h: str) -> float:
        """Guess how an attack from a hex would go, with the friends already beside the foe."""
        (place, kind), at, counters = foe, self.at, self.counters
        for n in self.neighbors(place):
            if n in at and n != h and at[n].side == self.side:
                attack += counters[at[n].kind].attack
        ratio = float(attack / counters[kind].defend) + self.state.setup.shifts.get(place, 0)
        return min(ratio, 3) - 1 + (0.5 if place in self.cities else -0.5)

    def worth_of_deploying(self, action: Action) -> float:
        """Judge a placement: on a pad, of the Hopat Cong or the Guard, or else at set-up."""
        kind, h = str(action.unit), str(action.to)
        counter = self.counters[kind]
        if h in self.state.setup.pads:
            waiting, docked = self.pads[h]
            strength = counter.attack + counter.defend + (0 if counter.type == WATER else 9)
            return float(strength + (2 if docked else 0) - waiting / 2 + self.rng.random())
        if counter.like == HOPAT_CONG:
            prey = self.contact.get(h)
            return max([self.edge(counter.attack, f, h) for f in prey]) if prey else -9
        if counter.like == GUARD:
            return self.worth_of_hex(kind, h)
        if counter.type != LAND or counter.like == COW:
            return -20.0 - (9 if h in self.cities else 0) - self.to_city[h]
        return float(counter.defend if h in self.cities else -counter.defend)

    def maneuver(self, actions: list[Action]) -> Action:
        """Load, fly, land, then march: the first of these that has anything to do."""
        for action in actions:
            if action.kind == "load" and self.state.units[str(action.unit)].hex not in self.map:
                return action
        names = {action.unit for action in actions if action.kind == "move"}
        movers = [unit for unit in self.mine if unit.id in names]
        for ship in movers:
            if not ship.spent and self.type_of(ship) == SPACE and (order := self.fly(ship)):
                return order
        landings = [a for a in actions if a.kind == "unload" and self.to_city[str(a.to)] < 4]
        perils = {a: self.peril_of_landing(a) for a in landings} if self.ruled else {}
        if landings := [a for a in landings if perils[a] < 0.5] if perils else landings:
            return self.best(
                landings,
                lambda a: (
                    self.worth_of_hex(self.state.units[str(a.unit)].kind, str(a.to))
                    - (_DEATH * perils[a] if perils else 0)
                ),
            )
        for unit in movers:
            if self.type_of(unit) != SPACE and (order := self.march(unit)):
                return order
        return END_PHASE

    def peril_of_landing(self, action: Action) -> float:
        ashore = replace(self.state.units[str(action.unit)], carrier=None)
        return float(1 - house_moves.chances(self.state, ashore, str(action.to))[0])

    def go(self, unit: Unit, worth: Callable[[str], float]) -> Action | None:
        """Move to the best hex in reach, if it beats staying by enough to be worth the risk."""
        here = worth(unit.hex)
        ways: Mapping[str, Route[str] | house_moves.Outlook]
        if self.ruled:
            ways = found = outlooks(self.state, unit)
            hexes = sorted(ways)
            gains = [
                (worth(h) - here) * float(found[h].arrives) - _DEATH * float(found[h].lost)
                for h in hexes
            ]
        else:
            ways, luck = routes(self.state, unit), traffic_limit(self.state) / 6
            hexes = sorted(ways)
            gains = [(worth(h) - here) * luck ** ways[h][0] for h in hexes]
        best = self.highest(gains)
        if gains[best] <= 0.05:
            return None
        return Action("move", unit.id, hexes[best], path=ways[hexes[best]][2])

    def march(self, unit: Unit) -> Action | None:
        """Move a land or water unit. A garrison stays where it is."""
        if unit.hex in self.cities and self.type_of(unit) == LAND:
            return None
        # It must not count its own strength twice when it weighs a new hex.
        del self.at[unit.hex]
        order = self.go(unit, partial(self.worth_of_hex, unit.kind))
        self.at[unit.hex] = unit
        return order

    def fly(self, ship: Unit) -> Action | None:
        """Send a Frigate to a drop or back to a pad, and New Jersey's ships after Frigates."""
        if self.roles[ship.kind] != FRIGATE:
            prey = [f for f in self.foes if self.roles[f.kind] == FRIGATE]
            if not prey or self.counters[ship.kind].attack < 2:
                return None
            return self.chase(ship, [f.hex for f in prey])
        if any(u.carrier == ship.id for u in self.mine):
            return self.go(ship, self.worth_of_drop)
        pads = sorted({u.hex for u in self.mine if u.hex not in self.map and not u.carrier})
        free = [
            p
            for p in pads
            if not any(
                u.hex == p and self.roles[u.kind] == FRIGATE and u != ship for u in self.mine
            )
        ]
        if free:
            return self.chase(ship, free)
        return self.go(ship, lambda h: min(self.to_city[h], 3))

    def chase(self, ship: Unit, places: list[str]) -> Action | None:
        nearest = _nearest(self.map, tuple(places))
        return self.go(ship, lambda h: -nearest[h])

    def worth_of_drop(self, h: str) -> float:
        """Judge a place to unload: near a city that is wanted, with dry land around."""
        if h in self.state.setup.pads or h in self.cities:
            return -99
        room = len(landing_hexes(self.state.setup, LAND, h, self.at))
        near_senator = h in self.near_senator
        return min(room, 4) / 2 - self.cost_of_cities[h] - (1 if near_senator else 0)

    def plan(self, actions: list[Action]) -> Action:
        """Give each unit one target, ganging up where it can, then roll."""
        state, frame = self.state, self.state.stack[-1]
        assert isinstance(frame, Planning)
        busy = {name: battle.defenders[0] for battle in frame.plan for name in battle.attackers}
        fresh = [a for a in actions if a.kind == "attack" and a.unit not in busy]
        if not fresh:
            return END_PHASE if END_PHASE in actions else actions[0]

        def worth(action: Action) -> float:
            friends = [name for name, target in busy.items() if target == action.target]
            battle = Battle((*friends, str(action.unit)), (str(action.target),))
            column, city = find_column(state, battle).name, in_city(state, battle)
            if combat.is_ruled(state):
                chances = combat.results(state, *battle.forces(state), column)
                wins = add_up(chance for result, chance in chances.items() if result[0] == "D")
            else:
                wins = _chance_of_winning(state.setup, column, city)
            return wins + (0.3 if city else 0)

        options = [a for a in fresh if a.unit == fresh[0].unit]
        return self.best(options, worth) if len(options) > 1 else options[0]
