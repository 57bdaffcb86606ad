"""Finding a side's costliest decisions, within a budget of work.

A decision is suspect if the expert would have chosen otherwise. Play-outs narrow each turn's
suspects down by halves, and then judge the one that is left against the expert's choice.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from heapq import heappop, heappush
from itertools import filterfalse, groupby
from random import Random
from statistics import fmean, stdev
from typing import Any, NamedTuple

from hexnb.analysis.swings import Swing
from hexnb.engine.actions import STOP, Action
from hexnb.engine.dice import derive
from hexnb.engine.errors import IllegalAction
from hexnb.engine.history import PASS, Moment
from hexnb.engine.position import Position
from hexnb.engine.rules import to_act
from hexnb.players.bots import Hint, policy_of
from hexnb.players.evaluation import Evaluation, clock
from hexnb.players.play_outs import PlayOut, Referee, ask
from hexnb.session.seat import Seat
from hexnb.session.table import Table

LEAST_COST = 0.03
"""A smaller loss is within the evaluation's own error."""
# The work for a side, as a multiple of what playing the game took, and its limits.
_TIMES_THE_GAME, _LEAST_WORK, _MOST_WORK = 6, 14_000, 80_000
# After so many pairs of play-outs it looks whether to stop, with Student's t for 95% and for 99.5%.
# Many decisions are judged, each at several looks, so 95% would often let noise through.
_LOOKS = {
    **{4: (3.18, 7.45), 6: (2.57, 4.77), 9: (2.31, 3.83)},
    **{13: (2.18, 3.43), 20: (2.09, 3.17), 30: (2.05, 3.04)},
}
_PROMISING = 2.5
# What a turn that has not been looked at is supposed to have lost, in an even game.
_SUSPICION = 0.08


@dataclass(frozen=True)
class Blunder:
    """A decision that cost a side part of its chance of winning. `step` is the position before."""

    step: int
    turn: int
    action: Action
    better: Action
    cost: float
    error: float
    """Half the width of the 95% interval of `cost`."""
    reason: str


class _Suspect(NamedTuple):
    before: Moment
    after: Moment
    hint: Hint


@dataclass(order=True)
class _Lead:
    """Some suspects in a row. `rank` is less what they are thought to have lost."""

    rank: float
    suspects: list[_Suspect] = field(compare=False)
    is_measured: bool = field(compare=False)


