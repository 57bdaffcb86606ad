"""The overrides that a new game refuses, since its set-up could not obey them."""

from collections import Counter

from hexnb.engine.components import OVERRIDDEN, Components
from hexnb.engine.errors import HexnbError
from hexnb.engine.words import listed
from hexnb.games.hot_spot.rules import editing
from hexnb.games.hot_spot.rules.components import (
    CRUSTALS,
    PLATFORM,
    SIDE_TITLES,
    SIDES,
    SIZES,
    TECHNOCRAT,
    Setup,
)
from hexnb.games.hot_spot.rules.preparation import can_total, counters_needed, hexes_to_go
from hexnb.games.hot_spot.rules.stacking import stack_limit
from hexnb.games.hot_spot.rules.state import State


def check_shape(parts: Components) -> None:
    """Refuse the size of a hexagon that rows have replaced."""
    for size in ("radius", "central-radius") if parts.values["map"]["rows"] else ():
        if parts.mark("map", size) == OVERRIDDEN:
            raise HexnbError(f"map.rows gives the whole shape, so leave out map.{size}.")


def _shaped_by(setup: Setup) -> str:
    values = setup.components.values["map"]
    entries = ["map.rows"] if values["rows"] else ["map.radius", "map.central-radius"]
    return listed([*entries, "map.terrain"] if values["terrain"] else entries)


def check_free_set_up(setup: Setup) -> None:
    """3.2, 3.3, HO-3: refuse forces that could not all be placed."""
    counts = {kind: counter.count for kind, counter in setup.counters.items()}
    hexes, platforms = setup.limit("crustal-hexes"), counts[PLATFORM]
    fixed = len(setup.geography.fixed)
    if not can_total(hexes, {kind: counts[kind] for kind in CRUSTALS}):
        raise HexnbError(
            f"tables.limits.crustal-hexes is {hexes}, and no choice of crustals adds up to that. "
            "Change it, or the count of a crustal under counters."
        )
    if platforms > len(setup.rim) or hexes + platforms > len(setup.sheet) - fixed:
        raise HexnbError(
            f"The map ({_shaped_by(setup)}) has no room for {hexes} hexes of crustals "
            f"(tables.limits.crustal-hexes) and {platforms} platforms (counters.{PLATFORM}.count)."
        )
    for side in SIDES:
        afloat = side == TECHNOCRAT
        room = (platforms if afloat else hexes + fixed) * stack_limit(setup, afloat).room(0, 0)
        units = {
            k: n for k, n in counts.items() if k not in SIZES and setup.counters[k].side == side
        }
        if (needed := counters_needed(setup, units)) > room:
            entries = (
                f"counters.{PLATFORM}.count and tables.limits.platform-stack"
                if afloat
                else "crustal-hexes, side-stack and crustal-stack in tables.limits"
            )
            raise HexnbError(
                f"The counts under counters give {SIDE_TITLES[side]} at least {needed} counters, "
                f"and {entries} leave room for {room}."
            )


def _misfit(state: State) -> str | None:
    """Say which entry a shipped set-up does not obey."""
    setup = state.setup
    placed = Counter(body.kind for body in state.bodies.values())
    for unit in state.units.values():
        placed[unit.kind] += unit.squads
    for kind, counter in setup.counters.items():
        # Ziegler picks only some of the crustals in the box.
        if placed[kind] > counter.count or (placed[kind] < counter.count and kind not in CRUSTALS):
            return f"it places {placed[kind]}, and counters.{kind}.count is {counter.count}."
    if spare := hexes_to_go(state):
        hexes = setup.limit("crustal-hexes")
        return f"its crustals cover {hexes - spare}, and tables.limits.crustal-hexes is {hexes}."
    if not set(state.platforms) <= set(setup.rim):
        return f"the map ({_shaped_by(setup)}) does not have its platforms on the rim."
    try:
        editing.check(state)
    except HexnbError as error:
        return f"the map or a stacking limit in tables.limits leaves no place for it. {error}"
    return None


def check_shipped_set_up(state: State) -> None:
    """Refuse to lay a scenario's pieces out against an override. A sandbox has none."""
    if state.units and (cause := _misfit(state)):
        raise HexnbError(
            f"The shipped set-up does not fit these overrides: {cause} Use free set-up: "
            'start with options={"setup": "free"}, or in a file put setup = "free" under [options].'
        )
