"""Small helpers for the sentences that rules write."""

from collections.abc import Iterable
from fractions import Fraction


def listed(items: Iterable[str]) -> str:
    """Join words as prose does: "a, b and c"."""
    words = list(items)
    if len(words) < 2:
        return "".join(words)
    return f"{', '.join(words[:-1])} and {words[-1]}"


def counted(number: int, one: str, many: str = "") -> str:
    """Write "1 unit" or "3 units"."""
    return f"{number} {one if number == 1 else many or one + 's'}"


def percent(chance: Fraction | int) -> str:
    """Round a chance for display, never to a false 0% or 100%."""
    rounded = round(chance * 100)
    if 0 < chance < 1 and rounded in (0, 100):
        return "<1%" if rounded == 0 else ">99%"
    return f"{rounded}%"


def decimal(score: Fraction | int) -> str:
    """Write a score that may hold shares of a point: "6.5", not "13/2"."""
    return f"{float(score):.2f}".rstrip("0").rstrip(".")
