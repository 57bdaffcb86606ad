"""What each unit could do in this Movement Phase, and what it is worth where it stands."""

from collections.abc import Iterable
from typing import NamedTuple

from hexnb.engine.actions import Action
from hexnb.engine.caching import cached
from hexnb.games.hack_and_sack.players.expert.battle_planner import BattlePlanner
from hexnb.games.hack_and_sack.players.expert.doctrine import Doctrine
from hexnb.games.hack_and_sack.players.expert.hex_values import HexValues
from hexnb.games.hack_and_sack.rules import house_moves, transport
from hexnb.games.hack_and_sack.rules.movement import outlooks
from hexnb.games.hack_and_sack.rules.routes import routes
from hexnb.games.hack_and_sack.rules.state import State
from hexnb.games.hack_and_sack.rules.state_of_the_state import points_left, traffic_limit
from hexnb.games.hack_and_sack.rules.steps import mover_of, why_immobile, zone_against
from hexnb.games.hack_and_sack.rules.units import LAND, SPACE, Unit
from hexnb.players.bots import Hint

# A gain smaller than this is not worth an order.
TRIFLE = 0.1
# A garrison that is worth more than this leaves only if a friend can step in.
_ROOTED = 7


class Ways(NamedTuple):
    """A unit's chance of getting to each hex, and for a passenger where it must land first."""

    chances: dict[str, float]
    landings: dict[str, str]
    # The chance of being lost to a house rule on the way.
    perils: dict[str, float]


