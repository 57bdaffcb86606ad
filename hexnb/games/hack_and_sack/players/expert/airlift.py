"""Airlifts: loading on the pads, choosing a drop, and ferrying units that are far from the war."""

from hexnb.engine.actions import Action
from hexnb.engine.caching import LazyTable
from hexnb.games.hack_and_sack.players.expert import reasons
from hexnb.games.hack_and_sack.players.expert.move_options import TRIFLE, MoveOptions
from hexnb.games.hack_and_sack.rules import transport
from hexnb.games.hack_and_sack.rules.state_of_the_state import points_left
from hexnb.games.hack_and_sack.rules.steps import zone_against
from hexnb.games.hack_and_sack.rules.units import FRIGATE, LAND, Unit
from hexnb.players.arithmetic import add_up
from hexnb.players.bots import Hint

# So many of the most promising hexes are tried out in full as a drop.
_DROPS_TRIED = 5


def deliver(options: MoveOptions) -> Hint | None:
    """Fill the ships that have begun to load, and fly each to its drop."""
    state = options.state
    for ship in options.mine:
        if ship.hex in state.setup.pads and state.role(ship) == FRIGATE:
            for unit in transport.passengers(state, ship):
                reason = f"{state.name(unit)} can reach the map only aboard a Star Frigate."
                return Hint(Action("load", unit.id, None, ship.id), reason)
    for ship in options.movers:
        if ship.id not in options.loaded:
            continue
        if hint := _pick_up(options, ship, transport.passengers(state, ship)) or _fly(
            options, ship
        ):
            return hint
    return None


def ferry(options: MoveOptions) -> Hint | None:
    """Send an empty ship for a unit that would do much more good across the map."""
    state = options.state
    fetching = any(state.role(u) != FRIGATE for pad in state.setup.pads for u in state.on_pad(pad))
    for ship in options.movers:
        if state.counter(ship).capacity and ship.id not in options.loaded:
            near = options.lookups.distance[ship.hex]
            units = [
                unit
                for unit in options.mine
                if near[unit.hex] < points_left(state, ship)
                and state.on_map(unit)
                and unit.hex not in state.setup.cities
                and not (unit.spent or unit.stopped or unit.confused)
                and not transport.why_no_berth(state, unit, ship)
            ]
            duty = 2.0 if fetching and state.role(ship) == FRIGATE else 0.0
            duty += options.staying(ship) if units and ship.hex in state.setup.cities else 0
            if hint := _pick_up(options, ship, units, duty):
                return hint
    return None


def _pick_up(options: MoveOptions, ship: Unit, units: list[Unit], duty: float = 0) -> Hint | None:
    """Load, or fly alongside, the unit that a flight this turn would help most.

    `duty` is the worth of what the ship would leave undone.
    """
    state, distance = options.state, options.lookups.distance
    best, hint = options.doctrine.fare + duty, None
    for unit in units:
        if unit.spent or state.counter(unit).type != LAND or points_left(state, unit) < 2:
            continue
        hex_values, left = (
            options.hex_values(unit),
            points_left(state, ship) - distance[ship.hex][unit.hex] + 1,
        )
        stride = hex_values.counter.move
        for city in hex_values.goals:
            walk = options.lookups.way_to(LAND, city)[unit.hex]
            if distance[city][unit.hex] > left + 1 or (walk <= stride and unit in options.movers):
                continue
            there = hex_values.worth(city) if city not in state.at else 0.8 * hex_values.goals[city]
            if there <= best or (gain := there - 1.2 * max(0, options.staying(unit))) <= best:
                continue
            reason = reasons.pickup(state, ship, unit, city)
            if distance[ship.hex][unit.hex] == 1:
                best, hint = gain, Hint(Action("load", unit.id, None, ship.id), reason)
            elif berths := [
                h
                for h in options.lookups.neighbors[unit.hex]
                if h in options.reach(ship)
                and h not in zone_against(state, ship)
                and not options.toll(ship, h)
            ]:
                berth = min(berths, key=lambda h: distance[h][ship.hex] + distance[h][city])
                best, hint = gain, options.order(ship, berth, reason)
    return hint


def _fly(options: MoveOptions, ship: Unit) -> Hint | None:
    """Sift the hexes in reach by one passenger's liking, then try out the best few in full."""
    state, cargo = options.state, options.state.cargo(ship)
    lead = options.hex_values(min(cargo, key=lambda u: state.counter(u).type != LAND))
    ashore: LazyTable[str, float] = LazyTable(lead.worth)

    def promise(h: str) -> float:
        spots = [
            ashore[n] for n in transport.landing_hexes(state.setup, lead.counter.type, h, state.at)
        ]
        spots += [lead.aboard(h)] * len(cargo)
        return add_up(sorted(spots)[-len(cargo) :]) + _berth(options, ship, h)

    with options.planner.lifted(ship):
        best = sorted(options.reach(ship), key=promise)[-_DROPS_TRIED:]
        # Once it has flown, it takes more to change its mind.
        habit = {ship.hex: 1.0 if ship.spent and ship.hex not in state.setup.pads else TRIFLE}
        to = max([ship.hex, *best], key=lambda h: _drop(options, ship, h) + habit.get(h, 0))
    if to == ship.hex:
        return None
    return options.order(ship, to, reasons.flight(state, ship, lead.goal(to)))


def _berth(options: MoveOptions, ship: Unit, h: str) -> float:
    """Value a hex for the ship itself: safe, and near a pad for the next load."""
    home = min([options.lookups.distance[pad][h] for pad in options.state.setup.pads], default=0)
    errand = 0.25 * home if options.state.role(ship) == FRIGATE else 0
    return options.worth(ship, h) - errand - options.toll(ship, h)


def _drop(options: MoveOptions, ship: Unit, h: str) -> float:
    """Value a drop by landing the passengers one by one, each where it does most good."""
    state, planner = options.state, options.planner
    total, landed = _berth(options, ship, h), []
    for unit in sorted(state.cargo(ship), key=lambda u: -state.counter(u).attack):
        aboard = options.hex_values(unit).aboard(h)
        landings = transport.landing_hexes(state.setup, state.counter(unit).type, h, planner.at)
        spots = {n: options.worth(unit, n) for n in landings if points_left(state, unit) >= 1}
        spot = max(spots, key=spots.__getitem__, default=None)
        if spot is None or spots[spot] < aboard:
            total += aboard
            continue
        total += spots[spot]
        planner.at[spot] = unit
        planner.enlist(spot)
        landed.append(spot)
    for spot in landed:
        planner.dismiss(spot)
        del planner.at[spot]
    return total
