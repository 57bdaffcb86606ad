"""Judges a student's orders by giving them again over every fall of the dice."""

from __future__ import annotations

import warnings
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from functools import partial
from itertools import takewhile
from math import isqrt
from typing import TYPE_CHECKING, Any, NamedTuple, TypeAlias

from hexnb.analysis.outcomes import Outcomes, outcomes
from hexnb.engine.actions import END_PHASE, Action
from hexnb.engine.errors import HexnbError
from hexnb.engine.events import Event, seen_by
from hexnb.engine.history import Moment
from hexnb.engine.plain import position_of
from hexnb.engine.rules import SETUP_PHASE, to_act
from hexnb.engine.state import State
from hexnb.engine.words import listed, percent
from hexnb.lessons.attempt import Terms
from hexnb.session import computer
from hexnb.session.table import Table
from hexnb.session.traits import table_of

if TYPE_CHECKING:
    from hexnb.session.game import Game

Check: TypeAlias = "Callable[[Game], bool | str]"
EDITED = "The position was edited. Reset, and play instead."
# The most falls to count exactly, and the samples to take past that. Whole turns cost more.
_EFFORT, _EFFORT_FOR_TURNS = (1500, 400), (200, 100)


class Aim(NamedTuple):
    """A check, and how often the orders must pass it. With 0, the seed's own dice decide."""

    check: Check
    needed: Fraction


@dataclass(frozen=True)
class Verdict:
    """Whether an exercise is solved, why or why not, and how often the orders reach its goal."""

    passed: bool
    message: str
    chance: Fraction
    fall: Moment | None = field(default=None, compare=False)
    """For orders that worked only by luck, the end of a game in which they fail."""

    def __bool__(self) -> bool:
        return self.passed

    def __repr__(self) -> str:
        return f"{'Solved' if self.passed else 'Not yet'}. {self.message}".strip()


@dataclass(frozen=True)
class Judge:
    """What an exercise asks. `idea` is said to someone whose orders depend too much on the dice."""

    terms: Terms
    aims: Sequence[Aim]
    idea: str = ""

    def verdict(self, now: Moment) -> Verdict:
        """Judge the play in a game that began where the exercise does."""
        terms, (first, *moments) = self.terms, now.story()
        if first.state is not terms.state and position_of(first.state) != position_of(terms.state):
            raise HexnbError("That game did not start from this exercise's position.")
        if any(not moment.actions for moment in moments):
            return Verdict(False, EDITED, Fraction(0))
        unrolled = list(takewhile(lambda m: not any(event.dice for event in m.events), moments))
        # Someone who reached the goal and then rolled on, to see what happens, has still solved it.
        if len(unrolled) < len(moments) and (early := self._weigh([first, *unrolled][-1])):
            return early
        return self._weigh(now)

    def _weigh(self, seen: Moment) -> Verdict:
        terms = self.terms
        script = partial(_give, terms, terms.orders(seen.story()), terms.is_over(seen.state))
        falls = _falls(terms, script) if any(aim.needed for aim in self.aims) else None
        verdicts = [
            self._by_chance(aim, falls, seen)
            if aim.needed and falls is not None
            else self._by_seed(aim, script)
            for aim in self.aims
        ]
        return min(verdicts, key=lambda verdict: (verdict.passed, verdict.chance))

    def _by_seed(self, aim: Aim, script: Callable[[Game], None]) -> Verdict:
        game = self.terms.start.as_game(self.terms.start.copy())
        script(game)
        why = self._fault(aim, game)
        return Verdict(not why, why, Fraction(not why))

    def _by_chance(self, aim: Aim, falls: Outcomes, seen: Moment) -> Verdict:
        faults = [(Fraction(c), why, end) for c, end in falls if (why := self._fault(aim, end))]
        chance = (1 - sum((c for c, *_ in faults), Fraction())).limit_denominator(10**9)
        often = f"These orders work {'' if falls.exact else 'about '}{percent(chance)} of the time"
        # Two standard errors of so many samples, at worst.
        slack = Fraction(1, isqrt(falls.samples)) if falls.samples and aim.needed < 1 else 0
        if chance and chance >= aim.needed - slack:
            return Verdict(True, f"{often}, however your own dice fell." if faults else "", chance)
        start = self.terms.start
        on_show = self._fault(aim, start.as_game(start.fork(seen, start.seed)))
        if not chance:
            return Verdict(False, on_show or faults[0][1], chance)
        better = "every time" if aim.needed == 1 else f"{percent(aim.needed)} of the time"
        short, idea = f"{often}, and must work {better}.", self.idea and f" The idea: {self.idea}"
        if on_show:
            return Verdict(False, f"{on_show} {short}{idea}", chance)
        # The fall that is most like the one on show makes the plainest contrast.
        ends = ((table_of(end).timeline.now, why) for _, why, end in faults)
        fall, why = min(ends, key=lambda end: len(self._other_rolls(end[0], seen)))
        told = [
            f"On {listed(f'a {roll.value}' for roll in event.dice)}: {event.text}"
            for event in self._other_rolls(fall, seen)[:2]
        ]
        message = " ".join(["That worked, but only by luck.", short, *told, why])
        return Verdict(False, f"{message}{idea}", chance, fall)

    def _other_rolls(self, fall: Moment, seen: Moment) -> list[Event]:
        """List the rolls at which one game first went differently from another."""
        same = {event.text for event in seen.log()}
        steps = (seen_by(self.terms.side, moment.events) for moment in fall.story())
        rolls = ([e for e in events if e.dice and e.text not in same] for events in steps)
        first = next(filter(None, rolls), list[Event]())
        return [event for event in first if event.phase == first[0].phase]

    def _fault(self, aim: Aim, game: Game) -> str:
        """Say what is wrong with a position, or nothing if it meets the goal."""
        try:
            answer = aim.check(game)
        except KeyError as error:
            lost = error.args[0] if error.args else None
            if lost in (*self.terms.state.units, *self.terms.state.bodies):
                return f"{lost} is no longer in play."
            raise
        if answer is None:
            raise HexnbError(
                "A check must return True, False or a sentence. This one returned None."
            )
        if not answer:
            return "The goal has not been reached."
        return answer if isinstance(answer, str) else ""


