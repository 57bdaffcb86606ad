"""The set-up that the board proposes to a player who would rather not place every piece."""

from random import Random

from hexnb.engine.actions import END_PHASE, Action
from hexnb.engine.dice import SeededDice
from hexnb.engine.position import Position
from hexnb.games.hot_spot.players.novice import novice
from hexnb.games.hot_spot.rules.sequence import RULES
from hexnb.games.hot_spot.rules.state import State


def finish_setup(state: State) -> list[Action]:
    """Let the novice place whatever the side to act has left."""
    position, dice, rng = Position(RULES, state), SeededDice(0), Random(len(state.bodies))
    actions: list[Action] = []
    while (options := position.actions()) != [END_PHASE]:
        actions.append(novice(position.observe(position.to_act), options, rng))
        position = position.apply(actions[-1], dice)
    return actions
