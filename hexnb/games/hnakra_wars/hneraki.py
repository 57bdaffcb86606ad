"""The Hnakra Movement Segment: each hnakra charges or flees the nearest hross."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from typing import TypeVar

from hexnb.engine.flow import Routine
from hexnb.games.hnakra_wars.components import NEUTRAL
from hexnb.games.hnakra_wars.paths import Walker, cost_between
from hexnb.games.hnakra_wars.state import State, Step, Unit

T = TypeVar("T")


def least(options: Iterable[T], measure: Callable[[T], float]) -> list[T]:
    """Keep the options that tie for the lowest measure."""
    measured = [(measure(option), option) for option in options]
    lowest = min(value for value, _ in measured)
    return [option for value, option in measured if value == lowest]


def agreed_roll(step: Step, option: str) -> bool:
    """Roll against a chance that the players agreed on. A certainty needs no die."""
    highest = int(step.state.box.options[option])
    return highest == 6 or (highest > 0 and step.roll(option) <= highest)


def _charge(state: State, hnakra: Unit, prey: Unit) -> list[str]:
    """HN-13: into the prey's hex, or else as near as it can get, by hexes and then by points."""
    near = least(Walker(state, hnakra).reach(), lambda h: state.map.distance(h, prey.hex))
    return least(near, lambda h: cost_between(state, h, prey.hex)) if near[1:] else near


def _flight(state: State, hnakra: Unit, feared: Unit) -> list[str]:
    """HN-14: as far as it can get from that hross, and then from the closest of all."""
    distance, hexes = state.map.distance, {hross.hex for hross in state.hrossa}
    far = least(Walker(state, hnakra).reach(), lambda h: -distance(h, feared.hex))
    return least(far, lambda h: -min(distance(h, other) for other in hexes))


def _move(step: Step, hnakra: Unit) -> None:
    """HN-10 to HN-12: every hnakra rolls for itself, and ties are left to chance."""
    state = step.state
    hross = step.choose(least(state.hrossa, lambda h: state.map.distance(hnakra.hex, h.hex)))
    charges = not state.box.terms["chase"] and agreed_roll(step, "charge_chance")
    to = step.choose(sorted((_charge if charges else _flight)(state, hnakra, hross)))
    step.put(replace(hnakra, hex=to, prey=hross.id if charges else None))
    deed = f"{'charges' if charges else 'flees from'} {state.name(hross)}"
    text = f"{state.name(hnakra)} {deed}, and ends in {to}."
    step.log("move", text, "Hnakra Movement", NEUTRAL, units=[hnakra.id], path=[hnakra.hex, to])


@dataclass(frozen=True)
class HnakraMovement(Routine[State]):
    """Hnéraki move once all the hrossa have."""

    name = "hnakra-movement"
    rule = "Hnakra Movement"
    phases = ("hnakra-movement",)

    def prompt(self, state: State) -> str:
        return "End the phase to let the hnéraki move."

    def run(self, step: Step) -> None:
        for hnakra in step.state.hneraki if step.state.hrossa else ():
            _move(step, hnakra)
            step.pause()
