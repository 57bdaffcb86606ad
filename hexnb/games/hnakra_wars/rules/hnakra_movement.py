"""The Hnakra Movement Segment: each hnakra charges the nearest hross, or flees."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import TypeVar

from hexnb.engine.flow import Routine
from hexnb.games.hnakra_wars.rules import house_moves
from hexnb.games.hnakra_wars.rules.areas import areas_of
from hexnb.games.hnakra_wars.rules.components import NEUTRAL, Setup
from hexnb.games.hnakra_wars.rules.paths import Mover, cost_between
from hexnb.games.hnakra_wars.rules.ranges import hex_number, hex_numbers, ranges
from hexnb.games.hnakra_wars.rules.state import State, Step, Unit

T = TypeVar("T")


def least(options: Sequence[T], measure: Callable[[T], float]) -> list[T]:
    """Keep the options that tie for the lowest measure."""
    return _lowest(options, [measure(option) for option in options])


def _lowest(options: Sequence[T], measures: Sequence[float]) -> list[T]:
    lowest = min(measures)
    return [options[i] for i, measure in enumerate(measures) if measure == lowest]


def agreed_roll(step: Step, option: str, highest: int) -> bool:
    """HN-12: roll against a chance in six that the players agreed on. A certainty needs no die."""
    return highest == 6 or (highest > 0 and step.roll(option) <= highest)


def charge_chance(setup: Setup) -> int:
    """HN-12, Scenario 2: the highest roll on which a hnakra charges. In a chase, none does."""
    return 0 if setup.terms["chase"] else int(setup.options["charge_chance"])


def _charge(hnakra: Mover, prey: Unit) -> list[str]:
    """HN-13: into the prey's hex, or else as near as it can get, by hexes and then by points."""
    ground = hnakra.ground
    if (radius := hnakra.radius()) is not None:
        # On clear ice, the way onward costs the same from each of these.
        return areas_of(ground.map).nearest(hnakra.start.hex, radius, prey.hex)
    reach = hnakra.reach()
    near = _lowest(reach, ranges(prey.hex, [*map(hex_number, reach)]))
    return least(near, lambda h: cost_between(ground, h, prey.hex)) if near[1:] else near


def _flight(hnakra: Mover, feared: Unit, crowd: tuple[str, ...]) -> list[str]:
    """HN-14: as far as it can get from that hross, and then from the closest of all."""
    if (radius := hnakra.radius()) is not None:
        far = areas_of(hnakra.ground.map).farthest(hnakra.start.hex, radius, feared.hex)
    else:
        reach = hnakra.reach()
        far = _lowest(reach, [-gap for gap in ranges(feared.hex, [*map(hex_number, reach)])])
    numbers = hex_numbers(crowd)
    return _lowest(far, [-min(ranges(h, numbers)) for h in far]) if far[1:] else far


def _flight_from_all(hnakra: Mover, crowd: tuple[str, ...]) -> list[str]:
    """Scenario 2, HN-44: a full move, as far as it can from the closest hross, then the next."""
    numbers = hex_numbers(crowd)
    ends = hnakra.full_moves()
    room = [sorted(ranges(h, numbers)) for h in ends]
    most = max(room)
    return [h for h, gaps in zip(ends, room, strict=True) if gaps == most]


def _move(step: Step, hnakra: Unit, hrossa: list[Unit], crowd: tuple[str, ...]) -> None:
    """HN-12: every hnakra rolls for itself, to charge or flee the hross nearest to it."""
    state, mover = step.state, step.state.mover(hnakra)
    prey, rule = None, "Hnakra Movement"
    if state.setup.terms["chase"]:
        ends, deed, rule = _flight_from_all(mover, crowd), "flees from the hrossa", "Scenario 2"
    else:
        # HN-10, HN-11: chance picks among the nearest.
        hross = step.choose(_lowest(hrossa, ranges(hnakra.hex, hex_numbers(crowd))))
        if agreed_roll(step, "charge_chance", charge_chance(state.setup)):
            ends, deed, prey = _charge(mover, hross), f"charges {state.name(hross)}", hross.id
        else:
            ends, deed = _flight(mover, hross, crowd), f"flees from {state.name(hross)}"
    to = step.choose(sorted(ends))
    mark, path, fate = len(step.events), [hnakra.hex, to], ""
    if to != hnakra.hex and isinstance(mover, house_moves.HouseMover):
        steps, fate = house_moves.travel(step, hnakra, mover.steps_to(to), mover)
        path, to = mover.trail(steps), steps[-1]
    step.put(moved := hnakra.moved(to, hnakra.facing, hnakra.progress, prey))
    text = f"{mover.name} {deed}, and ends in {to}."
    step.log("move", text, rule, NEUTRAL, units=[hnakra.id], path=path)
    step.events.insert(mark, step.events.pop())  # Ahead of what house rules said on the way.
    if fate == "eliminate":
        house_moves.lose(step, moved)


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
        crowd = tuple([hross.hex for hross in hrossa])
        for hnakra in step.state.hneraki if hrossa else ():
            _move(step, hnakra, hrossa, crowd)
            step.keyframe()
