"""What the levels make of hexes in which a house rule may stop a hross, or swallow it."""

from collections.abc import Callable, Iterable
from functools import cache, lru_cache

from hexnb.games.hnakra_wars.rules.house_moves import HouseMover
from hexnb.games.hnakra_wars.rules.paths import Mover
from hexnb.games.hnakra_wars.rules.state import State, Unit
from hexnb.players.arithmetic import add_up

Worth = Callable[[str], float]


def is_survivable(mover: Mover, to: str) -> bool:
    """Say whether a hross is sure to live through its move to a hex."""
    return not isinstance(mover, HouseMover) or sum(mover.ends(mover.steps_to(to)).values()) == 1


def ruled_charges(state: State, hneraki: Iterable[Unit]) -> list[Worth]:
    """Give each hnakra's chance of ending a charge in a hex, if house rules have a say in moves."""
    if not (house := state.setup.house) or not house.has("cost", "enter"):
        return []
    return [_charge(state.mover(hnakra)) for hnakra in hneraki]


@lru_cache(maxsize=32)
def _charge(hnakra: Mover) -> Worth:
    reach = set(hnakra.reach())
    return cache(lambda h: float(hnakra.arrival(h)) if h in reach else 0)


def allowing_for_risks(mover: Mover, worth: Worth, loss: float) -> Worth:
    """Turn the worth of standing in a hex into that of setting out for it. Dying costs `loss`."""
    if not isinstance(mover, HouseMover):
        return worth
    dead = worth(mover.start.hex) - loss

    def expected(to: str) -> float:
        ends = mover.ends(mover.steps_to(to))
        dies = 1 - sum(ends.values())
        return add_up([float(dies) * dead, *(float(c) * worth(h) for h, c in ends.items() if c)])

    return expected
