"""What makes a hand-built position one that play can go on from."""

from dataclasses import replace

from hexnb.engine.errors import HexnbError, IllegalAction, blaming, one_of
from hexnb.games.hack_and_sack.rules.state import State
from hexnb.games.hack_and_sack.rules.steps import off_terrain
from hexnb.games.hack_and_sack.rules.transport import why_no_berth
from hexnb.games.hack_and_sack.rules.units import COW, FRIGATE, KRYLON, SIDE_TITLES, Unit


def check(state: State) -> None:
    """Refuse a position that breaks the rules on sides, terrain, stacking or cargo."""
    conditions = [name for name in state.setup.tables["conditions"] if name != "no-change"]
    one_of("condition", state.condition, conditions)
    for check_unit in (_check_fields, _check_place):
        for unit in state.units.values():
            with blaming(unit.id):
                check_unit(state, unit)


def _check_fields(state: State, unit: Unit) -> None:
    name, counter = state.name(unit), state.counter(unit)
    if unit.side != counter.side:
        raise HexnbError(f"{name} fights for {SIDE_TITLES[counter.side]} ({counter.side!r}).")
    if not 0 <= unit.spent <= counter.move or unit.spent * 2 % 1:
        raise HexnbError(f"{name} can have spent 0 to {counter.move} MP, in halves.")
    if unit.carrier is not None:
        state.unit(unit.carrier)


def _check_place(state: State, unit: Unit) -> None:
    name, counter = state.name(unit), state.counter(unit)
    if unit.confused and state.role(unit) == COW:
        raise IllegalAction("The cow never takes a Confused marker.", "V.9")
    if unit.carrier is not None:
        _check_cargo(state, unit)
    elif unit.hex in state.setup.pads:
        refusal = f"{state.place(unit.hex)} has no place for {name}."
        if unit.side != KRYLON:
            raise IllegalAction(refusal, "VII")
        if state.role(unit) == FRIGATE and state.roster.berths[unit.hex] is not unit:
            raise IllegalAction(refusal, "III.C, HS-67")
    elif unit.hex not in state.setup.ground[counter.type]:
        raise off_terrain(state, unit, unit.hex, "be in")
    elif (other := state.at[unit.hex]) is not unit:
        with blaming(other.id):
            reason = f"{name} and {state.name(other)} cannot share {unit.hex}."
            raise IllegalAction(reason, "III.C, HS-65")


def _check_cargo(state: State, unit: Unit) -> None:
    ship = state.unit(unit.carrier)
    if refusal := why_no_berth(state, unit, ship):
        raise IllegalAction(*refusal)
    if unit.hex != ship.hex:
        raise IllegalAction(
            f"{state.name(unit)} is aboard {state.name(ship)}, so its hex is {ship.hex}.", "III.E"
        )


def edited(state: State, old: Unit | None, new: Unit | None) -> State:
    """Apply an edit. Cargo follows its ship, and a passenger given another hex steps off."""
    units = dict(state.units)
    if old and new and new.carrier != old.carrier and new.carrier and new.hex == old.hex:
        new = replace(new, hex=state.unit(new.carrier).hex)
    elif old and new and new.carrier == old.carrier and new.hex != old.hex:
        new = replace(new, carrier=None)
    for passenger in state.cargo(old) if old else ():
        if new:
            units[passenger.id] = replace(passenger, hex=new.hex)
        else:
            del units[passenger.id]
    if new:
        units[new.id] = new
    elif old:
        del units[old.id]
    return state.evolve(units=units)
