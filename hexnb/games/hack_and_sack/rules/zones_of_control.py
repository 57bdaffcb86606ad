"""What ends a move: zones of control (VII), and the Senator's hold (V.8)."""

from hexnb.games.hack_and_sack.rules.state import State
from hexnb.games.hack_and_sack.rules.units import KRYLON, LAND, SENATOR, Unit


def zone_of(state: State, rivals: list[Unit]) -> frozenset[str]:
    """VII, HS-14: the hexes around some enemies, all of the moving unit's type."""
    if not state.setup.options["zones_of_control"]:
        return frozenset()
    neighbors = state.setup.neighbors
    return frozenset().union(*[neighbors[unit.hex] for unit in rivals])


def hold_on(state: State, side: str, unit_type: str, rivals: list[Unit]) -> frozenset[str]:
    """V.8, HS-20: a Krylon land unit beside the Senator cannot move, zones of control or none."""
    if side != KRYLON or unit_type != LAND:
        return frozenset()
    neighbors, roles = state.setup.neighbors, state.setup.roles
    return frozenset(
        [h for unit in rivals if roles[unit.kind] == SENATOR for h in neighbors[unit.hex]]
    )


def why_halted(state: State) -> tuple[str, str]:
    """Say where a unit is that the enemy has stopped, and give the rule."""
    if state.setup.options["zones_of_control"]:
        return "in an enemy zone of control", "VII"
    return "beside the Senator", "V.8, HS-20"
