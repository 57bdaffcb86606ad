"""Stacks: their limits (9.0), their order (HO-40), and infantry breakdowns (10.0)."""

from collections.abc import Container, Sequence
from dataclasses import replace
from itertools import compress
from operator import eq

from hexnb.engine.actions import Action, shared_action
from hexnb.engine.errors import IllegalAction
from hexnb.engine.state import fresh_id
from hexnb.engine.words import counted
from hexnb.games.hot_spot.rules.components import INFANTRY, MOST_SQUADS
from hexnb.games.hot_spot.rules.state import State, Step, Unit, is_infantry, title


def hex_limit(state: State, h: str) -> tuple[int, str]:
    """9.1, 9.2: how many counters of both sides a hex holds, and the rule that says so."""
    if h in state.platforms:
        return state.setup.limit("platform-stack"), "9.2"
    return state.setup.limit("crustal-stack"), "9.1"


def room_in(state: State, side: str, h: str) -> int:
    """9.1, 9.2, 9.4: how many more of a side's counters may stop in a hex."""
    own = state.setup.limit("side-stack") - len(state.stack_of(side, h))
    return min(own, hex_limit(state, h)[0] - state.height(h))


def full_for(state: State, side: str, counters: int) -> frozenset[str]:
    """Give the hexes that have no room for so many more of a side's counters."""
    spare = state.setup.lowest_stack_limit - counters
    hexes = sorted([unit.hex for unit in state.units.values()])
    # A hex with more than `spare` counters comes up again that many places farther on.
    crowded = compress(hexes, map(eq, hexes, hexes[spare:])) if spare >= 0 else state.ground
    return frozenset([h for h in crowded if room_in(state, side, h) < counters])


def no_room(state: State, side: str, h: str) -> IllegalAction:
    """Explain a stacking limit."""
    total, rule = hex_limit(state, h)
    return IllegalAction(
        f"{h} has room for {counted(max(0, room_in(state, side, h)), 'more counter')}: "
        f"it holds {total} in all, and {state.setup.limit('side-stack')} of one side.",
        rule,
    )


def _log(step: Step, kind: str, text: str, unit: Unit, rule: str) -> None:
    step.log(kind, text, rule, unit.side, units=[unit.id], path=[unit.hex])
    step.conceal(unit.side, f"{title(unit.side)} rearranges the stack in {unit.hex}.")


def restack(step: Step, unit: Unit) -> None:
    """HO-40: bring a counter to the top of its stack."""
    step.set(units={unit.id: unit, **step.state.units})
    _log(step, "stack", f"{step.state.name(unit)} goes on top in {unit.hex}.", unit, "HO-40")


def split(step: Step, unit: Unit, squads: object) -> None:
    """10.0, HO-31, HO-33: some squads become a counter of their own, with the same points spent."""
    state = step.state
    if not is_infantry(unit) or type(squads) is not int or not 0 < squads < unit.squads:
        raise IllegalAction("Only infantry splits, and each part keeps at least a squad.", "10.0")
    if room_in(state, unit.side, unit.hex) < 1:
        raise no_room(state, unit.side, unit.hex)
    part = replace(unit, id=fresh_id(unit.kind, state.units), squads=squads)
    step.put(replace(unit, squads=unit.squads - squads), part)
    text = f"{state.name(unit)} in {unit.hex} splits off {counted(squads, 'squad')}."
    _log(step, "stack", text, unit, "10.0")


def why_not_combine(units: Sequence[Unit]) -> tuple[str, str] | None:
    """10.0, HO-33: infantry in one hex, up to three squads, with one way to retreat."""
    if len(units) < 2 or not all(map(is_infantry, units)) or len({u.hex for u in units}) > 1:
        return "Combining takes two or more infantry counters in one hex.", "10.0"
    if sum(unit.squads for unit in units) > MOST_SQUADS:
        return f"A counter holds no more than {MOST_SQUADS} squads.", "10.0"
    if len({unit.came_from for unit in units}) > 1:
        return "Attackers combine only if they came from the same hex.", "HO-33"
    return None


def combine(step: Step, units: Sequence[Unit]) -> None:
    """10.0, HO-33: the first counter takes in the others, and the highest of their points spent."""
    if refusal := why_not_combine(units):
        raise IllegalAction(*refusal)
    whole = replace(
        units[0],
        squads=sum(unit.squads for unit in units),
        spent=max(unit.spent for unit in units),
        stopped=any(unit.stopped for unit in units),
    )
    step.drop(*(unit.id for unit in units[1:]))
    step.put(whole)
    _log(step, "stack", f"Combined in {whole.hex}: {step.state.name(whole)}.", whole, "10.0")


def rearrangements(
    state: State, side: str, full: Container[str], *, breakdowns: bool
) -> list[Action]:
    """List each way to restack, split or combine. There is no room to split in `full` hexes."""
    actions, divisible = [], INFANTRY[side] if breakdowns else None
    topped: set[str] = set()
    small: list[Unit] = []
    for unit in state.units.values():
        if unit.side != side:
            continue
        if unit.hex in topped:
            actions.append(shared_action("restack", unit.id))
        topped.add(unit.hex)
        if unit.kind == divisible:
            if unit.squads > 1 and unit.hex not in full:
                actions.append(shared_action("split", unit.id, choice=1))
            if unit.squads < MOST_SQUADS:
                for other in small:
                    if other.hex == unit.hex and not why_not_combine((other, unit)):
                        actions.append(shared_action("combine", (other.id, unit.id)))
                small.append(unit)
    return actions
