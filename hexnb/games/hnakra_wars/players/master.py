"""The plans that the master chooses among."""

from random import Random

from hexnb.engine.position import Position
from hexnb.games.hnakra_wars.players.expert import advise
from hexnb.games.hnakra_wars.players.features import features
from hexnb.games.hnakra_wars.players.novice import novice
from hexnb.games.hnakra_wars.rules.state import State
from hexnb.players.bots import Policy, policy_of
from hexnb.players.master import Playbook

_EXPERT = policy_of(advise)


def _plans(position: Position[State], rng: Random) -> list[Policy]:
    return [_EXPERT, novice]


def _effort(state: State) -> float:
    return min(10 + len(state.units) ** 2 / 10, 200)


PLAYBOOK = Playbook(features, _effort, _EXPERT, _EXPERT, _plans)
