"""Retreats after combat."""

from collections.abc import Callable, Container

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
    # Each ring around the start is entered only from the last, so there is nothing to search for.
    paths: dict[str, tuple[str, ...]] = {start: ()}
    gone = 0
    while paths:
        last, paths, gone = paths, {}, gone + 1
        for here, path in last.items():
            for h in touching(here):
                if h not in barred and h not in paths and distance(start, h) == gone:
                    paths[h] = (*path, h)
        if gone >= length and (ends := {h: paths[h] for h in paths if h not in full}):
            return ends
    return {}
