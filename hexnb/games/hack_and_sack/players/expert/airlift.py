"""Airlifts: loading on the pads, choosing a drop, and ferrying units that are far from the war."""

from hexnb.engine.actions import Action
from hexnb.games.hack_and_sack.players.expert import reasons
from hexnb.games.hack_and_sack.players.expert.chart import Lazy
from hexnb.games.hack_and_sack.players.expert.staff import TRIFLE, Staff
from hexnb.games.hack_and_sack.rules import transport
from hexnb.games.hack_and_sack.rules.components import LAND
from hexnb.games.hack_and_sack.rules.conditions import points_left
from hexnb.games.hack_and_sack.rules.movement import in_zone
from hexnb.games.hack_and_sack.rules.state import FRIGATE, Unit
from hexnb.players.arithmetic import add_up
from hexnb.players.bots import Hint

# So many of the most promising hexes are tried out in full as a drop.
_DROPS_TRIED = 5


def deliver(staff: Staff) -> Hint | None:
    """Fill the ships that have begun to load, and fly each to its drop."""
    state = staff.state
    for ship in staff.mine:
        if ship.kind == FRIGATE and ship.hex in state.setup.pads:
            for unit in transport.passengers(state, ship):
                reason = f"{state.name(unit)} can reach the map only aboard a Star Frigate."
                return Hint(Action("load", unit.id, None, ship.id), reason)
    for ship in staff.movers:
        if ship.id not in staff.loaded:
            continue
        if hint := _pick_up(staff, ship, transport.passengers(state, ship)) or _fly(staff, ship):
            return hint
    return None


def ferry(staff: Staff) -> Hint | None:
    """Send an empty ship for a unit that would do much more good across the map."""
    state = staff.state
    fetching = any(u.kind != FRIGATE for pad in state.setup.pads for u in state.on_pad(pad))
    for ship in staff.movers:
        if state.counter(ship).capacity and ship.id not in staff.loaded:
            near = staff.chart.apart[ship.hex]
            units = [
                unit
                for unit in staff.mine
                if near[unit.hex] < points_left(state, ship)
                and state.on_map(unit)
                and unit.hex not in state.setup.cities
                and not (unit.spent or unit.stopped or unit.confused)
                and not transport.why_no_berth(state, unit, ship)
            ]
            duty = 2.0 * (fetching and ship.kind == FRIGATE)
            duty += staff.staying(ship) if units and ship.hex in state.setup.cities else 0
            if hint := _pick_up(staff, ship, units, duty):
                return hint
    return None


def _pick_up(staff: Staff, ship: Unit, units: list[Unit], duty: float = 0) -> Hint | None:
    """Load, or fly alongside, the unit that a flight this turn would help most.

    `duty` is the worth of what the ship would leave undone.
    """
    state, apart = staff.state, staff.chart.apart
    best, hint = 1.5 + duty, None
    for unit in units:
        if unit.spent or state.counter(unit).type != LAND or points_left(state, unit) < 2:
            continue
        posts, left = staff.posts(unit), points_left(state, ship) - apart[ship.hex][unit.hex] + 1
        stride = posts.counter.move
        for city in posts.goals:
            walk = staff.chart.march[LAND][city][unit.hex]
            if apart[city][unit.hex] > left + 1 or (walk <= stride and unit in staff.movers):
                continue
            there = posts.worth(city) if city not in state.at else 0.8 * posts.goals[city]
            if there <= best or (gain := there - 1.2 * max(0, staff.staying(unit))) <= best:
                continue
            reason = reasons.pickup(state, ship, unit, city)
            if apart[ship.hex][unit.hex] == 1:
                best, hint = gain, Hint(Action("load", unit.id, None, ship.id), reason)
            elif berths := [
                h
                for h in staff.chart.around[unit.hex]
                if h in staff.reach(ship) and not in_zone(state, ship, h)
            ]:
                berth = min(berths, key=lambda h: apart[h][ship.hex] + apart[h][city])
                best, hint = gain, staff.order(ship, berth, reason)
    return hint


def _fly(staff: Staff, ship: Unit) -> Hint | None:
    """Sift the hexes in reach by one passenger's liking, then try out the best few in full."""
    state, cargo = staff.state, staff.state.cargo(ship)
    lead = staff.posts(min(cargo, key=lambda u: state.counter(u).type != LAND))
    ground, at = state.setup.ground[lead.counter.type], state.at
    ashore: Lazy[str, float] = Lazy(lead.worth)

    def promise(h: str) -> float:
        spots = [ashore[n] for n in staff.chart.around[h] if n in ground and n not in at]
        spots += [lead.aboard(h)] * len(cargo)
        return add_up(sorted(spots)[-len(cargo) :]) + _berth(staff, ship, h)

    with staff.front.lifted(ship):
        best = sorted(staff.reach(ship), key=promise)[-_DROPS_TRIED:]
        # Once it has flown, it takes more to change its mind.
        habit = {ship.hex: 1.0 if ship.spent and ship.hex not in state.setup.pads else TRIFLE}
        to = max([ship.hex, *best], key=lambda h: _drop(staff, ship, h) + habit.get(h, 0))
    if to == ship.hex:
        return None
    return staff.order(ship, to, reasons.flight(state, ship, lead.goal(to)))


def _berth(staff: Staff, ship: Unit, h: str) -> float:
    """Value a hex for the ship itself: safe, and near a pad for the next load."""
    home = min([staff.chart.apart[pad][h] for pad in staff.state.setup.pads], default=0)
    return staff.worth(ship, h) - 0.25 * home * (ship.kind == FRIGATE)


def _drop(staff: Staff, ship: Unit, h: str) -> float:
    """Value a drop by landing the passengers one by one, each where it does most good."""
    state, front = staff.state, staff.front
    total, landed = _berth(staff, ship, h), []
    for unit in sorted(state.cargo(ship), key=lambda u: -state.counter(u).attack):
        ground, aboard = state.setup.ground[state.counter(unit).type], staff.posts(unit).aboard(h)
        around = staff.chart.around[h] if points_left(state, unit) >= 1 else ()
        spots = {n: staff.worth(unit, n) for n in around if n in ground and n not in front.at}
        spot = max(spots, key=spots.__getitem__, default=None)
        if spot is None or spots[spot] < aboard:
            total += aboard
            continue
        total += spots[spot]
        front.at[spot] = unit
        front.enlist(spot)
        landed.append(spot)
    for spot in landed:
        front.dismiss(spot)
        del front.at[spot]
    return total
