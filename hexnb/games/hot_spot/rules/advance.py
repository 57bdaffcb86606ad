"""Carrying out a unit move against the true position: attacks (8.3), overruns (11.0) and 13.3."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import takewhile
from typing import Any

from hexnb.engine.actions import Action
from hexnb.engine.errors import HexnbError
from hexnb.engine.flow import Frame
from hexnb.games.hot_spot.rules.components import ASSAULT_RESULTS, ENGINEER, ZIEGLER, around
from hexnb.games.hot_spot.rules.losses import Casualty, eliminate
from hexnb.games.hot_spot.rules.state import State, Step, Unit, is_infantry, put_under
from hexnb.games.hot_spot.rules.unit_paths import Group, Path


def advance(step: Step, party: Group, path: Path) -> None:
    """Go along a checked path until it ends, or the enemy has a say."""
    state, units = party.state, party.units
    if not any(map(party.hostile, path)):
        moved = _go(step, units, path, "", "8.1")
        if path[-1] not in state.ground:
            eliminate(step, moved, "Lost in the molten rock", "8.2")
        return
    clear = tuple(takewhile(lambda h: not party.hostile(h), path))
    h, into = path[len(clear)], path[: len(clear) + 1]
    enemies = state.stack_of(party.enemy, h)
    step.barrier = "it has shown something of an enemy stack"
    if party.second and all(unit.kind == ENGINEER for unit in enemies):
        _go(step, units, into, "", "13.3", stopped=True)
        eliminate(step, enemies, "Caught with no escort", "13.3")
    elif party.second:
        _go(step, units, clear, f", turned back by an escort in {h}", "HO-52", stopped=True)
    elif into != path and all(map(is_infantry, enemies)):
        _go(step, units, into, ", to drive through", "11.1", overrunning=True)
        step.push(Overrun(path[len(into) :]))
    elif party.fits(h):
        why = (
            ", to attack"
            if into == path
            else ", where the overrun is stopped and becomes an attack"
        )
        _go(step, units, into, why, "8.3", stopped=True, came_from=(party.start, *clear)[-1])
    else:
        _go(step, units, clear, f", unable to overrun {h} or to stop in it", "HO-31", stopped=True)


def _go(
    step: Step, units: Sequence[Unit], path: Path, why: str, rule: str, **fields: Any
) -> list[Unit]:
    """HO-39: the enemy sees a moving group's top counter, its size and its path."""
    state, top = step.state, units[0]
    trail = (top.hex, *path)
    changes = {"hex": trail[-1], "overrunning": False, **fields}
    moved = [replace(unit, spent=unit.spent + len(path), **changes) for unit in units]
    if path:
        put_under(step, *moved)
    else:
        step.put(*moved)
    journey = f"{trail[0]} to {trail[-1]}{why}." if path else f"stays in {trail[0]}{why}."
    ids = [unit.id for unit in units]
    step.log("move", f"{state.names(units)}: {journey}", rule, top.side, units=ids, path=trail)
    others = f" and {len(units) - 1} more" if units[1:] else ""
    step.conceal(top.side, f"{state.name(top)}{others}: {journey}")
    return moved


def overrunners(state: State) -> list[Unit]:
    """List the counters that are driving through an enemy hex."""
    return [unit for unit in state.units.values() if unit.overrunning]


@dataclass(frozen=True)
class Overrun(Frame[State]):
    """11.2, HO-36: as each counter leaves along `path`, Ziegler may assault it with one die."""

    name = "overrun"
    reaction = True
    rule = "11.2"
    phases = ("technocrat-movement",)
    path: Path
    passed: int = 0

    def side(self, state: State) -> str:
        return ZIEGLER

    def prompt(self, state: State) -> str:
        column = overrunners(state)
        if self._is_over(state):
            return "The overrun is past. Let the survivors go on."
        who = f"Counter {self.passed + 1} of {len(column)}" if column[1:] else state.name(column[0])
        return f"{who} is driving through your infantry in {column[0].hex}. Assault it?"

    def _is_over(self, state: State) -> bool:
        column = overrunners(state)
        return self.passed >= len(column) or not state.stack_of(ZIEGLER, column[0].hex)

    def actions(self, state: State) -> list[Action]:
        return (
            [Action("decline")] if self._is_over(state) else [Action("assault"), Action("decline")]
        )

    def automatic(self, state: State) -> Action | None:
        return Action("decline") if self._is_over(state) else None

    def on_assault(self, step: Step, action: Action) -> None:
        state = step.state
        if self._is_over(state):
            raise self.out_of_place(state, action)
        unit = overrunners(state)[self.passed]
        result = state.setup.tables["close-assault"][str(step.roll("close assault"))]
        text = f"Close assault in {unit.hex}: {ASSAULT_RESULTS[result]}."
        step.log("battle", text, self.rule, ZIEGLER, path=[unit.hex])
        if result == "overrunner":
            eliminate(step, [unit], "Lost to the close assault", self.rule)
            return
        step.swap(replace(self, passed=self.passed + 1))
        if result == "squad":
            step.push(Casualty(ZIEGLER, unit.hex))

    def on_decline(self, step: Step, action: Action) -> None:
        if not self._is_over(step.state):
            step.swap(replace(self, passed=self.passed + 1))
            step.log("decline", "Ziegler lets it pass.", self.rule, ZIEGLER)
            return
        step.pop()
        if column := overrunners(step.state):
            advance(step, Group(step.state, column), self.path)

    def mended(self, state: State) -> Frame[State] | None:
        column = overrunners(state)
        if not column:
            return None
        if (
            self.passed < 0
            or not self.path
            or any(self.path[0] not in around(u.hex) for u in column)
        ):
            raise HexnbError("An overrun goes on from its hex into the next. Finish it first.")
        return self
