"""Cheap tricks that might beat the rules, each scripted as a player and tried on the expert.

A game's module lists them in `DODGES`. One that wins nearly always shows a hole in the game.
"""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from importlib import import_module
from importlib.util import find_spec
from typing import Any

from benchmarks.matches import play, sides_of, wins
from benchmarks.report import Figure, Request, share
from hexnb.players.bots import Player


@dataclass(frozen=True)
class Dodge:
    """A side, its scripted player, and the options that the trick needs."""

    name: str
    side: str
    player: Player
    options: Mapping[str, Any] = field(default_factory=dict)


def dodges(request: Request) -> Iterator[Figure]:
    """Play each of a game's dodges against the expert."""
    return against("expert", 0.8, request)


def against(level: str, most: float, request: Request) -> Iterator[Figure]:
    """Play each dodge against a level, which should lose at most this share of the games."""
    module = f"{__name__}.{request.game.replace('-', '_')}"
    games = request.games or 40
    for dodge in import_module(module).DODGES if find_spec(module) else ():
        players = {**dict.fromkeys(sides_of(request.game), level), dodge.side: dodge.player}
        won = wins(dodge.side, play(request, players, games, options=dodge.options))
        target, met = f"{most:.0%} or less", won <= most * games
        yield Figure(f"{dodge.name} v {level}", share(won, games), target, met)
