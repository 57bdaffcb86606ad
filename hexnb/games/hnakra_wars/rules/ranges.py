"""Distances in bulk, since every hnakra and every gun measures its range to hundreds of hexes.

Each hex has a number, chosen so that the offset from one hex to another is a subtraction.
"""

from collections.abc import Collection, Sequence
from functools import lru_cache

from hexnb.engine.hexes import DIRECTIONS, axial_distance
from hexnb.games.hnakra_wars.rules.components import GRID

# Wider than any label can count, so no two offsets are alike.
_WIDTH = 10_000_019
# The length of every offset that fits on a sheet of the usual size.
_SPAN = range(-45, 46)
_LENGTHS = {q * _WIDTH + r: axial_distance((q, r), (0, 0)) for q in _SPAN for r in _SPAN}


@lru_cache(maxsize=1 << 14)
def hex_number(h: str) -> int:
    """Write a hex's two axial coordinates as one number."""
    q, r = GRID.axial(h)
    return q * _WIDTH + r


@lru_cache(maxsize=8)
def hex_numbers(hexes: tuple[str, ...]) -> list[int]:
    """Number some hexes that will be measured to many times."""
    return [*map(hex_number, hexes)]


@lru_cache(maxsize=1 << 12)
def with_neighbors(h: str) -> tuple[int, ...]:
    """Number a hex and the six around it."""
    return tuple(map(hex_number, (h, *ring(h, 1))))


def _length(offset: int) -> int:
    q = round(offset / _WIDTH)
    return axial_distance((q, offset - q * _WIDTH), (0, 0))


def ranges(h: str, numbers: Collection[int]) -> list[int]:
    """Count the steps from a hex to each of some numbered hexes."""
    here = hex_number(h)
    try:
        return [_LENGTHS[number - here] for number in numbers]
    except KeyError:
        return [_length(number - here) for number in numbers]


def ring(h: str, radius: int) -> list[str]:
    """List the hexes that are just so many steps from one, on the sheet or off it."""
    q, r = GRID.axial(h)
    sides = zip(DIRECTIONS, DIRECTIONS[2:] + DIRECTIONS[:2], strict=True)
    return [
        GRID.label(q + radius * out_q + n * along_q, r + radius * out_r + n * along_r)
        for (out_q, out_r), (along_q, along_r) in sides
        for n in range(radius)
    ] or [h]


def nearest_to(targets: Sequence[str], hexes: Sequence[str]) -> str:
    """Pick the first of the hexes that are nearest to any of the targets."""
    if shared := [hexes.index(target) for target in targets if target in hexes]:
        return hexes[min(shared)]
    numbers = [*map(hex_number, hexes)]
    rows = (ranges(target, numbers) for target in targets)
    _, index = min((gap := min(row), row.index(gap)) for row in rows)
    return hexes[index]
