"""Every player against every other, from both seats."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from numbers import Real

from hexnb.analysis import matches
from hexnb.analysis.entrants import BotFile, Entries, entrants_of
from hexnb.analysis.guard import Data, Guard, Job, unguarded
from hexnb.analysis.simulation import starting_point
from hexnb.analysis.standings import Standings
from hexnb.analysis.workers import gather, reported
from hexnb.engine.errors import HexnbError, whole_number
from hexnb.session.game import Game, checked_seed, table_of

_A_DAY = 86_400


@contextmanager
def _for_workers(job: Job, guarded: bool) -> Iterator[Callable[[int], Data]]:
    if not guarded:
        yield partial(unguarded, job)
        return
    guard = Guard.of(job)
    try:
        yield guard
    finally:
        guard.close()


def _seconds(time_limit: object) -> float:
    if time_limit is None:
        return 0.0
    if not isinstance(time_limit, bool) and isinstance(time_limit, Real):
        seconds = float(time_limit)
        if 0.001 <= seconds <= _A_DAY:
            return seconds
    raise HexnbError(f"time_limit must be from 0.001 to {_A_DAY} seconds, not {time_limit!r}.")


def _start(game: Game) -> Game:
    start = starting_point(game)
    if len(start.sides) != 2:
        raise HexnbError(
            f"A tournament is for two sides, and this game has {len(start.sides)}. "
            "Start it with two, or compare the players with hexnb.simulate."
        )
    if not start.scenario.victory:
        raise HexnbError("This scenario never ends, so nobody can win it. Choose another.")
    start.players = {}
    return start


def tournament(
    game: Game,
    players: Entries,
    n: int = 20,
    seed: int = 0,
    jobs: int | None = None,
    *,
    time_limit: float | None = 10,
    progress: bool = True,
) -> Standings:
    """Play `n` games between every two players, and rate them. A folder's files are run as code.

    A bot has `time_limit` seconds for each decision.
    """
    start, seed, seconds = _start(game), checked_seed(seed), _seconds(time_limit)
    if (each := whole_number("n", n, 2)) % 2:
        raise HexnbError(f"n must be even, so that each player has each seat as often, not {n}.")
    entrants = entrants_of(players, table_of(start).definition.players)
    to_load = max(seconds, matches.SECONDS_TO_LOAD)

    files = {name: entrant for name, entrant in entrants.items() if isinstance(entrant, BotFile)}
    vetted: list[Data] = []
    if files:
        with _for_workers(matches.Vetting(files, to_load), bool(seconds)) as job:
            gather(job, len(files), jobs, False, vetted)
    problems = {answer["name"]: matches.problem_in(answer) for answer in vetted}
    barred = {name: problems[name] for name in files if problems.get(name)}

    playing = {name: entrant for name, entrant in entrants.items() if name not in barred}
    schedule = matches.Matches(start, playing, seed, seconds, to_load)
    total = each * len(schedule.pairings)
    if len(vetted) < len(files) or not total:
        return Standings(schedule, barred, len(vetted) < len(files), ())

    def so_far(done: list[Data]) -> Standings:
        return Standings(schedule, barred, len(done) < total, done)

    has_code = not all(isinstance(entrant, str) for entrant in playing.values())
    with _for_workers(schedule, bool(seconds) and has_code) as job:
        return reported(job, total, jobs, progress, so_far)
