"""Whether a review is sound, and what it costs."""

from collections.abc import Callable, Iterable, Iterator
from itertools import groupby, pairwise
from random import Random
from statistics import fmean, stdev
from typing import Any, NamedTuple

from joblib import Parallel, delayed

import hexnb
from benchmarks.report import Figure, Request, mean, share
from benchmarks.yardstick import Yardstick
from hexnb import Action, Game
from hexnb.analysis.blunders import LEAST_COST, Blunder, Inquest
from hexnb.session.estimator import estimator
from hexnb.session.game import table_of

_LEVELS = "random", "novice", "expert"
_MOST_GAMES, _FEW_ORDERS, _FRESH = 200, 2, 60
_END = Action("end-phase")
# A slip is a blunder if it loses a quarter of 40 games. One that begins worse is given up early.
_LEAST_LOST = {6: 1, 12: 3, 24: 6, 40: 10}


class Plant(NamedTuple):
    """A blunder to make at some step of the experts' game with some seed."""

    seed: int
    step: int
    action: Action


def _short(name: str, seed: int, *levels: str) -> Game:
    """Seat players at the Skirmish. Classic has none, so its default is used."""
    game = hexnb.new(name, None if name == "classic" else "skirmish", seed)
    game.players = dict(zip(game.sides, levels, strict=True))
    return game


def _each(request: Request, job: Callable[..., Any], items: Iterable[Any], *more: Any) -> list[Any]:
    return Parallel(request.jobs or -1)(delayed(job)(request.game, item, *more) for item in items)


def luck_and_skill(request: Request) -> Iterator[Figure]:
    """Review each level's games against the expert, half from each seat."""
    seeds = range(request.seed, request.seed + (request.games or 60))
    sums = {level: _each(request, _sums, seeds, level) for level in _LEVELS}
    luck = [100 * luck for games in sums.values() for luck, _ in games]
    is_fair = abs(fmean(luck)) <= 1.96 * stdev(luck) / len(luck) ** 0.5
    yield Figure(f"mean luck in {len(luck)} games", mean(luck, 1), "0 in the interval", is_fair)
    skills = {level: [100 * skill for _, skill in games] for level, games in sums.items()}
    for level, values in skills.items():
        yield Figure(f"mean skill of {level}", mean(values, 1))
    ranks = all(fmean(skills[low]) < fmean(skills[high]) for low, high in pairwise(_LEVELS))
    yield Figure("skill ranks the levels", "yes" if ranks else "no", "yes", ranks)


def _sums(name: str, seed: int, level: str) -> tuple[float, float]:
    game = _short(name, seed, "expert", "expert")
    side = game.sides[seed % 2]
    game.players = {**game.players, side: level}
    game.autoplay()
    review = game.review(progress=False)
    return review.luck[side], review.skill[side]


def blunders(request: Request) -> Iterator[Figure]:
    """Plant one blunder in each game between experts, and see whether the review names it."""
    plants = _each(request, plant, range(request.seed, request.seed + (request.games or 50)))
    found, others, false = zip(*_each(request, _named, plants), strict=True)
    hits, games = sum(found), len(plants)
    yield Figure("planted among the worst three", share(hits, games), "80%", hits >= 0.8 * games)
    yield Figure("other decisions called blunders", f"{sum(others)} in {games} games")
    yield Figure("of those, not borne out", str(sum(false)), "0", not sum(false))


def plant(name: str, first: int) -> Plant:
    """Try passing whole phases until games played to the end, and no evaluation, condemn one."""
    rng = Random(first)
    for seed in range(first * _MOST_GAMES, (first + 1) * _MOST_GAMES):
        played = _short(name, seed, "expert", "expert")
        played.autoplay()
        firsts = _openings(played)
        for decision in rng.sample(firsts, min(3, len(firsts))):
            game = played.fork()
            game.step = decision.step
            if _END in game.actions() and _loses(game, decision.action, _END):
                return Plant(seed, decision.step, _END)
    raise AssertionError(f"No blunder was found in {_MOST_GAMES} games.")


def _openings(game: Game) -> list[Any]:
    """Give the first decision of each phase in which a side gave some orders."""
    story = table_of(game).timeline.now.story()
    phases = groupby(game.decisions(), lambda d: (story[d.step].state.phase, d.side))
    return [orders[0] for _, run in phases if len(orders := list(run)) > _FEW_ORDERS]


def _loses(game: Game, better: Action, worse: Action) -> bool:
    def wins(action: Action, seed: int) -> bool:
        trial = game.fork(seed)
        trial.apply(action)
        trial.autoplay()
        return trial.result.winners == (game.to_act,)

    lost = 0
    for number in range(1, max(_LEAST_LOST) + 1):
        lost += wins(better, number) - wins(worse, number)
        if lost < _LEAST_LOST.get(number, lost):
            return False
    return True


def _named(name: str, plant: Plant) -> tuple[bool, int, int]:
    game = _short(name, plant.seed, "expert", "expert")
    game.autoplay()
    game.step = plant.step
    game, side = game.fork(), game.to_act
    game.apply(plant.action)
    game.autoplay()
    # Under another seed the expert breaks ties otherwise, so the plant is not the only suspect.
    worst = game.fork(0).review(progress=False).worst(side)
    others = [blunder for blunder in worst if blunder.step != plant.step]
    return len(others) < len(worst), len(others), sum(_is_noise(game, side, b) for b in others)


def _is_noise(game: Game, side: str, blunder: Blunder) -> bool:
    """Say whether fresh play-outs find less than half of the least loss that a review names."""
    table = table_of(game)
    evaluation = estimator(table.definition, table.position()).evaluation
    inquest, before = Inquest(table, evaluation, [], side, 1), table.timeline.now.at(blunder.step)
    pairs = (inquest.compare(before, [blunder.action], blunder.better, n) for n in range(_FRESH))
    return fmean(better - played for played, better in pairs) < LEAST_COST / 2


def review_cost(request: Request) -> Iterator[Figure]:
    """Time reviews of games between novices, with the worst decisions of both sides."""
    seeds = range(request.seed, request.seed + (request.games or 4))
    kinds = [("Skirmish", "skirmish", 50_000), ("full game", None, 300_000)]
    for title, scenario, most in kinds[request.game == "classic" :]:
        ruler, seconds = Yardstick(), []
        for seed in seeds:
            game = hexnb.new(request.game, scenario, seed)
            game.players = dict.fromkeys(game.sides, "novice")
            game.autoplay()
            seconds.append(ruler.time(lambda game=game: _whole_review(game)))
        cost, what = max(seconds) * ruler.rate, f"the dearest review of a {title}"
        yield Figure(what, f"{cost:,.0f}", f"{most:,} or less", cost <= most)


def _whole_review(game: Game) -> None:
    review = game.review(progress=False)
    for side in game.sides:
        review.worst(side)
