"""How strong the master is, what it costs, and whether its openings vary."""

from collections import Counter
from collections.abc import Iterator
from random import Random
from statistics import fmean
from time import process_time
from typing import NamedTuple

from joblib import Parallel, delayed

import hexnb
from benchmarks.dodges import against
from benchmarks.matches import sides_of
from benchmarks.report import Figure, Request, share
from benchmarks.yardstick import Yardstick
from hexnb.session import computer
from hexnb.session.game import table_of

# Luck is large in Hnakra Wars.
_TARGET = {"hnakra-wars": 0.58}
_OPENINGS = 6


class _Played(NamedTuple):
    won: bool
    phases: list[float]
    """What each of the master's phases cost, in chess decisions."""


def master(request: Request) -> Iterator[Figure]:
    """Play the master against the expert from each seat."""
    sides, games = sides_of(request.game), list[_Played]()
    seeds = range(request.seed, request.seed + max((request.games or 60) // len(sides), 1))
    for side in sides:
        jobs = (delayed(_play)(request.game, side, seed) for seed in seeds)
        games += (some := list(Parallel(request.jobs or -1)(jobs)))
        yield Figure(f"master as {side} v expert", share(sum(g.won for g in some), len(some)))
    won, target = sum(game.won for game in games), _TARGET.get(request.game, 0.65)
    met = won >= target * len(games)
    yield Figure("master v expert", share(won, len(games)), f"{target:.0%} or more", met)
    yield Figure("its side of a game", f"{fmean(sum(game.phases) for game in games):,.0f}")
    longest = max(max(game.phases) for game in games)
    yield Figure("its longest phase", f"{longest:,.0f}", "30,000 or less", longest <= 30_000)
    for side in sides:
        kinds = len({_opening(request.game, side, request.seed, n) for n in range(_OPENINGS)})
        yield Figure(f"openings as {side}", f"{kinds} in {_OPENINGS} seeds", "2 or more", kinds > 1)


def master_dodges(request: Request) -> Iterator[Figure]:
    """Play each of a game's dodges against the master."""
    return against("master", 0.6, request)


def _play(name: str, side: str, seed: int) -> _Played:
    game = hexnb.new(name, seed=seed, players=dict.fromkeys(sides_of(name), "expert"))
    game.players = {**game.players, side: "master"}
    ruler, phases = Yardstick(), Counter[tuple[int, str]]()
    ruler.play_chess(0.05)
    while not game.result:
        phase, acting, start = (game.turn, game.phase), game.to_act, process_time()
        computer.play(computer.ask(table_of(game)))
        phases[phase] += (process_time() - start) * (acting == side)
    ruler.play_chess(0.05)
    return _Played(game.result.winners == (side,), [s * ruler.rate for s in phases.values()])


def _opening(name: str, side: str, first: int, number: int) -> tuple[hexnb.Action, ...]:
    """Give the master's first turn from one position and on the same dice, under another seed."""
    game, master, orders = hexnb.new(name, seed=first), hexnb.bot("master"), []
    while game.turn == 1 and not game.result:
        if game.to_act == side:
            view = game.fork(first + number).view(side)
            orders.append(master(view, view.actions(), Random(0)))
            game.apply(orders[-1])
        else:
            game.apply(game.hint().action)
    return tuple(orders)
