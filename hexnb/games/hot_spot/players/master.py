"""The plans that the master chooses among."""

from random import Random

from hexnb.engine.position import Position
from hexnb.games.hot_spot.players.expert import advise
from hexnb.games.hot_spot.players.features import features
from hexnb.games.hot_spot.players.novice import novice
from hexnb.games.hot_spot.rules.state import State
from hexnb.players.bots import Policy, policy_of
from hexnb.players.master import Playbook

_EXPERT = policy_of(advise)


def _plans(position: Position[State], rng: Random) -> list[Policy]:
    return [_EXPERT, novice]


def _effort(state: State) -> float:
    return 10 + len(state.units) / 2


PLAYBOOK = Playbook(features, _effort, _EXPERT, _EXPERT, _plans)
