"""Hidden stacks: what a side may see, and a fair guess at the rest."""

from collections import Counter
from dataclasses import replace
from random import Random

from hexnb.engine.state import fresh_id
from hexnb.games.classic.rules.components import UNKNOWN
from hexnb.games.classic.rules.state import State, Unit


def redact(state: State, side: str | None) -> State:
    """Hide all but the top of each enemy stack, except units that have fought in this phase."""
    units = {unit.id: unit for unit in state.units.values() if unit.side == side}
    # By hex, since the order of the units tells which of them moved last.
    for h in sorted(h for h, stack in state.at.items() if stack[0].side != side):
        for depth, unit in enumerate(state.at[h]):
            if depth and not unit.fought:
                unit = Unit(f"unseen-{h}-{depth}", UNKNOWN, unit.side, h)
            units[unit.id] = unit
    return state.evolve(units=units)


def guess(seen: State, roster: Counter[str], rng: Random) -> State:
    """Deal the kinds in the design's roster that are not accounted for into the unseen places."""
    counters, units = seen.setup.counters, dict[str, Unit]()
    left = (
        roster - Counter(u.kind for u in seen.units.values()) - Counter(a.kind for a in seen.coming)
    )
    taken = {*seen.units, *(arrival.id for arrival in seen.coming)}
    for unit in seen.units.values():
        if unit.kind == UNKNOWN:
            own = [kind for kind, counter in counters.items() if counter.side == unit.side]
            kind = rng.choice([kind for kind in own for _ in range(left[kind])] or own)
            left[kind] -= 1
            unit = replace(unit, id=fresh_id(kind, {*taken, *units}), kind=kind)
        units[unit.id] = unit
    return seen.evolve(units=units)
