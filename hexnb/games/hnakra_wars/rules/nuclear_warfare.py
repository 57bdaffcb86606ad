"""The Nuclear Warfare Segment."""

from hexnb.games.hnakra_wars.rules import endings
from hexnb.games.hnakra_wars.rules.components import NEUTRAL
from hexnb.games.hnakra_wars.rules.state import State, Step, Unit


def has_live_bomb(state: State, unit: Unit) -> bool:
    """HN-9, HN-47: it carries a bomb, and bombs are in the game."""
    return unit.bomb and bool(state.setup.options["bombs"])


def set_off_bombs(step: Step) -> None:
    """Nuclear Warfare, HN-47, HN-49: a bomb ends the game, and every die gives fallout."""
    state = step.state
    for unit in [u for u in state.units.values() if has_live_bomb(state, u)]:
        step.set(phase="nuclear-warfare")
        if _sets_it_off(step, unit):
            text = f"{state.name(unit)} sets off its bomb."
            step.log("bomb", text, "Nuclear Warfare", unit.side, path=[unit.hex])
            step.roll("fallout")
            step.log("fallout", "The field is radioactive for 20,000 years.", "Nuclear Warfare")
            endings.decide(step, "A nuclear bomb has gone off.", "Nuclear Warfare")
            return


def _sets_it_off(step: Step, unit: Unit) -> bool:
    """HN-47: a hross does so by order, and a hnakra on the scenario's turn or else by a roll."""
    state, setup = step.state, step.state.setup
    if unit.side != NEUTRAL:
        return state.order_of(unit).detonate
    if doomsday := int(setup.terms["doomsday"]):
        return state.turn >= doomsday
    if step.roll("bomb") >= setup.limit("hnakra-detonates"):
        return True
    text = f"{state.name(unit)} leaves its bomb alone."
    step.log("bomb", text, "HN-47", NEUTRAL, path=[unit.hex])
    return False
