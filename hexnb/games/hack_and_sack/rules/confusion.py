"""Confused units and the cow: the random step (VII, V.9) and recovery (VI.3, VI.6)."""

from dataclasses import dataclass, replace
from math import inf

from hexnb.engine.flow import Routine
from hexnb.games.hack_and_sack.rules import house_moves
from hexnb.games.hack_and_sack.rules.components import GRID
from hexnb.games.hack_and_sack.rules.movement import finds_break
from hexnb.games.hack_and_sack.rules.state import State, Step
from hexnb.games.hack_and_sack.rules.steps import mover_of
from hexnb.games.hack_and_sack.rules.units import COW, Unit


def wander(step: Step, unit: Unit) -> None:
    """VII: one hex where the die points, with the usual traffic roll, unless that is blocked."""
    state = step.state
    direction = state.setup.tables["confused-movement"][str(step.roll("direction"))]
    to = state.setup.map.toward(unit.hex, GRID.compass.index(direction))
    mover = mover_of(state, unit)
    links, fate = mover.network.links[unit.hex], ""
    if unit.hex in mover.held:
        to, outcome = unit.hex, ", but the Senator holds it fast"
    elif to not in links or to in state.at:
        to, outcome = unit.hex, ", but the way is blocked"
    elif house_moves.price(state, unit, unit.hex, to, links[to][1]) == inf:
        to, outcome = unit.hex, ", but a house rule bars the way"
    elif links[to][2] and not finds_break(step):
        to, outcome = unit.hex, ", but finds no break in the traffic"
    else:
        fate, outcome = house_moves.enter(step, unit, to), f" to {state.place(to)}"
    step.state = state.with_moved(unit.moved(to, unit.spent, stopped=True))
    text = f"{state.name(unit)} wanders {direction}{outcome}."
    rule = "V.9" if state.role(unit) == COW else "VII"
    step.log("wander", text, rule, unit.side, units=[unit.id], path=dict.fromkeys((unit.hex, to)))
    if fate == "eliminate":
        house_moves.lose(step, unit, to)


@dataclass(frozen=True)
class Recovery(Routine[State]):
    """VI.3, VI.6, HS-48: one die for each Confused marker."""

    name = "recovery"
    rule = "VI.3"
    phases = ("krylon-recovery", "jersey-recovery")

    def prompt(self, state: State) -> str:
        return "End the phase to roll for your Confused units."

    def run(self, step: Step) -> None:
        state = step.state
        rule = "VI.3" if state.phase == self.phases[0] else "VI.6"
        for unit in state.units.values():
            if unit.confused and unit.side == state.phasing:
                recovered = step.roll("recovery") <= state.setup.limit("recovery")
                step.put(replace(unit, confused=not recovered))
                text = f"{state.name(unit)} {'recovers' if recovered else 'is still Confused'}."
                step.log("recovery", text, rule, unit.side, units=[unit.id], path=[unit.hex])
