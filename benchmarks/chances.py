"""How well the win chances foretell games that they were not fitted to."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

import numpy as np
from joblib import Parallel, delayed

import hexnb
from benchmarks.invented import invent
from benchmarks.report import Figure, Request
from hexnb.engine.position import Position
from hexnb.players.bots import policy_of
from hexnb.players.evaluation import GENERAL, Evaluation, Features, outcome, shipped_fits
from hexnb.players.fitting import Record, fit, self_play
from hexnb.registry import definition_of
from hexnb.session.estimator import estimator, weak_players
from hexnb.session.game import table_of

_BINS = 10


def played(game: str, scenario: str | None, seed: int) -> Record:
    """Play one game between experts. On an odd seed it has slips."""
    definition = definition_of(game)
    if scenario == GENERAL:
        definition, scenario = definition.designer.define(invent(seed), "invented", None), None
    table = table_of(hexnb.new(definition, scenario, seed))
    expert = policy_of(table.definition.adviser.choose)
    return self_play(table.position(), seed, expert, weak_players(table.definition, seed))


def chances(request: Request) -> Iterator[Figure]:
    """Judge the default scenario's shipped weights on games between experts."""
    return _held_out(request, None)


def other_chances(request: Request) -> Iterator[Figure]:
    """Do the same for each other scenario that has weights of its own."""
    rules = definition_of(request.game).rules
    for scenario in shipped_fits(rules.package):
        if scenario not in (rules.default_scenario, GENERAL):
            for figure in _held_out(request, scenario):
                yield replace(figure, what=f"{scenario}: {figure.what}")


def _held_out(request: Request, scenario: str | None) -> Iterator[Figure]:
    seeds = range(request.seed, request.seed + 2 * (request.games or 300), 2)
    jobs = (delayed(played)(request.game, scenario, seed - seed % 2) for seed in seeds)
    records = list(Parallel(request.jobs or -1)(jobs))
    table = table_of(hexnb.new(request.game, scenario))
    shipped = estimator(table.definition, table.position()).evaluation
    # The baseline is fitted to the very games that it is judged on, which can only flatter it.
    yield from judged(shipped.features, shipped.weights, records, records)


def judged(
    features: Features,
    weights: Mapping[str, float],
    known: Sequence[Record],
    held_out: Sequence[Record],
) -> Iterator[Figure]:
    """Compare forecasts with results. The baseline, of score and turn, is fitted to `known`."""
    said, won, weight = _forecasts(Evaluation(features, weights), held_out)
    bins = np.minimum((said * _BINS).astype(int), _BINS - 1)
    error = np.abs(np.bincount(bins, weight * (said - won))).sum()
    value = f"{100 * error:.1f} points in {len(held_out)} games"
    yield Figure("calibration error", value, "5 or less", error <= 0.05)
    if len(set(won)) == 1:
        yield Figure("Brier score", "every game ended alike")
        return
    plain = partial(_score_and_turn, known[0].positions[0])
    baseline = _forecasts(Evaluation(plain, fit(plain, known, {})), held_out)[0]
    ours, theirs = (weight @ (forecast - won) ** 2 for forecast in (said, baseline))
    yield Figure("Brier score", f"{ours:.3f}", f"under {theirs:.3f}", ours < theirs)


def _score_and_turn(any_position: Position[Any], state: Any, side: str) -> dict[str, float]:
    seat = state.setup.sides.index(side)
    score = float(any_position.rules.standing(state)[side])
    return {f"score {seat}": score / 5, f"turn {seat}": state.turn / 10}


def _forecasts(evaluation: Evaluation, records: Sequence[Record]) -> Any:
    """Give the first side's chance in each position, its result, and a weight to even out games."""
    rows = [
        (
            next(iter(evaluation(position).values())),
            next(iter(outcome(record.positions[-1]).values())),
            1 / len(record.slipped) / len(records),
        )
        for record in records
        for position in record.positions[:-1]
    ]
    return np.array(rows).T
