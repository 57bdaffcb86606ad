"""The umpire's changes to a position. Each gives a new, checked state and advances nothing."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import Any, NamedTuple

from hexnb.engine.errors import HexnbError
from hexnb.engine.events import Event
from hexnb.engine.history import Moment
from hexnb.engine.plain import plain
from hexnb.engine.rules import Rules
from hexnb.engine.state import State
from hexnb.files import position


class Edited(NamedTuple):
    """A position after an edit, what was done in words, and the piece that it was done to."""

    state: State[Any]
    what: str
    piece: Any = None

    def after(self, before: Moment) -> Moment:
        """Write the edit into the history."""
        state = self.state
        event = Event(state.turn, state.phase, "edit", f"Edit: {self.what}.", "edit")
        if state.setup.has_secrets:
            event = replace(event, audience=(), cover=replace(event, text="Edit by the umpire."))
        return Moment(state, before, before.index + 1, before.drawn, (), (event,))


Edit = Callable[[Rules[Any], State[Any]], Edited]


def place(kind: object, at: object, fields: Mapping[str, Any]) -> Edit:
    """Put a new counter on the map."""

    def edit(rules: Rules[Any], state: State[Any]) -> Edited:
        state, unit = position.added(rules, state, kind, at, fields)
        state = rules.mend(state)
        return Edited(state, f"{unit.id} is placed in {unit.hex}", state.piece(unit.id))

    return edit


def change(name: object, fields: Mapping[str, Any]) -> Edit:
    """Change fields of a piece in play."""

    def edit(rules: Rules[Any], state: State[Any]) -> Edited:
        old = state.piece(name)
        if not fields:
            raise HexnbError("Say what to change, like edit(unit, hex='0812').")
        if fields.get("id", old.id) != old.id or fields.get("kind", old.kind) != old.kind:
            raise HexnbError("A unit keeps its id and kind. Remove it, and place another.")
        if "hex" in fields:
            state.setup.map.hex(fields["hex"])
        new = position.read_unit(rules, state, {**plain(old), **position.by_id(fields)}, old.id)
        state = rules.mend(rules.edited(state, old, new))
        new = state.piece(old.id)
        told = ", ".join(f"{key} = {getattr(new, key)}" for key in fields)
        return Edited(state, f"{old.id} is changed ({told})", new)

    return edit


def remove(name: object) -> Edit:
    """Take a piece off the map, with all that it carries."""

    def edit(rules: Rules[Any], state: State[Any]) -> Edited:
        old = state.piece(name)
        return Edited(rules.mend(rules.edited(state, old, None)), f"{old.id} is removed")

    return edit


def jump(turn: object, phase: object) -> Edit:
    """Go to the start of a phase. A game that was over is open again."""

    def edit(rules: Rules[Any], state: State[Any]) -> Edited:
        when = {
            "turn": state.turn if turn is None else turn,
            "phase": state.phase if phase is None else phase,
        }
        state = position.read(rules, state, {**when, "stack": [], "result": None})
        return Edited(state, f"jump to turn {state.turn}, {state.phase}")

    return edit
