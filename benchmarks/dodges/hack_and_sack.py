"""Ships parked in cities. No land unit can attack one, or enter its hex (HS-19)."""

from collections.abc import Iterable
from dataclasses import replace
from random import Random

from benchmarks.dodges import Dodge
from hexnb.engine.actions import Action
from hexnb.engine.position import Position
from hexnb.games.hack_and_sack.players.expert import advise
from hexnb.games.hack_and_sack.rules.state import State
from hexnb.games.hack_and_sack.rules.units import LAND, Unit
from hexnb.players.bots import OnPosition


def park_ships(position: Position[State], actions: list[Action], rng: Random) -> Action:
    """Put each ship in a city and leave it there. The expert plays the rest of New Jersey."""
    state, side = position.state, position.to_act
    cities = state.map.hexes_of("city")
    ships = [u for u in state.units.values() if u.side == side and state.counter(u).type != LAND]
    if any(action.kind == "move" for action in actions):
        if order := _dock(position, actions, [ship for ship in ships if ship.hex not in cities]):
            return order
        # The expert must not move a parked ship.
        position = _with(position, (replace(s, stopped=True) for s in ships if s.hex in cities))
        actions = position.actions()
    return advise(position, actions, rng).action


def _dock(position: Position[State], actions: list[Action], ships: list[Unit]) -> Action | None:
    """Move a ship into an empty city, or first have a garrison step out for it."""
    rules, state = position.rules, position.state
    cities, distance = state.map.hexes_of("city"), state.map.distance
    for ship in sorted(ships, key=lambda ship: -state.counter(ship).defend):
        reach = rules.reach(state, ship.id)
        for city in cities:
            if city in reach:
                return Action("move", ship.id, city)
        for city in sorted(cities, key=lambda city: distance(ship.hex, city)):
            holder = state.at.get(city)
            if not holder or state.counter(holder).type != LAND or holder.spent:
                continue
            way_out = next((a for a in actions if a.kind == "move" and a.unit == holder.id), None)
            if way_out and distance(ship.hex, city) <= state.counter(ship).move:
                vacated = _with(position, [replace(holder, hex=str(way_out.to))])
                if city in rules.reach(vacated.state, ship.id):
                    return way_out
    return None


def _with(position: Position[State], units: Iterable[Unit]) -> Position[State]:
    """Imagine a position with other records for some of its units."""
    changed = {**position.state.units, **{unit.id: unit for unit in units}}
    return Position(position.rules, position.state.evolve(units=changed))


DODGES = (Dodge("ships parked in cities", "jersey", OnPosition(park_ships)),)
