"""Playing a position on for a while, and judging where it ends with the luck taken out."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from functools import partial
from random import Random
from typing import Any

from hexnb.engine.actions import STOP, Action
from hexnb.engine.dice import SeededDice, derive, every_fall
from hexnb.engine.position import Position
from hexnb.players.bots import Policy
from hexnb.players.evaluation import Chances, Evaluation, clock, mean

# The work of one more fall of a step's dice, as a share of a decision's.
_FALL = 0.4


def ask(policy: Policy, position: Position[Any], rng: Random) -> Action:
    """Have a policy decide, knowing only what the side to act does."""
    seen = position.observe(position.to_act)
    return policy(seen, [action for action in seen.actions() if action != STOP], rng)


def is_at_an_end(position: Position[Any]) -> bool:
    """Say whether a game is over, or has gone on for so long that computers would stop."""
    state = position.state
    return bool(state.result or state.stack[-1].offers_stop(state))


class _EvenDice:
    """Dice for a few runs of one step, in which each draw takes its values about equally often."""

    def __init__(self, runs: int, rng: Random) -> None:
        self.runs, self.rng = runs, rng
        self.columns: list[list[float]] = []
        self.run = self.at = 0

    def pick(self, count: int) -> int:
        if self.at == len(self.columns):
            shift = self.rng.random()
            self.columns.append([(n + shift) / self.runs for n in range(self.runs)])
            self.rng.shuffle(self.columns[-1])
        self.at += 1
        return int(self.columns[self.at - 1][self.run] * count)


def falls(
    run: Callable[[Any], Position[Any]], most: int, seed: int, drawn: int
) -> list[tuple[float, Position[Any]]]:
    """Give all that a step can lead to, with the chances; or if over `most`, so many `drawn`."""
    found = []
    for chance, after in every_fall(run):
        if chance.denominator > most:
            return list(_sampled(run, drawn, seed))
        found.append((float(chance), after))
    return found


def _sampled(
    run: Callable[[Any], Position[Any]], runs: int, seed: int
) -> Iterator[tuple[float, Position[Any]]]:
    dice = _EvenDice(runs, Random(seed))
    for number in range(runs):
        dice.run, dice.at = number, 0
        yield 1 / runs, run(dice)


@dataclass
class Referee:
    """Judges play-outs, and counts the `work` that they take."""

    evaluation: Evaluation
    effort: Callable[[Any], float]
    """The work of one decision in a state."""
    falls: int = 6
    """How many falls of a step's dice are averaged to take its luck out. With 0 it stays in."""
    work: float = 0


@dataclass
class PlayOut:
    """One imagined future. Those with one seed get the same dice as each phase begins."""

    referee: Referee
    position: Position[Any]
    seed: int
    actions: list[Action] = field(default_factory=list)
    _luck: Chances = field(default_factory=dict)
    _dice: dict[int, SeededDice] = field(default_factory=dict)

    def run(self, choose: Callable[[Position[Any]], Action], until: int) -> None:
        """Play on until the `clock` reads `until`, or the game ends."""
        while not is_at_an_end(self.position) and clock(self.position) < until:
            self.referee.work += self.referee.effort(self.position.state)
            self.apply(choose(self.position))

    def apply(self, action: Action) -> None:
        """Take one step."""
        before, referee, now = self.position, self.referee, clock(self.position)
        if now not in self._dice:
            self._dice[now] = SeededDice(derive(self.seed, now))
        dice = self._dice[now]
        drawn = dice.drawn
        self.position = before.apply(action, dice)
        self.actions.append(action)
        if referee.falls and dice.drawn != drawn:
            run = partial(before.apply, action)
            ends = falls(run, referee.falls, dice.seed + drawn, referee.falls)
            referee.work += len(ends) * _FALL * referee.effort(before.state)
            expected = ((-chance, referee.evaluation(end)) for chance, end in ends)
            self._luck = mean([(1, self._luck), (1, referee.evaluation(self.position)), *expected])

    def verdict(self, side: str) -> float:
        """Give a side's chance where play has got to, less what the dice gave it on the way."""
        return self.referee.evaluation(self.position)[side] - self._luck.get(side, 0.0)
