"""How far a body has to go to reach Central."""

from collections.abc import Mapping
from functools import lru_cache

from hexnb.games.hot_spot.players.expert.assessment import Assessment
from hexnb.games.hot_spot.rules.body_paths import BodyPaths
from hexnb.games.hot_spot.rules.collisions import hazards_to, zones_of
from hexnb.games.hot_spot.rules.components import FACINGS, PLATFORM, Setup
from hexnb.games.hot_spot.rules.geography import Geography
from hexnb.kit.paths import Leg, costs_from

# The hexes that a platform loses by a collision, or by landing on a crustal short of Central.
_STOPPED, _BRIDGE = 3, 3

Pose = tuple[str, int]
"""A body's front and its facing."""


@lru_cache(maxsize=8)
def moves_to_central(kind: str, geography: Geography) -> Mapping[Pose, float]:
    """6.4, 6.6: count a shape's moves to Central over open lava, from each front and facing."""
    sheet, ground, shore = geography.sheet, frozenset(geography.fixed), zones_of(geography.mainland)
    arrived: dict[Pose, float] = {}
    backward: dict[Pose, list[Leg[Pose]]] = {}
    for front in geography.map.hexes:
        for facing in FACINGS.values():
            paths = BodyPaths(kind, kind, front, facing, 0, sheet, ground, ground)
            if not sheet.issuperset(paths.start.hexes):
                continue
            if not shore.isdisjoint(paths.start.hexes):
                arrived[front, facing] = 0
            for move in paths.moves:
                leg = (front, facing), 1, 0, False
                backward.setdefault((move.hexes[0], move.facing), []).append(leg)
    return costs_from(arrived, lambda pose: backward.get(pose, ()))


def landing_distances(assessment: Assessment) -> Mapping[str, float]:
    """Give a platform's way from each hex to a landing, in hexes, with collisions counted in."""
    state, steps = assessment.state, assessment.steps_to_central
    crustals = hazards_to(state, PLATFORM, state.solid)
    shore = frozenset((h, steps[h]) for h in crustals if h in steps)
    return _landing_distances(state.setup, crustals, shore)


@lru_cache(maxsize=16)
def _landing_distances(
    setup: Setup, crustals: frozenset[str], shore: frozenset[tuple[str, float]]
) -> Mapping[str, float]:
    """Search outward from the `shore`, whose hexes come with their steps to Central."""
    paths = BodyPaths(PLATFORM, PLATFORM, setup.center, 0, 0, setup.sheet, crustals, crustals)
    entries = {h: leg for h in setup.map.hexes if (leg := paths.leg(h))}
    berths: dict[str, float] = {}
    for h, steps in shore:
        way = _BRIDGE + steps if steps else 0
        for n in setup.map.neighbors(h) if h in setup.map else ():
            if n in entries:
                berths[n] = min(way, berths.get(n, way))

    def legs(here: str) -> list[Leg[str]]:
        _, cost, _, ends = entries[here]
        if ends and berths.get(here) != 0:
            cost += _STOPPED
        return [(h, cost, 0, False) for h in setup.map.neighbors(here) if h in entries]

    return costs_from(berths, legs)
