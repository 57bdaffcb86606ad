"""Targets (VIII): whom a unit can hit, and whom it must."""

from collections.abc import Mapping
from typing import NamedTuple

from hexnb.games.hack_and_sack.rules.components import Setup
from hexnb.games.hack_and_sack.rules.units import (
    BATTLESHIP,
    COW,
    LAND,
    LAWYER,
    LONGSHIP,
    WATER,
    Unit,
)


class Targets(NamedTuple):
    """The enemies that one unit may attack, whether it must, and whether it must take one alone."""

    units: list[Unit]
    obliged: bool = False
    alone: bool = False


def types_hit_by(setup: Setup, kind: str) -> tuple[str, ...]:
    """VIII, HS-29: like fights like, but Longships and the battleship hit land as well."""
    return (
        (LAND, WATER)
        if setup.roles[kind] in (LONGSHIP, BATTLESHIP)
        else (setup.counters[kind].type,)
    )


def range_of(setup: Setup, condition: str, kind: str) -> int:
    """IV.6, V.10: how far a kind of unit can attack."""
    return 1 if condition == "haze" else setup.counters[kind].range


def targets_from(
    setup: Setup, condition: str, enemies: Mapping[str, Unit], kind: str, h: str
) -> Targets:
    """VIII, V.5: the targets of a kind of unit in a hex, among enemies given by their hexes."""
    counters, hexmap = setup.counters, setup.map
    if not counters[kind].attack:
        return Targets([])
    types = types_hit_by(setup, kind)
    beside = [enemies[n] for n in setup.neighbors[h] if n in enemies]
    near = [enemy for enemy in beside if counters[enemy.kind].type in types] if beside else []
    # HS-51: any neighbor but the cow creates the duty.
    obliged = bool(near) and any(setup.roles[enemy.kind] != COW for enemy in near)
    if obliged and (lawyers := [enemy for enemy in near if setup.roles[enemy.kind] == LAWYER]):
        return Targets(lawyers, obliged=True, alone=True)
    # HS-36: distant fire meets that duty too.
    if (limit := range_of(setup, condition, kind)) > 1:
        near = [
            enemy
            for enemy in enemies.values()
            if counters[enemy.kind].type in types and hexmap.distance(h, enemy.hex) <= limit
        ]
    return Targets(near, obliged)


class SideTargets(NamedTuple):
    """By id: whom each unit may attack, those that must, and those that must take one alone."""

    open_to: dict[str, list[str]]
    obliged: list[str]
    alone: list[str]


def side_targets(setup: Setup, condition: str, standing: list[Unit], side: str) -> SideTargets:
    """VIII, V.9: the targets of each of a side's units that has any."""
    enemies = {unit.hex: unit for unit in standing if unit.side != side}
    found = SideTargets({}, [], [])
    counters, neighbors, is_clear = setup.counters, setup.neighbors, enemies.keys().isdisjoint
    for unit in standing:
        if unit.side == side and (
            counters[unit.kind].range > 1 or not is_clear(neighbors[unit.hex])
        ):
            foes, obliged, alone = targets_from(setup, condition, enemies, unit.kind, unit.hex)
            if not foes:
                continue
            if setup.roles[unit.kind] == COW and not alone:
                foes, alone = _weakest(setup, foes), True
            found.open_to[unit.id] = [foe.id for foe in foes]
            if obliged:
                found.obliged.append(unit.id)
            if alone:
                found.alone.append(unit.id)
    return found


def _weakest(setup: Setup, units: list[Unit]) -> list[Unit]:
    """V.9, HS-50: the lowest Defend, then the lowest Attack."""
    counters = [setup.counters[unit.kind] for unit in units]
    strengths = [(counter.defend, counter.attack) for counter in counters]
    return [unit for unit, own in zip(units, strengths, strict=True) if own == min(strengths)]
