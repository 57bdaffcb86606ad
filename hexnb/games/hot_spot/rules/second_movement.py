"""Hovercraft Second Movement (13.0): how it differs from Regular Movement."""

from collections.abc import Iterable

from hexnb.games.hot_spot.rules.components import Setup
from hexnb.games.hot_spot.rules.damage import roll_for_stress
from hexnb.games.hot_spot.rules.state import State, Step

SECOND_MOVEMENT = "ziegler-second-movement"


def is_second_move(state: State, side: str) -> bool:
    """13.1: whether a side is moving for the second time this turn."""
    return state.phase == SECOND_MOVEMENT and side == state.phasing


def moves_twice(setup: Setup, kind: str) -> bool:
    """13.1: only hovercraft move a second time."""
    return kind in setup.hovercraft


def second_allowance(setup: Setup, kind: str) -> int:
    """13.1: the hexes that a kind of unit may go in this phase."""
    return setup.limit("second-move") if moves_twice(setup, kind) else 0


def can_be_caught(setup: Setup, kinds: Iterable[str]) -> bool:
    """13.3: hovercraft destroy a stack of nothing but engineers, and enter no other."""
    return setup.engineers.issuperset(kinds)


def roll_for_second_stress(step: Step) -> None:
    """13.2, HO-28: roll for the hexes that hovercraft entered, unless they have had their roll."""
    entered = {unit.hex for unit in step.state.units.values() if unit.spent}
    roll_for_stress(step, entered.difference(step.state.stressed))
