"""What ends a move: zones of control (VII), and the Senator's hold (V.8)."""

from hexnb.games.hack_and_sack.rules.roster import Obstacles
from hexnb.games.hack_and_sack.rules.state import State
from hexnb.games.hack_and_sack.rules.units import KRYLON, LAND, SENATOR, Unit


def obstacles_to(state: State, unit: Unit) -> Obstacles:
    """Give what the enemy does to a unit's moves. It is found once for all of its side and type."""
    known, unit_type = state.roster.obstacles, state.setup.counters[unit.kind].type
    try:
        return known[unit.side][unit_type]
    except KeyError:
        found = known.setdefault(unit.side, {})[unit_type] = _obstacles(state, unit.side, unit_type)
        return found


def _obstacles(state: State, side: str, unit_type: str) -> Obstacles:
    counters, neighbors = state.setup.counters, state.setup.neighbors
    rivals = [u for u in state.at.values() if u.side != side and counters[u.kind].type == unit_type]
    # VII, HS-14: every enemy of the same type has a zone.
    zoned = rivals if state.setup.options["zones_of_control"] else []
    zone = frozenset([h for u in zoned for h in neighbors[u.hex]])
    # V.8, HS-20: the Senator holds Krylon land units, zones of control or none.
    exposed = side == KRYLON and unit_type == LAND
    held = frozenset([h for u in rivals if exposed and u.kind == SENATOR for h in neighbors[u.hex]])
    return Obstacles(zone, held, zone | held, tuple([u.hex for u in rivals]))


def zone_against(state: State, unit: Unit) -> frozenset[str]:
    """VII: the hexes where an enemy of this unit's type would stop it."""
    return obstacles_to(state, unit).zone


def why_halted(state: State) -> tuple[str, str]:
    """Say where a unit is that the enemy has stopped, and give the rule."""
    if state.setup.options["zones_of_control"]:
        return "in an enemy zone of control", "VII"
    return "beside the Senator", "V.8, HS-20"
