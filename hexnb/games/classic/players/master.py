"""The plans that the master chooses among: the expert's way of playing, in other tempers."""

from dataclasses import dataclass, replace
from random import Random

from hexnb.engine.actions import Action
from hexnb.engine.position import Position
from hexnb.games.classic.players.expert import advise
from hexnb.games.classic.players.features import features
from hexnb.games.classic.players.temper import Temper
from hexnb.games.classic.rules.state import MOVEMENT, State
from hexnb.players.bots import Policy, policy_of
from hexnb.players.master import Playbook

_USUAL = Temper(
    haste=0.7,
    wariness=0.65,
    exposure=0.2,
    urge=0.35,
    cohesion=0.03,
    guards=0.45,
    garrison=0.6,
    loyalty=0.03,
    thrifty=True,
)
_RASH = replace(_USUAL, use=0.5, haste=1, caution=-0.1)
_CAREFUL = replace(_USUAL, use=2, caution=0.3)
# So many tempers are drawn at random for a movement phase.
_DRAWN = 8
_BUDGET = 9_500


@dataclass(frozen=True)
class Tempered:
    """A policy: the expert's reasoning, in one temper."""

    temper: Temper

    def __call__(self, position: Position[State], actions: list[Action], rng: Random) -> Action:
        return advise(position, actions, rng, self.temper).action


def _any_temper(state: State, rng: Random) -> Temper:
    return replace(
        _USUAL,
        use=rng.uniform(0.5, 1.8),
        haste=rng.uniform(0.3, 1),
        caution=rng.choice([-0.05, 0, 0.1, 0.4]),
        wariness=rng.choice([0.2, 0.6, 1, 2]),
        exposure=rng.uniform(0, 0.8),
        urge=rng.uniform(0.05, 0.7),
        guards=rng.uniform(0.3, 0.9),
        garrison=rng.random(),
        cohesion=rng.choice([0, 0.07, 0.17]),
        loyalty=rng.choice([0, 0.2, None]),
        favorite=rng.choice([None, *state.setup.objectives]),
    )


def _plans(position: Position[State], rng: Random) -> list[Policy]:
    state = position.state
    # With so many units that two plans could not be played out, it does not try.
    if position.to_act != state.phasing or 2 * len(state.units) * _effort(state) > _BUDGET:
        return []
    others = [_RASH, _CAREFUL]
    if state.phase in MOVEMENT:
        others = [_any_temper(state, rng) for _ in range(_DRAWN)]
    return [Tempered(temper) for temper in (_USUAL, Temper(), *others)]


def _effort(state: State) -> float:
    return (20 + 3 * len(state.units)) * (1.5 if state.setup.box.supply.sources else 1)


def _horizon(position: Position[State]) -> int:
    """Look ahead to the side's next move."""
    return len(position.rules.phases) - (position.state.phase not in MOVEMENT)


PLAYBOOK = Playbook(
    features,
    _effort,
    Tempered(_USUAL),
    policy_of(advise),
    _plans,
    _BUDGET,
    _horizon,
    samples=4,
    margin=0.01,
)
