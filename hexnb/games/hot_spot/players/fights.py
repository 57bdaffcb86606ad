"""What a computer player expects of a combat, with islands and house rules counted in."""

from collections.abc import Sequence
from functools import lru_cache

from hexnb.games.hot_spot.rules.combat import (
    AUTOMATIC,
    automatic_result,
    clash_in,
    find_column,
)
from hexnb.games.hot_spot.rules.components import INFANTRY, Setup
from hexnb.games.hot_spot.rules.odds import staged
from hexnb.games.hot_spot.rules.preparation import new_unit
from hexnb.games.hot_spot.rules.state import State, Unit, enemy_of

Chances = tuple[float, float]
"""Of an X, and of a C."""
# The ratio of each column.
_SIXTHS = (2, 3, 6, 12, 18, 24)


@lru_cache(maxsize=1 << 12)
def by_the_table(setup: Setup, attack: int, defense: int, shift: int = 0) -> Chances:
    """12.4: give the chances with no house rules."""
    column = find_column(attack, defense, shift)
    if column == AUTOMATIC:
        return (1.0 if automatic_result(attack) == "X" else 0.0), 0.0
    results = list(setup.tables["combat"][column].values())
    return results.count("X") / 6, results.count("C") / 6


class Fights:
    """Weighs combats in one side's view, where the totals may be guesses."""

    def __init__(self, state: State) -> None:
        self.state, self.setup = state, state.setup
        self.by_house = bool(self.setup.house and self.setup.house.has("battle", "result"))
        self._known: dict[tuple[object, ...], Chances] = {}

    def is_plain(self, h: str) -> bool:
        """Say whether the table alone decides a combat in a hex."""
        return not self.by_house and h not in self.setup.islands

    def chances(
        self, side: str, h: str, attack: int, defense: int, units: Sequence[Unit] = ()
    ) -> Chances:
        """Weigh a side's attack on a hex, by these `units` if they are known."""
        if not self.by_house:
            return by_the_table(self.setup, attack, defense, self.setup.shift(h))
        if (key := (side, h, attack, defense, *units)) not in self._known:
            state = self._manned(staged(self.state, side, units, h), side, h)
            found = clash_in(state, side, h)._replace(attack=attack, defense=defense).chances(state)
            self._known[key] = float(found.get("X", 0)), float(found.get("C", 0))
        return self._known[key]

    def as_good_as(
        self, side: str, h: str, attack: int, defense: int, units: Sequence[Unit]
    ) -> float:
        """Give the highest ratio at which the table alone would do no better than this attack."""

        def harm(chances: Chances) -> float:
            return round(chances[0] + chances[1] / 2, 9)

        here = harm(self.chances(side, h, attack, defense, units))
        matched = (n for n in _SIXTHS if harm(by_the_table(self.setup, n, 6)) <= here)
        return max(matched, default=1) / 6

    def _manned(self, state: State, side: str, h: str) -> State:
        """A house rule is always shown both sides, so a squad stands in for any not yet there."""
        for each in (side, enemy_of(side)):
            if not state.stack_of(each, h):
                squad = new_unit(state, INFANTRY[each], h)
                state = state.evolve(units={**state.units, squad.id: squad})
        return state
