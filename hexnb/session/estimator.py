"""Win chances for a game on any terms: by the shipped weights if they apply, or else refitted."""

import json
from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager, nullcontext
from contextvars import ContextVar
from dataclasses import replace
from functools import lru_cache
from random import Random
from statistics import fmean
from typing import Any, NamedTuple

from hexnb.definition import Definition
from hexnb.engine.errors import HexnbError
from hexnb.engine.odds import WinChances
from hexnb.engine.plain import position_of
from hexnb.engine.position import Position
from hexnb.engine.scenario import settle_options
from hexnb.engine.state import Setup
from hexnb.engine.words import counted, listed
from hexnb.players.bots import Policy, any_action, policy_of
from hexnb.players.evaluation import Evaluation, mean, nearest_fit, shipped_fits
from hexnb.players.fitting import Record, fit, self_play
from hexnb.players.master import Playbook

# A refit stops at whichever comes first.
_MOST_GAMES, _MOST_WORK = 120, 300_000
# How many times as slow the experts are where a house rule is asked about each step of a path.
_SLOWDOWN = 10
# With so few games, the shipped weights are let go more slowly.
_CAUTION = 3
_GUESSES = 16

Context = Callable[[], AbstractContextManager[None]]
_refit_context: ContextVar[Context] = ContextVar("refit_context", default=nullcontext)


@contextmanager
def refitting_in(context: Context) -> Iterator[None]:
    """Run any refit that this block sets off in a context, such as one that stops a bot's clock."""
    token = _refit_context.set(context)
    try:
        yield
    finally:
        _refit_context.reset(token)


class Estimator(NamedTuple):
    """An evaluation, and a sentence on where its weights come from."""

    evaluation: Evaluation
    method: str
    playbook: Playbook

    def knowing(self, position: Position[Any]) -> WinChances:
        """Estimate with the umpire's knowledge."""
        return WinChances(self.evaluation(position), self.method)

    def guessing(self, seen: Position[Any], side: str | None) -> WinChances:
        """Average over guesses at what a side, or the public, has not observed."""
        if seen.state.result or not seen.state.setup.has_secrets:
            return self.knowing(seen)
        rngs = map(Random, range(_GUESSES))
        if side and side == seen.to_act:
            guesses = (self.playbook.imagine(seen, side, rng) for rng in rngs)
        else:
            guesses = (seen.resample(side, rng) for rng in rngs)
        chances = mean((1 / _GUESSES, self.evaluation(guess)) for guess in guesses)
        return WinChances(chances, self.method)


def win_chances(
    definition: Definition, start: Position[Any], seen: Position[Any], side: str
) -> WinChances:
    """Estimate from what a side has observed."""
    return estimator(definition, start).guessing(seen, side)


def estimator(definition: Definition, start: Position[Any]) -> Estimator:
    """Get the evaluation for a game, of which `start` is what was public before anyone acted."""
    setup = start.state.setup
    if not setup.scenario.victory:
        raise HexnbError(f"{setup.scenario.title} never ends, so nobody has a chance of winning.")
    if changes := changes_of(definition, setup):
        key = json.dumps(position_of(start.state), sort_keys=True)
        return _refitted(definition, setup, _Keyed(key, start), listed(changes))
    shipped = shipped_fits(definition.rules.package)[setup.scenario.name]
    method = f"Fitted to {shipped['games']:,} games of this scenario between computers."
    book = definition.playbook
    return Estimator(Evaluation(book.features, shipped["weights"]), method, book)


def changes_of(definition: Definition, setup: Setup) -> list[str]:
    """Say what sets a game apart from those that the shipped weights were fitted to."""
    rules, scenario = definition.rules, setup.scenario
    is_fitted = scenario.name in shipped_fits(rules.package)
    if definition.designer and not (
        is_fitted and definition.design == definition.designer.example(scenario.name).design
    ):
        return ["its own design"]
    shipped = rules.scenarios.get(scenario.name)
    terms = {key: getattr(scenario, key) for key in ("turn_limit", "hints", "arrivals")}
    if not (is_fitted and shipped and (definition.design or replace(shipped, **terms) == scenario)):
        return ["its own scenario"]
    usual = settle_options(rules.options, shipped.options)
    changes = {
        "house rules": setup.house,
        "overrides": setup.components.overrides(),
        "another last turn": scenario.turn_limit != shipped.turn_limit,
        "other options": any(
            o.sways_play and setup.options[o.name] != usual[o.name] for o in rules.options
        ),
    }
    return [name for name, is_changed in changes.items() if is_changed]


def weak_players(definition: Definition, seed: int) -> Sequence[Policy]:
    """Choose who makes the slips in a game of self-play. Every other game has none."""
    return (definition.novice.choose, definition.novice.choose, any_action) if seed % 2 else ()


class _Keyed:
    """A position that a cache knows by its contents."""

    def __init__(self, key: str, position: Position[Any]) -> None:
        self.key, self.position = key, position

    def __hash__(self) -> int:
        return hash(self.key)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, _Keyed) and other.key == self.key


@lru_cache(maxsize=32)
def _refitted(definition: Definition, setup: Setup, keyed: _Keyed, changes: str) -> Estimator:
    start, book, expert = keyed.position, definition.playbook, policy_of(definition.adviser.choose)
    setup.check_house_rules()
    records: list[Record] = []
    work, slowdown = 0.0, _SLOWDOWN if setup.house and setup.house.has("cost", "enter") else 1
    with _refit_context.get()():
        while (seed := len(records)) < _MOST_GAMES and work < _MOST_WORK:
            guess = start.resample(None, Random(seed))
            records.append(game := self_play(guess, seed, expert, weak_players(definition, seed)))
            effort = fmean(book.effort(p.state) for p in game.positions)
            work += slowdown * game.decisions * effort
        weights = fit(book.features, records, nearest_fit(start), _CAUTION)
    games = counted(len(records), "game")
    method = f"Refitted to {games} between computers, since this game has {changes}."
    return Estimator(Evaluation(book.features, weights), method, book)
