"""The master's moves: guess the rivals' plots, and place the whole squad to answer them."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from random import Random

from hexnb.engine.actions import END_PHASE, Action
from hexnb.engine.position import Position
from hexnb.games.hnakra_wars.players.expert import bomb
from hexnb.games.hnakra_wars.players.expert.baiting import Post, by_range, posts_for
from hexnb.games.hnakra_wars.players.master.forecast import Forecast
from hexnb.games.hnakra_wars.players.master.style import Style
from hexnb.games.hnakra_wars.rules.ranges import nearest_to
from hexnb.games.hnakra_wars.rules.state import State

# For each time that it goes through the squad, so many hexes are drawn for each hross.
_DRAWS = 14, 6
_CLIMBS = 3


@dataclass(frozen=True)
class Placement:
    """A policy for one Movement Segment: the hex that each hross is sent to."""

    hexes: Mapping[str, str]

    def __call__(self, position: Position[State], actions: list[Action], rng: Random) -> Action:
        state, side = position.state, position.to_act or ""
        if hint := bomb(state, side):
            return hint.action
        for hross in state.squad(side):
            if hross.id not in state.orders and self.hexes.get(hross.id, hross.hex) != hross.hex:
                return Action("move", hross.id, self.hexes[hross.id])
        return END_PHASE


def guess_posts(state: State, side: str, rng: Random) -> list[Post]:
    """Guess where all the rivals will stand, by plotting for them as the expert would."""
    rivals = (other for other in state.setup.sides if other != side)
    return [post for rival in rivals for post in posts_for(state, rival, rng)]


def place(
    state: State, side: str, guesses: Sequence[Sequence[Post]], style: Style, rng: Random
) -> Placement:
    """Move one hross after another to its best hex, given where the others stand by then."""
    squad = by_range(state, side)
    forecast, hexes = Forecast(state, squad, guesses, style), [hross.hex for hross in squad]

    def value(number: int, known: dict[str, float], h: str) -> float:
        if h not in known:
            known[h] = forecast.value([*hexes[:number], h, *hexes[number + 1 :]])
        return known[h]

    reaches = [state.mover(hross).reach() for hross in squad]
    approaches = [[nearest_to([u.hex], places) for u in state.hneraki] for places in reaches]
    for draws in _DRAWS:
        for number, places in enumerate(reaches):
            reach, worth = set(places), partial(value, number, {})
            drawn = rng.sample(places, min(len(places), draws))
            joined = [h for h in hexes if h in reach]
            best = max((hexes[number], *joined, *approaches[number], *drawn), key=worth)
            for _ in range(_CLIMBS):
                best = max((best, *(h for h in state.map.neighbors(best) if h in reach)), key=worth)
            hexes[number] = best
    return Placement({hross.id: h for hross, h in zip(squad, hexes, strict=True)})
