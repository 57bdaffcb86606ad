"""What each weapon can do at each range, by the chart alone."""

from functools import lru_cache
from typing import NamedTuple

from hexnb.games.hnakra_wars.players.expert.worth import kill_chance
from hexnb.games.hnakra_wars.rules.attack_chart import range_penalty, shot
from hexnb.games.hnakra_wars.rules.components import HNAKRA, UNARMED, Setup
from hexnb.games.hnakra_wars.rules.state import Unit

# The share of hrossa that live through a turn.
_LASTING = 0.85
# A weapon of this range nearly always has a target.
_FAR = 20


class Arms(NamedTuple):
    """The chance to kill a target at each distance in range, and a bystander by the blast."""

    kills: tuple[float, ...]
    blast: float

    @property
    def usual(self) -> float:
        """The chance at half its range."""
        return self.kills[(len(self.kills) - 1) // 2]


def kind_used(unit: Unit) -> str:
    """HN-26: name the weapon that a counter would attack with."""
    return UNARMED if unit.charges == 0 else unit.kind


@lru_cache(maxsize=1024)
def arms(setup: Setup, kind: str, armor: int | None = None) -> Arms:
    """Weigh a kind of weapon against so much armor, or else against a hnakra."""
    weapon, armor = setup.counters[kind], setup.counters[HNAKRA].armor if armor is None else armor
    if not setup.terms["attacks"]:
        return Arms((0.0,), 0.0)
    blast = kill_chance(setup, shot(setup, weapon.explosion, 0, armor)) if weapon.explosion else 0
    penalties = [range_penalty(setup, weapon, distance) for distance in range(weapon.range + 1)]
    direct = {n: kill_chance(setup, shot(setup, weapon.strength, n, armor)) for n in {*penalties}}
    return Arms(tuple([1 - (1 - direct[n]) * (1 - blast) for n in penalties]), blast)


def lives(turns: float) -> float:
    """Say how many of the turns to come a hross should live to see."""
    return float(1 - _LASTING**turns) / (1 - _LASTING)


class Promise(NamedTuple):
    """A hross's chance of a kill in each turn to come, by how it is made, and with each charge."""

    melee: float
    gun: float
    charge: float
    reach: float
    """How much of a lake its range covers. A short one wastes turns, and leads into danger."""


@lru_cache(maxsize=256)
def promise(setup: Setup, kind: str) -> Promise:
    """Size up a kind of hross. Once its charges are gone, it fights unarmed."""
    counter, own = setup.counters[kind], arms(setup, kind).usual
    reach = min(counter.range / _FAR, 1)
    if counter.charges:
        return Promise(arms(setup, UNARMED).usual, 0, own, reach)
    return Promise(0, own, 0, reach) if counter.range else Promise(own, 0, 0, reach)
