"""One roll on the attack chart, in either edition."""

import collections
from collections.abc import Mapping
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

from hexnb.games.hnakra_wars.rules.components import MISS, NEUTRAL, Counter, Setup
from hexnb.games.hnakra_wars.rules.state import State, Unit


class Shot(NamedTuple):
    """A strength against a target: the column to roll on, and what is added to the die."""

    column: str
    modifier: int
    working: str

    def result(self, setup: Setup, die: int) -> str:
        """HN-21: below the chart is a miss."""
        return setup.chart[self.column].get(row_for(setup, die + self.modifier), MISS)

    @property
    def reading(self) -> str:
        """Where it is read on the chart, in words."""
        return f"column {self.column}" + (
            f", {self.modifier:+} on the die" if self.modifier else ""
        )


def row_for(setup: Setup, modified: int) -> str:
    """HN-22: past the last row, read that. Only a house rule modifies the second edition's die."""
    return str(min(6, modified if setup.edition == 1 else max(1, modified)))


def shifted(setup: Setup, against: Shot, columns: int, pips: int, cause: str) -> Shot:
    """Move a roll in the attacker's favor, as far as the chart has columns."""
    if not (columns or pips):
        return against
    headings = setup.headings
    index = min(max(headings.index(against.column) + columns, 0), len(headings) - 1)
    moved = Shot(headings[index], against.modifier + pips, "")
    return moved._replace(working=f"{against.working} {cause}: {moved.reading}.")


def in_terrain(state: State, against: Shot, target: Unit) -> Shot:
    """Shift a roll for a new terrain that its target stands in."""
    terrains = state.setup.terrains
    terrain = terrains.get(state.map.terrain(target.hex)) if terrains else None
    return shifted(state.setup, against, terrain.shift, 0, terrain.name) if terrain else against


def column_for(setup: Setup, value: int) -> str:
    """Find the column that a strength or an Attack Value falls in."""
    return next(
        (heading for lowest, heading in setup.columns if value >= lowest), setup.columns[-1][1]
    )


def range_penalty(setup: Setup, weapon: Counter, distance: int) -> int:
    """HN-19, HN-20: pips for each third of the range passed, or strength for each full distance."""
    if setup.edition == 1:
        return 2 if 3 * distance > 2 * weapon.range else 1 if 3 * distance > weapon.range else 0
    return distance // weapon.penalty_distance if weapon.penalty_distance else 0


def armor_of(state: State, target: Unit) -> int:
    """Hross Armor: pips off the die in the first edition, and Armor Value in the second."""
    if state.setup.edition == 1:
        return 0 if target.side == NEUTRAL else 1 if target.armored else -1
    stripped = target.side != NEUTRAL and not target.armored
    return state.setup.limit("unarmored-armor") if stripped else state.counter(target).armor


def shot_at(state: State, weapon: Counter, distance: int, target: Unit) -> Shot:
    """Combat: the roll for a weapon's own strength, against a target at some distance."""
    penalty = range_penalty(state.setup, weapon, distance)
    against = shot(state.setup, weapon.strength, penalty, armor_of(state, target))
    return in_terrain(state, against, target)


def blast_at(state: State, weapon: Counter, target: Unit) -> Shot:
    """Explosions, HN-29: the roll for a weapon's blast, which has no range penalty."""
    against = shot(state.setup, weapon.explosion, 0, armor_of(state, target))
    return in_terrain(state, against, target)


@lru_cache(maxsize=1024)
def shot(setup: Setup, strength: int, penalty: int, armor: int) -> Shot:
    """Combat: range and armor change the die in the first edition, and the column in the second."""
    terms = "".join(
        f", {what} {-n:+}"
        for what, n in (("range", penalty), ("armor" if armor > 0 else "no armor", armor))
        if n
    )
    if setup.edition == 1:
        column = column_for(setup, strength)
        on_the_die = f"{terms} on the die" if terms else ""
        return Shot(column, -penalty - armor, f"Strength {strength}: column {column}{on_the_die}.")
    column = column_for(setup, strength - penalty - armor)
    return Shot(column, 0, f"Strength {strength}{terms}: column {column}.")


@lru_cache(maxsize=1024)
def chances(setup: Setup, against: Shot) -> Mapping[str, Fraction]:
    """Give the chance of each result of one roll."""
    results = collections.Counter(against.result(setup, die) for die in range(1, 7))
    return {result: Fraction(faces, 6) for result, faces in results.items()}
