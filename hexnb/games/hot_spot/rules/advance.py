"""Carrying out a unit move against the true position: attacks (8.3), overruns (11.0) and 13.3."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import takewhile

from hexnb.engine.house import House
from hexnb.games.hot_spot.rules.groups import Group
from hexnb.games.hot_spot.rules.house_paths import TRIFLE, whole_if_near
from hexnb.games.hot_spot.rules.losses import eliminate
from hexnb.games.hot_spot.rules.overruns import can_be_overrun
from hexnb.games.hot_spot.rules.second_movement import can_be_caught
from hexnb.games.hot_spot.rules.stacking import room_in
from hexnb.games.hot_spot.rules.state import Path, Step, Unit, enemy_of, put_under
from hexnb.games.hot_spot.rules.unit_paths import HOUSE_RULES, can_drive_on


def advance(step: Step, group: Group, path: Path) -> Path:
    """Go along a checked path until it ends or an overrun begins. Give what is left to go."""
    state, units = group.state, group.units
    if group.hostile(group.start) and not units[0].overrunning:
        # 11.1, HO-35: vehicles that leave an enemy hex have made no attack, but an overrun.
        put_under(step, *(u.moved(u.hex, u.spent, False, None, overrunning=True) for u in units))
        _log(step, units, (group.start,), f"drives on from {group.start}.", "11.1")
        return path
    if not any(map(group.hostile, path)):
        moved = _go(step, group, path, "", "8.1")
        if path[-1] not in state.ground:
            eliminate(step, moved, "Lost in the molten rock", "8.2")
        return ()
    clear = tuple(takewhile(lambda h: not group.hostile(h), path))
    h, into = path[len(clear)], path[: len(clear) + 1]
    enemies = state.stack_of(group.enemy, h)
    kinds = [unit.kind for unit in enemies]
    step.barrier = "it has shown something of an enemy stack"
    if group.second_move and can_be_caught(state.setup, kinds):
        if _go(step, group, into, "", "13.3", stopped=True):
            eliminate(step, enemies, "Caught with no escort", "13.3")
    elif group.second_move:
        _go(step, group, clear, f", turned back by an escort in {h}", "HO-52", stopped=True)
    elif into != path and can_be_overrun(state.setup, kinds):
        if _go(step, group, into, ", to drive through", "11.1", overrunning=True):
            return path[len(into) :]
    elif group.fits(h):
        why = (
            ", to attack"
            if into == path
            else ", where the overrun is stopped and becomes an attack"
        )
        moved = _go(step, group, into, why, "8.3", came_from=group.comes_from(into))
        step.put(*(u.halted() for u in moved if not can_drive_on(state.setup, u.kind, kinds)))
    else:
        _go(step, group, clear, f", unable to overrun {h} or to stop in it", "HO-34", stopped=True)
    return ()


def _go(
    step: Step,
    group: Group,
    path: Path,
    why: str,
    rule: str,
    *,
    stopped: bool = False,
    came_from: str | None = None,
    overrunning: bool = False,
) -> list[Unit]:
    """Put units at the end of a path, which is empty if they were turned back at once.

    Give those that get there.
    """
    units, trail = group.units, (group.start, *path)
    moved = [
        u.moved(trail[-1], _spent(group, u, path), stopped, came_from, overrunning) for u in units
    ]
    if path and group.house and group.house.hazards:
        return _go_warily(step, group, group.house.house, trail, moved, why, rule)
    if path:
        put_under(step, *moved)
    else:
        step.put(*moved)
    journey = f"{trail[0]} to {trail[-1]}{why}." if path else f"stays in {trail[0]}{why}."
    _log(step, units, trail, journey, rule)
    return moved


def _spent(group: Group, unit: Unit, path: Path) -> float:
    cost = group.cost(unit, path)
    if not group.house:
        return unit.spent + cost
    # An overrun goes on as it was ordered, even if a house rule has since raised the price.
    spent = whole_if_near(unit.spent + min(cost, max(0, group.points_of(unit))))
    return spent or (TRIFLE if path else unit.spent)


def _go_warily(
    step: Step, group: Group, house: House, trail: Path, moved: list[Unit], why: str, rule: str
) -> list[Unit]:
    """Go hex by hex, and tell the house rules of each counter. `moved` is how they should end."""
    going, logged = dict(zip(group.units, moved, strict=True)), 0
    for n, h in enumerate(trail[1:], 1):
        last = n == len(trail) - 1
        there = {
            u: end if last else u.moved(h, _spent(group, u, trail[1 : n + 1]), False, None, False)
            for u, end in going.items()
        }
        put_under(step, *there.values())
        mark = len(step.events)
        fates, lost = {}, defaultdict(list)
        for u, unit in there.items():
            fates[u] = house.enter(step, unit, h)
            if fates[u] == "eliminate":
                # No rule is called after the one that eliminates, so its entry is the last.
                lost[step.events[-1].rule].append(unit)
        if last or step.events[mark:]:
            # The way so far is one entry, and it goes before what the rules have said.
            said, step.events[mark:] = step.events[mark:], []
            journey = f"{trail[logged]} to {h}{why if last else ''}."
            _log(step, list(going), trail[logged : n + 1], journey, rule)
            step.events += said
            logged = n
        for cause, units in lost.items():
            eliminate(step, units, f"Lost in {h}", cause)
        stopped = [u for u in going if fates[u] == "stop"]
        # Where the move was to end anyway, there is room.
        short = [u for u in stopped if not last or there[u].overrunning]
        step.put(*(there[u].halted() for u in stopped if u not in short))
        going = {u: end for u, end in going.items() if fates[u] != "eliminate" and u not in short}
        if short:
            passing = [there[u] for u in going]
            step.drop(*(unit.id for unit in (*short, *passing)))
            for u in short:
                _stop_short(step, there[u], trail[: n + 1], HOUSE_RULES)
            step.put(*passing)
        if not going:
            break
    return [step.state.units[unit.id] for unit in going]


def _stop_short(step: Step, unit: Unit, trail: Path, rule: str) -> None:
    """Put down a counter that a house rule has stopped, in the last hex of its way with room."""
    state = step.state
    n = max((n for n, h in enumerate(trail) if room_in(state, unit.side, h) > 0), default=None)
    if n is None:
        eliminate(step, [unit], f"No room in {unit.hex}", rule)
        return
    attacks = n > 0 and state.stack_of(enemy_of(unit.side), trail[n])
    step.put(unit.moved(trail[n], unit.spent, True, trail[n - 1] if attacks else None, False))
    if trail[n] != unit.hex:
        _log(step, [unit], trail[n:][::-1], f"back to {trail[n]}, since {unit.hex} is full.", rule)


def _log(step: Step, units: Sequence[Unit], trail: Path, journey: str, rule: str) -> None:
    """HO-39: the enemy sees a moving group's top counter, its size and its path."""
    state, top = step.state, units[0]
    ids, names = [unit.id for unit in units], state.names(units)
    step.log("move", f"{names}: {journey}", rule, top.side, units=ids, path=trail)
    shown = f"{state.name(top)} and {len(units) - 1} more" if units[1:] else names
    step.conceal(top.side, f"{shown}: {journey}")
