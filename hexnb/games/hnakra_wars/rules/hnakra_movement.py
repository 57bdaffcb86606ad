"""The Hnakra Movement Segment: each hnakra charges or flees the nearest hross."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import TypeVar

from hexnb.engine.flow import Routine
from hexnb.games.hnakra_wars.rules.components import NEUTRAL, Setup
from hexnb.games.hnakra_wars.rules.paths import Mover, cost_between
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


def agreed_roll(step: Step, option: str, highest: int) -> bool:
    """HN-12: roll against a chance in six that the players agreed on. A certainty needs no die."""
    return highest == 6 or (highest > 0 and step.roll(option) <= highest)


def charge_chance(setup: Setup) -> int:
    """HN-12, Scenario 2: the highest roll on which a hnakra charges. In a chase, none does."""
    return 0 if setup.terms["chase"] else int(setup.options["charge_chance"])


def _ends(hnakra: Mover) -> Mapping[int, str]:
    """Give the hexes to choose among. Of a plain disk, the nearest and farthest are on the rim."""
    if (radius := hnakra.radius()) is not None:
        return rim(hnakra.ground.map, hnakra.start.hex, radius)
    return {hex_number(h): h for h in hnakra.reach()}


def _charge(hnakra: Mover, prey: Unit) -> list[str]:
    """HN-13: into the prey's hex, or else as near as it can get, by hexes and then by points."""
    ground, radius = hnakra.ground, hnakra.radius()
    if radius is not None and ground.map.distance(hnakra.start.hex, prey.hex) <= radius:
        return [prey.hex]
    ends = _ends(hnakra)
    near = _tied(min, ends.values(), ranges(prey.hex, ends))
    return least(near, lambda h: cost_between(ground, h, prey.hex)) if near[1:] else near


def _flight(hnakra: Mover, feared: Unit, crowd: set[int]) -> list[str]:
    """HN-14: as far as it can get from that hross, and then from the closest of all."""
    ends = _ends(hnakra)
    far = _tied(max, ends.values(), ranges(feared.hex, ends))
    return least(far, lambda h: -clearance(h, crowd)) if far[1:] else far


def _move(step: Step, hnakra: Unit, hrossa: list[Unit], hex_numbers: list[int]) -> None:
    """HN-10 to HN-12: every hnakra rolls for itself, and ties are left to chance."""
    state, mover = step.state, step.state.mover(hnakra)
    hross = step.choose(_tied(min, hrossa, ranges(hnakra.hex, hex_numbers)))
    charges = agreed_roll(step, "charge_chance", charge_chance(state.setup))
    ends = _charge(mover, hross) if charges else _flight(mover, hross, set(hex_numbers))
    to = step.choose(sorted(ends))
    step.put(replace(hnakra, hex=to, prey=hross.id if charges else None))
    deed = f"{'charges' if charges else 'flees from'} {state.name(hross)}"
    text = f"{mover.name} {deed}, and ends in {to}."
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
        hex_numbers = [hex_number(hross.hex) for hross in hrossa]
        for hnakra in step.state.hneraki if hrossa else ():
            _move(step, hnakra, hrossa, hex_numbers)
            step.keyframe()
