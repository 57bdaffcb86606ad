"""What each scenario is played for, and where the points have come from."""

from collections.abc import Sequence

from hexnb.engine.events import Event
from hexnb.engine.state import Score
from hexnb.engine.words import counted, decimal
from hexnb.games.hnakra_wars.rules.attack_segment import fine_for_a_hross, share_of_a_kill
from hexnb.games.hnakra_wars.rules.combat import result_of
from hexnb.games.hnakra_wars.rules.components import MISS, NEUTRAL, Setup
from hexnb.games.hnakra_wars.rules.endings import merit
from hexnb.games.hnakra_wars.rules.state import State
from hexnb.presenter.controls import Table

_ALONE, _SHARED, _FINES = "Hnéraki killed alone", "Shared kills", "Fines for hrossa"


def goal(setup: Setup) -> str:
    """Say how the game is won, which is the same for every side."""
    terms, limit = setup.terms, setup.scenario.turn_limit
    if not setup.scenario.victory:
        return "Nobody wins here: this ice is for trying things out."
    if not terms["attacks"]:
        return "Do nothing. Nobody can attack and nobody wins, so call it a day when you like."
    if terms["doomsday"] and setup.options["bombs"]:
        return (
            "Make the most unaided kills before the hnakra sets off its bomb, "
            f"which it does on turn {terms['doomsday']}."
        )
    when = f"in {counted(limit, 'turn')}" if limit else "before the last one dies"
    aim = "Kill the most hnéraki (sharks)" if setup.sides[1:] else "Kill hnéraki (sharks)"
    if fine := fine_for_a_hross(setup):
        worth = f"costs {fine}" if fine > 0 else f"scores {-fine}"
        return f"{aim} {when}. Each scores 1, and any hross (seal) that you kill {worth}."
    if terms["chase"]:
        return f"{aim} {when}. They always flee, so you may want to call it a day."
    return f"{aim} {when}. {'Only unaided kills count' if terms['doomsday'] else 'Each scores 1'}."


def sources(state: State, log: Sequence[Event]) -> Table:
    """Go through the kills in the log. What they do not explain came from edits or house rules."""
    setup, fine = state.setup, fine_for_a_hross(state.setup)
    killers: dict[str, set[str]] = {}
    earned: dict[tuple[str, str], Score] = {}
    for event in log:
        if event.kind in ("battle", "blast") and event.side in setup.sides:
            if result_of(event) != MISS:
                killers.setdefault(event.units[-1], set()).add(event.side)
        elif event.kind == "destroyed" and event.units:
            sides = killers.pop(event.units[0], set())
            row, points = _SHARED if len(sides) > 1 else _ALONE, share_of_a_kill(len(sides))
            if event.side != NEUTRAL:
                row, points = _FINES, -(fine or 0)
            for side in sides:
                earned[row, side] = earned.get((row, side), 0) + points
    names = [_ALONE, *([] if setup.terms["doomsday"] else [_SHARED]), *([_FINES] if fine else [])]
    rows = {name: [earned.get((name, side), 0) for side in setup.sides] for name in names}
    rest = [merit(state, s) - sum(earned.get((n, s), 0) for n in names) for s in setup.sides]
    rows |= {"Other": rest} if any(rest) else {}
    head = ["Points", *(side.capitalize() for side in setup.sides)]
    return Table(head, [[name, *map(decimal, row)] for name, row in rows.items()])
