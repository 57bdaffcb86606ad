"""Hexes in which a house rule may stop a unit or swallow it, and where a move then ends."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction

from hexnb.games.classic.rules.state import State, Unit

SURE = Fraction(1)


def hazard(state: State, unit: Unit, h: str) -> tuple[Fraction, Fraction]:
    """Give a unit's chances of surviving a hex and of going on, as far as its side knows."""
    if not (house := state.house_at("enter")):
        return SURE, SURE
    found = state.searched
    if unit.side not in found:
        found[unit.side] = house.known_to(unit.side, state)
    if (unit, h) not in found:
        there = replace(unit, hex=h, moved=True)
        found[unit, h] = house.chances(found[unit.side].with_unit(there), there, h)
    chances: tuple[Fraction, Fraction] = found[unit, h]
    return chances


def with_room(state: State, unit: Unit, path: Sequence[str]) -> Sequence[str]:
    """Cut short a path that has been stopped among friends, at the last hex with room."""
    full = state.fronts[unit.side].full - {unit.hex}
    while path and path[-1] in full:
        path = path[:-1]
    return path


def ends(state: State, unit: Unit, path: Sequence[str]) -> dict[str, Fraction]:
    """Give the chance that a move ends in each hex. With what is left, the unit is lost."""
    found, going = defaultdict[str, Fraction](Fraction), SURE
    for count, h in enumerate(path, 1):
        survives, goes_on = hazard(state, unit, h)
        if stops := going * (survives - goes_on):
            found[(unit.hex, *with_room(state, unit, path[:count]))[-1]] += stops
        going *= goes_on
    found[(unit.hex, *path)[-1]] += going
    return dict(found)


def arrival(state: State, unit: Unit, path: Sequence[str]) -> Fraction:
    """Give the chance of getting to the end of a path."""
    return ends(state, unit, path)[path[-1]] if path and state.house_at("enter") else SURE


def peril(state: State, unit: Unit, path: Sequence[str]) -> float:
    """Give the chance of being lost on a path."""
    return float(1 - sum(ends(state, unit, path).values())) if state.house_at("enter") else 0
