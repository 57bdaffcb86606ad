"""The plans that the master chooses among."""

from random import Random

from hexnb.engine.position import Position
from hexnb.games.classic.players.expert import advise
from hexnb.games.classic.players.features import features
from hexnb.games.classic.players.novice import novice
from hexnb.games.classic.rules.state import State
from hexnb.players.bots import Policy, policy_of
from hexnb.players.master import Playbook

_EXPERT = policy_of(advise)


def _plans(position: Position[State], rng: Random) -> list[Policy]:
    return [_EXPERT, novice]


def _effort(state: State) -> float:
    return (20 + 3 * len(state.units)) * (1.5 if state.setup.box.supply.sources else 1)


PLAYBOOK = Playbook(features, _effort, _EXPERT, _EXPERT, _plans)
