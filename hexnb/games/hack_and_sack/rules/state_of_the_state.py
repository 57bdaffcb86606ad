"""The State of the State (VI.1): the roll each turn, and what each condition does."""

from dataclasses import dataclass, replace

from hexnb.engine.flow import Routine
from hexnb.engine.hexes import axial_distance
from hexnb.games.hack_and_sack.rules.components import GRID, Setup
from hexnb.games.hack_and_sack.rules.state import State, Step
from hexnb.games.hack_and_sack.rules.units import COW, JERSEY, KRYLON, LAND, SIDE_TITLES, Unit

_EFFECTS = {
    "usual": "No special effect.",
    "no-change": "A lasting condition goes on; an action is not repeated.",
    "devil": "Land units within {radius} hexes of {hex} become Confused.",
    "storm": "Water and space units have half their Move, rounded up.",
    "tolls": "Road-to-road steps cost 1 MP.",
    "jams": "Traffic rolls succeed on {traffic} or less.",
    "empty-roads": "Traffic rolls succeed on {traffic} or less.",
    "refills": "Every Confused marker is removed.",
    "haze": "No attacks beyond one hex.",
    "casino": "Each side rolls a die, and the higher gains {points} VP.",
}


def describe(setup: Setup, condition: str) -> tuple[str, str]:
    """Give a condition's name and its effect."""
    values = setup.tables["conditions"][condition]
    return values["name"], _EFFECTS[condition].format_map(values)


def traffic_limit(state: State) -> int:
    """VII: the highest die that finds a break in traffic."""
    values = state.setup.tables["conditions"][state.condition]
    return int(values.get("traffic", state.setup.limit("traffic")))


def points_left(state: State, unit: Unit) -> float:
    """III.B, VII: the MP that a unit still has in hand."""
    counter = state.setup.counters[unit.kind]
    halved = state.condition == "storm" and counter.type != LAND
    return ((counter.move + 1) // 2 if halved else counter.move) - unit.spent


@dataclass(frozen=True)
class StateRoll(Routine[State]):
    """VI.1, HS-59, HS-60: two dice set the condition, and an action happens at once."""

    name = "state-roll"
    rule = "VI.1"
    phases = ("reinforcement",)

    def side(self, state: State) -> str:
        return KRYLON

    def prompt(self, state: State) -> str:
        return "End the phase to roll for the State of the State."

    def run(self, step: Step) -> None:
        setup = step.state.setup
        total = step.roll("State of the State") + step.roll("State of the State")
        rolled = setup.tables["state"][str(total)]
        name, effect = describe(setup, rolled)
        if rolled == "no-change":
            effect = f"It is still {describe(setup, step.state.condition)[0]}."
        else:
            step.set(condition=rolled)
        step.log("condition", f"State of the State: {name}. {effect}", self.rule)
        if rolled in _ACTIONS:
            _ACTIONS[rolled](step)


def _devil(step: Step) -> None:
    state = step.state
    values = state.setup.tables["conditions"]["devil"]
    lair = GRID.axial(values["hex"])
    scared = [
        unit
        for unit in state.standing()
        if state.counter(unit).type == LAND
        and state.role(unit) != COW
        and axial_distance(GRID.axial(unit.hex), lair) <= values["radius"]
    ]
    if scared:
        step.put(*(replace(unit, confused=True) for unit in scared))
        text = f"Confused by the Jersey Devil: {state.names(scared)}."
        step.log("confused", text, "VI.1", units=[u.id for u in scared], path=[scared[0].hex])


def _refills(step: Step) -> None:
    step.put(*(replace(u, confused=False) for u in step.state.units.values() if u.confused))


def _casino(step: Step) -> None:
    krylon, jersey = step.roll("Krylon wager"), step.roll("Jerseyite wager")
    if krylon == jersey:
        step.log("score", "A tie: the house wins, and nobody scores.", "VI.1")
        return
    winner = KRYLON if krylon > jersey else JERSEY
    points = step.state.setup.tables["conditions"]["casino"]["points"]
    step.award(winner, points)
    step.log("score", f"The casino pays {SIDE_TITLES[winner]} {points} VP.", "VI.1", winner)


_ACTIONS = {"devil": _devil, "refills": _refills, "casino": _casino}
