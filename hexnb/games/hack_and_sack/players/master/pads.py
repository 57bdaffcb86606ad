"""Filling the pads. A spare waits in the box until a Frigate can fetch it, so none is stranded."""

from random import Random

from hexnb.engine.actions import END_PHASE, Action
from hexnb.games.hack_and_sack.players.distances import distances
from hexnb.games.hack_and_sack.players.expert import placing
from hexnb.games.hack_and_sack.players.master.doctrines import ATTRITION
from hexnb.games.hack_and_sack.rules.deployment import spares
from hexnb.games.hack_and_sack.rules.state import State
from hexnb.games.hack_and_sack.rules.transport import room_in
from hexnb.games.hack_and_sack.rules.units import FRIGATE, KRYLON, Unit
from hexnb.games.hack_and_sack.rules.victory import krylon_cities
from hexnb.players.arithmetic import add_up


def waiting(state: State, pad: str) -> list[Unit]:
    """List the units that wait on a pad for a Frigate."""
    return [unit for unit in state.on_pad(pad) if state.role(unit) != FRIGATE]


def remoteness(state: State, pad: str) -> float:
    """Measure how far a pad is from the two nearest cities that the Krylons lack."""
    distance, held = distances(state.setup.map)[pad], krylon_cities(state)
    ways = sorted([distance[city] for city in state.setup.cities if city not in held])[:2]
    return add_up(ways) / max(1, len(ways))


def reinforce(state: State, actions: list[Action], rng: Random) -> Action:
    """Fill as few ships as will take all the spares, those first that have the shortest trip."""
    distance, roles, pads = distances(state.setup.map), state.setup.roles, state.setup.pads
    trips = sorted(
        (distance[pad][ship.hex] + remoteness(state, pad) - len(waiting(state, pad)), pad, ship.id)
        for ship in state.units.values()
        for pad in pads
        if roles[ship.kind] == FRIGATE and distance[pad][ship.hex] <= state.counter(ship).move
        if state.roster.berths.get(pad, ship).id == ship.id
    )
    left = sum([n for kind, n in spares(state, KRYLON).items() if roles[kind] != FRIGATE])
    booked, room = set[str](), set[str]()
    for _, pad, name in trips:
        if left > 0 and booked.isdisjoint((pad, name)):
            booked |= {pad, name}
            if (free := room_in(state, state.units[name]) - len(waiting(state, pad))) > 0:
                room.add(pad)
                left -= free
    offers = [a for a in actions if a.unit and (a.to in room or roles[str(a.unit)] == FRIGATE)]
    return placing.reinforce(state, offers, rng, ATTRITION).action if offers else END_PHASE
