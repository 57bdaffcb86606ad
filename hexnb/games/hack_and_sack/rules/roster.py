"""The units in play, indexed by where they stand."""

from collections.abc import Mapping

from hexnb.games.hack_and_sack.rules.components import Setup
from hexnb.games.hack_and_sack.rules.units import COW, FRIGATE, SIDES, Unit


class Roster(dict[str, Unit]):
    """Units by id. It is never changed: `with_moved` makes the next one without starting over."""

    __slots__ = (
        "_resting",
        "at",
        "berths",
        "cargo",
        "last_move",
        "on_pad",
        "previous",
        "setup",
        "wanderers",
    )
    setup: Setup
    at: dict[str, Unit]
    """The one unit in each occupied hex, in no set order. Cargo and pads are not on the map."""
    on_pad: dict[str, list[Unit]]
    """The Frigate and the waiting units on each pad, without cargo."""
    berths: dict[str, Unit]
    """The Frigate on each pad that has one."""
    cargo: dict[str, list[str]]
    """The ids of the passengers in each ship that has any."""
    wanderers: dict[str, list[Unit]]
    """HS-46: those of each side whose random step is next. The cow goes before the Confused."""
    previous: "Roster | None"
    """The roster that this one follows by a single move, if any."""
    last_move: tuple[str, str]
    """Where that move began and ended."""
    # The answers of `hexes_of`, for each side that has not moved since the roster was made afresh.
    _resting: dict[str, dict[str, tuple[str, ...]]]

    @staticmethod
    def of(setup: Setup, units: Mapping[str, Unit]) -> "Roster":
        """Index some units."""
        roster = Roster(units)
        roster.setup, roster._resting = setup, {side: {} for side in SIDES}
        roster.previous, roster.last_move = None, ("", "")
        roster._index()
        return roster

    def _index(self) -> None:
        at: dict[str, Unit] = {}
        on_pad: dict[str, list[Unit]] = {pad: [] for pad in self.setup.pads}
        cargo: dict[str, list[str]] = {}
        astray: dict[str, list[Unit]] = {side: [] for side in SIDES}
        for unit in self.values():
            if unit.carrier is not None:
                cargo.setdefault(unit.carrier, []).append(unit.id)
                continue
            if unit.hex in on_pad:
                on_pad[unit.hex].append(unit)
                continue
            at[unit.hex] = unit
            if (unit.confused or unit.kind == COW) and not unit.stopped:
                astray[unit.side].append(unit)
        self.at, self.on_pad, self.cargo = at, on_pad, cargo
        self.berths = {u.hex: u for us in on_pad.values() for u in us if u.kind == FRIGATE}
        self.wanderers = {s: [u for u in us if u.kind == COW] or us for s, us in astray.items()}

    def with_moved(self, unit: Unit) -> "Roster":
        """Give the roster after a unit has moved, boarded or landed. Cargo follows (HS-28)."""
        before, setup, pads = self[unit.id], self.setup, self.on_pad
        roster = Roster(self)
        roster[unit.id] = unit
        for name in self.cargo.get(unit.id, ()):
            passenger = self[name]
            roster[name] = passenger.moved(unit.hex, passenger.spent, stopped=passenger.stopped)
        roster.previous, roster.last_move = self, (before.hex, unit.hex)
        roster.setup, roster._resting = setup, self._resting
        if unit.side in self._resting:
            roster._resting = {s: known for s, known in self._resting.items() if s != unit.side}
        is_plain = unit.carrier == before.carrier and not before.confused and unit.kind != COW
        if not is_plain or before.hex in pads or unit.hex in pads:
            roster._index()
            return roster
        roster.on_pad, roster.cargo, roster.wanderers = pads, self.cargo, self.wanderers
        roster.berths = self.berths
        at = roster.at = self.at.copy()
        del at[before.hex]
        at[unit.hex] = unit
        return roster

    def hexes_of(self, side: str, unit_type: str) -> tuple[str, ...]:
        """List the hexes in which a side has a unit of one type."""
        known = self._resting.get(side, {})
        if unit_type not in known:
            counters, units = self.setup.counters, self.at.values()
            known[unit_type] = tuple(
                [u.hex for u in units if u.side == side and counters[u.kind].type == unit_type]
            )
        return known[unit_type]
