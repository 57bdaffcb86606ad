"""Judges a student's orders by giving them again over every fall of the dice."""

import warnings
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import takewhile

from hexnb.engine.actions import Action
from hexnb.engine.errors import HexnbError
from hexnb.engine.plain import position_of
from hexnb.engine.words import percent
from hexnb.lessons.attempt import Terms
from hexnb.session import computer
from hexnb.session.game import Game, table_of
from hexnb.session.table import Table

Check = Callable[[Game], bool | str]
Orders = Sequence[tuple[Action, ...]]
_LIMIT, _SAMPLES = 1500, 400
# Two standard errors of so many samples, at worst.
_SLACK = Fraction(1, 20)


@dataclass(frozen=True)
class Verdict:
    """Whether an exercise is solved, why or why not, and how often the orders reach its goal."""

    passed: bool
    message: str
    chance: Fraction

    def __bool__(self) -> bool:
        return self.passed

    def __repr__(self) -> str:
        return f"{'Solved' if self.passed else 'Not yet'}. {self.message}".strip()


def judge(terms: Terms, game: Game, check: Check, needed: Fraction) -> Verdict:
    """Judge the play in a game that began where the exercise does."""
    first, *moments = table_of(game).timeline.now.story()
    if position_of(first.state) != terms.start.position:
        raise HexnbError("That game did not start from this exercise's position.")
    if any(not moment.actions for moment in moments):
        return Verdict(False, "The position was edited. Reset, and play instead.", Fraction(0))
    unrolled = list(takewhile(lambda m: not any(event.dice for event in m.events), moments))
    # Someone who reached the goal and then rolled on, to see what happens, has still solved it.
    if len(unrolled) < len(moments) and (
        early := _weigh(terms, terms.orders(unrolled), check, needed)
    ):
        return early
    return _weigh(terms, terms.orders(moments), check, needed)


def _weigh(terms: Terms, orders: Orders, check: Check, needed: Fraction) -> Verdict:
    def script(game: Game) -> None:
        _give(terms, orders, game)

    with warnings.catch_warnings():
        # An exercise may end in the middle of a battle, and a student can do nothing about that.
        warnings.filterwarnings("ignore", "On some dice the script stops")
        try:
            outcomes = terms.start.outcomes(script, limit=_LIMIT)
        except HexnbError:
            outcomes = terms.start.outcomes(script, samples=_SAMPLES)
    faults = [(Fraction(c), why) for c, end in outcomes if (why := _fault(terms, check, end))]
    chance = (1 - sum((c for c, _ in faults), Fraction())).limit_denominator(10**9)
    often = f"{'' if outcomes.exact else 'about '}{percent(chance)} of the time"
    if chance >= needed - (_SLACK if needed < 1 and not outcomes.exact else 0):
        luck = f"These orders work {often}, however your own dice fell."
        return Verdict(True, luck if faults else "", chance)
    why = faults[0][1]
    if chance:
        better = "every time" if needed == 1 else f"{percent(needed)} of the time"
        why = f"These orders work {often}, and there is a way that works {better}. Else: {why}"
    return Verdict(False, why, chance)


def _give(terms: Terms, orders: Orders, game: Game) -> None:
    """Give each order that these dice still allow. The computer answers all else that is asked."""
    table, players = table_of(game), {terms.side: "novice", **terms.start.players}

    def answer(interruptions: bool) -> None:
        while not terms.is_over(state := table.timeline.now.state) and (
            game.to_act != terms.side or (interruptions and state.stack[-1].reaction)
        ):
            choice = computer.ask(table, players)
            assert choice
            game.apply(choice.action)

    for order in orders:
        for interruptions in (False, True):
            answer(interruptions)
            if terms.is_over(table.timeline.now.state) or _tried(table, order):
                break
    answer(interruptions=True)


def _tried(table: Table, order: tuple[Action, ...]) -> bool:
    try:
        table.command(order)
    except HexnbError:
        return False
    return True


def _fault(terms: Terms, check: Check, game: Game) -> str:
    """Say what is wrong with a position, or nothing if it meets the goal."""
    try:
        answer = check(game)
    except KeyError as error:
        lost = error.args[0] if error.args else None
        if lost in (*terms.start.units, *terms.start.bodies):
            return f"{lost} is no longer in play."
        raise
    if answer is None:
        raise HexnbError("A check must return True, False or a sentence. This one returned None.")
    if not answer:
        return "The goal has not been reached."
    return answer if isinstance(answer, str) else ""
