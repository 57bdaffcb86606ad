"""The umpire's changes to a position. Each gives a new, checked state and advances nothing."""

from collections.abc import Mapping
from typing import Any

from hexnb.engine.errors import HexnbError, one_of
from hexnb.engine.plain import plain, position_of
from hexnb.engine.rules import Rules
from hexnb.engine.scenario import settle_options
from hexnb.engine.state import State, Unit
from hexnb.files import position


def _by_id(fields: Mapping[str, Any]) -> dict[str, Any]:
    return {key: value.id if isinstance(value, Unit) else value for key, value in fields.items()}


def added(
    rules: Rules[Any], state: State[Any], kind: object, at: object, fields: Mapping[str, Any]
) -> tuple[State[Any], Unit]:
    """Add a counter, leaving the position as a whole unchecked so that more can follow."""
    name = one_of("kind of counter", kind, state.setup.counters)
    data = rules.new_unit(state, name, state.setup.map.hex(at), _by_id(fields))
    unit = position.read_unit(rules, state, data, name)
    if unit.id in state.units or unit.id in state.bodies:
        raise HexnbError(f"There is already a unit called {unit.id!r}.")
    return rules.edited(state, None, unit), unit


def changed(
    rules: Rules[Any], state: State[Any], unit: Unit, fields: Mapping[str, Any]
) -> State[Any]:
    """Change fields of a unit in play."""
    if not fields:
        raise HexnbError("Say what to change, like edit(unit, hex='0812').")
    if fields.get("id", unit.id) != unit.id or fields.get("kind", unit.kind) != unit.kind:
        raise HexnbError("A unit keeps its id and kind. Remove it, and place another.")
    if "hex" in fields:
        state.setup.map.hex(fields["hex"])
    new = position.read_unit(rules, state, {**plain(unit), **_by_id(fields)}, unit.id)
    edited: State[Any] = rules.mend(rules.edited(state, unit, new))
    return edited


def with_other_rules(
    rules: Rules[Any], state: State[Any], options: object, overrides: Any
) -> State[Any]:
    """Carry a position over to other optional rules, or other values in the components."""
    setup = state.setup
    chosen = settle_options(rules.options, setup.options, {} if options is None else options)
    parts = setup.components.overridden({} if overrides is None else overrides)
    return position.read(
        rules, rules.empty(rules.make_setup(setup.scenario, chosen, parts)), position_of(state)
    )


def jumped(rules: Rules[Any], state: State[Any], turn: object, phase: object) -> State[Any]:
    """Go to the start of a phase. A game that was over is open again."""
    turn, phase = state.turn if turn is None else turn, state.phase if phase is None else phase
    return position.read(rules, state, {"turn": turn, "phase": phase, "stack": [], "result": None})
