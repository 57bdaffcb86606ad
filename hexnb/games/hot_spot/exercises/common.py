"""The empty map that the exercises start from, and what their checks ask of it."""

from typing import Any

import hexnb


def sandbox(phase: str, turn: int = 2, seed: int = 1) -> hexnb.Game:
    """Start with Central alone, by default past the first turn's limit on movement."""
    game = hexnb.new("hot-spot", "sandbox", seed=seed)
    game.jump(turn=turn, phase=phase)
    return game


def stack(game: hexnb.Game, side: str, h: str) -> list[Any]:
    """List a side's units in a hex, from the top down."""
    return [unit for unit in game.units.values() if (unit.side, unit.hex) == (side, h)]


def on_central(game: hexnb.Game, name: str) -> bool:
    """Say whether a unit stands on Central Crustal."""
    return game.map.terrain(game.units[name].hex) == "central"
