"""What tells how likely the Krylons are to win: the lead that they can expect at the end."""

from collections import defaultdict
from functools import lru_cache

from hexnb.engine.caching import LazyTable
from hexnb.games.hack_and_sack.players.distances import distances
from hexnb.games.hack_and_sack.players.fates import Fate, fates
from hexnb.games.hack_and_sack.rules.components import Setup
from hexnb.games.hack_and_sack.rules.state import State
from hexnb.games.hack_and_sack.rules.units import (
    ACCOUNTANT,
    BRUCE,
    CENTURION,
    COW,
    GUARD,
    HOPAT_CONG,
    JERSEY,
    KRYLON,
    LAND,
    SPACE,
    Unit,
)
from hexnb.players.arithmetic import add_up

_SAFE = Fate(0, 0)
# The turns that a game with no end is judged over.
_OPEN_ENDED = 10
# How much of a unit's strength bears on a city, by its distance.
_BEARING = 1.0, 1.0, 0.7, 0.4, 0.2
# About how many turns the cities stay as they are.
_TENURE = 8
# The VP a turn that the Krylons gain from a point of strength, or from a city in some state.
_YIELD = {
    "krylon troops": 0.04,
    "troops in orbit": 0.03,
    "krylon ships": 0.02,
    "krylon spaceships": 0.0,
    "jersey troops": -0.04,
    "jersey ships": -0.22,
    "jersey spaceships": -0.02,
    "Confused": -0.04,
    "empty cities": 0.7,
    "cities besieged": 0.55,
    "cities in danger": -0.8,
    "garrisons": -0.04,
}
# What is added to that for each turn left, since these decide how the other forces grow.
_GROWTH = {"krylon spaceships": 0.035, "jersey troops": -0.008, "jersey spaceships": -0.012}
_BEFORE_KRYLONS_MOVE = "reinforcement", "krylon-movement"
_BEFORE_JERSEY_MOVES = "krylon-recovery", "krylon-combat", "jersey-movement"


def features(state: State, side: str) -> dict[str, float]:
    """Measure the Krylons' prospects. New Jersey's are the reverse, so it needs none of its own."""
    if side != KRYLON:
        return {}
    limit = state.setup.scenario.turn_limit
    tallies = max(1, limit - state.turn + 1) if limit else _OPEN_ENDED
    # The last lead is uncertain by about 2 VP for each turn that is left.
    terms, spread = _lead_to_come(state, tallies), tallies + 0.5
    # The terms come again by themselves, so small that the fit only corrects them.
    found = {name: term / spread / 4 for name, term in terms.items()}
    return found | {"expected lead": add_up(terms.values()) / spread}


def _lead_to_come(state: State, tallies: int) -> dict[str, float]:
    """Guess in VP what each thing will have added to the Krylons' lead by the end."""
    setup, phase, census = state.setup, state.phase, _Census(state)
    held, prospects = census.cities()
    terms = {
        "lead": float(state.score[KRYLON] - state.score[JERSEY]) + census.spoils,
        "cities held": (2 * held - len(setup.cities)) * tallies * _TENURE / (_TENURE + tallies - 1),
    }
    # Forces count for as long as the Krylons have moves to make.
    moves = tallies - (phase not in _BEFORE_KRYLONS_MOVE)
    terms["cities in play"] = moves * add_up([_YIELD[name] * n for name, n in prospects.items()])
    terms["forces"] = moves * add_up(
        [(_YIELD[arm] + _GROWTH.get(arm, 0) * moves) * n for arm, n in census.forces.items()]
    )
    if phase in _BEFORE_KRYLONS_MOVE:
        terms["cities in play"] += 0.6 * prospects["empty cities"] * moves
    if phase in _BEFORE_KRYLONS_MOVE or phase in _BEFORE_JERSEY_MOVES:
        terms["before a move"] = -min(3, moves / 2)
    wait = setup.limit("guard-turn") - state.turn
    if 0 < wait < tallies:
        guards = sum([c.count for c in setup.counters.values() if c.like == GUARD])
        # The nearer the call-up, the likelier that the cities stay as they are until then.
        called_up = min(guards, len(setup.cities) - held)
        terms["Guard to come"] = -0.2 * called_up * (tallies - wait) / wait**0.5
    return terms


