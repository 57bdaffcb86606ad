"""Stacking (9.0): the limits on a hex, and the order of a stack (HO-40)."""

from typing import NamedTuple

from hexnb.engine.errors import IllegalAction
from hexnb.engine.words import counted
from hexnb.games.hot_spot.rules.components import Setup
from hexnb.games.hot_spot.rules.state import State, Step, Unit, enemy_of, title


class StackLimit(NamedTuple):
    """How many counters a hex holds, and the rule that says so."""

    in_all: int
    of_one_side: int
    rule: str

    def room(self, own: int, height: int) -> int:
        """9.4: how many more fit, given a side's own counters there and those of both sides."""
        return min(self.of_one_side - own, self.in_all - height)


def stack_limit(setup: Setup, on_platform: bool) -> StackLimit:
    """9.1, 9.2: a platform has one limit, for either side or both."""
    if on_platform:
        return StackLimit(setup.limit("platform-stack"), setup.limit("platform-stack"), "9.2")
    return StackLimit(setup.limit("crustal-stack"), setup.limit("side-stack"), "9.1")


def hex_limit(state: State, h: str) -> StackLimit:
    """Give the limit of the ground in a hex."""
    return stack_limit(state.setup, h in state.platforms)


def room_in(state: State, side: str, h: str) -> int:
    """9.1, 9.2, 9.4: how many more of a side's counters may stop in a hex."""
    return hex_limit(state, h).room(state.heights[side].get(h, 0), state.height(h))


def full_for(state: State, side: str, counters: int) -> frozenset[str]:
    """Give the hexes that have no room for so many more of a side's counters."""
    # A hex that stays within the lowest of the limits needs no closer look.
    safe = state.setup.lowest_stack_limit - counters
    own, theirs = state.heights[side], state.heights[enemy_of(side)]
    crowded = [h for h, n in own.items() if n + theirs.get(h, 0) > safe]
    crowded += [h for h, n in theirs.items() if n > safe] if safe >= 0 else state.ground
    return frozenset([h for h in crowded if room_in(state, side, h) < counters])


def no_room(state: State, side: str, h: str) -> IllegalAction:
    """Explain a stacking limit."""
    limit = hex_limit(state, h)
    return IllegalAction(
        f"{h} has room for {counted(max(0, room_in(state, side, h)), 'more counter')}: "
        f"it holds {limit.in_all} in all, and {limit.of_one_side} of one side.",
        limit.rule,
    )


def log_rearranging(step: Step, text: str, unit: Unit, rule: str) -> None:
    """9.5: the enemy learns only that a stack has changed."""
    step.log("stack", text, rule, unit.side, units=[unit.id], path=[unit.hex])
    step.conceal(unit.side, f"{title(unit.side)} rearranges the stack in {unit.hex}.")


def restack(step: Step, unit: Unit) -> None:
    """HO-40: bring a counter to the top of its stack."""
    step.set(units={unit.id: unit, **step.state.units}, heights=step.state.heights)
    log_rearranging(step, f"{step.state.name(unit)} goes on top in {unit.hex}.", unit, "HO-40")
