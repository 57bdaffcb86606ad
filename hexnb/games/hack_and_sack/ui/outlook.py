"""How the war stands: each side's goal, where the points came from, and what may come next."""

from collections.abc import Sequence

from hexnb.engine.events import Event
from hexnb.engine.state import Score
from hexnb.engine.words import decimal
from hexnb.games.hack_and_sack.rules.movement import outlooks
from hexnb.games.hack_and_sack.rules.movement_phase import rested
from hexnb.games.hack_and_sack.rules.state import State
from hexnb.games.hack_and_sack.rules.transport import landing_hexes
from hexnb.games.hack_and_sack.rules.units import JERSEY, KRYLON
from hexnb.games.hack_and_sack.rules.victory import points_in
from hexnb.presenter.controls import Table

LABELS = {KRYLON: "Krylons", JERSEY: "New Jersey"}


def goal(state: State, side: str | None) -> str:
    """Say how a side wins."""
    scenario = state.setup.scenario
    if not scenario.victory:
        return scenario.about
    scoring = "Each city scores 1 VP a turn, and each kill its Attack."
    if not scenario.turn_limit:
        return f"The Krylons win by holding every city at once. {scoring}"
    when = f"after turn {scenario.turn_limit}"
    if side == KRYLON:
        return f"Have more VP {when}, or hold every city at once. {scoring}"
    if side == JERSEY:
        return f"Keep a city, and have as many VP as the Krylons {when}. {scoring}"
    return f"Most VP {when} wins, unless the Krylons take every city first. {scoring}"


def score_sources(state: State, log: Sequence[Event]) -> Table:
    """Add up the log's points by source. What it does not explain gets a row of its own."""
    rows: dict[str, dict[str, Score]] = {s: dict.fromkeys(LABELS, 0) for s in ("Cities", "Kills")}
    for source, side, points in (entry for event in log for entry in points_in(event)):
        rows.setdefault(source, dict.fromkeys(LABELS, 0))[side] += points
    rest = {side: state.score[side] - sum(row[side] for row in rows.values()) for side in LABELS}
    if any(rest.values()):
        rows["Other"] = rest
    cells = [[source, *map(decimal, row.values())] for source, row in rows.items()]
    return Table(["VP from", *LABELS.values()], cells)


def enemy_reach(state: State, side: str) -> set[str]:
    """Find where the enemy could march, fly or land, with all its movement points back."""
    state, hexes = rested(state), set[str]()
    for unit in (u for u in state.units.values() if u.side != side and not u.carrier):
        stops = [h for h in (unit.hex, *outlooks(state, unit)) if h in state.setup.map]
        hexes.update(h for h in stops if h != unit.hex)
        for unit_type in {state.counter(passenger).type for passenger in state.cargo(unit)}:
            hexes.update(*(landing_hexes(state.setup, unit_type, h, state.at) for h in stops))
    return hexes
