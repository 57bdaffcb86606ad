"""A first opponent. It sees only the public view, as a user's bot does, and looks no move ahead."""

from collections.abc import Callable, Iterable
from fractions import Fraction
from random import Random
from typing import TypeVar

from hexnb.engine.actions import END_PHASE, Action
from hexnb.engine.view import View
from hexnb.games.hack_and_sack.state import COW, FRIGATE, GUARD, HOPAT_CONG, SENATOR, Unit

T = TypeVar("T")


def novice(view: View, actions: list[Action], rng: Random) -> Action:
    """Land, take cities and hold them; or, for New Jersey, garrison them and win them back."""
    if len(actions) == 1:
        return actions[0]
    mind, kinds = _Novice(view, rng), {action.kind for action in actions}
    if "deploy" in kinds:
        return mind.best((a for a in actions if a.kind == "deploy"), mind.worth_of_deploying)
    if "retreat" in kinds:
        return mind.best(actions, lambda a: -mind.to_city(a.to) if a.to else -99)
    if "attack" in kinds:
        return mind.plan(actions)
    if kinds & {"move", "load", "unload"}:
        return mind.maneuver(actions)
    return actions[0]


class _Novice:
    def __init__(self, view: View, rng: Random) -> None:
        self.view, self.rng, self.counters = view, rng, view.counters
        self.distance, self.neighbors = view.map.distance, view.map.neighbors
        units: list[Unit] = list(view.units.values())
        self.at = {u.hex: u for u in units if not u.carrier and u.hex in view.map}
        self.mine = [u for u in units if u.side == view.side]
        self.foes = [u for u in self.at.values() if u.side != view.side]
        self.cities = view.map.hexes_of("city")
        self.wanted = [city for city in self.cities if not self.garrisoned(city)]

    def best(self, options: Iterable[T], worth: Callable[[T], float]) -> T:
        return max(options, key=lambda option: worth(option) + self.rng.random() / 100)

    def type_of(self, unit: Unit) -> str:
        return str(self.counters[unit.kind].type)

    def garrisoned(self, city: str) -> bool:
        holder = self.at.get(city)
        return bool(holder and holder.side == self.view.side and self.type_of(holder) == "land")

    def to_city(self, h: str) -> int:
        return min((self.distance(h, city) for city in self.cities), default=0)

    def cost_of_cities(self, h: str) -> float:
        """How far it is to a city worth going for. A well-held one counts as farther."""
        costs = (
            self.distance(h, city)
            + (self.counters[self.at[city].kind].defend / 2 if city in self.at else -1)
            for city in self.wanted
        )
        return min(costs, default=self.to_city(h))

    def worth_of_hex(self, unit_kind: str, h: str) -> float:
        """Judge a place for a ground unit to end its move."""
        counter = self.counters[unit_kind]
        if counter.type == "water":
            prey = [f for f in self.foes if self.type_of(f) == "water" or unit_kind != "trireme"]
            gaps = (
                abs(self.distance(h, f.hex) - counter.range) + self.to_city(f.hex) for f in prey
            )
            return -min(gaps, default=0) - 9 * (h in self.cities)
        if h in self.cities:
            return 10.0
        near = [self.at[n] for n in self.neighbors(h) if n in self.at]
        foes = [u for u in near if u.side != self.view.side and self.type_of(u) == "land"]
        worth = -self.cost_of_cities(h)
        if foes and counter.attack:
            worth += max(self.edge(counter.attack, foe, h) for foe in foes)
        return worth

    def edge(self, attack: int, foe: Unit, h: str) -> float:
        """Guess how an attack from a hex would go, with the friends already beside the foe."""
        friends = (self.at[n] for n in self.neighbors(foe.hex) if n in self.at and n != h)
        attack += sum(self.counters[u.kind].attack for u in friends if u.side == self.view.side)
        ratio = float(attack / self.counters[foe.kind].defend)
        return min(ratio, 3) - 1 + (0.5 if foe.hex in self.cities else -0.5)

    def worth_of_deploying(self, action: Action) -> float:
        kind, h = str(action.unit), str(action.to)
        counter = self.counters[kind]
        if h not in self.view.map:
            waiting = sum(u.hex == h for u in self.mine)
            docked = any(u.hex == h and u.kind == FRIGATE for u in self.mine)
            strength = counter.attack + counter.defend + 9 * (counter.type != "water")
            return float(strength + 2 * docked - waiting / 2 + self.rng.random())
        if kind == HOPAT_CONG:
            foes = (self.at[n] for n in self.neighbors(h) if n in self.at)
            prey = [f for f in foes if f.side != self.view.side and self.type_of(f) == "land"]
            return max((self.edge(counter.attack, f, h) for f in prey), default=-9)
        if kind == GUARD:
            return self.worth_of_hex(kind, h)
        if counter.type != "land" or kind == COW:
            return -20.0 - 9 * (h in self.cities) - self.to_city(h)
        return float(counter.defend if h in self.cities else -counter.defend)

    def maneuver(self, actions: list[Action]) -> Action:
        """Load, fly, land, then march: the first of these that has anything to do."""
        for action in actions:
            if action.kind == "load" and self.view.units[str(action.unit)].hex not in self.view.map:
                return action
        movers = {action.unit for action in actions if action.kind == "move"}
        idle = [u for u in self.mine if u.id in movers and not u.spent]
        for ship in idle:
            if self.type_of(ship) == "space" and (order := self.fly(ship)):
                return order
        landings = [a for a in actions if a.kind == "unload" and self.to_city(str(a.to)) < 4]
        if landings:
            return self.best(
                landings, lambda a: self.worth_of_hex(self.view.units[str(a.unit)].kind, str(a.to))
            )
        for unit in self.mine:
            if unit.id in movers and self.type_of(unit) != "space" and (order := self.march(unit)):
                return order
        return END_PHASE

    def go(self, unit: Unit, worth: Callable[[str], float]) -> Action | None:
        """Move to the best hex in reach, if it beats staying by enough to be worth the traffic."""
        here, reach = worth(unit.hex), self.view.reach(unit)
        gains = {h: (worth(h) - here) * float(chance) for h, chance in reach.items()}
        to = self.best(gains, gains.__getitem__)
        return self.view.action("move", unit=unit, to=to) if gains[to] > 0.05 else None

    def march(self, unit: Unit) -> Action | None:
        if unit.hex in self.cities and self.type_of(unit) == "land":
            return None
        # It must not count its own strength twice when it weighs a new hex.
        del self.at[unit.hex]
        order = self.go(unit, lambda h: self.worth_of_hex(unit.kind, h))
        self.at[unit.hex] = unit
        return order

    def fly(self, ship: Unit) -> Action | None:
        if ship.kind != FRIGATE:
            prey = [f for f in self.foes if f.kind == FRIGATE]
            if not prey or self.counters[ship.kind].attack < 2:
                return None
            return self.go(ship, lambda h: -min(self.distance(h, f.hex) for f in prey))
        if any(u.carrier == ship.id for u in self.mine):
            return self.go(ship, self.worth_of_drop)
        pads = sorted({u.hex for u in self.mine if u.hex not in self.view.map and not u.carrier})
        free = [
            p
            for p in pads
            if not any(u.hex == p and u.kind == FRIGATE and u != ship for u in self.mine)
        ]
        if free:
            return self.go(ship, lambda h: -min(self.distance(h, pad) for pad in free))
        return self.go(ship, lambda h: min(self.to_city(h), 3))

    def worth_of_drop(self, h: str) -> float:
        """Judge a place to unload: near a city that is wanted, with dry land around."""
        if h not in self.view.map or h in self.cities:
            return -99
        terrain = self.view.map.terrain
        room = sum(
            n not in self.at and terrain(n) in ("land", "road", "city") for n in self.neighbors(h)
        )
        senator = any(f.kind == SENATOR and self.distance(h, f.hex) < 3 for f in self.foes)
        return min(room, 4) / 2 - self.cost_of_cities(h) - senator

    def plan(self, actions: list[Action]) -> Action:
        """Give each unit one target, ganging up where it can, then roll."""
        busy = self.declared()
        fresh = [a for a in actions if a.kind == "attack" and a.unit not in busy]
        if not fresh:
            return END_PHASE if END_PHASE in actions else actions[0]

        def worth(action: Action) -> float:
            friends = [name for name, target in busy.items() if target == action.target]
            odds = self.view.odds([*friends, str(action.unit)], str(action.target))
            good = sum((c for result, c in odds.chances.items() if result[0] == "D"), Fraction(0))
            return float(good) + 0.3 * (self.view.units[str(action.target)].hex in self.cities)

        options = [a for a in fresh if a.unit == fresh[0].unit]
        return self.best(options, worth) if len(options) > 1 else options[0]

    def declared(self) -> dict[str, str]:
        """Read this phase's plan so far: each attacker, and a defender that it faces."""
        battles = self.view.position["stack"][-1]["plan"]
        return {name: battle["defenders"][0] for battle in battles for name in battle["attackers"]}
