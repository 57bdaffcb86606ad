"""What a player works out about each hross's shots holds for a whole round of orders."""

from collections.abc import Callable
from functools import lru_cache, wraps
from typing import Any, Concatenate, ParamSpec, TypeVar

from hexnb.engine.hexes import HexMap
from hexnb.games.hnakra_wars.rules.rolls import battle_rules
from hexnb.games.hnakra_wars.rules.state import Lineup, State

P = ParamSpec("P")
T = TypeVar("T")


@lru_cache(maxsize=2)
def _known(lineup: Lineup, hexmap: HexMap, turn: int) -> dict[object, Any]:
    return {}


def once_a_round(work: Callable[Concatenate[State, P], T]) -> Callable[Concatenate[State, P], T]:
    """Remember an answer that depends on the counters, the map and the turn, and no orders."""

    @wraps(work)
    def remembered(state: State, /, *args: P.args, **kwargs: P.kwargs) -> T:
        # A house rule may look at anything, such as the score.
        known = {} if battle_rules(state.setup) else _known(state.lineup, state.map, state.turn)
        if (key := (work, *args, *kwargs.items())) not in known:
            known[key] = work(state, *args, **kwargs)
        answer: T = known[key]
        return answer

    return remembered
