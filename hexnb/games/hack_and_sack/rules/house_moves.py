"""Movement under house rules, which price each step and may end a move in any hex."""

from dataclasses import replace
from fractions import Fraction
from functools import cache
from math import ceil, inf, log
from typing import NamedTuple

from hexnb.engine.errors import IllegalAction
from hexnb.games.hack_and_sack.rules.mover import legs
from hexnb.games.hack_and_sack.rules.state import State, Step
from hexnb.games.hack_and_sack.rules.state_of_the_state import points_left, traffic_limit
from hexnb.games.hack_and_sack.rules.steps import barriers, mover_of, occupant, why_immobile
from hexnb.games.hack_and_sack.rules.units import Unit
from hexnb.games.hack_and_sack.rules.victory import destroy
from hexnb.kit.paths import Leg, search

# One object each, so that the many hexes where nothing happens cost no arithmetic.
SURE, NEVER = Fraction(1), Fraction(0)
_HOPELESS = 10**12


class Outlook(NamedTuple):
    """The best way to a place, and the chances of arriving there and of being lost."""

    rolls: int
    cost: float
    path: tuple[str, ...]
    arrives: Fraction
    lost: Fraction = NEVER


def is_ruled(state: State) -> bool:
    """Say whether any house rule has a say in movement."""
    house = state.setup.house
    return house is not None and house.has("cost", "enter")


def price(state: State, unit: Unit, here: str, to: str, cost: float) -> float:
    """Give a step's MP under the house rules. A pad is no hex, so they are not asked about one."""
    house = state.setup.house
    if house is None or not house.has("cost") or to in state.setup.pads:
        return cost
    there = unit if here == unit.hex else unit.moved(here, unit.spent, stopped=False)
    asked = house.cost(state, there, to, cost)
    # MP are counted in halves (HS-15), and a free step would let a phase go on forever.
    return asked if asked in (cost, inf) else max(1, ceil(min(asked, 10_000) * 2)) / 2


def refusal(state: State, reason: str, *hooks: str) -> IllegalAction:
    """Refuse an order, and cite the rules at some hooks."""
    house = state.setup.house
    cited = [house.cited(hook) for hook in hooks if house and house.has(hook)]
    return IllegalAction(reason, ", ".join(cited))


def forbidden(state: State, unit: Unit, h: str) -> IllegalAction:
    """Refuse a step whose price is infinite."""
    return refusal(state, f"A house rule keeps {state.name(unit)} out of {state.place(h)}.", "cost")


def _entered(state: State, unit: Unit, h: str) -> State:
    """Show a rule the unit in the hex, even if it is only flying over another."""
    units = {**state.units, unit.id: unit.moved(h, unit.spent, stopped=False)}
    for passenger in state.cargo(unit):
        units[passenger.id] = replace(passenger, hex=h)
    return state.evolve(units=units)


def enter(step: Step, unit: Unit, h: str) -> str:
    """Give the fate of a unit that enters a hex: "", "stop" or "eliminate"."""
    state, house = step.state, step.state.setup.house
    if house is None or not house.has("enter") or h in state.setup.pads:
        return ""
    step.state = _entered(state, unit, h)
    fate = house.enter(step, step.state.units[unit.id], h)
    step.state = state
    return fate


def lose(step: Step, unit: Unit, h: str) -> None:
    """Destroy a unit that a rule has eliminated in a hex."""
    destroy(step, replace(unit, hex=h), "is lost to a house rule")


def chances(state: State, unit: Unit, h: str) -> tuple[Fraction, Fraction]:
    """Give a unit's chances, on entering a hex, of surviving and of being free to go on."""
    house = state.setup.house
    if house is None or not house.has("enter") or h in state.setup.pads:
        return SURE, SURE
    there = _entered(state, unit, h)
    survives, goes_on = house.chances(there, there.units[unit.id], h)
    return (SURE, SURE) if goes_on == 1 else (survives, goes_on)


def _risk(chance: float) -> int:
    """Turn a chance into something that a search can add up."""
    return round(-1e6 * log(chance)) if chance else _HOPELESS


class Survey:
    """One unit's ways in one position. A rule may read anything, so none holds for the next."""

    def __init__(self, state: State, unit: Unit) -> None:
        self.state, self.unit, self.mover = state, unit, mover_of(state, unit)
        self.points, self.blocked = points_left(state, unit), barriers(state, self.mover)
        self.traffic = Fraction(traffic_limit(state), 6)
        self._chances = cache(lambda h: chances(state, unit, h))
        self._weighed = cache(self._weigh)

    def _priced(self, h: str) -> list[Leg[str]]:
        state, unit, mover = self.state, self.unit, self.mover
        if h != unit.hex and not self._chances(h)[1]:
            return []
        return [
            (to, price(state, unit, h, to, cost), rolls, ends)
            for to, cost, rolls, ends in legs(mover.network, self.blocked, mover.halts, h)
            if to != unit.hex
        ]

    def _weigh(self, h: str) -> list[Leg[str]]:
        """Give each step the risk of being stopped before it, by traffic, and of dying after it."""
        survives, goes_on = (SURE, SURE) if h == self.unit.hex else self._chances(h)
        held_up = 0 if goes_on is SURE or not goes_on else _risk(float(goes_on / survives))
        # Even if traffic cannot fail, fewer rolls are better.
        traffic = _risk(float(self.traffic)) + 1
        found = []
        for to, cost, rolls, ends in self._priced(h):
            if cost <= self.points:
                lives = self._chances(to)[0]
                peril = 0 if lives is SURE else _risk(float(lives))
                found.append((to, cost, held_up + rolls * traffic + peril, ends))
        return found

    def smallest_moves(self) -> list[str]:
        """List where it can get by one step, or by a hop over occupied hexes."""
        state, start = self.state, self.unit.hex
        if why_immobile(state, self.unit, self.mover):
            return []
        found = search(
            start, lambda h: self._priced(h) if h == start or h in state.at else (), self.points
        )
        return [h for h in found if not occupant(state, self.unit, h)]

    def path_to(self, to: str) -> tuple[str, ...]:
        """Find the likeliest, then cheapest, path to a place, if there is one."""
        route = search(self.unit.hex, self._weighed, self.points, goal=to, tie=tuple).get(to)
        return route[2] if route else ()

    def outlooks(self) -> dict[str, Outlook]:
        """Find the way to each place where it may stop."""
        if why_immobile(self.state, self.unit, self.mover):
            return {}
        found = search(self.unit.hex, self._weighed, self.points, tie=tuple)
        return {
            h: self._along(cost, path)
            for h, (_, cost, path) in found.items()
            if h not in self.state.at
        }

    def _along(self, cost: float, path: tuple[str, ...]) -> Outlook:
        links, here = self.mover.network.links, self.unit.hex
        rolls, moving, arrives, lost = 0, SURE, SURE, NEVER
        for h in path:
            if links[here][h][2]:
                rolls, moving = rolls + 1, moving * self.traffic
            (survives, goes_on), arrives, here = self._chances(h), moving, h
            if goes_on is not SURE:
                arrives, lost = moving * survives, lost + moving * (1 - survives)
                moving *= goes_on
        return Outlook(rolls, cost, path, arrives, lost)
