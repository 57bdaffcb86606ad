"""What a design is played for, and where the points have come from."""

from collections.abc import Iterator, Sequence
from fractions import Fraction

from hexnb.engine.events import Event
from hexnb.engine.state import Score
from hexnb.engine.words import decimal, listed
from hexnb.games.classic.rules.components import Setup
from hexnb.games.classic.rules.design import titled
from hexnb.games.classic.rules.state import State
from hexnb.games.classic.rules.victory import points_due, points_in
from hexnb.presenter.controls import Table

_MOST_NAMED = 3


def _has_bounties(setup: Setup) -> bool:
    return bool(setup.box.victory.per_unit or any(c.points for c in setup.counters.values()))


def _places(setup: Setup, hexes: Sequence[str]) -> str:
    many = hexes[_MOST_NAMED:]
    return f"the {len(hexes)} objectives" if many else listed(map(setup.place_name, hexes))


def _ways_to_score(setup: Setup, side: str | None) -> Iterator[str]:
    terms = setup.box.victory
    if prizes := [h for h, n in terms.hexes.items() if n]:
        yield f"holding {_places(setup, prizes)}"
    if terms.per_exit and any(side in (s, None) and h for s, h in setup.box.map.exits.items()):
        yield "leaving by an exit"
    if _has_bounties(setup):
        yield "eliminating enemies"


def _ways_to_win_early(setup: Setup, side: str | None) -> Iterator[str]:
    terms = setup.box.victory
    for holder, hexes in terms.sudden_hexes.items():
        if hexes:
            who = "You" if holder == side else titled(holder)
            yield f"{who} can win early by holding {_places(setup, hexes)}."
    if terms.sudden_points:
        yield f"A score of {terms.sudden_points} wins at once."
    if any(counter.vital for counter in setup.counters.values()):
        yield "Losing a starred unit loses the game."


def goal(setup: Setup, side: str | None) -> str:
    """Say how the game is won, from the design's own terms."""
    terms, limit = setup.box.victory, setup.scenario.turn_limit
    if not setup.scenario.victory:
        return "Nobody wins here: this map is for trying things out."
    if ways := listed(f"by {way}" for way in _ways_to_score(setup, side)):
        first = f"Lead after turn {limit}, {ways}."
    elif terms.last_standing:
        first = f"Be the last side left, by turn {limit}."
    else:
        first = f"Lead after turn {limit}."
    tie = [f"A tie goes to {titled(terms.tie)}."] if terms.tie else []
    return " ".join([first, *_ways_to_win_early(setup, side), *tie])


def standing(state: State, side: str) -> Score:
    """Give a side's score with the objectives that it holds now."""
    return state.score[side] + points_due(state, side)


def sources(state: State, log: Sequence[Event]) -> Table:
    """Count objectives and exits in the log. The rest is for enemies, or from house rules."""
    setup, terms = state.setup, state.setup.box.victory

    def logged(kind: str, side: str) -> list[Event]:
        return [event for event in log if (event.kind, event.side) == (kind, side)]

    def objectives(side: str) -> int:
        scored = (points_in(event) for event in logged("score", side))
        return sum(scored) + points_due(state, side)

    rows: dict[str, list[Score]] = {}
    if any(start := [setup.design.score.get(side, 0) for side in setup.sides]):
        rows["At the start"] = [Fraction(str(points)) for points in start]
    if any(terms.hexes.values()):
        rows["Objectives"] = [*map(objectives, setup.sides)]
    if terms.per_exit:
        rows["Exits"] = [terms.per_exit * len(logged("exit", side)) for side in setup.sides]
    rest = [
        standing(state, side) - sum(row[n] for row in rows.values())
        for n, side in enumerate(setup.sides)
    ]
    if _has_bounties(setup):
        rows["Enemies eliminated" + (", and house rules" if setup.house else "")] = rest
    elif any(rest) or not rows:
        rows["Other"] = rest
    head = ["Points", *map(titled, setup.sides)]
    return Table(head, [[name, *map(decimal, row)] for name, row in rows.items()])
