"""What a side may see (9.5, 14.2), and a fair guess at the rest."""

from collections.abc import Mapping
from dataclasses import replace
from functools import lru_cache
from random import Random

from hexnb.engine.flow import Frame
from hexnb.engine.state import fresh_id
from hexnb.games.hot_spot.rules.close_assault import Overrun
from hexnb.games.hot_spot.rules.components import (
    INFANTRY,
    MOST_SQUADS,
    SIDES,
    SIZES,
    TECHNOCRAT,
    UNKNOWN,
    Setup,
)
from hexnb.games.hot_spot.rules.damage import is_hit
from hexnb.games.hot_spot.rules.preparation import Deployment
from hexnb.games.hot_spot.rules.state import Body, State, Unit, id_by_place, on_show


def redact(state: State, side: str | None) -> State:
    """HO-24, HO-39: hide the enemy's damage, and all but the top of each stack not in combat.

    Even a top counter is named by its place, since "crawler-3" would speak of other crawlers.
    """
    units = {name: unit for name, unit in state.units.items() if unit.side == side}
    enemies = [
        (u.side, u.hex, u.kind, u.squads, u.came_from, u.overrunning)
        for u in state.units.values()
        if u.side != side
    ]
    # HO-39: counters are set up face down, or each would show until the next went on top of it.
    asked = state.stack[-1] if state.stack else None
    setting_up = asked.owner if isinstance(asked, Deployment) else None
    units.update(_as_seen(tuple(enemies), state.contested, setting_up))
    bodies = {n: b if b.side == side else _without_damage(b) for n, b in state.bodies.items()}
    stack = tuple(_redacted(frame, side) for frame in state.stack)
    approaches = state.approaches if side == TECHNOCRAT else {}
    return state.evolve(units=units, bodies=bodies, stack=stack, approaches=approaches)


# A view is made for every decision, and the enemy's pieces seldom change from one to the next.
@lru_cache(maxsize=16)
def _as_seen(
    counters: tuple[tuple[str, str, str, int, str | None, bool], ...],
    contested: tuple[str, ...],
    face_down: str | None,
) -> Mapping[str, Unit]:
    stacks: dict[tuple[str, str], list[tuple[str, int, str | None, bool]]] = {}
    for side, h, kind, squads, came_from, overrunning in counters:
        stacks.setdefault((side, h), []).append((kind, squads, came_from, overrunning))
    units = {}
    for (side, h), stack in sorted(stacks.items()):
        shown = on_show([overrunning for *_, overrunning in stack], contested=h in contested)
        for depth, (kind, squads, came_from, overrunning) in enumerate(stack):
            name = id_by_place(side, h, depth)
            if depth >= shown or side == face_down:
                kind, squads = UNKNOWN, 1
            if h not in contested and came_from != h:
                came_from = None
            units[name] = Unit(name, kind, side, h, squads, 0, False, came_from, overrunning)
    return units


@lru_cache(maxsize=1 << 8)
def _without_damage(body: Body) -> Body:
    return replace(body, damage=None)


def _redacted(frame: Frame[State], side: str | None) -> Frame[State]:
    """HO-36: an overrunner has committed only to its next step."""
    if isinstance(frame, Overrun) and side != TECHNOCRAT:
        return replace(frame, path=frame.path[:1])
    return frame


def guess(seen: State, rng: Random) -> State:
    """Deal the counters not accounted for into the unseen places, and roll the unseen damage."""
    faces: dict[str, tuple[str, int]] = {}
    for side in SIDES:
        faces.update(_deal(seen, side, rng))
    units: dict[str, Unit] = {}
    for unit in seen.units.values():
        if unit.id in faces:
            kind, squads = faces[unit.id]
            unit = replace(unit, id=fresh_id(kind, {*units, *seen.units}), kind=kind, squads=squads)
        units[unit.id] = unit
    bodies = dict(seen.bodies)
    for name, body in seen.bodies.items():
        if body.damage is None:
            hits = sum(is_hit(seen.setup, rng.randint(1, 6)) for _ in range(body.rolls))
            bodies[name] = replace(
                body, damage=min(hits, seen.setup.counters[body.kind].rating - 1)
            )
    return seen.evolve(units=units, bodies=bodies)


def unaccounted(seen: State, side: str) -> tuple[list[Unit], dict[str, int]]:
    """HO-39: a side's unseen counters, and how much of each kind is neither lost nor showing."""
    mix = seen.setup.counters.items()
    left = {k: c.count - seen.lost.get(k, 0) for k, c in mix if c.side == side and k not in SIZES}
    for entry in seen.setup.scenario.arrivals:
        # Reinforcements are not from the box, and the scenario tells both sides of them.
        if entry["kind"] in left and entry["arrives"] <= seen.turn:
            left[entry["kind"]] += entry.get("squads", 1)
    unseen = []
    for unit in seen.units.values():
        if unit.side == side and unit.kind == UNKNOWN:
            unseen.append(unit)
        elif unit.side == side:
            left[unit.kind] -= unit.squads
    return unseen, left


def as_counters(setup: Setup, amounts: Mapping[str, int]) -> list[tuple[str, int]]:
    """Make up the fewest counters that hold so much of each kind. Give their kinds and squads."""
    counters = []
    for kind, amount in amounts.items():
        most = MOST_SQUADS if kind in setup.infantry else 1
        counters += [(kind, min(most, left)) for left in range(amount, 0, -most)]
    return counters


def _deal(seen: State, side: str, rng: Random) -> dict[str, tuple[str, int]]:
    """Give each of a side's unseen counters a kind and a number of squads."""
    places, left = unaccounted(seen, side)
    squads = left.pop(INFANTRY[side])
    others, engineers = as_counters(seen.setup, left), seen.setup.engineers
    rng.shuffle(places)
    rng.shuffle(others)
    # A hand-built position may have too few places, and a game with no engineer would be over.
    others.sort(key=lambda face: face[0] in engineers)
    faces = {}
    for unit in sorted(places, key=lambda u: not u.overrunning):
        fitting = [f for f in others if not unit.overrunning or f[0] in seen.setup.overrunners]
        if fitting:
            others.remove(fitting[-1])
        faces[unit.id] = fitting[-1] if fitting else (INFANTRY[side], 1)
    infantry = [name for name, (kind, _) in faces.items() if kind == INFANTRY[side]]
    spaces = infantry * (MOST_SQUADS - 1)
    for name in rng.sample(spaces, max(0, min(len(spaces), squads - len(infantry)))):
        faces[name] = INFANTRY[side], faces[name][1] + 1
    return faces
