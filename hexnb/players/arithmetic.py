"""Arithmetic that comes out the same on every Python, so that a seed gives one game."""

from collections.abc import Iterable


def add_up(values: Iterable[float]) -> float:
    """Add floats from left to right. Use it for `sum`, whose rounding changed in Python 3.12."""
    total = 0.0
    for value in values:
        total += value
    return total
