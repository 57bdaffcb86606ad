"""How the time for a turn of Hnakra Wars grows with the number of counters."""

import gc
from collections.abc import Iterator
from random import Random
from time import process_time

import hexnb
from benchmarks.report import Figure, Request

_GAME, _TIMES, _MOST, _MOST_FOR_PLAYERS = "hnakra-wars", 10, 15, 20


def scaling(request: Request) -> Iterator[Figure]:
    """Time a turn with the usual counters and with ten times as many, in alternating slices."""
    if request.game != _GAME:
        return
    yield _growth("busy", request.seed, request.games or 20, _MOST)
    for player in ("novice", "expert"):
        yield _growth(player, request.seed, request.games or 2, _MOST_FOR_PLAYERS)


def _busy(view: hexnb.View, actions: list[hexnb.Action], rng: Random) -> hexnb.Action:
    """Play at random, but commit only when every hross has used all its moves or its attack."""
    return actions[rng.randrange(len(actions) - 1 or 1)]


def _growth(player: str, first: int, games: int, most: int) -> Figure:
    # Imports and tables are paid for once, before the clock starts.
    _seconds([_scattered(0, _TIMES, player)])
    few = many = 0.0
    for seed in range(first, first + games):
        few += _seconds([_scattered(seed * _TIMES + n, 1, player) for n in range(_TIMES)]) / _TIMES
        many += _seconds([_scattered(seed, _TIMES, player)])
    what = f"{_TIMES} times the counters: {player} turn"
    value = f"{many / few:.1f} times ({many / games:.2f} s)"
    return Figure(what, value, f"{most} or less", many <= most * few)


def _scattered(seed: int, times: int, player: str) -> hexnb.Game:
    """Strew copies of the default scenario's counters over its lake, so that most are in range."""
    game, rng = hexnb.new(_GAME, seed=seed), Random(seed)
    units = [
        {**unit, "id": f"{unit['id']}{copy}", "hex": rng.choice(game.map.hexes)}
        for unit in game.position["units"]
        for copy in range(times)
    ]
    game.position = {"units": units}
    game.players = dict.fromkeys(game.sides, _busy if player == "busy" else player)
    return game


def _seconds(games: list[hexnb.Game]) -> float:
    """Play one turn of each game. Longer would thin the counters out."""
    gc.collect()
    start = process_time()
    for game in games:
        game.autoplay(turns=1)
    return process_time() - start
