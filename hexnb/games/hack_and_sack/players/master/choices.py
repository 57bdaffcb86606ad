"""The posts that each of a side's units could take up in this Movement Phase."""

from collections import defaultdict
from functools import partial

from hexnb.games.hack_and_sack.players.master.flights import Flights
from hexnb.games.hack_and_sack.players.master.layout import Post
from hexnb.games.hack_and_sack.players.master.stakes import Stakes
from hexnb.games.hack_and_sack.rules import transport
from hexnb.games.hack_and_sack.rules.deployment import HopatCongAmbush
from hexnb.games.hack_and_sack.rules.movement import chance_of
from hexnb.games.hack_and_sack.rules.movement_phase import Movement
from hexnb.games.hack_and_sack.rules.mover import legs
from hexnb.games.hack_and_sack.rules.state_of_the_state import points_left
from hexnb.games.hack_and_sack.rules.steps import mover_of, why_immobile
from hexnb.games.hack_and_sack.rules.units import FRIGATE, LAND, SPACE, Unit
from hexnb.kit.paths import search


class Choices:
    """Each unit's posts, without targets, as if it had the ships to itself."""

    def __init__(self, stakes: Stakes, rolls: int) -> None:
        """No unit is to risk more than so many traffic `rolls`."""
        self.state = state = stakes.state
        self.masks = masks = stakes.masks
        self.flights = Flights(state)
        self.units = {name: u for name, u in state.units.items() if u.side == stakes.side}
        self.homes = {name: self._home(unit) for name, unit in self.units.items()}
        # By unit, then by hex. A unit that can be sure of walking there is offered no lift.
        self.posts = {name: {post.hex: [post]} for name, post in self.homes.items()}
        self.ships = [u for u in self.units.values() if state.counter(u).type == SPACE]
        # By ship, the units that it could carry.
        self.fares = defaultdict[str, list[str]](list)
        self.paths: dict[tuple[str, str], tuple[str, ...]] = {}
        foes = masks.of(foe.hex for foe in stakes.assessment.foes)
        self._busy = (contact := masks.beside(foes)) | masks.cities | masks.beside(masks.cities)
        self._barred = self.masks.of(state.at)
        if isinstance(state.stack[-1], Movement):
            # A unit that has begun to move is left alone, so its record tells how its dice fell.
            settled = [u for u in self.units.values() if self._is_settled(u)]
            self._barred = foes | masks.of(u.hex for u in settled if state.on_map(u))
            for unit in self.units.values():
                if unit not in settled:
                    self._add_moves(unit, rolls)
                    self._add_lifts(unit)
        for frame in state.stack:
            if isinstance(frame, HopatCongAmbush):
                sites = masks.hexes(contact & masks.ground[LAND] & ~self._barred)
                self._add_ambush(frame.stock(state), sites)
        self.movers = [name for name, posts in self.posts.items() if len(posts) > 1]
        # Each unit's hexes, with those by the enemy or a city several times over.
        self.likely = {name: self._likely(name) for name in self.movers}
        # By hex, the units that could get there.
        self.comers = defaultdict[str, list[str]](list)
        for name in self.movers:
            for h in self.posts[name]:
                self.comers[h].append(name)

    def _home(self, unit: Unit) -> Post:
        if unit.carrier:
            return Post(ship=unit.carrier)
        is_out = self.state.on_map(unit) or self.state.role(unit) == FRIGATE
        return Post(unit.hex) if is_out else Post()

    def _is_settled(self, unit: Unit) -> bool:
        if unit.carrier:
            return False
        flies = self.state.counter(unit).type == SPACE
        return unit.stopped or unit.confused or bool(unit.spent and not flies)

    def _add(self, name: str, post: Post) -> None:
        posts = self.posts[name].setdefault(post.hex, [])
        if not (posts and post.hex) or posts[0].ship or posts[0].chance < 1:
            posts.append(post)

    def _add_moves(self, unit: Unit, most: int) -> None:
        state, masks = self.state, self.masks
        mover = mover_of(state, unit)
        if why_immobile(state, unit, mover):
            return
        if mover.flies:
            for h in masks.hexes(self.flights.after(unit, ())[0] & ~self._barred):
                self._add(unit.id, Post(h))
            return
        # A friend may make room, but is not counted on to clear the way beyond.
        steps = partial(
            legs, mover.network, {*masks.hexes(self._barred)}, mover.halts.union(state.at)
        )
        for h, (rolls, _, path) in search(unit.hex, steps, points_left(state, unit)).items():
            if rolls <= most:
                self.paths[unit.id, h] = path
                self._add(unit.id, Post(h, float(chance_of(state, rolls))))

    def _add_lifts(self, unit: Unit) -> None:
        state, flights, masks = self.state, self.flights, self.masks
        if unit.confused:
            return
        for ship in self.ships:
            if unit.carrier != ship.id and (
                unit.carrier or transport.why_no_berth(state, unit, ship)
            ):
                continue
            if not (reach := flights.tour(ship, {unit.id: ""})[1]):
                continue
            if points_left(state, unit) < 1:
                continue
            if not unit.carrier:
                self._add(unit.id, Post(ship=ship.id))
            self.fares[ship.id].append(unit.id)
            hexes = masks.ground[state.counter(unit).type] & ~self._barred
            for h in masks.hexes(hexes & self._busy if state.on_map(unit) else hexes):
                if flights.drop_zone(unit.id, h) & reach[0]:
                    self._add(unit.id, Post(h, 1, ship.id))

    def _add_ambush(self, stock: dict[str, int], sites: list[str]) -> None:
        for kind, count in stock.items():
            for name in [f"spare {kind} {n}" for n in range(count)]:
                self.units[name] = Unit(name, kind, self.state.phasing, "")
                self.homes[name] = Post()
                self.posts[name] = {h: [Post(h)] for h in ("", *sites)}

    def _likely(self, name: str) -> list[str]:
        hexes, bit = self.posts[name], self.masks.bit
        busy = [h for h in hexes if not h or bit[h] & self._busy]
        cities = [h for h in busy if h in self.state.setup.cities]
        return [*hexes, *busy, *busy, *cities * 3]
