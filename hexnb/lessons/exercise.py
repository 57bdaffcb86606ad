"""An exercise: a position, a goal, and the means to check it."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from fractions import Fraction
from numbers import Real
from typing import Any, NamedTuple

from hexnb.engine.errors import HexnbError
from hexnb.engine.history import CELL, SOLUTION, Moment
from hexnb.lessons import record
from hexnb.lessons.attempt import Attempt, Terms, steps_to
from hexnb.lessons.judging import Aim, Check, Judge, Verdict
from hexnb.session import computer
from hexnb.session.game import Game, table_of


class Feedback(NamedTuple):
    """The hint or verdict that boards show. A verdict is `about` one moment."""

    tone: str = ""
    text: str = ""
    about: Moment | None = None
    fall: Moment | None = None
    solved: frozenset[record.Key] = frozenset()


class Exercise:
    """A goal for the side to act in `game`. As a cell's last line, it shows its board.

    `check` is given a position, and returns True or a sentence that says what is wrong.
    Work at one that has a `name` is recorded, to be handed in.
    """

    assignment = ""
    """The text of the file that set it, if one did."""

    def __init__(
        self,
        game: Game,
        goal: str,
        check: Check,
        *,
        hints: Iterable[str] = (),
        solution: Callable[[Game], object] | None = None,
        explanation: str = "",
        idea: str = "",
        chance: Fraction | float = 1,
        flags: Iterable[str] = (),
        name: str = "",
    ) -> None:
        if not isinstance(game, Game) or game.to_act is None:
            raise HexnbError(f"An exercise starts from a game that is not over, not {game!r}.")
        if not callable(check) or not (solution is None or callable(solution)):
            raise HexnbError("check and solution must be functions of a game: lambda g: ...")
        if isinstance(chance, bool) or not isinstance(chance, Real) or not 0 < float(chance) <= 1:
            raise HexnbError(f"chance must be above 0 and at most 1, not {chance!r}.")
        (self.goal,), self.hints = _texts("goal", [goal]), _texts("hints", hints)
        (self._explanation,), (self.name,) = (
            _texts("explanation", [explanation]),
            _texts("name", [name]),
        )
        self.flags = tuple(map(game.map.hex, _texts("flags", flags)))
        self.solution, self.key = solution, (game.name, self.name)
        aim = Aim(check, Fraction(chance).limit_denominator(10**6))
        self.put_before(Judge(Terms.at(table_of(game), game.seed), [aim], *_texts("idea", [idea])))

    def put_before(self, judge: Judge) -> None:
        """Start afresh, with the position and the goals that a judge has."""
        self.judge, self._table = judge, Attempt(judge.terms)
        self._table.exercise, self._game = self, Game(self._table)
        self._table.subscribe(self._moved, first=True)
        self._hints_given, self._said, self._is_noted = 0, Feedback(), False
        self.problem = ""
        """Why the work is not being recorded, if it is not."""

    def __repr__(self) -> str:
        return f"<exercise: {self.goal}>"

    def _repr_mimebundle_(self, **kwargs: Any) -> Any:
        return self._game._repr_mimebundle_(**kwargs)

    @property
    def game(self) -> Game:
        """The game to solve it in. It stays the same object through a reset."""
        return self._game

    @property
    def feedback(self) -> Feedback:
        """What a board shows: a hint, or the verdict on the orders given so far."""
        about, orders = self._said.about, self.judge.terms.orders
        now = self._table.timeline.now
        # The computer may still be answering when Check is pressed.
        holds = about is None or (
            about in now.back() and orders(now.back()) == orders(about.back())
        )
        return self._said if holds else Feedback()

    def check(self, game: Game | None = None) -> Verdict:
        """Judge the play so far, or that in a save of this exercise. Dice do not sway it."""
        if game is not None and not isinstance(game, Game):
            raise HexnbError(f"Check a game from hexnb.load, not {game!r}.")
        now = table_of(game or self._game).timeline.now
        verdict = self._verdict(now)
        if game is None:
            self._note("check", steps=steps_to(now), passed=verdict.passed)
            self._announce(verdict, now)
        return verdict

    def _verdict(self, now: Moment) -> Verdict:
        verdict = self.judge.verdict(now)
        explained = f"{verdict.message} {self._explanation}".strip()
        return replace(verdict, message=explained) if verdict else verdict

    def _announce(self, verdict: Verdict, now: Moment) -> None:
        if not verdict:
            self._say(Feedback("unsolved", repr(verdict), now, verdict.fall))
        elif any(moment.by == SOLUTION for moment in now.back()):
            text = f"That is the solution. {verdict.message} Reset, and play it yourself."
            self._say(Feedback("shown", " ".join(text.split()), now))
        else:
            done = record.solved(record.read()) if self.name and not self.problem else ()
            self._say(Feedback("solved", repr(verdict), now, solved=frozenset(done)))

    def verify(self, game: Game | None = None) -> None:
        """Raise an AssertionError that explains itself unless it is solved, for graders."""
        if not (verdict := self.check(game)):
            raise AssertionError(verdict.message)

    def hint(self) -> str:
        """Give the next hint. After the last, they start again."""
        if not self.hints:
            raise HexnbError("This exercise has no hints.")
        number = self._hints_given % len(self.hints)
        self._hints_given += 1
        if self._hints_given <= len(self.hints):
            self._note("hint", text=str(number + 1))
        self._say(Feedback("hint", f"Hint {number + 1} of {len(self.hints)}: {self.hints[number]}"))
        return self.hints[number]

    def reset(self) -> None:
        """Put the position back as it was at the start."""
        self._said = Feedback()
        self._table.replace(Attempt(self.judge.terms))

    def solve(self) -> Verdict:
        """Reset, play the solution, and check it."""
        if self.solution is None:
            raise HexnbError("This exercise has no solution to show.")
        self._note("solution")
        self.reset()
        self._table.scripted_by = SOLUTION
        try:
            self.solution(self._game)
        finally:
            self._table.scripted_by = CELL
        return self.check()

    def resume(self) -> None:
        """Bring the board back as it was last left."""
        entries = [entry for entry in record.read() if entry.key == self.key]
        self._hints_given = len({entry.text for entry in entries if entry.kind == "hint"})
        if last := next((entry for entry in reversed(entries) if entry.is_play), None):
            earlier = Attempt(self.judge.terms)
            is_whole = earlier.replay(last.steps)
            computer.autoplay(earlier)
            self._table.timeline = timeline = earlier.timeline
            if is_whole and last.kind == "check":
                self._announce(self._verdict(timeline.now), timeline.now)

    def _moved(self, before: Moment, after: Moment) -> None:
        # Steps that the verdict on show still covers are no new attempt.
        if after is not before and (self.feedback.about is None or not after.actions):
            self._note("move", steps=steps_to(after))

    def _note(self, kind: str, **details: Any) -> None:
        """Record something. If that fails, the exercise goes on, and its board says so."""
        if not self.name:
            return
        try:
            if self.assignment and not self._is_noted:
                if self.assignment not in (entry.text for entry in record.read()):
                    record.note(self.key, "set", text=self.assignment)
                self._is_noted = True
            record.note(self.key, kind, **details)
            self.problem = ""
        except HexnbError as error:
            self.problem = str(error)

    def _say(self, feedback: Feedback) -> None:
        self._said = feedback
        self._table.tell()


def _texts(what: str, given: object) -> tuple[str, ...]:
    items = tuple(given) if isinstance(given, Iterable) and not isinstance(given, str) else (given,)
    for item in items:
        if not isinstance(item, str):
            raise HexnbError(f"{what} must be text in quotes, not {item!r}.")
    return tuple(map(str, items))
