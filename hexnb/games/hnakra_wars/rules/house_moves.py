"""Moves under house rules: other prices, and hexes that may stop a counter or swallow it."""

from __future__ import annotations

import math
from collections.abc import Mapping
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import lru_cache
from typing import TYPE_CHECKING

from hexnb.engine.errors import IllegalAction
from hexnb.engine.house import House
from hexnb.games.hnakra_wars.rules.components import NEUTRAL
from hexnb.games.hnakra_wars.rules.paths import Ground, Mover, Pose, Steps, legs
from hexnb.kit.paths import Leg, search

if TYPE_CHECKING:
    from hexnb.games.hnakra_wars.rules.state import State, Step, Unit

# With free steps, a search of an endless map would never end.
_FARTHEST = 40
# Risks are logarithms, so that they add, and whole, so that their order makes no difference.
_RISK_SCALE, _SURE_STOP = 10**9, 10**15


@dataclass(frozen=True, eq=False)
class HouseGround(Ground):
    """The map as the house rules make it for one counter, in one position."""

    house: House
    state: State
    unit: Unit

    @property
    def is_clear(self) -> bool:
        return False

    def price(self, h: str, to: str) -> float:
        if self.is_too_far(to):
            return math.inf
        return _house_price(self, to, super().price(h, to))

    def is_too_far(self, h: str) -> bool:
        """Say whether a hex of an endless map is beyond any one move."""
        farthest = max(_FARTHEST, self.state.allowance(self.unit))
        return self.map.endless and self.map.distance(self.unit.hex, h) > farthest


@lru_cache(maxsize=1 << 13)
def _house_price(ground: HouseGround, to: str, printed: float) -> float:
    price = ground.house.cost(ground.state, ground.unit, to, printed)
    if price == math.inf:
        return price
    # Exact, so that ten steps of 0.1 come to 1 MP both in a search and in a plot.
    exact = Fraction(price).limit_denominator(1000)
    return int(exact) if exact.denominator == 1 else exact  # type: ignore[return-value]


def _with(state: State, unit: Unit, h: str) -> State:
    return state.evolve(units={**state.units, unit.id: replace(unit, hex=h)})


def enter(step: Step, unit: Unit, h: str) -> str:
    """Give the fate of a counter that enters a hex: "", "stop" or "eliminate".

    HN-1: hrossa move at once, so the rules see this one there, and the others where they began.
    """
    before, house = step.state, step.state.setup.house
    if not house or not house.has("enter"):
        return ""
    step.state = _with(before.public, unit, h)
    fate = house.enter(step, unit, h)
    step.state = before
    return fate


@dataclass(eq=False, slots=True)
class HouseMover(Mover):
    """A counter that moves under house rules. `state` is the position that they are shown."""

    house: House
    state: State

    def hazard(self, h: str) -> tuple[Fraction, Fraction] | None:
        return _hazard(self, h) if self.house.has("enter") else None

    def drives(self) -> Mapping[tuple[str, int], Steps]:
        return _likeliest(self)

    def reach(self) -> list[str]:
        return list(_walks(self)) if self._is_wary else Mover.reach(self)

    def steps_to(self, to: str, facing: int | None = None) -> Steps:
        if self._is_wary and not self.turn_mode:
            if to in (walks := _walks(self)):
                return walks[to]
            raise self._out_of_reach(to, facing)
        return Mover.steps_to(self, to, facing)

    def next_steps(self, pose: Pose, left: float, steps: Steps) -> list[str]:
        """A free step back onto its own trail is legal, but gets nowhere, and so is not listed."""
        onward, been = legs(self.ground, self.turn_mode, pose), self.trail(steps)
        able = Mover.next_steps(self, pose, left, steps)
        return [step for step in able if onward[step][1] or step not in been]

    def radius(self) -> int | None:
        return None if self._is_wary else Mover.radius(self)

    @property
    def _is_wary(self) -> bool:
        """A hnakra takes the cheapest way, whatever lies on it."""
        return self.state.units[self.id].side != NEUTRAL

    def _printed(self) -> Mover:
        ground = self.state.ground
        return Mover(self.id, self.name, ground, self.start, self.allowance, self.turn_mode)

    def _cited(self, *hooks: str) -> str:
        names = (label.name for label in self.house.labels if label.hook in hooks)
        return ", ".join(f"house rule {name}" for name in names)

    def _out_of_reach(self, to: str, facing: int | None) -> IllegalAction:
        try:
            self._printed().steps_to(to, facing)
        except IllegalAction as refusal:
            return refusal
        return IllegalAction(
            f"Under the house rules, {self.name} cannot get to {to}.", self._cited("cost", "enter")
        )

    def _refusal(self, pose: Pose, left: float, step: str) -> IllegalAction:
        ground, name = self.ground, self.name
        printed = legs(self.state.ground, self.turn_mode, pose).get(step)
        leg = legs(ground, self.turn_mode, pose).get(step)
        if not printed or (leg and leg[1] == printed[1]):
            return Mover._refusal(self, pose, left, step)
        if leg:
            reason = f"Entering {step} costs {leg[1]} MP, more than {name} has left."
        elif isinstance(ground, HouseGround) and ground.is_too_far(step):
            reason = f"However cheap its steps, {name} cannot go as far as {step} in one move."
        else:
            reason = f"{name} may not enter {step}."
        return IllegalAction(reason, self._cited("cost"))