def _falls(terms: Terms, script: Callable[[Game], None]) -> Outcomes:
    limit, samples = _EFFORT_FOR_TURNS if terms.last_turn else _EFFORT
    with warnings.catch_warnings():
        # An exercise may end in the middle of a battle, and a student can do nothing about that.
        warnings.filterwarnings("ignore", "On some dice the script stops")
        try:
            return outcomes(terms.start, script, None, limit, None)
        except HexnbError:
            return outcomes(terms.start, script, None, limit, samples)


def _give(terms: Terms, orders: Sequence[Moment], to_the_end: bool, game: Game) -> None:
    """Give each order that these dice still allow. The computer answers all else that is asked."""
    table, players = table_of(game), {terms.side: "novice", **terms.start.players}
    phases = [SETUP_PHASE, *table.definition.rules.phases]

    def clock(state: State[Any]) -> tuple[int, int]:
        return state.turn, phases.index(state.phase)

    def answer(interruptions: bool, until: tuple[int, int] = (0, 0)) -> None:
        while not terms.is_over(state := table.timeline.now.state):
            if to_act(state) == terms.side and not (interruptions and state.stack[-1].reaction):
                if clock(state) >= until:
                    return
                if _tried(table, (END_PHASE,)):
                    continue
            choice = computer.ask(table, players)
            assert choice
            game.apply(choice.action)

    for order in orders:
        assert order.before
        # Over whole turns, other dice can make a phase longer or shorter, so keep in step.
        due = clock(order.before.state) if terms.last_turn else (0, 0)
        for interruptions in (False, True):
            answer(interruptions, due)
            state = table.timeline.now.state
            is_late = terms.last_turn and clock(state) > due
            if is_late or terms.is_over(state) or _tried(table, order.actions):
                break
    answer(True, (terms.last_turn + 1, 0) if terms.last_turn and to_the_end else (0, 0))


def _tried(table: Table, order: tuple[Action, ...]) -> bool:
    try:
        table.command(order)
    except HexnbError:
        return False
    return True
