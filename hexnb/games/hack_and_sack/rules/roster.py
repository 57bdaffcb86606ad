"""The units in play, indexed by where they stand, with what is worth keeping from move to move."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from hexnb.engine.actions import Action
from hexnb.games.hack_and_sack.rules.mover import Mover
from hexnb.games.hack_and_sack.rules.units import COW, FRIGATE, JERSEY, KRYLON, Unit, enemy_of


@dataclass(slots=True)
class Listing:
    """One side's orders as they were last listed. It is replaced, and never changed."""

    side: str
    orders: dict[str, list[Action]]
    """By the id of the unit that they concern."""
    hops: dict[str, list[str]]
    """The occupied hexes that each ship could fly over, if any."""


@dataclass(slots=True)
class Roster:
    """An index of one position. `with_moved` makes the next one without starting over."""

    units: Mapping[str, Unit]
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
    movers: dict[str, dict[str, Mover]]
    """Those found so far, by side and then by kind or type."""
    listing: tuple[Listing, tuple[str, ...]] | None = None
    """The last listing, and the places that units have left or entered since it was made."""

    @staticmethod
    def of(units: Mapping[str, Unit], pads: Iterable[str], roles: Mapping[str, str]) -> "Roster":
        """Index some units."""
        at: dict[str, Unit] = {}
        on_pad: dict[str, list[Unit]] = {pad: [] for pad in pads}
        berths: dict[str, Unit] = {}
        cargo: dict[str, list[str]] = {}
        astray: dict[str, list[Unit]] = {KRYLON: [], JERSEY: []}
        for unit in units.values():
            if unit.carrier is not None:
                cargo.setdefault(unit.carrier, []).append(unit.id)
            elif unit.hex in on_pad:
                on_pad[unit.hex].append(unit)
                if roles[unit.kind] == FRIGATE:
                    berths[unit.hex] = unit
            else:
                at[unit.hex] = unit
                if (unit.confused or roles[unit.kind] == COW) and not unit.stopped:
                    astray[unit.side].append(unit)
        wanderers = {
            s: us and ([u for u in us if roles[u.kind] == COW] or us) for s, us in astray.items()
        }
        return Roster(units, at, on_pad, berths, cargo, wanderers, {KRYLON: {}, JERSEY: {}})

    def with_moved(self, unit: Unit, roles: Mapping[str, str]) -> "Roster":
        """Give the roster after a unit has moved, boarded or landed. Cargo follows (HS-28)."""
        before, side, pads = self.units[unit.id], unit.side, self.on_pad
        start, end = before.hex, unit.hex
        units = {**self.units, unit.id: unit}
        for name in self.cargo.get(unit.id, ()):
            passenger = units[name]
            units[name] = passenger.moved(end, passenger.spent, stopped=passenger.stopped)
        movers = {side: self.movers[side], enemy_of(side): {}}
        is_plain = (
            unit.carrier == before.carrier and not before.confused and roles[unit.kind] != COW
        )
        if is_plain and start not in pads and end not in pads:
            at = self.at.copy()
            del at[start]
            at[end] = unit
            after = Roster(units, at, pads, self.berths, self.cargo, self.wanderers, movers)
        else:
            after = Roster.of(units, pads, roles)
            after.movers = movers
        if (listed := self.listing) and listed[0].side == side:
            after.listing = listed[0], (*listed[1], start, end)
        return after
