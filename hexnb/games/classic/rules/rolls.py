"""Reading the combat table under any house rules: in play, and as chances."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from fractions import Fraction
from typing import NamedTuple

from hexnb.engine import flow
from hexnb.engine.dice import every_fall
from hexnb.games.classic.rules.state import State, Step, Unit

ROLL = "combat"
# A house rule may give these even if the design's table does not.
_PLAIN_CODES = ("NE", "EX", "AE", "DE", "AR", "DR", "AL", "DL")


class Battle(NamedTuple):
    """Who fights, the column that their strengths give, and what the ground adds."""

    attackers: Sequence[Unit]
    defenders: Sequence[Unit]
    base: int
    shift: int
    modifier: int
    strengths: tuple[float, float] = (0, 0)


class Reading(NamedTuple):
    """The column to roll on, and what is added to the roll."""

    column: int
    modifier: int

    def in_words(self, state: State) -> str:
        """Say it as the log does: "2:1, +1 on the roll"."""
        modified = f", {self.modifier:+} on the roll" if self.modifier else ""
        return state.setup.table.columns[self.column] + modified


def _reading(state: State, battle: Battle, columns: int = 0, pips: int = 0) -> Reading:
    column = state.setup.table.shifted(battle.base, battle.shift + columns)
    return Reading(column, battle.modifier + pips)


def before_the_die(step: Step, battle: Battle) -> Reading:
    """Add the house rules' shifts and modifiers to the ground's."""
    house = step.state.setup.house
    favors = house.battle(step, battle.attackers, battle.defenders) if house else ()
    return _reading(step.state, battle, *favors)


def after_the_die(step: Step, battle: Battle, code: str) -> str:
    """Let the house rules change the table's result."""
    if not (house := step.state.house_at("result")):
        return code
    printed = (code for row in step.state.setup.table.rows for code in row)
    codes = dict.fromkeys((*_PLAIN_CODES, *printed))
    return house.result(step, battle.attackers, battle.defenders, code, codes)


def readings(state: State, battle: Battle) -> dict[Reading, Fraction]:
    """Give the chance of each way that a battle may be rolled. Only a rule's dice make several."""
    if not state.house_at("battle"):
        return {_reading(state, battle): Fraction(1)}
    found = defaultdict[Reading, Fraction](Fraction)
    for chance, reading in every_fall(lambda dice: before_the_die(flow.Step(state, dice), battle)):
        found[reading] += chance
    return found


def likeliest_column(state: State, battle: Battle) -> str:
    """Name the column that a battle is most likely to be fought on."""
    found = [Fraction()] * len(state.setup.table.columns)
    for reading, chance in readings(state, battle).items():
        found[reading.column] += chance
    return state.setup.table.columns[found.index(max(found))]


def chances(state: State, battle: Battle) -> Mapping[str, float]:
    """Give the chance of each result. It takes the dice in stages, which players need for speed."""
    table = state.setup.table
    if not state.setup.house or not state.house_at("battle", "result"):
        return table.chances(*_reading(state, battle))
    printed, found = defaultdict[str, float](float), defaultdict[str, float](float)
    for reading, chance in readings(state, battle).items():
        for code, share in table.chances(*reading).items():
            printed[code] += float(chance) * share
    for code, share in printed.items():
        for chance, changed in _results(state, battle, code):
            found[changed] += float(chance) * share
    return found


def _results(state: State, battle: Battle, code: str) -> Iterator[tuple[Fraction, str]]:
    return every_fall(lambda dice: after_the_die(flow.Step(state, dice), battle, code))
