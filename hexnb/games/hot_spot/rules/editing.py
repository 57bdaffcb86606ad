"""What makes a hand-built position one that play can go on from."""

from collections import Counter
from dataclasses import replace

from hexnb.engine.errors import HexnbError, IllegalAction, blaming, one_of, whole_number
from hexnb.games.hot_spot.rules.close_assault import Overrun
from hexnb.games.hot_spot.rules.components import MOST_SQUADS, PLATFORM, SIDES, TECHNOCRAT
from hexnb.games.hot_spot.rules.crustal_movement import carry
from hexnb.games.hot_spot.rules.geography import CENTRAL, GRID, ISLAND, around
from hexnb.games.hot_spot.rules.retreat import Overflow, has_retreated
from hexnb.games.hot_spot.rules.stacking import hex_limit, no_room
from hexnb.games.hot_spot.rules.state import Body, State, Unit, body_names


def check(state: State) -> None:
    """Refuse bodies that overlap, units in molten rock, and stacks that are too high."""
    _check_fields(state)
    covered = {**state.setup.geography.fixed}
    for body in state.bodies.values():
        with blaming(body.id):
            _check_body(state, body)
            for h in body.hexes:
                if covered.setdefault(h, body.id) != body.id:
                    other = body_names(state, [covered[h]])
                    raise IllegalAction(f"{body.id} would overlap {other} in {h}.", "6.2")
    for unit in state.units.values():
        if unit.hex not in state.ground:
            with blaming(unit.id):
                raise IllegalAction(f"{unit.hex} is molten rock. Place a body there first.", "8.2")
    _check_stacks(state)


def _check_stacks(state: State) -> None:
    # Units in the middle of an overrun or a retreat are not held to the limits yet.
    passing = {type(frame) for frame in state.stack}
    settled = {
        name: unit
        for name, unit in state.units.items()
        if not (unit.overrunning and Overrun in passing)
        and not (has_retreated(unit) and Overflow in passing)
    }
    own, heights = Counter[tuple[str, str]](), Counter[str]()
    for unit in settled.values():
        side, h = unit.side, unit.hex
        if hex_limit(state, h).room(own[side, h], heights[h]) < 1:
            with blaming(unit.id):
                raise no_room(state.evolve(units=settled), side, h)
        own[side, h] += 1
        heights[h] += 1


def _check_fields(state: State) -> None:
    for body in state.bodies.values():
        with blaming(body.id):
            one_of("facing", body.facing, GRID.compass)
            one_of("side", body.side, SIDES)
            whole_number(f"The damage of {body.id}", body.damage, 0)
            whole_number(f"The rolls of {body.id}", body.rolls, 0, 9999)
            if body.id in (CENTRAL, ISLAND) or body.id in state.units:
                raise HexnbError(f"The id {body.id!r} is taken.")
    for unit in state.units.values():
        with blaming(unit.id):
            _check_unit(state, unit)
    for kind, number in state.lost.items():
        whole_number(f"lost.{one_of('kind of counter', kind, state.setup.counters)}", number, 0)
    for h in state.stressed:
        state.setup.map.hex(h)
    whole_number("quiet_turns", state.quiet_turns, 0)
    for frame in state.stack:
        if isinstance(frame, Overrun):
            if not frame.path:
                raise HexnbError("An overrun needs a path to go on along.")
            for h in frame.path:
                state.setup.map.hex(h)


def _check_body(state: State, body: Body) -> None:
    if body.side != TECHNOCRAT and (body.kind == PLATFORM or body.neutralized):
        raise IllegalAction("Platforms and neutralized crustals are the Technocrat's.", "15.4")
    if body.kind == PLATFORM and body.neutralized:
        raise IllegalAction("Only crustals can be neutralized.", "15.4")
    if state.setup.sheet.isdisjoint(body.hexes):
        raise IllegalAction(f"{body.id} in {body.hex} would be wholly off the map.", "6.9")


def _check_unit(state: State, unit: Unit) -> None:
    counter = state.setup.counters[unit.kind]
    if unit.side != counter.side:
        raise HexnbError(f"{counter.name} fights for {counter.side!r}.")
    whole_number(
        f"The squads of {unit.id}", unit.squads, 1, MOST_SQUADS if state.is_infantry(unit) else 1
    )
    if not 0 <= unit.spent <= 999:
        raise HexnbError(f"The points spent by {unit.id} must be from 0 to 999, not {unit.spent}.")
    if unit.came_from not in (None, unit.hex, *around(unit.hex)):
        raise HexnbError(f"{unit.id} can only have come from a hex next to {unit.hex}.")


def edited(state: State, old: Unit | Body | None, new: Unit | Body | None) -> State:
    """Apply an edit. Riders go where their body goes, and a unit given another hex goes under."""
    if isinstance(new, Body):
        one_of("facing", new.facing, GRID.compass)
        if new.neutralized and not (isinstance(old, Body) and old.neutralized):
            new = replace(new, side=TECHNOCRAT)
        if not isinstance(old, Body) or old.hexes == new.hexes:
            return state.evolve(bodies={**state.bodies, new.id: new})
        return carry(state, old, new)
    if isinstance(old, Body):
        units = {name: unit for name, unit in state.units.items() if unit.hex not in old.hexes}
        return state.evolve(
            units=units, bodies={n: b for n, b in state.bodies.items() if n != old.id}
        )
    units = dict(state.units)
    if old and (new is None or new.hex != old.hex):
        del units[old.id]
        if new and new.came_from == old.came_from:
            attacks = old.hex in around(new.hex) and any(
                u.hex == new.hex and u.side != new.side for u in units.values()
            )
            new = replace(new, came_from=old.hex if attacks else None)
    return state.evolve(units={**units, new.id: new} if new else units)
