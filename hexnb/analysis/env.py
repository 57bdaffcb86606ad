"""The way to the PettingZoo environment, which loads PettingZoo only when it is asked for."""

from importlib import import_module
from typing import TYPE_CHECKING

from hexnb.engine.errors import HexnbError
from hexnb.session.game import Game

if TYPE_CHECKING:
    from hexnb.analysis.environment import Environment


def env(game: Game) -> "Environment":
    """Make a PettingZoo AEC environment that starts where a game stands.

    Its agents are the sides that are not in `game.players`.
    """
    try:
        import_module("pettingzoo")
    except ImportError as error:
        raise HexnbError(
            f'hexnb.env needs PettingZoo ({error}). Install it: pip install "pettingzoo>=1.25", '
            "or hexnb with its env extra."
        ) from error
    from hexnb.analysis.environment import Environment

    return Environment(game)
