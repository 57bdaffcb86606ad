"""What the exercises share: the empty map, and questions that their checks ask of a position."""

from __future__ import annotations

from typing import TYPE_CHECKING

from hexnb.definition import New

if TYPE_CHECKING:
    from hexnb.session.game import Game


def sandbox(new: New, seed: int = 1) -> Game:
    """Give the empty map. Each seed is one under which the shown solution's dice succeed."""
    return new("sandbox", seed=seed)


def holds(game: Game, h: str) -> bool:
    """Say whether a Krylon land unit stands in a hex. A passenger does not stand."""
    return any(
        (unit.hex, unit.side, game.counters[unit.kind].type) == (h, "krylon", "land")
        and unit.carrier is None
        for unit in game.units.values()
    )


def driven_off(game: Game, name: str, start: str) -> bool:
    """Say whether a unit has retreated or died. A Confused one that has wandered has not."""
    unit = game.units.get(name)
    return unit is None or (unit.hex != start and not unit.confused)


def still_to_fight(game: Game, side: str = "krylon") -> str:
    """Say what a side has yet to do before its battles are fought, if anything."""
    return {
        f"{side}-movement": "Nobody has fought yet. When your units are in place, press End phase.",
        f"{side}-combat": "Declare your attacks, and press Roll the dice.",
    }.get(game.phase, "")
