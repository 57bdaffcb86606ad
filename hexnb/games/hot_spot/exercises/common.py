"""The empty map that the exercises start from, and what their checks ask of it."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from hexnb.definition import New

if TYPE_CHECKING:
    from hexnb.session.game import Game


def sandbox(new: New, phase: str, turn: int = 2, seed: int = 1) -> Game:
    """Start with Central alone, by default past the first turn's limit on movement."""
    game = new("sandbox", seed=seed)
    game.jump(turn=turn, phase=phase)
    return game


def stack(game: Game, side: str, h: str) -> list[Any]:
    """List a side's units in a hex, from the top down."""
    return [unit for unit in game.units.values() if (unit.side, unit.hex) == (side, h)]


def on_central(game: Game, name: str) -> bool:
    """Say whether a unit stands on Central Crustal."""
    return game.map.terrain(game.units[name].hex) == "central"
