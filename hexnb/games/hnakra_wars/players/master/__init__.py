"""The plans that the master chooses among: placements of its squad, and styles of shooting."""

from dataclasses import replace
from random import Random

from hexnb.engine.position import Position
from hexnb.games.hnakra_wars.players.expert import advise
from hexnb.games.hnakra_wars.players.features import features
from hexnb.games.hnakra_wars.players.master.placing import guess_posts, place
from hexnb.games.hnakra_wars.players.master.style import Style
from hexnb.games.hnakra_wars.rules.orders import GivingOrders
from hexnb.games.hnakra_wars.rules.state import State
from hexnb.players.bots import Policy, policy_of
from hexnb.players.evaluation import clock
from hexnb.players.master import Playbook

_EXPERT, _USUAL = policy_of(advise), Style()
_MOVES = _USUAL, Style(spite=0.6, fear=0.3, thrift=0.4), Style(spite=0, fear=1, gun=1.7)
_VOLLEYS = _USUAL, Style(thrift=0.3), Style(thrift=1.3), Style(feud=0.5), Style(feud=1.3)
_GUESSES = 4
# A placement's cost grows with the cube of the counters. With more than these, it makes fewer.
_FEW, _MANY = 24, 48


def _plans(position: Position[State], rng: Random) -> list[Policy]:
    state, side = position.state, position.to_act or ""
    size = len(state.lineup.units)
    if state.phase == "attack":
        return [*_VOLLEYS] if size <= _FEW else []
    if state.phase != "movement" or size > _MANY or not _can_forecast(state, side):
        return []
    guesses = [guess_posts(state, side, rng) for _ in range(_GUESSES if size <= _FEW else 2)]
    return [place(state, side, guesses, s, rng) for s in (_MOVES if size <= _FEW else [_USUAL])]


def _can_forecast(state: State, side: str) -> bool:
    """A forecast knows only the printed rules, on a sheet with edges. The expert knows the rest."""
    setup = state.setup
    is_ruled = setup.house and setup.house.has("cost", "enter", "battle", "result")
    is_plain = not (is_ruled or setup.terrains or state.map.endless)
    return is_plain and bool(state.hneraki and state.squad(side))


def _effort(state: State) -> float:
    return min(10 + len(state.units) ** 2 / 10, 200)


def _horizon(position: Position[State]) -> int:
    """Look ahead to the end of the turn."""
    phases = len(position.rules.phases)
    return phases - clock(position) % phases


def _imagine(position: Position[State], side: str, rng: Random) -> Position[State]:
    """HN-1: orders are carried out together, so rivals who have committed can give theirs again.

    The rules' own guess has them play at random, which no plan should be made against.
    """
    state = position.state
    *waiting, frame = state.stack
    if not (state.setup.has_secrets and isinstance(frame, GivingOrders)):
        return position
    earlier = state.setup.sides[: state.setup.sides.index(side)]
    again = [replace(frame, owner=rival) for rival in earlier if rival not in state.conceded]
    return Position(position.rules, state.evolve(stack=(*waiting, *again, frame)))


PLAYBOOK = Playbook(
    features,
    _effort,
    _USUAL,
    _EXPERT,
    _plans,
    budget=4_000,
    horizon=_horizon,
    samples=8,
    margin=0.03,
    imagine=_imagine,
)
