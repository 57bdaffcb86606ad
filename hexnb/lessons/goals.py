"""What an assignment's goals mean in a position: their words and their checks."""

from __future__ import annotations

from collections.abc import Sequence
from functools import partial
from typing import TYPE_CHECKING, Any

from hexnb.engine.actions import several
from hexnb.engine.errors import HexnbError, one_of, whole_number
from hexnb.engine.state import State
from hexnb.engine.words import percent
from hexnb.files.assignments import MOST_TURNS, Assignment, Goal
from hexnb.lessons.attempt import Terms
from hexnb.lessons.judging import Aim, Judge
from hexnb.session.table import Table
from hexnb.session.traits import table_of

if TYPE_CHECKING:
    from hexnb.session.game import Game

# These are true at the start, so they count only once the assignment has run its length.
LASTING = ("hold", "keep")


def judge_of(assignment: Assignment, table: Table) -> Judge:
    """Set an assignment at the position on show, or say why it does not fit."""
    terms = Terms.at(table, assignment.seed, assignment.last_turn)
    if terms.last_turn is not None:
        turn = terms.state.turn
        whole_number("last_turn", terms.last_turn, turn, turn + MOST_TURNS - 1)
    for goal in assignment.goals:
        check_fits(goal, terms)
    aims = [Aim(partial(_check, goal, terms), goal.needed) for goal in assignment.goals]
    return Judge(terms, aims, assignment.idea)


def check_fits(goal: Goal, terms: Terms) -> None:
    """Refuse a goal that names what the position lacks."""
    state = terms.state
    if goal.hex is not None:
        state.map.hex(goal.hex)
    if goal.unit is not None:
        unit = state.units[one_of("unit", goal.unit, state.units)]
        if (unit.side == terms.side) != (goal.kind == "keep"):
            side = terms.start.definition.rules.side_titles[terms.side]
            whose = "one of their own" if goal.kind == "keep" else "an enemy's"
            raise HexnbError(f"Students play {side}, so a unit to {goal.kind} must be {whose}.")
    if goal.kind == "win" and not state.setup.scenario.victory:
        raise HexnbError("Nobody can win a game that never ends. Give it a turn limit first.")


def words(goal: Goal, state: State[Any], last_turn: int | None) -> str:
    """Put a goal into a sentence."""
    by, until = (f" {w} the end of turn {last_turn}" if last_turn else "" for w in ("by", "until"))
    what = {
        "reach": f"Get a unit to {goal.hex}{by}",
        "hold": f"Hold {goal.hex}{until}",
        "destroy": f"Destroy {_called(goal, state)}{by}",
        "keep": f"Keep {_called(goal, state)} in play{until}",
        "win": f"Win{by}",
    }[goal.kind]
    if not goal.needed:
        return f"{what}."
    if goal.needed == 1:
        return f"{what}, whatever the dice."
    return f"{what}, with a chance of {percent(goal.needed)}."


def flags(goals: Sequence[Goal]) -> list[str]:
    """List the hexes to mark."""
    return [goal.hex for goal in goals if goal.hex]


def _called(goal: Goal, state: State[Any]) -> str:
    unit = state.units.get(goal.unit or "")
    return f"the {state.setup.counters[unit.kind].name} in {unit.hex}" if unit else str(goal.unit)


def _check(goal: Goal, terms: Terms, game: Game) -> bool | str:
    state = table_of(game).timeline.now.state
    if goal.kind == "win":
        return bool(state.result and terms.side in state.result.winners) or "You have not won."
    if goal.hex:
        sides = {unit.side for unit in state.units.values() if unit.hex == goal.hex}
        if terms.side not in sides:
            return f"You have no unit in {goal.hex}."
        if goal.kind == "hold" and len(sides) > 1:
            return f"An enemy is in {goal.hex} too."
    elif _is_lost(str(goal.unit), table_of(game)) != (goal.kind == "destroy"):
        called = _called(goal, terms.state).replace(" in ", " from ")
        return f"You have {'lost' if goal.kind == 'keep' else 'not destroyed'} {called}."
    if goal.kind in LASTING and not terms.is_over(state):
        return "Play on to the end of the assignment, and check again."
    return True


def _is_lost(name: str, table: Table) -> bool:
    now, departures = table.timeline.now, table.definition.rules.departures
    orders = (action for moment in now.back() for action in moment.actions)
    return name not in now.state.units and not any(
        action.kind in departures and name in several(action.unit) for action in orders
    )
