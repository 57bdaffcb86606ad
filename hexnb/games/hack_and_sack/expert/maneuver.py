"""The Movement Phase: load and fly, take empty cities, mount assaults, then post the rest."""

from collections.abc import Iterator
from random import Random
from typing import NamedTuple

from hexnb.engine.actions import END_PHASE, Action
from hexnb.engine.records import altered
from hexnb.engine.view import Hint
from hexnb.games.hack_and_sack import transport
from hexnb.games.hack_and_sack.components import LAND, SPACE
from hexnb.games.hack_and_sack.conditions import points_left, range_of, traffic_limit
from hexnb.games.hack_and_sack.expert import reasons
from hexnb.games.hack_and_sack.expert.battles import Front
from hexnb.games.hack_and_sack.expert.chart import Lazy
from hexnb.games.hack_and_sack.expert.posts import Posts
from hexnb.games.hack_and_sack.movement import routes, why_immobile, zone_against
from hexnb.games.hack_and_sack.state import FRIGATE, State, Unit

# A gain smaller than this is not worth an order.
_TRIFLE = 0.1
_DROPS_TRIED = 6


class Way(NamedTuple):
    """How a unit gets to a hex: its chance, and where a passenger lands first."""

    chance: float
    landing: str | None = None


class Assault(NamedTuple):
    """Moves that gang up on the enemy in one hex."""

    gain: float
    target: str
    moves: list[tuple[Unit, str]]


def next_move(state: State, rng: Random) -> Hint:
    """Give the most urgent order that is left."""
    staff = Staff(state)
    hint = staff.airlift() or staff.occupy() or staff.assault() or staff.improve(rng)
    return hint or Hint(END_PHASE, "No other move would improve your position.")


