"""The Record Keeping and Record Burning Segments."""

from hexnb.engine.words import counted
from hexnb.games.hnakra_wars.rules.endings import standings
from hexnb.games.hnakra_wars.rules.state import State, Step


def record_of(state: State) -> str:
    """HN-52: sum a turn up."""
    hneraki = counted(len(state.hneraki), "hnakra", "hnéraki")
    left = f"{hneraki} and {counted(len(state.hrossa), 'hross', 'hrossa')}"
    return f"Record of turn {state.turn}: {standings(state)}; {left} on the ice."


def keep_record(step: Step) -> None:
    """Record Keeping: write the turn up."""
    step.log("record", record_of(step.state), "Record Keeping")
    if step.state.setup.options["jokes"]:
        step.keyframe()


def burn_record(step: Step) -> None:
    """Record Burning, HN-52: nothing is lost by it."""
    if step.state.setup.options["jokes"]:
        step.remark("joke", "The record is burned. We kept a copy.", "Record Burning")
        step.keyframe()