class MoveOptions:
    """The facts behind one order, each worked out when it is first needed."""

    def __init__(self, state: State, doctrine: Doctrine) -> None:
        self.doctrine = doctrine
        self.state, self.planner = state, BattlePlanner(state, state.phasing, doctrine)
        self.assessment, self.lookups = self.planner.assessment, self.planner.lookups
        self.mine = [unit for unit in state.units.values() if unit.side == self.planner.side]
        self.loaded = {unit.carrier for unit in self.mine if unit.carrier}
        self.movers = [unit for unit in self.mine if self._can_move(unit)]
        self._hex_values: dict[str, HexValues] = {}
        self._ways: dict[str, Ways] = {}
        self._staying: dict[str, float] = {}

    def _can_move(self, unit: Unit) -> bool:
        if unit.carrier:
            return not transport.why_not_unload(self.state, unit)
        state = self.state
        return points_left(state, unit) > 0 and not why_immobile(state, unit, mover_of(state, unit))

    def hex_values(self, unit: Unit) -> HexValues:
        """Give what each hex is worth to a unit."""
        if unit.id not in self._hex_values:
            self._hex_values[unit.id] = HexValues(self.planner, unit)
        return self._hex_values[unit.id]

    def reach(self, unit: Unit) -> dict[str, float]:
        """Give a unit's chance of getting to each hex."""
        if unit.id not in self._ways:
            self._ways[unit.id] = self._find_ways(unit)
        return self._ways[unit.id].chances

    def _find_ways(self, unit: Unit) -> Ways:
        state = self.state
        if house_moves.is_ruled(state):
            return self._house_ways(unit)
        if not unit.carrier:
            return Ways(self._chances(unit), {}, {})
        landings, zone = transport.landings(state, unit), zone_against(state, unit)
        ways = Ways(dict.fromkeys(landings, 1), {h: h for h in landings}, {})
        for landing in landings if points_left(state, unit) > 1 else ():
            for h, chance in self._chances(transport.landed(unit, landing, zone, 1)).items():
                if chance > ways.chances.get(h, 0):
                    ways.chances[h], ways.landings[h] = chance, landing
        return ways

    def _house_ways(self, unit: Unit) -> Ways:
        state, ways = self.state, Ways({}, {}, {})

        def note(h: str, landing: str, arrives: float, lost: float) -> None:
            if arrives > ways.chances.get(h, 0):
                ways.chances[h], ways.landings[h], ways.perils[h] = arrives, landing, lost

        first = outlooks(state, unit)
        for h, outlook in first.items():
            note(h, h, float(outlook.arrives), float(outlook.lost))
        for landing, outlook in first.items() if unit.carrier else ():
            ashore = transport.landed(unit, landing, zone_against(state, unit), outlook.cost)
            goes_on, lost = float(house_moves.chances(state, ashore, landing)[1]), outlook.lost
            for h, onward in outlooks(state, ashore).items():
                note(h, landing, goes_on * onward.arrives, lost + goes_on * onward.lost)
        return ways

    def risky(self, unit: Unit) -> Iterable[str]:
        """Name the hexes of a unit's known `reach` that may have a toll."""
        return self._ways[unit.id].perils

    def toll(self, unit: Unit, h: str) -> float:
        """Value the risk of losing a unit on its way to a hex whose `reach` is known."""
        perils = self._ways[unit.id].perils
        return perils[h] * 2 * self.planner.worth(unit) if h in perils else 0

    def _chances(self, unit: Unit) -> dict[str, float]:
        state = self.state
        if state.counter(unit).type == SPACE:
            # Friends are flown over, so a flight is planned among the enemy's units alone.
            flights = routes(self.assessment.state, unit)
            taken = {*state.at, *state.roster.berths}
            return {h: 1 for h in flights if h not in taken}
        luck = traffic_limit(state) / 6
        return {h: luck**rolls for h, (rolls, _, _) in routes(state, unit).items()}

    def near(self, h: str, within: int) -> list[Unit]:
        """List the units that might get within so many hexes of one."""
        distance = self.lookups.distance[h]
        return [unit for unit, stride in self._strides if distance[unit.hex] - within <= stride]

    @cached
    def _strides(self) -> list[tuple[Unit, float]]:
        state = self.state
        return [
            (unit, points_left(state, unit) * (2 if state.counter(unit).type == LAND else 1))
            for unit in self.movers
            if unit.id not in self.loaded and not self.rooted(unit)
        ]

    def worth(self, unit: Unit, h: str) -> float:
        """Value a unit in a hex, once it has been lifted off the scratch map."""
        return self.hex_values(unit).worth(h) + self.planner.part(unit, h)

    def staying(self, unit: Unit) -> float:
        """Value a unit where it is. A garrison counts for less if a friend can take its place."""
        if unit.carrier:
            return self.hex_values(unit).aboard(unit.hex)
        if unit.id not in self._staying:
            reliefs = self._reliefs(unit.hex) if unit.hex in self.state.setup.cities else []
            costs = [self.staying(other) + 5 * TRIFLE for other in reliefs]
            with self.planner.lifted(unit):
                swaps = [self.worth(u, unit.hex) - c for u, c in zip(reliefs, costs, strict=True)]
                self._staying[unit.id] = self.worth(unit, unit.hex) - max([0, *swaps])
        return self._staying[unit.id]

    def _reliefs(self, city: str) -> list[Unit]:
        """List the land units that could step into a city without a traffic roll."""
        state, neighbors = self.state, self.lookups.neighbors[city]
        roadside = {h for h in neighbors if h in self.lookups.roads and h not in state.setup.cities}
        return [
            unit
            for unit in self.movers
            if unit.hex in (neighbors if unit.carrier else roadside)
            and state.counter(unit).type == LAND
            and points_left(state, unit) >= 1
        ]

    def rooted(self, unit: Unit) -> bool:
        """Say whether a unit holds a city that it should not even think of leaving."""
        return (
            unit.hex in self.state.setup.cities
            and not unit.carrier
            and self.assessment.holding(self.state.counter(unit).type, unit.hex) > _ROOTED
            and not self._reliefs(unit.hex)
        )

    def order(self, unit: Unit, h: str, reason: str) -> Hint:
        """Send a unit toward a hex within its reach."""
        if unit.carrier:
            return Hint(Action("unload", unit.id, self._ways[unit.id].landings[h]), reason)
        return Hint(Action("move", unit.id, h), reason)