class Staff:
    """The search for one order."""

    def __init__(self, state: State) -> None:
        self.state, self.front = state, Front(state, state.phasing)
        self.outlook, self.chart = self.front.outlook, self.front.chart
        self.mine = [unit for unit in state.units.values() if unit.side == state.phasing]
        self.loaded = {unit.carrier for unit in self.mine if unit.carrier}
        self.movers = [unit for unit in self.mine if self._can_move(unit)]
        self.posts: Lazy[str, Posts] = Lazy(lambda name: Posts(self.front, state.units[name]))
        self.ways: Lazy[str, dict[str, Way]] = Lazy(self._ways)
        self.staying: Lazy[str, float] = Lazy(self._staying)

    def _can_move(self, unit: Unit) -> bool:
        if unit.carrier:
            return not transport.why_not_unload(self.state, unit)
        return points_left(self.state, unit) > 0 and not why_immobile(self.state, unit)

    def _ways(self, name: str) -> dict[str, Way]:
        state = self.state
        unit, luck = state.units[name], traffic_limit(state) / 6
        if state.counter(unit).type == SPACE:
            docked = {u.hex for u in self.mine if u.kind == FRIGATE}
            flights = self.outlook.flights[unit]
            return dict.fromkeys(
                (h for h in flights if h not in state.at and h not in docked), _SURE
            )
        if not unit.carrier:
            return {h: Way(luck**route.rolls) for h, route in routes(state, unit).items()}
        landings = transport.landings(state, unit)
        ways, zone = {h: Way(1, h) for h in landings}, zone_against(state, unit)
        for landing in landings if points_left(state, unit) > 1 else ():
            if landing not in zone:
                landed = altered(unit, hex=landing, carrier=None, spent=unit.spent + 1)
                for h, route in routes(state, landed).items():
                    if h not in ways or luck**route.rolls > ways[h].chance:
                        ways[h] = Way(luck**route.rolls, landing)
        return ways

    def _staying(self, name: str) -> float:
        """Value a unit where it is. A passenger is worth a little less than it is ashore."""
        unit = self.state.units[name]
        if unit.carrier:
            return self.posts[name].aboard(unit.hex)
        with self.front.lifted(unit):
            return self.posts[name].worth(unit.hex) + self.front.part(unit, unit.hex)

    def _order(self, unit: Unit, h: str, reason: str) -> Hint:
        if landing := self.ways[unit.id][h].landing:
            return Hint(Action("unload", unit.id, landing), reason)
        return Hint(Action("move", unit.id, h), reason)

    def _near(self, h: str, within: int) -> Iterator[Unit]:
        """Yield the units that might get within so many hexes of one."""
        apart, state = self.chart.apart[h], self.state
        for unit in self.movers:
            pace = 2 if state.counter(unit).type == LAND else 1
            if apart[unit.hex] - within <= pace * points_left(state, unit):
                yield unit

    # Airlifts

    def airlift(self) -> Hint | None:
        """Fill the Frigates on the pads, and fly each loaded ship to its drop."""
        state = self.state
        for ship in self.mine:
            if ship.kind == FRIGATE and ship.hex in state.box.pads:
                for unit in transport.passengers(state, ship):
                    reason = f"{state.name(unit)} can reach the map only aboard a Star Frigate."
                    return Hint(Action("load", unit.id, None, ship.id), reason)
        for ship in self.movers:
            fresh = not ship.spent or ship.hex in state.box.pads
            if ship.id in self.loaded and fresh and (hint := self._fly(ship)):
                return hint
        return None

    def _fly(self, ship: Unit) -> Hint | None:
        state, cargo = self.state, self.state.cargo(ship)
        lead = self.posts[min(cargo, key=lambda u: state.counter(u).type != LAND).id]
        ground, at = state.box.ground[lead.counter.type], state.at
        ashore: Lazy[str, float] = Lazy(lead.worth)

        def promise(h: str) -> float:
            spots = [ashore[n] for n in self.chart.around[h] if n in ground and n not in at]
            spots += [lead.aboard(h)] * len(cargo)
            return sum(sorted(spots)[-len(cargo) :]) + self._berth(ship, h)

        best = sorted(self.ways[ship.id], key=promise)[-_DROPS_TRIED:]
        to = max([ship.hex, *best], key=lambda h: self._drop(ship, h) + _TRIFLE * (h == ship.hex))
        if to == ship.hex:
            return None
        return self._order(ship, to, reasons.flight(state, ship, lead.goal(to)))

    def _berth(self, ship: Unit, h: str) -> float:
        """Value a hex for the ship itself: safe, and near a pad for the next load."""
        home = min((self.chart.apart[pad][h] for pad in self.state.box.pads), default=0)
        fight = self.front.part(ship, h) if h not in self.state.at else 0
        return self.posts[ship.id].worth(h) + fight - 0.25 * home * (ship.kind == FRIGATE)

    def _drop(self, ship: Unit, h: str) -> float:
        """Value a drop by landing the passengers one by one, each where it does most good."""
        state, front = self.state, self.front
        with front.lifted(ship):
            total = self._berth(ship, h)
            landed = []
            for unit in sorted(state.cargo(ship), key=lambda u: -state.counter(u).attack):
                posts, ground = self.posts[unit.id], state.box.ground[state.counter(unit).type]
                spots = {
                    n: posts.worth(n) + front.part(unit, n)
                    for n in self.chart.around[h]
                    if n in ground and n not in front.at and points_left(state, unit) >= 1
                }
                spot = max(spots, key=spots.__getitem__, default=None)
                if spot is None or spots[spot] < posts.aboard(h):
                    total += posts.aboard(h)
                    continue
                total += spots[spot]
                front.at[spot] = unit
                front.enlist(spot)
                landed.append(spot)
            for spot in landed:
                front.dismiss(spot)
                del front.at[spot]
        return total

    # Cities

    def occupy(self) -> Hint | None:
        """Send the unit that is least missed into an empty city."""
        state, best, hint = self.state, 2.0, None
        for city in state.box.cities:
            for unit in self._near(city, 0) if city not in state.at else ():
                if unit.id in self.loaded or city not in self.ways[unit.id]:
                    continue
                with self.front.lifted(unit):
                    there = self.posts[unit.id].worth(city) + self.front.part(unit, city)
                gain = (there - self.staying[unit.id]) * self.ways[unit.id][city].chance
                if gain > best:
                    best, hint = gain, self._order(unit, city, reasons.garrison(state, unit, city))
        return hint

    # Assaults

    def assault(self) -> Hint | None:
        """Make the first move of the best attack that several units could mount together."""
        plans = (self._assault_on(foe) for foe in self.outlook.foes)
        plan = max(plans, key=lambda plan: plan.gain, default=None)
        if plan is None or plan.gain < 5 * _TRIFLE:
            return None
        # The doubtful moves go first, so that the rest can think again if one is held up.
        unit, h = min(plan.moves, key=lambda move: self.ways[move[0].id][move[1]].chance)
        return self._order(unit, h, reasons.assault(self.front, unit, plan.target, plan.moves))

    def _assault_on(self, foe: Unit) -> Assault:
        """Add attackers, the strongest first, each in its best hex, and keep the best muster."""
        state, front, target = self.state, self.front, foe.hex
        attackers = list(front.battles.get(target, ()))
        best, foe_type = Assault(0, target, []), state.counter(foe).type
        spots = [h for h in self.chart.around[target] if h not in front.at]
        able = [
            unit
            for unit in (self._near(target, 1) if spots else ())
            if foe_type in self.outlook.hits[unit.kind]
            and (unit.carrier or unit.hex not in attackers)
            and range_of(state, unit.kind) == 1
            and unit.id not in self.loaded
            and (unit.carrier or unit.hex not in state.box.cities or self.staying[unit.id] < 5)
        ]
        if len(able) < 2:
            return best
        able = [unit for unit in able if not self.ways[unit.id].keys().isdisjoint(spots)]
        able.sort(key=lambda u: self.staying[u.id] / 4 - state.counter(u).attack)
        before, moves, cost = front.gain(attackers, target), [], 0.0
        for unit in able:
            ways, posts, options = self.ways[unit.id], self.posts[unit.id], []
            for h in spots:
                if (
                    h in ways
                    and h not in front.at
                    and target in self.outlook.targets[unit.kind, h][0]
                ):
                    front.at[h] = unit
                    # Each trip into traffic may leave the others to fight alone.
                    price = self.staying[unit.id] - posts.worth(h) + 1.5 * (1 - ways[h].chance)
                    price += _TRIFLE + 1.5 * (unit.kind == FRIGATE)
                    options.append((front.gain([*attackers, h], target) - price, price, h))
                    del front.at[h]
            if options:
                net, price, h = max(options)
                front.at[h] = unit
                attackers.append(h)
                moves.append((unit, h))
                if net - cost - before > best.gain:
                    best = Assault(net - cost - before, target, list(moves))
                cost += price
        for _, h in moves:
            del front.at[h]
        return best

    # The rest

    def improve(self, rng: Random) -> Hint | None:
        """Find a unit that would be better off elsewhere. Loaded ships move last."""
        movers = rng.sample(self.movers, len(self.movers))
        for unit in sorted(movers, key=lambda u: (u.id in self.loaded, not u.carrier, u.spent > 0)):
            if hint := self._fly(unit) if unit.id in self.loaded else self._repost(unit):
                return hint
        return None

    def _repost(self, unit: Unit) -> Hint | None:
        here, posts = self.staying[unit.id], self.posts[unit.id]
        with self.front.lifted(unit):
            gains = {
                h: (posts.worth(h) + self.front.part(unit, h) - here) * way.chance
                for h, way in self.ways[unit.id].items()
            }
            to = max(gains, key=gains.__getitem__, default=None)
            if to is None or gains[to] < _TRIFLE:
                return None
            return self._order(unit, to, reasons.post(posts, to))


_SURE = Way(1)
