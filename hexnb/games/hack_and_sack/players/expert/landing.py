"""Landing passengers for a person, from wherever that person has flown the ships."""

from collections.abc import Container
from dataclasses import replace
from random import Random

from hexnb.engine.actions import Action
from hexnb.games.hack_and_sack.players.expert import maneuver
from hexnb.games.hack_and_sack.rules.house_moves import is_ruled
from hexnb.games.hack_and_sack.rules.sequence import RULES
from hexnb.games.hack_and_sack.rules.state import State, Step


class ClearRoads:
    """Dice that always find a break in the traffic."""

    def pick(self, count: int) -> int:
        return 0


def land(state: State, passengers: Container[str]) -> list[Action]:
    """Land some units, by orders that stay legal however the dice fall."""
    rng, orders = Random(state.turn), list[Action]()
    while not state.wanderers() and (hint := maneuver.next_landing(state, passengers, rng)):
        orders.append(hint.action)
        step = Step(state, ClearRoads())
        RULES.perform(step, hint.action)
        if step.barrier and (hint.action.kind == "unload" or is_ruled(state)):
            # There is no telling what a house rule or a random step will do.
            break
        if step.barrier:
            # Traffic may stop it short, so it gets no more orders, and stand-ins keep its way free.
            walker = replace(step.state.unit(hint.action.unit), stopped=True)
            way = step.events[0].path[:-1]
            step.put(walker, *(replace(walker, id=f"stand-in-{h}", hex=h) for h in way))
        state = step.state
    return orders
