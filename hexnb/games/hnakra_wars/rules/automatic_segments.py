"""The segments in which nothing is decided: initiative, yelling and the records."""

from dataclasses import dataclass

from hexnb.engine.flow import Routine
from hexnb.games.hnakra_wars.rules import endings
from hexnb.games.hnakra_wars.rules.deployment import restock
from hexnb.games.hnakra_wars.rules.records import burn_record, keep_record
from hexnb.games.hnakra_wars.rules.state import State, Step
from hexnb.games.hnakra_wars.rules.yelling import yell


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
        match step.state.phase:
            case "initiative":
                restock(step)
            case "yelling":
                yell(step)
            case "record-keeping":
                keep_record(step)
            case "record-burning":
                burn_record(step)
                endings.end_of_turn(step)
