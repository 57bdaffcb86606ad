"""Ships parked in cities. No land unit can attack one, or enter its hex (HS-19)."""

from dataclasses import replace
from random import Random

from benchmarks.dodges import Dodge, pretending
from hexnb.engine.actions import Action
from hexnb.engine.state import Unit
from hexnb.engine.view import View
from hexnb.registry import definition_of


def park_ships(view: View, actions: list[Action], rng: Random) -> Action:
    """Put each ship in a city and leave it there. The expert plays the rest of New Jersey."""
    cities = view.map.hexes_of("city")
    ships = [
        unit
        for unit in view.units.values()
        if unit.side == view.side and view.counters[unit.kind].type != "land"
    ]
    if any(action.kind == "move" for action in actions):
        if order := _dock(view, actions, [ship for ship in ships if ship.hex not in cities]):
            return order
        # The expert must not move a parked ship.
        parked = {s.id: replace(s, stopped=True) for s in ships if s.hex in cities}
        view = pretending(view, units={**view.units, **parked})
        actions = view.actions()
    return definition_of("hack-and-sack").players["expert"](view, actions, rng)


def _dock(view: View, actions: list[Action], ships: list[Unit]) -> Action | None:
    """Move a ship into an empty city, or first have a garrison step out for it."""
    cities = view.map.hexes_of("city")
    at = {unit.hex: unit for unit in view.units.values() if not unit.carrier}
    for ship in sorted(ships, key=lambda ship: -view.counters[ship.kind].defend):
        reach = view.reach(ship)
        for city in cities:
            if city in reach:
                return Action("move", ship.id, city)
        for city in sorted(cities, key=lambda city: view.map.distance(ship.hex, city)):
            holder = at.get(city)
            if not holder or view.counters[holder.kind].type != "land" or holder.spent:
                continue
            way_out = next((a for a in actions if a.kind == "move" and a.unit == holder.id), None)
            if way_out and view.map.distance(ship.hex, city) <= view.counters[ship.kind].move:
                moved = {**view.units, holder.id: replace(holder, hex=way_out.to)}
                if city in pretending(view, units=moved).reach(ship):
                    return way_out
    return None


DODGES = (Dodge("ships parked in cities", "jersey", park_ships),)
