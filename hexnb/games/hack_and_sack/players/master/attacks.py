"""Choosing targets and ambushes, by the same measure as the moves that led to them."""

from random import Random

from hexnb.engine.actions import END_PHASE, Action
from hexnb.engine.position import Position
from hexnb.games.hack_and_sack.players.expert import combat
from hexnb.games.hack_and_sack.players.master.annealing import Annealer
from hexnb.games.hack_and_sack.players.master.choices import Choices
from hexnb.games.hack_and_sack.players.master.doctrines import USUAL, as_usual
from hexnb.games.hack_and_sack.players.master.stakes import Stakes
from hexnb.games.hack_and_sack.players.master.style import Style
from hexnb.games.hack_and_sack.rules.attack_plan import battle_of
from hexnb.games.hack_and_sack.rules.combat_phase import Planning
from hexnb.games.hack_and_sack.rules.state import State

# The work of the search for each unit that has a target, and for an ambush.
_ALLOTTING, _AMBUSH = 120, 1500


def allot(state: State, style: Style) -> list[Action]:
    """List the attacks to declare."""
    stakes = Stakes(state, style)
    annealer = Annealer(stakes, Choices(stakes, rolls=0), Random(state.turn))
    posts = annealer.run(_ALLOTTING * len(state.targets.open_to))
    return [
        Action("attack", name, None, state.at[post.target].id)
        for name, post in posts.items()
        if post.target
    ]


def declare(
    attacks: list[Action], position: Position[State], actions: list[Action], rng: Random
) -> Action:
    """Play a Combat Phase by some attacks. The expert orders the battles and the retreats."""
    state, frame = position.state, position.state.stack[-1]
    if isinstance(frame, Planning):
        for attack in attacks:
            if attack in actions and not battle_of(frame.plan, str(attack.unit)):
                return attack
        if END_PHASE in actions:
            return combat.fight(state, frame, USUAL[state.phasing]).action
    return as_usual(position, actions, rng)


def ambush(state: State, style: Style) -> Action:
    """Place the next of the Hopat Cong, if it is of use."""
    stakes = Stakes(state, style)
    choices = Choices(stakes, rolls=0)
    posts = Annealer(stakes, choices, Random(state.turn)).run(_AMBUSH)
    for name in choices.movers:
        if posts[name].hex:
            return Action("deploy", choices.units[name].kind, posts[name].hex)
    return END_PHASE
