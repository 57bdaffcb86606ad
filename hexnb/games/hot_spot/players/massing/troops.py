"""A side's units as a plan counts them: in full counters, whatever they are split into now."""

from collections.abc import Sequence
from typing import NamedTuple

from hexnb.games.hot_spot.rules import breakdowns
from hexnb.games.hot_spot.rules.retreat import way_back
from hexnb.games.hot_spot.rules.state import State, Unit
from hexnb.games.hot_spot.rules.unit_paths import why_halted

Post = tuple[str, str]
"""Where troops end their move, and where they fall back to. Unless they attack, those are one."""
Tally = int
"""Some troops' `Totals`, packed so that they add up in one addition. A search makes millions."""
_BITS = 20


class Totals(NamedTuple):
    """Some troops, added up. They make from `fewest` to `most` counters."""

    fewest: int
    most: int
    attack: int
    defense: int
    engineers: int

    def packed(self) -> Tally:
        """Pack these into a tally."""
        return sum(value << (_BITS * n) for n, value in enumerate(self))


def unpacked(tally: Tally) -> Totals:
    """Read a tally."""
    return Totals(*[(tally >> (_BITS * n)) % (1 << _BITS) for n in range(len(Totals._fields))])


class Troop(NamedTuple):
    """A counter, or several that would combine into one. Unless it attacks, `back` is its hex."""

    hex: str
    back: str
    is_free: bool
    kind: str
    squads: int

    @property
    def post(self) -> Post:
        """Where it stands now."""
        return self.hex, self.back

    def tally(self, state: State) -> Tally:
        """Size it up."""
        setup = state.setup
        most = self.squads if breakdowns.are_allowed(state) else 1
        factors = setup.counters[self.kind].factors(self.squads)
        return Totals(1, most, *factors, self.kind in setup.engineers).packed()


Muster = list[tuple[Troop, list[Unit]]]


def muster(state: State, side: str) -> Muster:
    """List a side's troops in a fixed order, each with its counters."""
    alike: dict[tuple[str, str, bool, str], list[Unit]] = {}
    for unit in state.units_of(side):
        attacks = unit.hex in state.contested
        back = (attacks and way_back(state, unit)) or unit.hex
        is_free = not (attacks or unit.spent or why_halted(state, unit))
        alike.setdefault((unit.hex, back, is_free, unit.kind), []).append(unit)
    return [
        (Troop(*key, _squads(parts)), parts)
        for key, units in sorted(alike.items())
        for parts in _combined(state, units)
    ]


def _squads(units: Sequence[Unit]) -> int:
    return sum([unit.squads for unit in units])


def _combined(state: State, units: list[Unit]) -> list[list[Unit]]:
    """10.0: sort counters of one kind into the fullest that combining would make of them."""
    combines = state.is_infantry(units[0]) and breakdowns.are_allowed(state)
    wholes: list[list[Unit]] = []
    for unit in sorted(units, key=lambda unit: -unit.squads):
        for parts in wholes if combines else ():
            if breakdowns.fit_one_counter(_squads(parts) + unit.squads):
                parts.append(unit)
                break
        else:
            wholes.append([unit])
    return sorted(wholes, key=lambda parts: -_squads(parts))