class Inquest:
    """One side's decisions in one line of play."""

    def __init__(
        self,
        table: Table,
        evaluation: Evaluation,
        swings: Sequence[Swing],
        side: str,
        effort: float,
    ) -> None:
        self.table, self.swings, self.side = table, swings, side
        self.rules, book = table.definition.rules, table.definition.playbook
        self.expert = policy_of(table.definition.adviser.choose)
        self.referee = Referee(evaluation, book.effort, book.falls)
        game = sum(book.effort(swing.moment.state) for swing in swings)
        self.budget = effort * min(max(_TIMES_THE_GAME * game, _LEAST_WORK), _MOST_WORK)
        self.found: list[Blunder] = []
        self._first = swings[0].moment.index if swings else 0
        self._taken_over: dict[tuple[int, int], float] = {}

    def run(self) -> Iterator[float]:
        """Fill `found`, telling what share of the budget has gone."""
        leads: list[_Lead] = []
        for turn in self._turns():
            if suspects := [*filter(None, map(self._suspect, turn))]:
                heappush(leads, _Lead(-self._guessed_loss(suspects), suspects, False))
            yield self.referee.work / self.budget
        while leads and self.referee.work < self.budget:
            for suspects in self._follow(heappop(leads)):
                if (loss := self._loss(suspects)) > LEAST_COST / 2:
                    heappush(leads, _Lead(-loss, suspects, True))
            yield min(1, self.referee.work / self.budget)
        self.found.sort(key=lambda blunder: -blunder.cost)

    def _follow(self, lead: _Lead) -> list[list[_Suspect]]:
        """Judge a lone suspect, or give the groups that are to be measured next."""
        suspects, half = lead.suspects, len(lead.suspects) // 2
        if not half:
            self.found += filter(None, [self._judge(suspects[0])])
            return []
        return [suspects[:half], suspects[half:]] if lead.is_measured else [suspects]

    def _turns(self) -> Iterator[list[Moment]]:
        """Group the side's steps, parting them wherever a rival or the umpire came between."""

        def whose(moment: Moment) -> object:
            state = (moment.before or moment).state
            return moment.actions and (state.turn, to_act(state))

        def is_rivals_reaction(moment: Moment) -> bool:
            state = (moment.before or moment).state
            return bool(moment.actions) and state.stack[-1].reaction and to_act(state) != self.side

        steps = (swing.moment for swing in self.swings)
        for key, turn in groupby(filterfalse(is_rivals_reaction, steps), whose):
            if isinstance(key, tuple) and key[1:] == (self.side,):
                yield list(turn)

    def _suspect(self, after: Moment) -> _Suspect | None:
        before, first = after.before, after.actions[0]
        is_anothers = first.kind == "concede" and first.choice != self.side
        if not before or after.by == PASS or first == STOP or is_anothers:
            return None
        table = self.table.fork(before, self.table.seed)
        self.referee.work += self.referee.effort(before.state)
        hint = table.definition.adviser(*Seat(table, self.side, table.rights).question())
        before.state.forget()
        return None if (hint.action,) == after.actions else _Suspect(before, after, hint)

    def _between(self, start: int, end: int) -> Sequence[Swing]:
        return self.swings[start + 1 - self._first : end + 1 - self._first]

    def _guessed_loss(self, suspects: list[_Suspect]) -> float:
        """Go by what became of the side's chances in the turn that followed, dice aside."""
        start = suspects[0].before
        later, until = self.swings[start.index + 1 - self._first :], self._horizon(start)
        turn = [s for s in later if clock(Position(self.rules, s.moment.state)) <= until]
        chance = later[0].before[self.side]
        drop = -sum(swing.skill(self.side) for swing in turn)
        return max(drop, 0) / 2 + _SUSPICION * 4 * chance * (1 - chance)

    def _horizon(self, moment: Moment) -> int:
        return max(0, clock(Position(self.rules, moment.state))) + len(self.rules.phases)

    def _loss(self, suspects: list[_Suspect]) -> float:
        """Compare the expert taking over before some decisions, and after them."""
        first, last = suspects[0].before, suspects[-1].after
        luck = sum(swing.luck(self.side) for swing in self._between(first.index, last.index))
        until = self._horizon(first)
        return self._take_over(first, until) - self._take_over(last, until) + luck

    def _take_over(self, moment: Moment, until: int) -> float:
        if (key := (moment.index, until)) not in self._taken_over:
            self._taken_over[key] = self._play(Position(self.rules, moment.state), (), until, 0)
        return self._taken_over[key]

    def _play(self, start: Position[Any], first: Sequence[Action], until: int, seed: int) -> float:
        future, rng = PlayOut(self.referee, start, seed), Random(seed)
        for number, action in enumerate(first):
            try:
                future.apply(action)
            except IllegalAction:
                if not number:
                    raise
        future.run(lambda position: ask(self.expert, position, rng), until)
        return future.verdict(self.side)

    def compare(
        self, before: Moment, played: Sequence[Action], better: Action, seed: int
    ) -> tuple[float, float]:
        """Try two choices on one guess at the secrets and the same dice, and give both chances."""
        seen = Position(self.rules, before.state).observe(self.side)
        imagine = self.table.definition.playbook.imagine
        guess, until = imagine(seen, self.side, Random(seed)), self._horizon(before)
        return self._play(guess, played, until, seed), self._play(guess, (better,), until, seed)

    def _judge(self, suspect: _Suspect) -> Blunder | None:
        before, after, hint = suspect
        pairs = []
        for number in range(1, max(_LOOKS) + 1):
            try:
                pairs.append(self.compare(before, after.actions, hint.action, derive(number)))
            except IllegalAction:
                return None  # A cell, as the umpire, can name what the side could not see.
            if number in _LOOKS:
                gains, (usual, strict) = [b - p for p, b in pairs], _LOOKS[number]
                cost, spread = fmean(gains), stdev(gains) / number**0.5
                if cost >= LEAST_COST and cost > strict * spread:
                    reason = _reason(hint)
                    turn, action, error = before.state.turn, after.actions[0], usual * spread
                    return Blunder(before.index, turn, action, hint.action, cost, error, reason)
                # It is given up unless, going on like this, it would be clear by the last look.
                is_hopeless = cost * (max(_LOOKS) / number) ** 0.5 < _PROMISING * spread
                if cost < LEAST_COST or is_hopeless:
                    break
            if self.referee.work > self.budget:
                break
        return None


def _reason(hint: Hint) -> str:
    """Say what the better action is, since the expert's reason may only say what it is for."""
    action = hint.action
    where = f" to {action.to}" if action.to and action.to not in hint.reason else ""
    return (
        f"{action.kind.replace('-', ' ').capitalize()}{where}. {hint.reason}"
        if where
        else hint.reason
    )
