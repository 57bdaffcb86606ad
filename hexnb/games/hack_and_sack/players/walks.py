"""How the novice finds its way: a step at a time, each to the hex that looks best from the last."""

from collections.abc import Callable
from random import Random

from hexnb.engine.actions import Action
from hexnb.games.hack_and_sack.rules import house_moves
from hexnb.games.hack_and_sack.rules.mover import legs
from hexnb.games.hack_and_sack.rules.state import State
from hexnb.games.hack_and_sack.rules.state_of_the_state import points_left, traffic_limit
from hexnb.games.hack_and_sack.rules.steps import barriers, mover_of, why_immobile
from hexnb.games.hack_and_sack.rules.units import Unit

# What losing a unit to a house rule counts for, where a hex nearer counts for 1 and a city for 10.
DEATH = 12
# A unit stays put for less than this, so that it does not shuffle about.
_WORTHWHILE = 0.3
# It goes on through hexes that are so much worse than the best so far, to get around things.
_DETOUR = 2.2


def walk(state: State, unit: Unit, worth: Callable[[str], float], rng: Random) -> Action | None:
    """Move to the best hex on or beside that way, if it beats staying by enough for the risk."""
    mover, ruled = mover_of(state, unit), house_moves.is_ruled(state)
    if why_immobile(state, unit, mover):
        return None
    blocked, luck = barriers(state, mover), traffic_limit(state) / 6
    here, left, seen, base = unit.hex, points_left(state, unit), {unit.hex}, worth(unit.hex)
    path: tuple[str, ...] = ()
    going, lost, most, best = 1.0, 0.0, _WORTHWHILE, path
    while True:
        onward = None
        for to, cost, rolls, ends in legs(mover.network, blocked, mover.halts, here):
            if to in seen:
                continue
            if (cost := house_moves.price(state, unit, here, to, cost) if ruled else cost) > left:
                continue
            seen.add(to)
            arrives = goes_on = going * luck if rolls else going
            dies = lost
            if ruled:
                survives, is_free = map(float, house_moves.chances(state, unit, to))
                dies += arrives * (1 - survives)
                arrives, goes_on = arrives * survives, arrives * is_free
            gain = (worth(to) - base) * arrives - DEATH * dies + rng.random() / 100
            if gain > most and to not in state.at:
                most, best = gain, (*path, to)
            if goes_on and cost < left and not ends and (not onward or gain > onward[0]):
                onward = gain, to, left - cost, goes_on, dies
        if not onward or onward[0] < most - _DETOUR:
            return Action("move", unit.id, best[-1], path=best) if best else None
        _, here, left, going, lost = onward
        path += (here,)
