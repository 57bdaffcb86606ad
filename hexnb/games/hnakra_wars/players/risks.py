"""What both levels make of hexes in which a house rule may stop a hross, or swallow it."""

from collections.abc import Callable

from hexnb.games.hnakra_wars.rules.house_moves import HouseMover
from hexnb.games.hnakra_wars.rules.paths import Mover
from hexnb.players.arithmetic import add_up

Worth = Callable[[str], float]


def is_survivable(mover: Mover, to: str) -> bool:
    """Say whether a hross is sure to live through its move to a hex."""
    return not isinstance(mover, HouseMover) or sum(mover.ends(mover.steps_to(to)).values()) == 1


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
