"""The Suicide Segment."""

from hexnb.games.hnakra_wars.rules.components import Setup
from hexnb.games.hnakra_wars.rules.state import Step


def suicide_is_on(setup: Setup) -> bool:
    """HN-46: the segment can be switched off, and goes with the jokes."""
    return bool(setup.options["suicide"] and setup.options["jokes"])


def remove_volunteers(step: Step) -> None:
    """Suicide, HN-46: those with the order leave the game, and no score changes."""
    state = step.state
    for unit in state.hrossa:
        if state.order_of(unit).suicide:
            step.set(phase="suicide")
            step.drop(unit.id)
            text = f"{state.name(unit)} leaves the game, to nobody's advantage."
            step.log("destroyed", text, "Suicide", unit.side, units=[unit.id], path=[unit.hex])
