"""The units in play, indexed by where they stand."""

from collections.abc import Mapping
from typing import Self

from hexnb.games.hack_and_sack.rules.components import Setup
from hexnb.games.hack_and_sack.rules.units import COW, JERSEY, KRYLON, Unit


class Roster(dict[str, Unit]):
    """Units by id. It is never changed: `with_moved` makes the next one without starting over."""

    __slots__ = ("_hexes", "astray", "at", "last_move", "on_pad", "previous", "setup")
    setup: Setup
    at: dict[str, Unit]
    """The one unit in each occupied hex, in no set order. Cargo and pads are not on the map."""
    on_pad: dict[str, list[Unit]]
    """The Frigate and the waiting units on each pad, without cargo."""
    astray: tuple[Unit, ...]
    """The cow and the Confused, if they are on the map and have not had their random step."""
    previous: "Roster | None"
    """The roster that this one follows by a single move, if any."""
    last_move: tuple[str, str]
    """Where that move began and ended."""
    _hexes: dict[str, dict[str, tuple[str, ...]]]

    @classmethod
    def of(cls, setup: Setup, units: Mapping[str, Unit]) -> Self:
        """Index some units."""
        roster = cls(units)
        roster.setup, roster._hexes = setup, {KRYLON: {}, JERSEY: {}}
        roster.previous, roster.last_move = None, ("", "")
        roster._index()
        return roster

    def _index(self) -> None:
        at: dict[str, Unit] = {}
        on_pad: dict[str, list[Unit]] = {pad: [] for pad in self.setup.pads}
        for unit in self.values():
            if unit.carrier is not None:
                continue
            if unit.hex in on_pad:
                on_pad[unit.hex].append(unit)
            else:
                at[unit.hex] = unit
        self.at, self.on_pad = at, on_pad
        self.astray = tuple(
            [u for u in at.values() if (u.confused or u.kind == COW) and not u.stopped]
        )

    def with_moved(self, unit: Unit) -> "Roster":
        """Give the roster after a unit has moved, boarded or landed. Cargo follows (HS-28)."""
        before, setup = self[unit.id], self.setup
        roster = Roster(self)
        roster[unit.id] = unit
        if setup.counters[unit.kind].capacity:
            for u in [u for u in self.values() if u.carrier == unit.id]:
                roster[u.id] = u.moved(unit.hex, u.spent, stopped=u.stopped)
        roster.previous, roster.last_move = self, (before.hex, unit.hex)
        roster.setup, roster._hexes = setup, {**self._hexes, unit.side: {}}
        if (
            before.confused
            or unit.kind == COW
            or before.hex in self.on_pad
            or unit.hex in self.on_pad
        ):
            roster._index()
            return roster
        roster.at, roster.on_pad, roster.astray = self.at.copy(), self.on_pad, self.astray
        if before.carrier is None:
            del roster.at[before.hex]
        if unit.carrier is None:
            roster.at[unit.hex] = unit
        return roster

    def hexes_of(self, side: str, unit_type: str) -> tuple[str, ...]:
        """List the hexes in which a side has a unit of one type."""
        known = self._hexes[side]
        if unit_type not in known:
            counters = self.setup.counters
            known[unit_type] = tuple(
                [
                    h
                    for h, u in self.at.items()
                    if u.side == side and counters[u.kind].type == unit_type
                ]
            )
        return known[unit_type]
