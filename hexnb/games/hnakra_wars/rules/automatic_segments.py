"""The segments in which nothing is decided: initiative, yelling and the records."""

from dataclasses import dataclass

from hexnb.engine.flow import Routine
from hexnb.engine.scenario import Option
from hexnb.engine.words import counted
from hexnb.games.hnakra_wars.rules import endings
from hexnb.games.hnakra_wars.rules.deployment import restock
from hexnb.games.hnakra_wars.rules.state import State, Step

YELLS = {
    "cheer": ("Got one!", "Put THAT in a poem!", "Supper!"),
    "curse": ("Pfrakkle!", "Glorp it!", "Snirfle-tig!"),
    "shriek": ("EEEEK!", "AIEEE!", "Mother!"),
}


JOKES = Option("jokes", "Jokes", (True, False))


def joke(step: Step, text: str, rule: str) -> None:
    """Log a joke, unless they are switched off."""
    if step.state.setup.options[JOKES.name]:
        step.remark("joke", text, rule)


def yell_of(state: State, name: str) -> str:
    """HN-51: the words depend on the turn and the hross, and never on the dice."""
    lines = YELLS[state.yells[name]]
    return lines[(state.turn + sum(name.encode())) % len(lines)]


def record_of(state: State) -> str:
    """HN-52: sum a turn up."""
    hneraki = counted(len(state.hneraki), "hnakra", "hnéraki")
    left = f"{hneraki} and {counted(len(state.hrossa), 'hross', 'hrossa')}"
    return f"Record of turn {state.turn}: {endings.standings(state)}; {left} on the ice."


@dataclass(frozen=True)
class AutomaticSegment(Routine[State]):
    """HN-3, HN-50 to HN-52. Segments 2 and 3 pass here, and are settled once the plots are in."""

    name = "ceremony"
    rule = "Sequence of Play"
    phases = (
        "initiative",
        "suicide",
        "nuclear-warfare",
        "yelling",
        "record-keeping",
        "record-burning",
    )

    def prompt(self, state: State) -> str:
        return "There is nothing to decide in this segment. End the phase."

    def run(self, step: Step) -> None:
        state, jokes = step.state, step.state.setup.options["jokes"]
        if state.phase == "initiative":
            restock(step)
        elif state.phase == "yelling":
            for name in state.yells:
                joke(
                    step,
                    f'{state.name(state.units[name])}: "{yell_of(state, name)}"',
                    "Yelling & Cheering",
                )
            if jokes and state.yells:
                step.keyframe()
            step.set(yells={})
        elif state.phase == "record-keeping":
            step.log("record", record_of(state), "Record Keeping")
            if jokes:
                step.keyframe()
        elif state.phase == "record-burning":
            joke(step, "The record is burned. We kept a copy.", "Record Burning")
            if jokes:
                step.keyframe()
            endings.end_of_turn(step)
