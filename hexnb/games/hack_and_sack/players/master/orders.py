"""The orders that take a side to its posts, each in its turn so that it leaves room."""

from collections.abc import Mapping
from dataclasses import replace
from typing import NamedTuple

from hexnb.engine.actions import Action
from hexnb.games.hack_and_sack.players.expert.landing import ClearRoads
from hexnb.games.hack_and_sack.players.master.choices import Choices
from hexnb.games.hack_and_sack.players.master.flights import Errand, Flights
from hexnb.games.hack_and_sack.players.master.layout import Posts
from hexnb.games.hack_and_sack.rules import transport
from hexnb.games.hack_and_sack.rules.routes import routes
from hexnb.games.hack_and_sack.rules.sequence import RULES
from hexnb.games.hack_and_sack.rules.state import State, Step
from hexnb.games.hack_and_sack.rules.steps import zone_against
from hexnb.games.hack_and_sack.rules.units import Unit

_TRIES = 2


class Order(NamedTuple):
    """An action, and where the units are when it is due, if traffic has held nobody up."""

    units: Mapping[str, Unit]
    action: Action


class March:
    """Tries the orders out under the rules. Some units may find no way, and stay behind."""

    def __init__(self, choices: Choices, posts: Posts, ships: list[str]) -> None:
        self.state, self.posts, self._paths = choices.state, posts, choices.paths
        self.orders: list[Order] = []
        self._tours = {
            ship: choices.flights.tour(
                choices.units[ship], {n: post.hex for n, post in posts.items() if post.ship == ship}
            )[0]
            for ship in ships
        }
        # The doubtful moves go first, so that the rest can think again if one is held up.
        while actions := self._gamble() or self._fly() or self._walk():
            for action in actions:
                self.orders.append(Order(self.state.units, action))
                step = Step(self.state, ClearRoads())
                RULES.perform(step, action)
                self.state = step.state

    def stragglers(self) -> list[Unit]:
        """List the units that are not at their posts."""
        return [
            unit
            for name, post in self.posts.items()
            if (unit := self.state.units.get(name))
            and ((unit.carrier or unit.hex != post.hex) if post.hex else unit.carrier != post.ship)
        ]

    def _movers(self) -> list[Unit]:
        """List those that have only their own move left to make."""
        late = self.stragglers()
        busy = {self.posts[unit.id].ship for unit in late}
        return [unit for unit in late if not self.posts[unit.id].ship and unit.id not in busy]

    def _move(self, unit: Unit) -> list[Action]:
        post = self.posts[unit.id]
        if post.hex in self.state.at or not (route := routes(self.state, unit).get(post.hex)):
            return []
        return [Action("move", unit.id, post.hex)] if route[0] <= (post.chance < 1) else []

    def _gamble(self) -> list[Action]:
        movers = self._movers()
        doubtful = [u for u in movers if self.posts[u.id].chance < 1]
        return next(filter(None, map(self._move, self._harmless(doubtful, movers))), [])

    def _harmless(self, units: list[Unit], movers: list[Unit]) -> list[Unit]:
        """Keep the units whose posts are not on another's way."""
        ways = {h for u in movers for h in self._paths.get((u.id, self.posts[u.id].hex), ())[:-1]}
        return [unit for unit in units if self.posts[unit.id].hex not in ways]

    def _walk(self) -> list[Action]:
        """Move a unit by itself, by choice one whose hex is wanted."""
        movers = self._movers()
        wanted = {post.hex for post in self.posts.values()}
        # A ship that is waiting for a hex is let on with its errands as soon as can be.
        drops = {tour[0][1] for tour in self._tours.values() if tour}
        movers.sort(key=lambda unit: unit.hex not in wanted)
        urgent = [unit for unit in movers if unit.hex in drops]
        ranked = urgent + self._harmless(movers, movers) + movers
        return next(filter(None, map(self._move, ranked)), [])

    def _fly(self) -> list[Action]:
        """Run the next errand of some ship, the one that has begun first."""
        units = self.state.units
        for name in sorted(self._tours, key=lambda name: not units[name].spent):
            if (tour := self._tours[name]) and (actions := self._errand(units[name], tour)):
                del tour[0]
                return actions
        return []

    def _errand(self, ship: Unit, tour: list[Errand]) -> list[Action]:
        """Load or unload a unit, from the stop that does most for what must follow."""
        state, (name, to) = self.state, tour[0]
        if to in state.at and to != ship.hex:
            return []
        flights, ranked = Flights(state), []
        masks, (first, *rest) = flights.masks, flights.stops(ship, tour)
        end = masks.bit[self.posts[ship.id].hex]
        for h in masks.hexes(flights.after(ship, ())[0] & first):
            stops = masks.bit[h], *rest
            ranges = [flights.after(ship, stops[: n + 1]) for n in range(len(stops))]
            spare = sum([bool(hexes & end) for hexes in ranges[-1]])
            done = sum(map(bool, ranges))
            # Best is to finish the tour, then to reach its own post, then not to move at all.
            ranked.append((done, bool(spare), h == ship.hex, spare, len(ranges[0]), h))
        for *_, h in sorted(ranked, reverse=True):
            if h != ship.hex and h not in routes(state, ship):
                continue
            flight = [Action("move", ship.id, h)] if h != ship.hex else []
            if not to:
                return [*flight, Action("load", name, None, ship.id)]
            there = state.with_moved(replace(ship, hex=h))
            if landing := self._land(there, there.units[name]):
                return flight + landing
        return []

    def _land(self, state: State, unit: Unit) -> list[Action]:
        to, landings = self.posts[unit.id].hex, transport.landings(state, unit)
        if to in landings:
            return [Action("unload", unit.id, to)]
        for h in landings:
            ashore = transport.landed(unit, h, zone_against(state, unit), 1)
            if (route := routes(state.with_moved(ashore), ashore).get(to)) and not route[0]:
                return [Action("unload", unit.id, h), Action("move", unit.id, to)]
        return []


def march(choices: Choices, posts: Posts) -> March:
    """Find orders for a layout. If one ship finds its stops taken, it is let go first."""
    ships = [ship.id for ship in choices.ships]
    tries = [March(choices, posts, ships)]
    while len(tries) < _TRIES:
        late = {posts[unit.id].ship or unit.id for unit in tries[-1].stragglers()}
        first = sorted(ships, key=lambda name: name not in late)
        if first == ships:
            break
        ships = first
        tries.append(March(choices, posts, ships))
    return min(tries, key=lambda each: len(each.stragglers()))
