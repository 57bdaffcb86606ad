"""One step of a move (III.C, VII): who may take it, its cost, and whether it ends the move."""

from collections.abc import Collection
from dataclasses import dataclass

from hexnb.engine.errors import IllegalAction
from hexnb.games.hack_and_sack.rules.state import State
from hexnb.games.hack_and_sack.rules.state_of_the_state import points_left
from hexnb.games.hack_and_sack.rules.terrain import Network
from hexnb.games.hack_and_sack.rules.units import COW, FRIGATE, SPACE, Unit
from hexnb.games.hack_and_sack.rules.zones_of_control import obstacles_to
from hexnb.kit.paths import Leg


@dataclass(slots=True)
class Mover:
    """A unit about to move, as all that decides where it can go."""

    start: str
    points: float
    network: Network
    blocked: Collection[str]
    halts: frozenset[str]

    def legs(self, h: str, among: Collection[str] | None = None) -> list[Leg[str]]:
        """VII: each step open from a hex: its MP, its traffic rolls, and if it ends the move.

        With `among`, only steps to those places are considered.
        """
        links, blocked, legs = self.network.links[h], self.blocked, []
        for to in links if among is None else among:
            if to in links and (to not in blocked or to == self.start):
                _, cost, rolls = links[to]
                legs.append((to, cost, rolls, to in self.halts))
        return legs


def network_of(state: State, unit: Unit) -> Network:
    """VII: the steps that terrain allows a unit, at this turn's prices. Only Frigates use pads."""
    setup = state.setup
    networks = setup.toll_networks if state.condition == "tolls" else setup.networks
    return networks[FRIGATE if unit.kind == FRIGATE else setup.counters[unit.kind].type]


def mover_of(state: State, unit: Unit) -> Mover:
    """HS-66: any unit bars a way by land or water. Only an enemy spaceship bars a flight."""
    obstacles = obstacles_to(state, unit)
    blocked: Collection[str] = state.at
    if state.setup.counters[unit.kind].type == SPACE:
        blocked = (*obstacles.rivals, *state.roster.berths)
    points, network = points_left(state, unit), network_of(state, unit)
    return Mover(unit.hex, points, network, blocked, obstacles.halts)


def why_immobile(state: State, unit: Unit) -> tuple[str, str] | None:
    """Give the reason, less the unit's name, and the rule if a unit cannot be ordered to move."""
    if unit.stopped:
        return "has finished its move for this turn.", "VII"
    if unit.carrier:
        return "is aboard a ship, and must be unloaded first.", "III.E"
    if unit.kind == COW:
        return "takes no orders: she wanders where the die sends her.", "V.9"
    if unit.confused:
        return "is Confused, and goes only where the die sends it.", "VII"
    if unit.hex in state.setup.pads and unit.kind != FRIGATE:
        return "can leave the pad only aboard a Star Frigate.", "VI.1"
    if unit.hex in obstacles_to(state, unit).held:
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
