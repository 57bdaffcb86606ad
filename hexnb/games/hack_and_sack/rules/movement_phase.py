"""The Movement Phases (VI.2, VI.5): what a side may do, and in what order."""

from dataclasses import dataclass
from itertools import combinations

from hexnb.engine.actions import END_PHASE, Action
from hexnb.engine.errors import IllegalAction
from hexnb.engine.flow import Frame
from hexnb.engine.words import counted
from hexnb.games.hack_and_sack.rules import transport
from hexnb.games.hack_and_sack.rules.confusion import wander
from hexnb.games.hack_and_sack.rules.house_moves import is_ruled
from hexnb.games.hack_and_sack.rules.movement import move
from hexnb.games.hack_and_sack.rules.orders import orders_open
from hexnb.games.hack_and_sack.rules.routes import smallest_moves
from hexnb.games.hack_and_sack.rules.state import State, Step
from hexnb.games.hack_and_sack.rules.units import Unit


def yet_to_move(state: State) -> list[Unit]:
    """List the units that could move or land, and have not begun to."""
    if is_ruled(state):
        ordered = {action.unit for action in orders_open(state) if action.kind != "load"}
        return [u for u in state.units.values() if u.id in ordered and (u.carrier or not u.spent)]
    return [
        unit
        for unit in state.units.values()
        if unit.side == state.phasing
        and (
            transport.landings(state, unit)
            if unit.carrier
            else not unit.spent and smallest_moves(state, unit)[0]
        )
    ]


def _may_collide(state: State, wanderers: list[Unit]) -> bool:
    """HS-46: the order of random steps matters only where two units could want the same hex."""
    return any(state.setup.map.distance(a.hex, b.hex) <= 2 for a, b in combinations(wanderers, 2))


@dataclass(frozen=True)
class Movement(Frame[State]):
    """VI.2, VI.5, HS-23, HS-46: random steps first, then moves, loads and landings in any order."""

    name = "movement"
    rule = "VI.2"
    phases = ("krylon-movement", "jersey-movement")

    def prompt(self, state: State) -> str:
        if waiting := state.wanderers():
            return f"Random steps come first. Choose who wanders next: {state.names(waiting)}."
        if idle := len(yet_to_move(state)):
            return f"Move your units: {counted(idle, 'has', 'have')} not moved."
        return "Nobody is waiting to move. End the phase when you are ready."

    def actions(self, state: State) -> list[Action]:
        if waiting := state.wanderers():
            return [Action("wander", unit.id) for unit in waiting]
        actions = orders_open(state)
        actions.append(END_PHASE)
        return actions

    def automatic(self, state: State) -> Action | None:
        waiting = state.wanderers()
        if not waiting or _may_collide(state, waiting):
            return None
        return Action("wander", waiting[0].id)

    def is_moot(self, state: State) -> bool:
        # Once a unit has moved, it waits so that the move can be undone.
        untouched = not any(unit.spent or unit.stopped for unit in state.units.values())
        return untouched and self.actions(state) == [END_PHASE]

    def on_wander(self, step: Step, action: Action) -> None:
        unit = step.state.own(action.unit, self.rule)
        if unit not in step.state.wanderers():
            raise IllegalAction(f"{step.state.name(unit)} has no random step to take now.", "HS-46")
        wander(step, unit)

    def on_move(self, step: Step, action: Action) -> None:
        unit, hexmap = self._ordered(step.state, action), step.state.setup.map
        move(step, unit, hexmap.hex(action.to), action.path)

    def on_load(self, step: Step, action: Action) -> None:
        transport.load(step, self._ordered(step.state, action), step.state.unit(action.target))

    def on_unload(self, step: Step, action: Action) -> None:
        unit = self._ordered(step.state, action)
        transport.unload(step, unit, step.state.setup.map.hex(action.to))

    def on_end_phase(self, step: Step, action: Action) -> None:
        while waiting := step.state.wanderers():
            wander(step, waiting[0])
        step.state = rested(step.state)
        step.pop()

    def _ordered(self, state: State, action: Action) -> Unit:
        unit = state.own(action.unit, self.rule)
        if (waiting := state.wanderers()) and unit not in waiting:
            raise IllegalAction(f"{state.names(waiting)} must wander first.", "HS-46")
        return unit


def rested(state: State) -> State:
    """HS-15: give every unit its full Move again. Nothing is saved from turn to turn."""
    used = [u for u in state.units.values() if u.spent or u.stopped]
    fresh = {u.id: u.moved(u.hex, 0, stopped=False) for u in used}
    return state.evolve(units={**state.units, **fresh}) if used else state
