"""One step of a move (III.C, VII): who may take it, and what stands in the way."""

from collections.abc import Collection

from hexnb.engine.errors import IllegalAction
from hexnb.games.hack_and_sack.rules.mover import Mover
from hexnb.games.hack_and_sack.rules.state import State
from hexnb.games.hack_and_sack.rules.units import COW, FRIGATE, SPACE, Unit
from hexnb.games.hack_and_sack.rules.zones_of_control import hold_on, zone_of


def mover_of(state: State, unit: Unit) -> Mover:
    """Say how a unit gets about. It is found once for all of its side and type."""
    known, kind = state.roster.movers[unit.side], unit.kind
    if kind not in known:
        unit_type = state.setup.counters[kind].type
        # VII: only Frigates use the pads.
        way = FRIGATE if state.setup.roles[kind] == FRIGATE else unit_type
        known[kind] = known[way] = known.get(way) or _mover(state, unit.side, unit_type, way)
    return known[kind]


def _mover(state: State, side: str, unit_type: str, way: str) -> Mover:
    setup, counters = state.setup, state.setup.counters
    network = (setup.toll_networks if state.condition == "tolls" else setup.networks)[way]
    rivals = [u for u in state.at.values() if u.side != side and counters[u.kind].type == unit_type]
    zone, held = zone_of(state, rivals), hold_on(state, side, unit_type, rivals)
    hexes = tuple([unit.hex for unit in rivals])
    return Mover(network, unit_type == SPACE, hexes, zone, held, zone | held if held else zone)


def zone_against(state: State, unit: Unit) -> frozenset[str]:
    """VII: the hexes where an enemy of this unit's type would stop it."""
    return mover_of(state, unit).zone


def barriers(state: State, mover: Mover) -> Collection[str]:
    """HS-66: any unit bars a way by land or water. Only an enemy spaceship bars a flight."""
    return (*mover.rivals, *state.roster.berths) if mover.flies else state.at


def why_immobile(state: State, unit: Unit, mover: Mover) -> tuple[str, str] | None:
    """Give the reason, less the unit's name, and the rule if a unit cannot be ordered to move."""
    if unit.stopped:
        return "has finished its move for this turn.", "VII"
    if unit.carrier:
        return "is aboard a ship, and must be unloaded first.", "III.E"
    if (role := state.setup.roles[unit.kind]) == COW:
        return "takes no orders: she wanders where the die sends her.", "V.9"
    if unit.confused:
        return "is Confused, and goes only where the die sends it.", "VII"
    if role != FRIGATE and unit.hex in state.setup.pads:
        return "can leave the pad only aboard a Star Frigate.", "VI.1"
    if unit.hex in mover.held:
        return "is held by the Senator's filibuster until he leaves or it is airlifted.", "V.8"
    return None


def occupant(state: State, unit: Unit, h: str) -> Unit | None:
    """HS-65, HS-67: the other unit that keeps this one from stopping in a hex or on a pad."""
    other = state.at.get(h) or state.roster.berths.get(h)
    return other if other and other.id != unit.id else None


def no_room(state: State, h: str, other: Unit) -> IllegalAction:
    """HS-65, HS-67: refuse a place that another unit has taken."""
    name, place = state.name(other), state.place(h)
    if h in state.setup.pads:
        return IllegalAction(f"{name} is on {place}, which has one berth.", "III.C, HS-67")
    return IllegalAction(f"{name} is in {place}, and there is room for only one.", "III.C, HS-65")


def off_terrain(state: State, unit: Unit, h: str, verb: str) -> IllegalAction:
    """VII, HS-68: refuse a hex whose terrain does not suit a unit."""
    terrain = state.setup.map.terrain(h)
    return IllegalAction(
        f"{state.name(unit)} is a {state.counter(unit).type} unit, "
        f"and cannot {verb} {h} ({terrain.replace('-', ' ')}).",
        "VII, HS-68" if terrain == "out-of-state" else "VII",
    )
