"""Carrying out a unit move against the true position: attacks (8.3), overruns (11.0) and 13.3."""

from collections.abc import Sequence
from itertools import takewhile

from hexnb.games.hot_spot.rules.groups import Group
from hexnb.games.hot_spot.rules.losses import eliminate
from hexnb.games.hot_spot.rules.overruns import can_be_overrun
from hexnb.games.hot_spot.rules.second_movement import can_be_caught
from hexnb.games.hot_spot.rules.state import Path, Step, Unit, put_under
from hexnb.games.hot_spot.rules.unit_paths import can_drive_on, cost_of


def advance(step: Step, group: Group, path: Path) -> Path:
    """Go along a checked path until it ends or an overrun begins. Give what is left to go."""
    state, units = group.state, group.units
    if group.hostile(group.start) and not units[0].overrunning:
        # 11.1, HO-35: vehicles that leave an enemy hex have made no attack, but an overrun.
        put_under(step, *(u.moved(u.hex, u.spent, False, None, overrunning=True) for u in units))
        _log(step, units, (group.start,), f"drives on from {group.start}.", "11.1")
        return path
    if not any(map(group.hostile, path)):
        moved = _go(step, units, path, "", "8.1")
        if path[-1] not in state.ground:
            eliminate(step, moved, "Lost in the molten rock", "8.2")
        return ()
    clear = tuple(takewhile(lambda h: not group.hostile(h), path))
    h, into = path[len(clear)], path[: len(clear) + 1]
    enemies = state.stack_of(group.enemy, h)
    kinds = [unit.kind for unit in enemies]
    step.barrier = "it has shown something of an enemy stack"
    if group.second_move and can_be_caught(kinds):
        _go(step, units, into, "", "13.3", stopped=True)
        eliminate(step, enemies, "Caught with no escort", "13.3")
    elif group.second_move:
        _go(step, units, clear, f", turned back by an escort in {h}", "HO-52", stopped=True)
    elif into != path and can_be_overrun(kinds):
        _go(step, units, into, ", to drive through", "11.1", overrunning=True)
        return path[len(into) :]
    elif group.fits(h):
        why = (
            ", to attack"
            if into == path
            else ", where the overrun is stopped and becomes an attack"
        )
        moved = _go(step, units, into, why, "8.3", came_from=group.comes_from(into))
        step.put(*(u.halted() for u in moved if not can_drive_on(state.setup, u.kind, kinds)))
    else:
        _go(step, units, clear, f", unable to overrun {h} or to stop in it", "HO-34", stopped=True)
    return ()


def _go(
    step: Step,
    units: Sequence[Unit],
    path: Path,
    why: str,
    rule: str,
    *,
    stopped: bool = False,
    came_from: str | None = None,
    overrunning: bool = False,
) -> list[Unit]:
    """Put units at the end of a path, which is empty if they were turned back at once."""
    trail, cost = (units[0].hex, *path), cost_of(path)
    moved = [u.moved(trail[-1], u.spent + cost, stopped, came_from, overrunning) for u in units]
    if path:
        put_under(step, *moved)
    else:
        step.put(*moved)
    journey = f"{trail[0]} to {trail[-1]}{why}." if path else f"stays in {trail[0]}{why}."
    _log(step, units, trail, journey, rule)
    return moved


def _log(step: Step, units: Sequence[Unit], trail: Path, journey: str, rule: str) -> None:
    """HO-39: the enemy sees a moving group's top counter, its size and its path."""
    state, top = step.state, units[0]
    ids, names = [unit.id for unit in units], state.names(units)
    step.log("move", f"{names}: {journey}", rule, top.side, units=ids, path=trail)
    shown = f"{state.name(top)} and {len(units) - 1} more" if units[1:] else names
    step.conceal(top.side, f"{shown}: {journey}")
