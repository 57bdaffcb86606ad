"""One roll of an attack, as the house rules change it: made in play, or weighed for the odds."""

from collections import defaultdict
from collections.abc import Mapping
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

from hexnb.engine.dice import Dice, every_fall
from hexnb.engine.house import House
from hexnb.engine.words import percent
from hexnb.games.hnakra_wars.rules.attack_chart import Shot, chances, shifted
from hexnb.games.hnakra_wars.rules.components import MISS, RESULTS, Setup
from hexnb.games.hnakra_wars.rules.state import State, Step, Unit


def battle_rules(setup: Setup) -> House | None:
    """Give the house rules, if any of them bears on a roll."""
    house = setup.house
    return house if house and house.has("battle", "result") else None


def before_the_die(step: Step, state: State, attacker: Unit, victim: Unit, against: Shot) -> Shot:
    """Let the house rules shift a roll. HN-18: they see `state`, as the segment began."""
    if not (house := state.setup.house):
        return against
    now, step.state = step.state, state.public
    columns, pips = house.battle(step, [attacker], [victim])
    step.state = now
    return shifted(state.setup, against, columns, pips, "House rules")


def after_the_die(step: Step, state: State, attacker: Unit, victim: Unit, result: str) -> str:
    """Let the house rules change a roll's result."""
    if not (house := state.setup.house):
        return result
    now, step.state = step.state, state.public
    result = house.result(step, [attacker], [victim], result, RESULTS)
    step.state = now
    return result


class Weighed(NamedTuple):
    """The likeliest form that a roll takes, how that comes about, and the chance of each result."""

    shot: Shot
    working: str
    chances: Mapping[str, Fraction]

    @property
    def kill(self) -> Fraction:
        """The chance of anything but a miss."""
        return 1 - self.chances.get(MISS, Fraction())


class _Seen:
    """A public position as the key of a cache, since a state cannot be hashed."""

    def __init__(self, state: State) -> None:
        self.state = state.public

    def __hash__(self) -> int:
        return id(self.state)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, _Seen) and other.state is self.state


def weigh(state: State, attacker: Unit, victim: Unit, against: Shot) -> Weighed:
    """Weigh one roll over every fall of its die, and of the house rules' dice."""
    if not battle_rules(state.setup):
        return Weighed(against, against.working, chances(state.setup, against))
    return _weigh(_Seen(state), attacker, victim, against)


@lru_cache(maxsize=4096)
def _weigh(seen: _Seen, attacker: Unit, victim: Unit, against: Shot) -> Weighed:
    state = seen.state

    def shift(dice: Dice) -> Shot:
        return before_the_die(Step(state, dice), state, attacker, victim, against)

    shots: dict[Shot, Fraction] = defaultdict(Fraction)
    for chance, shot in every_fall(shift):
        shots[shot] += chance
    read: dict[str, Fraction] = defaultdict(Fraction)
    for shot, chance in shots.items():
        for code, share in chances(state.setup, shot).items():
            read[code] += chance * share
    results: dict[str, Fraction] = defaultdict(Fraction)
    for code, chance in read.items():

        def change(dice: Dice, code: str = code) -> str:
            return after_the_die(Step(state, dice), state, attacker, victim, code)

        for share, result in every_fall(change):
            results[result] += chance * share
    likeliest = max(shots, key=shots.__getitem__)
    working = likeliest.working if len(shots) == 1 else f"{against.working} {_spread(shots)}"
    if results != read:
        working += " House rules may then change the result."
    return Weighed(likeliest, working, dict(results))


def _spread(shots: Mapping[Shot, Fraction]) -> str:
    ways: dict[str, Fraction] = defaultdict(Fraction)
    for shot, chance in shots.items():
        ways[shot.reading] += chance
    return f"House rules: {'; '.join(f'{way} ({percent(c)})' for way, c in ways.items())}."
