"""The plans that the master chooses among."""

from dataclasses import replace
from random import Random

from hexnb.engine.actions import Action
from hexnb.engine.position import Position
from hexnb.games.hot_spot.players import massing
from hexnb.games.hot_spot.players.expert import advise
from hexnb.games.hot_spot.players.features import features
from hexnb.games.hot_spot.players.landings import landings
from hexnb.games.hot_spot.players.plans import Scripted, Styled
from hexnb.games.hot_spot.players.style import usual_style
from hexnb.games.hot_spot.rules import breakdowns
from hexnb.games.hot_spot.rules.components import TECHNOCRAT
from hexnb.games.hot_spot.rules.crustal_movement import CrustalMovement
from hexnb.games.hot_spot.rules.regular_movement import Movement
from hexnb.games.hot_spot.rules.state import State
from hexnb.players.bots import Policy, policy_of
from hexnb.players.master import Playbook

_EXPERT = policy_of(advise)
# After this turn a play-out would take in the landing, which costs more than a phase may.
_BEFORE_LANDING = 2


def _usual(position: Position[State], actions: list[Action], rng: Random) -> Action:
    return Styled(usual_style(position.state, str(position.to_act)))(position, actions, rng)


def _plans(position: Position[State], rng: Random) -> list[Policy]:
    state, side = position.state, str(position.to_act)
    frame, style = state.stack[-1], usual_style(state, side)
    if isinstance(frame, Movement) and massing.can_plan(state):
        return _layouts(state, side)
    if not isinstance(frame, CrustalMovement):
        return []
    if side != TECHNOCRAT:
        # While the platforms are loaded, crustals can either get in their way or fetch troops.
        loaded = not state.heights[TECHNOCRAT].keys().isdisjoint(state.platforms)
        if not loaded or state.turn > _BEFORE_LANDING:
            return []
        return [Styled(style), Styled(replace(style, screen=3 * style.screen))]
    ways = landings(state, style, rng) if massing.can_plan(state) else []
    # Ranking them has used much of the phase's work, so none is played out.
    return [Scripted(orders) for orders in ways[:1]]


def _layouts(state: State, side: str) -> list[Policy]:
    """Lay the side out as usual, boldly and warily. A second move needs no search."""
    usual = usual_style(state, side)
    bold = replace(usual, caution=usual.caution / 2, greed=usual.greed * 1.3)
    wary = replace(usual, caution=usual.caution * 1.5, exposure=0, greed=usual.greed * 0.7)
    found: dict[massing.Intent, Policy] = {}
    for style in (usual, bold, wary) if breakdowns.are_allowed(state) else (usual,):
        intent = massing.plan(state, side, style).intent
        found.setdefault(intent, Styled(style, intent))
    return list(found.values())


def _effort(state: State) -> float:
    return 5 + len(state.units) * (1.7 if breakdowns.are_allowed(state) else 0.9)


def _horizon(position: Position[State]) -> int:
    """Look as far as the end of the enemy's next combat."""
    return 7 if isinstance(position.state.stack[-1], CrustalMovement) else 6


PLAYBOOK = Playbook(
    features,
    _effort,
    _usual,
    _EXPERT,
    _plans,
    budget=8_500,
    horizon=_horizon,
    samples=4,
    margin=0.05,
)
