"""Splitting each change in the win chances into what was chosen and what was rolled."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from itertools import pairwise
from typing import Any

from hexnb.engine.actions import Action
from hexnb.engine.dice import Dice
from hexnb.engine.errors import IllegalAction
from hexnb.engine.history import Moment
from hexnb.engine.position import Position
from hexnb.engine.rules import Rules
from hexnb.players.evaluation import Chances, Evaluation, mean
from hexnb.players.play_outs import falls

# Every fall of up to two dice is weighed. Past that, so many are drawn.
_MOST_FALLS, _DRAWN = 36, 12


@dataclass(frozen=True)
class Swing:
    """One step: the chances before it, after it, and on average over its dice."""

    moment: Moment
    before: Chances
    expected: Chances
    after: Chances

    def luck(self, side: str) -> float:
        """Give what the dice did for a side: their outcome, less the mean of all outcomes."""
        return self.after[side] - self.expected[side]

    def skill(self, side: str) -> float:
        """Give what the choice did for a side, whoever made it."""
        return self.expected[side] - self.before[side] if self.moment.actions else 0.0

    def edit(self, side: str) -> float:
        """Give what the umpire did for a side."""
        return 0.0 if self.moment.actions else self.after[side] - self.before[side]


def swings(rules: Rules[Any], evaluation: Evaluation, story: list[Moment]) -> Iterator[Swing]:
    """Go through a line of play, with the umpire's knowledge."""
    before = evaluation(Position(rules, story[0].state))
    for then, now in pairwise(story):
        expected = after = evaluation(Position(rules, now.state))
        if now.actions and (now.drawn != then.drawn or any(event.dice for event in now.events)):
            run = partial(_repeated, Position(rules, then.state), now.actions)
            ends = falls(run, _MOST_FALLS, now.index, _DRAWN)
            expected = mean((chance, evaluation(end)) for chance, end in ends)
        then.state.forget()
        yield Swing(now, before, expected, after)
        before = after


def _repeated(position: Position[Any], actions: tuple[Action, ...], dice: Dice) -> Position[Any]:
    # On other dice, the later orders of one click may not be possible.
    with suppress(IllegalAction):
        for action in actions:
            position = position.apply(action, dice)
    return position
