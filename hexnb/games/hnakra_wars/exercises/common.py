"""The empty ice that the exercises start from, and what several of them check."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from hexnb.definition import New

if TYPE_CHECKING:
    from hexnb.session.game import Game

UNCOMMITTED = "Nobody moves until you press Commit orders."
UNFINISHED = "The turn is not over. Give your orders, and press Commit orders."
# Under this seed, the dice of every shown solution succeed.
_SEED = 9


def ice(new: New, edition: int, **options: Any) -> Game:
    """Start a sandbox for Red alone. Unless told otherwise, hnéraki charge and do not scare."""
    usual = {"edition": edition, "seats": 1, "jokes": False, "charge_chance": 6, "scare_chance": 0}
    return new("sandbox", seed=_SEED, options=usual | options)


def has_moved(game: Game) -> bool:
    """Say whether the moves have been carried out. With no target, the turn then ends by itself."""
    return game.turn > 1 or game.phase == "attack"


def was_bitten(game: Game) -> bool:
    """Say whether a hnakra has attacked, even if it missed."""
    return any(event.kind == "battle" and event.side == "neutral" for event in game.log)


def is_caught(game: Game, hross: str) -> bool:
    """Say whether a lone hross has been bitten, or is about to be."""
    return was_bitten(game) or game.units["hnakra-1"].hex == game.units[hross].hex


def why_no_shot(game: Game) -> str:
    """Say why there is no attack to judge, or nothing if there is one."""
    if game.turn == 1:
        return UNFINISHED
    if not any(event.kind == "battle" and event.side == "red" for event in game.log):
        return "The turn ended with no attack. Press Reset, and click a target before you commit."
    return ""


def safe_kill(game: Game) -> bool | str:
    """Check that the turn has ended with a kill, and with no bite."""
    if was_bitten(game):
        return "You were within 12 hexes, so the hnakra reached you and bit."
    if why := why_no_shot(game):
        return why
    return game.score["red"] > 0 or "The hnakra is still alive. The nearer it stops, the better."