class _Census:
    """The units that should outlive the pending battles, and how they bear on each city."""

    def __init__(self, state: State) -> None:
        setup = state.setup
        self.state, self.fates = state, fates(state)
        self.spoils = 0.0
        self.forces = forces = defaultdict[str, float](float)
        self.troops = {side: dict.fromkeys(setup.cities, 0.0) for side in (KRYLON, JERSEY)}
        bearings, kinds = _bearings(setup), _kinds(setup)
        for unit in state.units.values():
            name, strength, walks, points = kinds[unit.kind]
            if fate := self.fates.get(unit.carrier or unit.id):
                self.spoils -= fate.killed * points
                strength *= 1 - fate.killed
            if walks and unit.hex in setup.pads:
                name = "troops in orbit"
            elif walks and unit.hex not in setup.cities:
                troops, able = self.troops[unit.side], strength / (1 + unit.confused)
                for city, share in bearings[unit.hex]:
                    troops[city] += able * share
            forces[name] += strength
            if unit.confused:
                forces["Confused"] += strength if unit.side == KRYLON else -strength

    def cities(self) -> tuple[float, dict[str, float]]:
        """Count the cities that the Krylons should keep, and weigh those that may change hands."""
        state, held, found = self.state, 0.0, defaultdict[str, float](float)
        for city, ours in self.troops[KRYLON].items():
            theirs, holder = self.troops[JERSEY][city], state.at.get(city)
            stays = 1 - self.fates.get(holder.id, _SAFE).leaves if holder else 0
            found["empty cities"] += (1 - stays) * ours / (ours + theirs + 1)
            if holder is None:
                continue
            counter = state.counter(holder)
            if holder.side == KRYLON:
                held += stays * (counter.type == LAND)
                found["cities in danger"] += stays * _siege(theirs, ours, state, holder)
            elif counter.type == LAND:
                found["cities besieged"] += stays * _siege(ours, theirs, state, holder)
                found["garrisons"] += stays * counter.defend

        return held, found


def _siege(besiegers: float, relief: float, state: State, garrison: Unit) -> float:
    """Guess the chance that a city falls soon."""
    defense = 1 + state.counter(garrison).defend / (1 + garrison.confused) + relief
    return besiegers * besiegers / (besiegers * besiegers + defense * defense)


@lru_cache(maxsize=4)
def _kinds(setup: Setup) -> dict[str, tuple[str, float, bool, int]]:
    """Give each kind's arm and strength, whether it walks, and the lead that its loss costs."""
    kinds = {}
    for kind, c in setup.counters.items():
        strength = (2 * c.attack + c.defend) / 3 + (c.like in (ACCOUNTANT, BRUCE, CENTURION))
        points = 0 if c.like == COW else c.attack if c.side == KRYLON else -c.attack
        arm = "troops" if c.type == LAND else "spaceships" if c.type == SPACE else "ships"
        stays = c.like not in (COW, HOPAT_CONG)
        kinds[kind] = f"{c.side} {arm}", strength * stays, c.type == LAND, points
    return kinds


@lru_cache(maxsize=4)
def _bearings(setup: Setup) -> LazyTable[str, tuple[tuple[str, float], ...]]:
    """Tabulate by hex how a unit's strength is shared among the cities near it."""
    distance = distances(setup.map)

    def shares(h: str) -> tuple[tuple[str, float], ...]:
        near = {c: _BEARING[d] for c in setup.cities if (d := distance[c][h]) < len(_BEARING)}
        total = max(1, add_up(near.values()))
        return tuple([(city, share / total) for city, share in near.items()])

    return LazyTable(shares)
