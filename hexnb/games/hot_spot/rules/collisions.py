"""Collisions (7.0): zones of contact, and the damage that entering one does."""

from collections.abc import Iterable
from itertools import chain

from hexnb.games.hot_spot.rules.components import PLATFORM
from hexnb.games.hot_spot.rules.damage import roll_for_damage
from hexnb.games.hot_spot.rules.geography import around
from hexnb.games.hot_spot.rules.state import Body, State, Step


def hazards_to(state: State, kind: str, occupied: frozenset[str]) -> frozenset[str]:
    """7.5: those of other bodies' hexes that a body collides with. Platforms ignore each other."""
    return occupied.difference(state.platforms) if kind == PLATFORM else occupied


def zones_of(hazards: Iterable[str]) -> set[str]:
    """7.1: a body's zone of contact is the hexes next to it."""
    return set(chain.from_iterable(map(around, hazards)))


def bodies_hit(state: State, body: Body, entered: Iterable[str]) -> list[str]:
    """7.2, HO-17, HO-18: name each other body once for each of these hexes in its zone."""
    ground = state.ground
    names: list[str] = []
    for h in entered:
        if beside := [n for n in around(h) if n in ground and ground[n] != body.id]:
            hazards = hazards_to(state, body.kind, frozenset(beside))
            names += dict.fromkeys([ground[n] for n in beside if n in hazards])
    return names


def roll_for_collisions(step: Step, body_id: str, times: int) -> None:
    """7.4, 14.3: a damage die for each collision."""
    roll_for_damage(step, body_id, times, "Collision", "14.3")
