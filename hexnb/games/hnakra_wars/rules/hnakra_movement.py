"""The Hnakra Movement Segment: each hnakra charges or flees the nearest hross."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from typing import TypeVar

from hexnb.engine.flow import Routine
from hexnb.games.hnakra_wars.rules.components import DIFFICULT, NEUTRAL
from hexnb.games.hnakra_wars.rules.paths import Walker, allowance, cost_between
from hexnb.games.hnakra_wars.rules.ranges import clearance, hex_number, ranges, rim
from hexnb.games.hnakra_wars.rules.state import State, Step, Unit

T = TypeVar("T")
M = TypeVar("M", int, float)


def _tied(best: Callable[[list[M]], M], options: Iterable[T], measures: list[M]) -> list[T]:
    mark = best(measures)
    return [option for option, measure in zip(options, measures, strict=True) if measure == mark]


def least(options: Sequence[T], measure: Callable[[T], float]) -> list[T]:
    """Keep the options that tie for the lowest measure."""
    return _tied(min, options, [measure(option) for option in options])


def agreed_roll(step: Step, option: str) -> bool:
    """Roll against a chance that the players agreed on. A certainty needs no die."""
    highest = int(step.state.setup.options[option])
    return highest == 6 or (highest > 0 and step.roll(option) <= highest)


def _goes_straight(state: State, hnakra: Unit) -> bool:
    """Say whether its reach is simply the sheet within so many hexes."""
    hexmap = state.map
    return not (hexmap.endless or hexmap.hexes_of(DIFFICULT) or state.counter(hnakra).turn_mode)


def _ends(state: State, hnakra: Unit) -> dict[int, str]:
    """Give the hexes to choose among. Of a plain disk, the nearest and farthest are on the rim."""
    if _goes_straight(state, hnakra):
        return rim(state.map, hnakra.hex, allowance(state, hnakra))
    return {hex_number(h): h for h in Walker(state, hnakra).reach()}


def _charge(state: State, hnakra: Unit, prey: Unit) -> list[str]:
    """HN-13: into the prey's hex, or else as near as it can get, by hexes and then by points."""
    gap = state.map.distance(hnakra.hex, prey.hex)
    if _goes_straight(state, hnakra) and gap <= allowance(state, hnakra):
        return [prey.hex]
    ends = _ends(state, hnakra)
    near = _tied(min, ends.values(), ranges(prey.hex, ends))
    return least(near, lambda h: cost_between(state, h, prey.hex)) if near[1:] else near


def _flight(state: State, hnakra: Unit, feared: Unit, places: list[int]) -> list[str]:
    """HN-14: as far as it can get from that hross, and then from the closest of all."""
    ends = _ends(state, hnakra)
    far = _tied(max, ends.values(), ranges(feared.hex, ends))
    crowd = set(places)
    return least(far, lambda h: -clearance(h, crowd)) if far[1:] else far


def _move(step: Step, hnakra: Unit, hrossa: list[Unit], places: list[int]) -> None:
    """HN-10 to HN-12: every hnakra rolls for itself, and ties are left to chance."""
    state = step.state
    hross = step.choose(_tied(min, hrossa, ranges(hnakra.hex, places)))
    charges = not state.setup.terms["chase"] and agreed_roll(step, "charge_chance")
    ends = _charge(state, hnakra, hross) if charges else _flight(state, hnakra, hross, places)
    to = step.choose(sorted(ends))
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
        hrossa = step.state.hrossa
        places = [hex_number(hross.hex) for hross in hrossa]
        for hnakra in step.state.hneraki if hrossa else ():
            _move(step, hnakra, hrossa, places)
            step.keyframe()