def under_house_rules(house: House, state: State, unit: Unit, mover: Mover) -> Mover:
    """Give a mover that obeys the house rules. `state` holds no orders."""
    ground = mover.ground
    if house.has("cost"):
        printed = ground.map, ground.difficult_cost, ground.entry_costs
        ground = HouseGround(*printed, house, state, unit)
    return HouseMover(
        mover.id, mover.name, ground, mover.start, mover.allowance, mover.turn_mode, house, state
    )


@lru_cache(maxsize=1 << 13)
def _hazard(mover: HouseMover, h: str) -> tuple[Fraction, Fraction] | None:
    unit = mover.state.units[mover.id]
    survives, goes_on = mover.house.chances(_with(mover.state, unit, h), unit, h)
    return None if goes_on == 1 else (survives, goes_on)


@lru_cache(maxsize=32)
def _likeliest(mover: HouseMover) -> Mapping[tuple[str, int], Steps]:
    """Find the likeliest steps to each hex and facing, and of those the cheapest."""
    ground, start = mover.ground, mover.start
    names: dict[tuple[Pose, Pose], str] = {}

    def risked(pose: Pose) -> list[Leg[Pose]]:
        onward = []
        for step, (to, cost, _, _) in legs(ground, mover.turn_mode, pose).items():
            names[pose, to] = step
            risk = 0
            if to.hex != pose.hex and (hazard := mover.hazard(to.hex)):
                risk = round(-math.log(hazard[1]) * _RISK_SCALE) if hazard[1] else _SURE_STOP
            onward.append((to, cost, risk, risk == _SURE_STOP))
        return onward

    routes = search(start, risked, mover.allowance)
    found: dict[tuple[str, int], Steps] = {start[:2]: ()}
    for pose, (_, _, path) in sorted(routes.items(), key=lambda r: (*r[1][:2], len(r[1][2]))):
        if pose[:2] not in found:
            found[pose[:2]] = tuple([names[leg] for leg in zip((start, *path), path, strict=False)])
    return found


@lru_cache(maxsize=32)
def _walks(mover: HouseMover) -> Mapping[str, Steps]:
    return {h: steps for (h, _), steps in _likeliest(mover).items()}


def travel(step: Step, unit: Unit, steps: Steps, mover: Mover) -> tuple[Steps, str]:
    """Take a counter along a plot. Give the steps that it made, and its fate if it met one."""
    hexes = set(mover.trail(steps))
    for made, h in enumerate(steps, 1):
        if h in hexes and (fate := enter(step, unit, h)):
            return steps[:made], fate
    return steps, ""


def lose(step: Step, unit: Unit) -> None:
    """HN-23, HN-55: a counter that a hex swallows has no killer, so nobody scores or is fined."""
    step.drop(unit.id)
    text = f"{step.state.name(unit)} is dead."
    step.log("destroyed", text, "house rules", unit.side, units=[unit.id], path=[unit.hex])
