"""What a player may see (HN-4, HN-8), and a guess at the rest."""

from dataclasses import replace
from random import Random

from hexnb.engine.actions import END_PHASE, STOP
from hexnb.engine.dice import SeededDice
from hexnb.engine.rules import SETUP_PHASE
from hexnb.games.hnakra_wars.rules.components import NEUTRAL
from hexnb.games.hnakra_wars.rules.deployment import Marking, players_deploy
from hexnb.games.hnakra_wars.rules.orders import GivingOrders
from hexnb.games.hnakra_wars.rules.state import State, Step


def redact(state: State, side: str | None) -> State:
    """HN-4, HN-8: only orders are secret, and the hrossa themselves until set-up is over."""
    if state.phase == SETUP_PHASE and players_deploy(state):
        shown = {name: u for name, u in state.units.items() if u.side in (side, NEUTRAL)}
        state = state.evolve(units=shown)
    own = state.rosters.get(side or "", set())
    if own.issuperset(state.orders):
        return state
    return state.evolve(orders={name: order for name, order in state.orders.items() if name in own})


def guess(seen: State, side: str | None, rng: Random) -> State:
    """Have the rivals who have committed play at random, each in its own frame."""
    frame = seen.stack[-1] if seen.stack else None
    if not isinstance(frame, GivingOrders) or isinstance(frame, Marking):
        return seen
    step, sides = Step(seen, SeededDice(0)), seen.setup.sides
    rivals = [s for s in sides[: sides.index(frame.owner)] if s not in (side, *seen.conceded)]
    for rival in rivals:
        theirs = replace(frame, owner=rival)
        while (action := rng.choice(theirs.actions(step.state))) not in (END_PHASE, STOP):
            theirs.apply(step, action)
    return step.state
