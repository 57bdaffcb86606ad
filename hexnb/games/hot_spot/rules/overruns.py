"""Overruns (11.1): who may drive through an enemy hex. Ziegler's answer is in `close_assault`."""

from collections.abc import Iterable
from fractions import Fraction

from hexnb.games.hot_spot.rules.components import Setup
from hexnb.games.hot_spot.rules.state import State, Unit


def can_be_overrun(setup: Setup, kinds: Iterable[str]) -> bool:
    """11.1: only a stack of nothing but infantry."""
    return setup.infantry.issuperset(kinds)


def chance_of_surviving(setup: Setup) -> Fraction:
    """11.2: the chance that an overrunner lives through one close assault."""
    results = setup.tables["close-assault"].values()
    return Fraction(sum(result != "overrunner" for result in results), 6)


def overrunners(state: State) -> list[Unit]:
    """List the counters that are driving through an enemy hex."""
    return [unit for unit in state.units.values() if unit.overrunning]
