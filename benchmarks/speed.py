"""What the engine and the computer players cost, in chess decisions."""

from collections import Counter
from collections.abc import Iterator
from functools import partial
from random import Random
from statistics import fmean
from time import process_time
from typing import Any

import hexnb
from benchmarks.matches import sides_of
from benchmarks.report import Figure, Request, mean
from benchmarks.yardstick import Yardstick
from hexnb.engine.dice import SeededDice
from hexnb.engine.position import Position
from hexnb.session import computer
from hexnb.session.game import table_of

_FORKS = 2000


def speed(request: Request) -> Iterator[Figure]:
    """Time random play, whole games and forks."""
    seeds = range(request.seed, request.seed + (request.games or 20))
    # Imports and tables are paid for once, before the clock starts.
    _seated(request.game, 0, "expert").autoplay(turns=1)
    yield _random_play(request.game, seeds)
    for player, most in (("random", 10_000), ("novice", 4_000)):
        ruler = Yardstick()
        seconds = [ruler.time(_seated(request.game, seed, player).autoplay) for seed in seeds]
        yield _cost(f"a whole {player} game", [s * ruler.rate for s in seconds], most)
    yield from _expert_games(request.game, seeds)
    yield from _forks(request.game, request.seed)
    yield _bare_play(request.game, seeds)


def _seated(game: str, seed: int, player: str) -> hexnb.Game:
    return hexnb.new(game, seed=seed, players=dict.fromkeys(sides_of(game), player))


def _cost(what: str, costs: list[float], most: int, digits: int = 0) -> Figure:
    return Figure(what, mean(costs, digits), f"{most:,} or less", fmean(costs) <= most)


def _random_play(name: str, seeds: range) -> Figure:
    def play_out(game: hexnb.Game, rng: Random) -> None:
        while actions := game.actions():
            game.apply(rng.choice(actions))

    ruler, games = Yardstick(), [hexnb.new(name, seed=seed) for seed in seeds]
    seconds = [ruler.time(partial(play_out, game, Random(game.seed))) for game in games]
    ratio = sum(game.step for game in games) / sum(seconds) / ruler.rate
    value = f"{ratio:.2f} (chess: {ruler.rate:,.0f}/s)"
    return Figure("random decisions per chess decision", value, "0.75 or more", ratio >= 0.75)


def _bare_play(name: str, seeds: range) -> Figure:
    """Time random play as a search meets it, with no table and no history."""
    steps = 0

    def play_out(position: Position[Any], seed: int) -> None:
        nonlocal steps
        rng, dice = Random(seed), SeededDice(seed)
        while actions := position.actions():
            position = position.apply(rng.choice(actions), dice)
            steps += 1

    ruler, starts = Yardstick(), [table_of(hexnb.new(name, seed=s)).position() for s in seeds]
    seconds = [ruler.time(partial(play_out, *pair)) for pair in zip(starts, seeds, strict=True)]
    return Figure("random decisions on bare positions", f"{steps / sum(seconds) / ruler.rate:.2f}")


def _expert_games(name: str, seeds: range) -> Iterator[Figure]:
    ruler, wholes, longest = Yardstick(), [], 0.0
    for seed in seeds:
        game, phases = _seated(name, seed, "expert"), Counter[tuple[int, str]]()
        while not game.result:
            phase, start = (game.turn, game.phase), process_time()
            computer.play(computer.ask(table_of(game)))
            phases[phase] += process_time() - start
        ruler.play_chess(0.1)
        wholes.append(phases.total())
        longest = max(longest, *phases.values())
    yield _cost("a whole expert game", [s * ruler.rate for s in wholes], 100_000)
    cost = longest * ruler.rate
    yield Figure("the longest expert phase", f"{cost:,.0f}", "15,000 or less", cost <= 15_000)


def _forks(name: str, seed: int) -> Iterator[Figure]:
    def fork_often() -> None:
        for _ in range(_FORKS):
            game.fork()

    game = _seated(name, seed, "random")
    game.autoplay()
    for step in (game.last_step // 10, game.last_step * 9 // 10):
        game.step, ruler = step, Yardstick()
        seconds = [ruler.time(fork_often) / _FORKS for _ in range(10)]
        yield _cost(f"a fork at step {step}", [s * ruler.rate for s in seconds], 1, 2)
