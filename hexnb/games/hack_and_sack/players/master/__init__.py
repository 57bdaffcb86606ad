"""The master. It improves on the expert's plan for a phase, and plays the two out."""

from functools import partial
from random import Random

from hexnb.engine.actions import Action
from hexnb.engine.position import Position
from hexnb.games.hack_and_sack.players.expert import advise
from hexnb.games.hack_and_sack.players.features import features
from hexnb.games.hack_and_sack.players.master import attacks, pads
from hexnb.games.hack_and_sack.players.master.doctrines import as_usual, doctrines
from hexnb.games.hack_and_sack.players.master.plans import LaidOut
from hexnb.games.hack_and_sack.players.master.style import STYLES
from hexnb.games.hack_and_sack.rules.combat_phase import Planning
from hexnb.games.hack_and_sack.rules.deployment import PadReinforcement
from hexnb.games.hack_and_sack.rules.movement_phase import Movement
from hexnb.games.hack_and_sack.rules.state import State
from hexnb.players.bots import Policy, policy_of
from hexnb.players.master import Playbook


def _usual(position: Position[State], actions: list[Action], rng: Random) -> Action:
    if isinstance(position.state.stack[-1], PadReinforcement):
        return pads.reinforce(position.state, actions, rng)
    return as_usual(position, actions, rng)


def _plans(position: Position[State], rng: Random) -> list[Policy]:
    state = position.state
    # A layout knows only the printed rules, and the expert allows for house rules.
    printed = state.setup.house is None
    if isinstance(state.stack[-1], Planning) and printed:
        return [partial(attacks.declare, attacks.allot(state, STYLES[state.phasing]))]
    if state.phase not in Movement.phases:
        return []
    if printed:
        layout = LaidOut(state, STYLES[state.phasing], rng.getrandbits(63))
        # In a play-out the random steps would fall otherwise, and call for a second layout.
        return [layout] if state.wanderers() else [layout, as_usual]
    return [policy_of(partial(advise, doctrine=d)) for d in doctrines(state, rng)]


def _effort(state: State) -> float:
    if state.phase not in Movement.phases:
        return 5 + len(state.units) / 3
    own = [unit for unit in state.units.values() if unit.side == state.phasing]
    return 20 + sum([6 if u.carrier else 0 if u.spent or u.stopped else 2 for u in own])


def _through_combat(position: Position[State]) -> int:
    """Movement, recovery and combat. The enemy's reply would add more noise than news."""
    return 3


PLAYBOOK = Playbook(
    features,
    _effort,
    _usual,
    policy_of(advise),
    _plans,
    budget=14_000,
    horizon=_through_combat,
    samples=1,
    margin=0.04,
)
