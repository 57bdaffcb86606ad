"""What ends a move: zones of control (VII), and the Senator's hold (V.8)."""

from functools import lru_cache

from hexnb.engine.hexes import HexMap
from hexnb.games.hack_and_sack.rules.state import State
from hexnb.games.hack_and_sack.rules.units import KRYLON, LAND, SENATOR, Unit, enemy_of


def zone_against(state: State, unit: Unit) -> frozenset[str]:
    """VII, HS-14: the hexes where an enemy of this unit's type would stop it."""
    setup = state.setup
    if not setup.options["zones_of_control"]:
        return frozenset()
    rivals = state.roster.hexes_of(enemy_of(unit.side), setup.counters[unit.kind].type)
    return _around(setup.map, rivals)


@lru_cache(maxsize=64)
def _around(hexmap: HexMap, hexes: tuple[str, ...]) -> frozenset[str]:
    return frozenset([n for h in hexes for n in hexmap.neighbors(h)])


def held_by_senator(state: State, unit: Unit, h: str) -> bool:
    """V.8, HS-20: a Krylon land unit beside the Senator cannot move, zones of control or none."""
    if unit.side != KRYLON or state.setup.counters[unit.kind].type != LAND:
        return False
    at = state.at
    return SENATOR in [at[n].kind for n in state.setup.map.neighbors(h) if n in at]


def why_halted(state: State) -> tuple[str, str]:
    """Say where a unit is that `halts_for` has stopped, and give the rule."""
    if state.setup.options["zones_of_control"]:
        return "in an enemy zone of control", "VII"
    return "beside the Senator", "V.8, HS-20"


def halts_for(state: State, unit: Unit) -> frozenset[str]:
    """VII, V.8: the hexes that end a move: the enemy's zone, or without zones the Senator's."""
    if state.setup.options["zones_of_control"]:
        return zone_against(state, unit)
    near = _around(state.setup.map, tuple([h for h, u in state.at.items() if u.kind == SENATOR]))
    return frozenset([h for h in near if held_by_senator(state, unit, h)])
