"""The master: a portfolio search over whole plans for a phase."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from math import ceil, log2
from random import Random
from typing import Any

from hexnb.engine.actions import Action
from hexnb.engine.dice import derive
from hexnb.engine.past import Opening
from hexnb.engine.position import Position
from hexnb.engine.view import View, observed, opening_of
from hexnb.players.bots import Policy
from hexnb.players.evaluation import Evaluation, Features, clock, nearest_fit
from hexnb.players.play_outs import PlayOut, Referee, ask


def _one_turn(position: Position[Any]) -> int:
    return len(position.rules.phases)


@dataclass(frozen=True, eq=False)
class Playbook:
    """All that the master, the win chances and a review need to know of one game.

    Work is counted and never timed. Its unit is about one chess decision of the benchmark.
    """

    features: Features
    effort: Callable[[Any], float]
    """The work of one of the expert's decisions in a state."""
    usual: Policy
    """How the master plays where there are no plans, and in the later phases of a play-out."""
    rival: Policy
    """How it expects the others to play."""
    plans: Callable[[Position[Any], Random], Sequence[Policy]]
    """Proposes ways to play the phase that opens here, the likeliest to be best first."""
    budget: float = 15_000
    """The most work for a phase."""
    horizon: Callable[[Position[Any]], int] = _one_turn
    """How many phases a play-out lasts, from this one."""
    samples: int = 16
    """The most play-outs for one plan."""
    margin: float = 0.0
    """By how much of a win another plan must beat the first."""
    falls: int = 6
    """See `Referee.falls`."""
    imagine: Callable[[Position[Any], str, Random], Position[Any]] = Position.resample
    """Fills in what a side has not seen, for a play-out to start from."""


@dataclass(frozen=True)
class Master:
    """A player. Its plan follows from the phase's opening alone, so it can take over anywhere."""

    playbook: Playbook

    def __call__(self, view: View, actions: list[Action], rng: Random) -> Action:
        opening = opening_of(view)
        # The same numbers as in the play-outs, so that it does what it has tried.
        return _plan(self.playbook, opening)(observed(view), actions, Random(opening.seed))


@lru_cache(maxsize=256)
def _plan(playbook: Playbook, opening: Opening) -> Policy:
    plans = playbook.plans(opening.position, Random(opening.seed))
    return Search(playbook, opening).best(plans) if plans[1:] else [*plans, playbook.usual][0]


@dataclass
class _Trial:
    plan: Policy
    bonus: float
    verdicts: list[float] = field(default_factory=list)

    def merit(self, rounds: int) -> float:
        total = 0.0
        for verdict in self.verdicts[:rounds]:
            total += verdict
        return total / rounds + self.bonus


class Search:
    """Sequential halving. In each round every plan that is left meets the same secrets and dice."""

    def __init__(self, playbook: Playbook, opening: Opening) -> None:
        self.playbook, self.opening = playbook, opening
        self.side = str(opening.position.to_act)
        evaluation = Evaluation(playbook.features, nearest_fit(opening.position))
        self.referee = Referee(evaluation, playbook.effort, playbook.falls)
        self._dearest = 0.0

    def best(self, plans: Sequence[Policy]) -> Policy:
        """Find the plan that does best within the budget."""
        book = self.playbook
        left = [_Trial(plan, 0 if n else book.margin) for n, plan in enumerate(plans)]
        left, rounds = self._first_round(left), 1
        stages, stage = max(1, ceil(log2(len(left) or 1))), 1
        while left[1:] and rounds < book.samples:
            spent = max(self.referee.work / book.budget, rounds / book.samples)
            if left[2:] and (spent > stage / stages or not self._affords(len(left))):
                left.sort(key=lambda trial: -trial.merit(rounds))
                left, stage = left[: ceil(len(left) / 2)], stage + 1
            elif self._affords(len(left)):
                for trial in left:
                    self._play(trial, rounds, [])
                rounds += 1
            else:
                break
        return max(left, key=lambda trial: trial.merit(rounds)).plan

    def _first_round(self, trials: list[_Trial]) -> list[_Trial]:
        """Try each plan once, and drop those that only repeat another."""
        known: list[list[Action]] = []
        for trial in trials:
            if self._affords(1):
                self._play(trial, 0, known)
        return [trial for trial in trials if trial.verdicts]

    def _affords(self, play_outs: int) -> bool:
        return self.referee.work + play_outs * self._dearest <= self.playbook.budget

    def _play(self, trial: _Trial, number: int, known: list[list[Action]]) -> None:
        book, (start, seed) = self.playbook, (self.opening.position, self.opening.seed)
        now, before = clock(start), self.referee.work
        rng = Random(derive(seed, number))
        future = PlayOut(self.referee, book.imagine(start, self.side, rng), rng.getrandbits(63))

        def choose(position: Position[Any]) -> Action:
            if position.to_act != self.side:
                return ask(book.rival, position, rng)
            if clock(position) == now:
                return ask(trial.plan, position, Random(seed))
            return ask(book.usual, position, rng)

        future.run(choose, now + 1)
        if future.actions not in known:
            known.append(future.actions[:])
            future.run(choose, now + book.horizon(start))
            trial.verdicts.append(future.verdict(self.side))
        self._dearest = max(self._dearest, self.referee.work - before)
