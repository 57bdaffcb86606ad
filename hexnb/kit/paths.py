"""The path search. A game says what each step costs and whether it ends the move."""

from collections.abc import Callable, Hashable, Iterable, Mapping
from math import inf
from typing import Any, TypeAlias, TypeVar

Place = TypeVar("Place", bound=Hashable)
"""A hex, or whatever else tells where a move has got to, such as a hex and a direction."""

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
    cheapest: float = 0,
    goal: Place | None = None,
    tie: Callable[[tuple[Place, ...]], Any] | None = None,
) -> dict[Place, Route[Place]]:
    """Find the safest, then cheapest, route to each other place within the budget.

    Places come in the order in which they are first reached, the cheapest first. Between equal
    costs, the path with the lowest `tie` goes first, or else the one found first. With a `goal`,
    the search may end as soon as that place's route is settled. Knowing the `cheapest` that a step
    can be spares it the steps from its outermost places, which are about half of all.
    """
    found: dict[Place, Route[Place]] = {}
    queued: dict[Place, Route[Place]] = {start: (0, -inf, ())}
    # Few costs occur, so a list of the routes waiting at each is quicker than a heap.
    waiting: dict[float, list[tuple[Any, Route[Place], Place, bool]]] = {
        0: [(None, (0, 0, ()), start, False)]
    }
    while waiting:
        batch = waiting.pop(min(waiting))
        if tie:
            batch.sort()
        routes = iter(batch)
        for _, route, here, ends in routes:
            risks, cost, path = route
            if path:
                # A dearer route is still worth following if it is safer.
                if here in found and found[here][0] <= risks:
                    continue
                found[here] = route
                if here == goal and not risks:
                    return found
            if ends or cost + cheapest > budget:
                continue
            for to, price, risk, last in legs(here):
                total = cost + price
                if total > budget:
                    continue
                if to in queued:
                    known_risks, known_cost, _ = queued[to]
                    no_dearer = known_cost < total if tie else known_cost <= total
                    if no_dearer and known_risks <= risks + risk:
                        continue
                longer = path + (to,)  # noqa: RUF005 (unpacking takes twice as long)
                onward = queued[to] = risks + risk, total, longer
                entry = tie(longer) if tie else None, onward, to, last
                if total in waiting:
                    waiting[total].append(entry)
                else:
                    waiting[total] = [entry]
            if tie and cost in waiting:
                # A step that costs nothing is sorted in among the rest of this batch.
                waiting[cost] += routes
    return found


def flood(
    start: Place, legs: Callable[[Place], Iterable[Leg[Place]]], budget: float
) -> dict[Place, Route[Place]]:
    """Give what `search` does, in half the time, where every step costs 1 and has no risk."""
    found: dict[Place, Route[Place]] = {start: (0, 0, ())}
    edge, cost = [start], 1
    while edge and cost <= budget:
        inner, edge = edge, []
        for here in inner:
            path = found[here][2]
            for to, _, _, ends in legs(here):
                if to not in found:
                    found[to] = 0, cost, path + (to,)  # noqa: RUF005
                    if not ends:
                        edge.append(to)
        cost += 1
    del found[start]
    return found


def costs_from(
    starts: Mapping[Place, float], legs: Callable[[Place], Iterable[Leg[Place]]]
) -> dict[Place, float]:
    """Give the cost of the best route to each place from any start. Each start has its own cost."""
    entries: list[Leg[Place | None]] = [(place, cost, 0, False) for place, cost in starts.items()]
    # One search does for all, from a place off the map that has a leg to each start.
    routes = search(None, lambda here: entries if here is None else legs(here))
    return {place: cost for place, (_, cost, _) in routes.items() if place is not None}
