"""The movement phase: moves and exits."""

from dataclasses import dataclass, replace
from itertools import filterfalse

from hexnb.engine.actions import END_PHASE, Action, orders_to, several
from hexnb.engine.errors import HexnbError, IllegalAction
from hexnb.engine.flow import Frame
from hexnb.engine.words import counted, listed
from hexnb.games.classic.rules import ground, movement
from hexnb.games.classic.rules.design import titled
from hexnb.games.classic.rules.state import MOVEMENT, State, Step, Unit


def own_units(state: State, action: Action, side: str) -> list[Unit]:
    """Find the units that an action names, which must be this side's."""
    units = [state.unit(name) for name in several(action.unit) or [None]]
    if any(unit.side != side for unit in units):
        raise IllegalAction(f"Only {titled(side)} can give orders now.", "Sequence of play")
    if units[1:] and len(set(units)) < len(units):
        raise HexnbError("A unit is named twice.")
    return units


def refreshed(state: State) -> State:
    """Forget what the units have done in this phase."""
    tired = [unit for unit in state.units.values() if unit.moved or unit.fought]
    fresh = {unit.id: unit.having(moved=False, fought=False) for unit in tired}
    return state.evolve(units={**state.units, **fresh}) if fresh else state


@dataclass(frozen=True)
class Movement(Frame[State]):
    """Each of the side's units may make one move."""

    name = "movement"
    rule = ground.RULE
    phases = MOVEMENT

    def prompt(self, state: State) -> str:
        return f"{titled(state.phasing)}: move your units."

    def actions(self, state: State) -> list[Action]:
        side = state.phasing
        actions: list[Action] = []
        full, gates = state.fronts[side].full, state.setup.box.map.exits
        for unit in state.units.values():
            if unit.side == side and not unit.moved:
                hexes = filterfalse(full.__contains__, movement.passable(state, unit))
                actions += orders_to("move", unit.id, hexes)
                if gates:
                    actions += orders_to("exit", unit.id, movement.exits(state, unit))
        actions.append(END_PHASE)
        return actions

    def on_move(self, step: Step, action: Action) -> None:
        state = step.state
        units = own_units(state, action, state.phasing)
        if not (action.path or action.to):
            raise HexnbError("Say where to move, with to= or path=.")
        given = tuple(map(state.map.hex, action.path))
        # A stack sets out together, so one unit's going does not cut another's supply.
        paths = [given or movement.path_to(state, u, state.map.hex(action.to)) for u in units]
        for unit in units if given else ():
            movement.check_path(state, unit, given)
        movement.check_room(state, units, paths[0][-1])
        for unit, path in zip(units, paths, strict=True):
            mover = unit.having(moved=True, fought=unit.fought)
            movement.travel(step, mover, path, "move", self.rule)

    def on_exit(self, step: Step, action: Action) -> None:
        state, side = step.state, step.state.phasing
        # Every order is checked before a house rule can roll for any of them.
        plans = [_way_out(state, unit, action.to) for unit in own_units(state, action, side)]
        for unit, gate, path in plans:
            if path and not movement.travel(step, unit, path, "move", self.rule):
                continue
            step.drop(unit.id)
            points = state.setup.box.victory.per_exit
            step.award(side, points)
            gain = f", for {counted(points, 'point')}" if points else ""
            text = f"{state.name(unit)} leaves the map at {gate}{gain}."
            step.log("exit", text, movement.EXITS, side, units=[unit.id], path=[gate])

    def on_end_phase(self, step: Step, action: Action) -> None:
        step.pop()


def _way_out(state: State, unit: Unit, to: str | None) -> tuple[Unit, str, tuple[str, ...]]:
    ways = movement.exits(state, unit)
    if (gate := to or next(iter(ways), "")) not in ways:
        raise _no_exit(state, unit)
    return replace(unit, moved=True), gate, ways[gate]


def _no_exit(state: State, unit: Unit) -> IllegalAction:
    if not (gates := state.setup.box.map.exits.get(unit.side)):
        return IllegalAction(f"There are no exit hexes for {titled(unit.side)}.", movement.EXITS)
    if refusal := movement.why_immobile(state, unit):
        return IllegalAction(*refusal)
    return IllegalAction(
        f"To leave, {state.name(unit)} must reach an exit ({listed(gates)}) without being "
        f"stopped, and have {counted(movement.EXIT_COST, 'movement point')} left.",
        movement.EXITS,
    )
