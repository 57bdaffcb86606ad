"""Infantry Breakdowns (10.0): splitting counters, and combining them."""

from collections.abc import Sequence
from dataclasses import replace

from hexnb.engine.errors import IllegalAction
from hexnb.engine.state import fresh_id
from hexnb.engine.words import counted
from hexnb.games.hot_spot.rules.components import MOST_SQUADS
from hexnb.games.hot_spot.rules.stacking import log_rearranging, no_room, room_in
from hexnb.games.hot_spot.rules.state import Refusal, State, Step, Unit


def are_allowed(state: State) -> bool:
    """10.0: infantry splits and combines only in Regular Movement."""
    return state.phase in ("ziegler-movement", "technocrat-movement")


def can_split(state: State, unit: Unit, squads: int = 1) -> bool:
    """10.0: only infantry splits, and each part keeps at least a squad."""
    return 0 < squads < unit.squads and state.is_infantry(unit)


def split(step: Step, unit: Unit, squads: object) -> None:
    """10.0, HO-31, HO-33: some squads become a counter of their own, with the same points spent."""
    state = step.state
    if type(squads) is not int or not can_split(state, unit, squads):
        raise IllegalAction("Only infantry splits, and each part keeps at least a squad.", "10.0")
    if room_in(state, unit.side, unit.hex) < 1:
        raise no_room(state, unit.side, unit.hex)
    part = unit.resized(squads, fresh_id(unit.kind, state.units))
    step.put(unit.resized(unit.squads - squads), part)
    text = f"{state.name(unit)} in {unit.hex} splits off {counted(squads, 'squad')}."
    log_rearranging(step, text, unit, "10.0")


def fit_one_counter(squads: int) -> bool:
    """10.0: whether so many squads can be a single counter."""
    return squads <= MOST_SQUADS


def why_not_combine(state: State, units: Sequence[Unit]) -> Refusal | None:
    """10.0: infantry in one hex, up to three squads."""
    if len(units) < 2 or not all(map(state.is_infantry, units)) or len({u.hex for u in units}) > 1:
        return "Combining takes two or more infantry counters in one hex.", "10.0"
    if len({unit.kind for unit in units}) > 1:
        return "Only infantry of one kind combines.", "10.0"
    if not fit_one_counter(sum(unit.squads for unit in units)):
        return f"A counter holds no more than {MOST_SQUADS} squads.", "10.0"
    return None


def combine(step: Step, units: Sequence[Unit]) -> None:
    """10.0, HO-33: the first counter takes in the others, and the highest of their points spent.

    Attackers will all retreat the way that it came.
    """
    if refusal := why_not_combine(step.state, units):
        raise IllegalAction(*refusal)
    whole = replace(
        units[0],
        squads=sum(unit.squads for unit in units),
        spent=max(unit.spent for unit in units),
        stopped=any(unit.stopped for unit in units),
        came_from=next((unit.came_from for unit in units if unit.came_from), None),
    )
    step.drop(*(unit.id for unit in units[1:]))
    step.put(whole)
    log_rearranging(step, f"Combined in {whole.hex}: {step.state.name(whole)}.", whole, "10.0")
