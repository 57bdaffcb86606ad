"""Seeded games between two players, on every core."""

from collections.abc import Mapping
from typing import Any

from joblib import Parallel, delayed

import hexnb
from benchmarks.report import Request
from hexnb.engine.state import Result


def sides_of(game: str) -> tuple[str, ...]:
    """Name the sides of a game's default scenario."""
    return hexnb.new(game, seed=0).sides


def play(request: Request, players: Mapping[str, Any], games: int, **terms: Any) -> list[Result]:
    """Play the default scenario once for each seed. `terms` go to `hexnb.new`."""
    seeds = range(request.seed, request.seed + games)
    jobs = (delayed(_result)(request.game, seed, players, terms) for seed in seeds)
    return list(Parallel(request.jobs or -1)(jobs))


def wins(side: str, results: list[Result]) -> int:
    """Count the games that a side won alone."""
    return sum(result.winners == (side,) for result in results)


def _result(name: str, seed: int, players: Mapping[str, Any], terms: dict[str, Any]) -> Result:
    game = hexnb.new(name, seed=seed, players=players, **terms)
    game.autoplay()
    return game.result
