"""The computer's levels, as functions that a user's own bot can call."""

from random import Random

from hexnb.engine.actions import Action
from hexnb.engine.errors import HexnbError, one_of
from hexnb.engine.view import View, unguessed
from hexnb.players.bots import Player
from hexnb.registry import definitions
from hexnb.session.game import table_of


class _Level:
    """Plays whichever game it is shown, by that game's own definition."""

    def __init__(self, level: str) -> None:
        self.__name__ = level

    def __repr__(self) -> str:
        return f"hexnb.bot({self.__name__!r})"

    def __call__(self, view: View, actions: list[Action], rng: Random) -> Action:
        if not isinstance(view, View):
            raise HexnbError(f"A bot takes a view, as from game.view(side), not {view!r}.")
        if view.to_act != view.side:
            raise HexnbError(f"{view.side} has nothing to decide. {view.prompt}")
        if not actions:
            raise HexnbError("A bot needs actions to choose from, as from view.actions().")
        if not isinstance(rng, Random):
            raise HexnbError(f"A bot's rng is a random.Random, not {rng!r}.")
        return table_of(unguessed(view)).definition.players[self.__name__](view, actions, rng)


def bot(level: str) -> Player:
    """Give a level of the computer as a `(view, actions, rng)` function, for any game."""
    levels = {name: None for game in definitions().values() for name in game.players}
    return _Level(one_of("level", level, levels))
