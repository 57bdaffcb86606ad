"""How likely a unit is to get somewhere, when house rules price its steps and may end its move."""

from collections.abc import Callable, Iterable, Iterator
from fractions import Fraction
from math import log

from hexnb.kit.paths import Leg, search

Steps = Callable[[str], Iterable[tuple[str, float]]]
"""The steps out of a hex: where each leads, and its price."""
Hazard = Callable[[str], tuple[Fraction, Fraction]]
"""The chances, on entering a hex, of surviving and of being free to go on."""


def chances_of_reaching(
    start: str, points: float, steps: Steps, hazard: Hazard
) -> dict[str, float]:
    """Give the chance of arriving alive in each hex that is in reach, by the likeliest way."""
    known = {start: (1.0, 1.0)}

    def luck(here: str, to: str) -> float:
        if to not in known:
            survives, goes_on = hazard(to)
            known[to] = float(survives), float(goes_on)
        return known[here][1] / known[here][0] * known[to][0]

    def legs(here: str) -> Iterator[Leg[str]]:
        for to, price in steps(here):
            if price <= points and (chance := luck(here, to)):
                # Logarithms add up along a path, and whole ones do so alike on every machine.
                yield to, price, round(-1e6 * log(chance)), False

    found = {start: 1.0}
    for h, (_, _, path) in search(start, legs, points).items():
        found[h] = known[h][0]
        for passed in path[:-1]:
            found[h] *= known[passed][1]
    return found
