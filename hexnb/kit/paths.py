"""The path search. A game says what each step costs and whether it ends the move."""

from collections.abc import Callable, Hashable, Iterable
from heapq import heappop, heappush
from math import inf
from typing import Any, TypeAlias, TypeVar

Place = TypeVar("Place", bound=Hashable)
"""A hex, or whatever else tells where a move has got to, such as a hex and a facing."""

# Both are plain tuples, since a search makes and unpacks them by the thousand.
Leg: TypeAlias = tuple[Place, float, int, bool]
"""One step: where to, its cost, its risks (rolls that may stop it), and whether the move ends."""
Route: TypeAlias = tuple[int, float, tuple[Place, ...]]
"""A way to a place: its risks, its cost, and the places entered. The lesser route is the better."""


def search(
    start: Place,
    legs: Callable[[Place], Iterable[Leg[Place]]],
    budget: float = inf,
    *,
    goal: Place | None = None,
    tie: Callable[[tuple[Place, ...]], Any] | None = None,
) -> dict[Place, Route[Place]]:
    """Find the safest, then cheapest, route to each other place within the budget.

    Places come in the order in which they are first reached, the cheapest first. Between equal
    costs, the path with the lowest `tie` goes first, or else the one found first. With a `goal`,
    the search may end as soon as that place's route is settled.
    """
    found: dict[Place, Route[Place]] = {}
    queued: dict[Place, tuple[float, int]] = {start: (-inf, 0)}
    queue: list[tuple[float, Any, int, tuple[Place, ...], bool]] = [(0, 0, 0, (), False)]
    here, count = start, 0
    while queue:
        cost, _, risks, path, ends = heappop(queue)
        if path:
            here = path[-1]
            # A dearer route is still worth following if it is safer.
            if here in found and found[here][0] <= risks:
                continue
            found[here] = risks, cost, path
            if here == goal and not risks:
                break
        if ends:
            continue
        for to, price, risk, last in legs(here):
            total = cost + price
            if total > budget:
                continue
            if to in queued:
                known_cost, known_risks = queued[to]
                no_dearer = known_cost < total if tie else known_cost <= total
                if no_dearer and known_risks <= risks + risk:
                    continue
            queued[to] = total, risks + risk
            longer, count = (*path, to), count + 1
            heappush(queue, (total, tie(longer) if tie else count, risks + risk, longer, last))
    return found
