"""The expert hunter. It works from its own side's view, and guesses at the rivals' plots."""

from random import Random

from hexnb.engine.actions import Action
from hexnb.engine.view import Hint, View
from hexnb.games.hnakra_wars.expert import baiting, shooting
from hexnb.games.hnakra_wars.novice import novice
from hexnb.games.hnakra_wars.state import State


def advise(view: View, actions: list[Action], rng: Random) -> Hint:
    """Choose the next order, and say why."""
    state = view._state
    assert isinstance(state, State)
    if len(actions) == 1:
        return Hint(actions[0], "There is nothing else to do.")
    if view.phase == "movement":
        return baiting.next_move(state, view.side, rng)
    if view.phase == "attack":
        return shooting.next_shot(state, view.side, rng)
    action = novice(view, actions, rng)
    return Hint(
        action, "Start toward the east, where hnéraki set up." if action.to else "All is set."
    )
