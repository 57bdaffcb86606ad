"""An exercise: a position, a goal, and the means to check it."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from fractions import Fraction
from numbers import Real
from typing import Any

from hexnb.engine.errors import HexnbError
from hexnb.engine.history import Moment
from hexnb.lessons.attempt import Attempt, Terms
from hexnb.lessons.judging import Check, Verdict, judge
from hexnb.session.game import Game, table_of


class Exercise:
    """A goal for the side to act in `game`. As a cell's last line, it shows its board.

    `check` is given a position, and returns True or a sentence that says what is wrong.
    """

    def __init__(
        self,
        game: Game,
        goal: str,
        check: Check,
        *,
        hints: Iterable[str] = (),
        solution: Callable[[Game], object] | None = None,
        explanation: str = "",
        chance: Fraction | float = 1,
        flags: Iterable[str] = (),
    ) -> None:
        if not isinstance(game, Game) or game.to_act is None:
            raise HexnbError(f"An exercise starts from a game that is not over, not {game!r}.")
        if not callable(check) or not (solution is None or callable(solution)):
            raise HexnbError("check and solution must be functions of a game: lambda g: ...")
        if isinstance(chance, bool) or not isinstance(chance, Real) or not 0 < float(chance) <= 1:
            raise HexnbError(f"chance must be above 0 and at most 1, not {chance!r}.")
        (self.goal,), self.hints = _texts("goal", [goal]), _texts("hints", hints)
        (self._explanation,) = _texts("explanation", [explanation])
        self.flags = tuple(map(game.map.hex, _texts("flags", flags)))
        self._check, self.solution = check, solution
        self._needed = Fraction(chance).limit_denominator(10**6)
        table = table_of(game)
        start = Game(table.fork(Moment(table.timeline.now.state), game.seed))
        start.players = {s: game.players.get(s, "novice") for s in game.sides if s != game.to_act}
        self._terms = Terms(start, game.to_act)
        self._table = Attempt(self._terms)
        self._table.exercise, self._game = self, Game(self._table)
        self._hints_given = 0
        # The hint or verdict that boards show, and the moment that a verdict is about.
        self._said: tuple[str, str, Moment | None] = ("", "", None)

    def __repr__(self) -> str:
        return f"<exercise: {self.goal}>"

    def _repr_mimebundle_(self, **kwargs: Any) -> Any:
        return self._game._repr_mimebundle_(**kwargs)

    @property
    def game(self) -> Game:
        """The game to solve it in. It stays the same object through a reset."""
        return self._game

    @property
    def feedback(self) -> tuple[str, str]:
        """The tone and text that a board shows: a hint, or the verdict on the position on show."""
        tone, text, about = self._said
        return (tone, text) if about in (None, self._table.timeline.now) else ("", "")

    def check(self, game: Game | None = None) -> Verdict:
        """Judge the play so far, or that in a save of this exercise. Dice do not sway it."""
        if game is not None and not isinstance(game, Game):
            raise HexnbError(f"Check a game from hexnb.load, not {game!r}.")
        verdict = judge(self._terms, game or self._game, self._check, self._needed)
        if verdict:
            verdict = replace(verdict, message=f"{verdict.message} {self._explanation}".strip())
        if game is None:
            self._say("solved" if verdict else "unsolved", repr(verdict), self._table.timeline.now)
        return verdict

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
        self._say("hint", f"Hint {number + 1} of {len(self.hints)}: {self.hints[number]}")
        return self.hints[number]

    def reset(self) -> None:
        """Put the position back as it was at the start."""
        self._said = "", "", None
        self._table.replace(table_of(self._terms.start))

    def solve(self) -> Verdict:
        """Reset, play the solution, and check it."""
        if self.solution is None:
            raise HexnbError("This exercise has no solution to show.")
        self.reset()
        self.solution(self._game)
        return self.check()

    def _say(self, tone: str, text: str, about: Moment | None = None) -> None:
        self._said = tone, text, about
        self._table.tell()


def _texts(what: str, given: object) -> tuple[str, ...]:
    items = tuple(given) if isinstance(given, Iterable) and not isinstance(given, str) else (given,)
    for item in items:
        if not isinstance(item, str):
            raise HexnbError(f"{what} must be text in quotes, not {item!r}.")
    return tuple(map(str, items))
