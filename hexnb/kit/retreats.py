"""Retreats after combat."""

from collections.abc import Callable, Container

from hexnb.kit.paths import Leg, search
from hexnb.kit.zones import Touching


def retreat_paths(
    start: str,
    length: int,
    touching: Touching,
    distance: Callable[[str, str], int],
    barred: Container[str],
    full: Container[str],
) -> dict[str, tuple[str, ...]]:
    """Give a path to each hex where a retreat may end. With none, the unit is trapped.

    Every step leads farther from the start. A retreat goes on past its length only if all the
    hexes where it could end are full.
    """

    def legs(here: str) -> list[Leg[str]]:
        gone = distance(start, here) + 1
        return [
            (h, 1, 0, gone >= length and h not in full)
            for h in touching(here)
            if h not in barred and distance(start, h) == gone
        ]

    routes = search(start, legs).items()
    ends = {h: path for h, (_, _, path) in routes if len(path) >= length and h not in full}
    shortest = min(map(len, ends.values()), default=0)
    return {h: path for h, path in ends.items() if len(path) == shortest}
