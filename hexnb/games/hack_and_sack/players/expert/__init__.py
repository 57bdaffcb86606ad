"""The expert. It weighs cities, battles and danger in VP, and gives one order at a time."""

from random import Random

from hexnb.engine.actions import END_PHASE, Action
from hexnb.engine.position import Position
from hexnb.games.hack_and_sack.players.expert import combat, maneuver, placing
from hexnb.games.hack_and_sack.players.expert.doctrine import EXPERT, Doctrine
from hexnb.games.hack_and_sack.rules.combat_phase import Fighting, Planning
from hexnb.games.hack_and_sack.rules.deployment import (
    GuardMobilization,
    HopatCongAmbush,
    InitialPlacement,
    PadReinforcement,
)
from hexnb.games.hack_and_sack.rules.retreat import Retreat
from hexnb.games.hack_and_sack.rules.state import State
from hexnb.players.bots import Hint


def advise(
    position: Position[State], actions: list[Action], rng: Random, doctrine: Doctrine = EXPERT
) -> Hint:
    """Choose the next order, and say why."""
    state = position.state
    if actions == [END_PHASE]:
        return Hint(END_PHASE, "There is nothing else to do.")
    if actions[0].kind == "wander":
        return Hint(actions[0], "Random steps must be taken before any other move.")
    offers = [action for action in actions if action.kind == "deploy"]
    match state.stack[-1]:
        case InitialPlacement():
            return placing.set_up(state, offers, rng)
        case PadReinforcement():
            return placing.reinforce(state, offers, rng, doctrine)
        case GuardMobilization():
            return placing.mobilize(state, offers, doctrine)
        case HopatCongAmbush():
            return placing.ambush(state, offers, doctrine)
        case Planning() as frame:
            return combat.declare(state, frame, actions, doctrine)
        case Fighting() as frame:
            return combat.fight(state, frame, doctrine)
        case Retreat() as frame:
            return combat.retreat(state, frame.side(state), actions, doctrine)
    return maneuver.next_move(state, rng, doctrine)
