"""Fitting an evaluation to self-play: logistic regression on TD(lambda) targets."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import combinations
from random import Random
from typing import TYPE_CHECKING, Any

from hexnb.engine.actions import STOP
from hexnb.engine.dice import SeededDice, derive
from hexnb.engine.position import Position
from hexnb.players.bots import Policy
from hexnb.players.evaluation import Features, clock, inputs, outcome
from hexnb.players.play_outs import ask, is_at_an_end

if TYPE_CHECKING:
    from numpy.typing import NDArray

# The share of phases that a weaker player takes over, in a game with slips.
_SLIPS = 0.12
# Besides the opening of each phase, this share of the positions is kept.
_KEPT = 0.12
# A target looks ahead about this share of its game, and the evaluation stands in for the rest.
_FORESIGHT = 0.5
# The games' worth of belief that each weight stays where it began.
_CAUTION = 0.15
_PASSES = 6


@dataclass(frozen=True)
class Record:
    """Some of a game's positions, ending with its last, and whether a slip followed each."""

    positions: list[Position[Any]]
    slipped: list[bool]
    decisions: int


def self_play(start: Position[Any], seed: int, expert: Policy, weak: Sequence[Policy]) -> Record:
    """Play a game out between experts, with a few phases left to `weak` players, if there are any.

    Slips lead to the positions that people get into, and experts do not.
    """
    rng, dice = Random(derive("self-play", seed)), SeededDice(seed)
    position, stretch, policy = start, None, expert
    positions, slipped, decisions = [], [], 0
    while not is_at_an_end(position):
        if is_new := stretch != (stretch := (clock(position), position.to_act)):
            policy = rng.choice(weak) if weak and rng.random() < _SLIPS else expert
        if is_new or rng.random() < _KEPT:
            positions.append(position)
            slipped.append(policy is not expert)
        before, position = position, position.apply(ask(policy, position, rng), dice)
        before.state.forget()
        decisions += 1
    end = position if position.state.result else position.apply(STOP, dice)
    return Record([*positions, end], slipped, decisions)


def fit(
    features: Features, records: Sequence[Record], prior: Mapping[str, float], caution: float = 1
) -> dict[str, float]:
    """Find the weights that best foretell the games, were experts to play on from each position."""
    import numpy as np
    from statsmodels.genmod.families import Binomial
    from statsmodels.genmod.generalized_linear_model import GLM

    games = [record for record in records if record.slipped]
    rows = [[inputs(features, p) for p in record.positions[:-1]] for record in games]
    names = sorted({name for game in rows for sides in game for row in sides for name in row})
    if not names:
        return dict(prior)
    # For each game: positions by sides by inputs.
    tables = [
        np.array([[[row.get(name, 0.0) for name in names] for row in sides] for sides in game])
        for game in rows
    ]
    start = np.array([prior.get(name, 0.0) for name in names])
    weights = start
    for number in range(_PASSES):
        # Ridge regression, as made-up even games in which one input is 1.
        x, y = [np.eye(len(names))], [np.full(len(names), 0.5)]
        mass = [np.full(len(names), 4 * _CAUTION * caution)]
        for record, table in zip(games, tables, strict=True):
            targets = _targets(record, table @ weights, number > 0 or bool(prior))
            counts = np.logical_not(record.slipped) * 10 / len(table)
            # A softmax is a logistic curve between each pair, given that one of the two wins.
            for one, other in combinations(range(table.shape[1]), 2):
                either = targets[:, one] + targets[:, other] + 1e-9
                x.append(table[:, one] - table[:, other])
                y.append(targets[:, one] / either)
                mass.append(counts * either + 1e-9)
        exog = np.concatenate(x)
        offset = exog @ start
        offset[: len(names)] = 0
        model = GLM(np.concatenate(y), exog, Binomial(), offset, var_weights=np.concatenate(mass))
        # Newton's method with a line search: the usual one can run away when games are few.
        # It sometimes runs out of steps just short of so fine a tolerance, which is no matter.
        terms = {"max_start_irls": 0, "avextol": 1e-7, "warn_convergence": False}
        found = model.fit(weights - start, method="ncg", **terms)
        weights = start + found.params
    return {**prior, **{name: round(float(w), 4) for name, w in zip(names, weights, strict=True)}}


def _targets(record: Record, merits: NDArray[Any], is_informed: bool) -> NDArray[Any]:
    """Blend the result with the later estimates. Nothing is learned across a slip."""
    import numpy as np

    chances = np.exp(merits - merits.max(axis=1, keepdims=True))
    chances /= chances.sum(axis=1, keepdims=True)
    shares = list(outcome(record.positions[-1]).values())
    ahead = np.array(shares if shares[1:] else [*shares, 1 - shares[0]])
    doubt = min(1, 1 / (_FORESIGHT * len(chances))) if is_informed else 0
    targets: NDArray[Any] = np.empty_like(chances)
    for n in reversed(range(len(chances))):
        targets[n] = chances[n] if record.slipped[n] and is_informed else ahead
        ahead = doubt * chances[n] + (1 - doubt) * targets[n]
    return targets
