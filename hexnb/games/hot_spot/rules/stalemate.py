"""Our own rule against games that go nowhere (HO-60). It is the option `stalemate`."""

from collections.abc import Sequence

from hexnb.games.hot_spot.rules.damage import platform_turns_left
from hexnb.games.hot_spot.rules.state import State


def is_counting(state: State) -> bool:
    """HO-60: the rule is in play once the platforms' time is up."""
    return platform_turns_left(state) < 0 and bool(state.setup.options["stalemate"])


def turns_left(state: State) -> int:
    """HO-60: the quiet turns still to pass. It goes below 0 while an engineer is getting nearer."""
    return state.setup.limit("stalemate-turns") - state.quiet_turns


def _measured(state: State) -> dict[str, tuple[int, ...]]:
    """Add each engineer's present distance from the middle of Central to its record."""
    distances = state.setup.geography.to_center
    return {
        unit.id: (*state.approaches.get(unit.id, ()), distances[unit.hex])
        for unit in state.units.values()
        if state.is_engineer(unit)
    }


def watched(state: State) -> State:
    """Note where the engineers start from, if a count is beginning."""
    if state.approaches or not is_counting(state) or not state.setup.scenario.victory:
        return state
    return state.evolve(approaches=_measured(state))


def after_turn(state: State) -> State:
    """HO-60: count the turn if it was quiet. After a loss, the records start afresh too."""
    counts = state.quiet and platform_turns_left(state) < 0
    quiet_turns = state.quiet_turns + 1 if counts else state.quiet_turns
    approaches = _measured(state) if quiet_turns and state.approaches else {}
    return state.evolve(quiet_turns=quiet_turns, approaches=approaches)


def _gained(distances: Sequence[int], turns: int) -> bool:
    """Say whether the last so many turns brought an engineer nearer than any before them."""
    start = max(1, len(distances) - turns)
    return len(distances) > 1 and min(distances[start:]) < min(distances[:start])


def is_reached(state: State) -> bool:
    """HO-60: the count has run out, and no engineer is still getting nearer to Central.

    Only a new best is a gain, so that pacing up and down cannot keep a game going for ever. The
    second test is for an engineer that is on its way back after being carried off.
    """
    overdue, span = -turns_left(state), state.setup.limit("stalemate-turns")
    if overdue < 0 or not state.quiet or not state.setup.options["stalemate"]:
        return False
    return not any(
        _gained(distances, span) or _gained(distances[-overdue - 2 :], 1)
        for distances in state.approaches.values()
    )
