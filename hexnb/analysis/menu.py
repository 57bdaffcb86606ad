"""Every listed action as a few choices from one fixed menu, as a learner's network needs."""

from collections.abc import Iterable
from dataclasses import dataclass

from hexnb.analysis.cells import Cells
from hexnb.engine.actions import Action, several
from hexnb.engine.view import View

PARTS = ("kind", "unit", "place", "option")
OPTIONS = 32


@dataclass(frozen=True)
class Question:
    """One part of a decision: the actions that each open number leads to, and what is settled."""

    part: str
    answers: dict[int, list[Action]]
    settled: dict[str, int]


class Menu:
    """Numbers the kinds of action, the cells, the kinds of counter and then the options."""

    def __init__(self, kinds: Iterable[str], cells: Cells, counters: Iterable[str]) -> None:
        self._cells = cells
        self.names = (
            *(f"kind:{kind}" for kind in kinds),
            *(f"hex:{h}" for h in cells.hexes),
            *(f"counter:{kind}" for kind in counters),
            "elsewhere",
            "none",
            *(f"option:{number}" for number in range(OPTIONS)),
        )
        self._numbers = {name: number for number, name in enumerate(self.names)}

    def first(self, view: View, actions: list[Action]) -> Question:
        """Ask for the kind of action. It is asked even if there is only one."""
        return Question("kind", self._sorted(view, "kind", actions), {})

    def after(self, view: View, question: Question, number: int) -> Question | Action:
        """Give the action that an answer leaves, or the next question that has several answers."""
        actions, settled = question.answers[number], {**question.settled, question.part: number}
        if len(actions) == 1:
            return actions[0]
        for part in (part for part in PARTS[:-1] if part not in settled):
            answers = self._sorted(view, part, actions)
            if len(answers) > 1:
                return Question(part, answers, settled)
            (settled[part],) = answers
        # More than there are options are dealt out among them, and asked about again.
        count = min(len(actions), OPTIONS)
        options = {self._numbers[f"option:{n}"]: actions[n::OPTIONS] for n in range(count)}
        return Question("option", options, settled)

    def _sorted(self, view: View, part: str, actions: list[Action]) -> dict[int, list[Action]]:
        answers: dict[int, list[Action]] = {}
        for action in actions:
            answers.setdefault(self._numbers[self._name(view, part, action)], []).append(action)
        return answers

    def _name(self, view: View, part: str, action: Action) -> str:
        if part == "kind":
            return f"kind:{action.kind}"
        names = several(action.unit if part == "unit" else action.to or action.target)
        if not names:
            return "none"
        if (cell := self._cells.find(view, names[0])) is not None:
            return f"hex:{self._cells.hexes[cell]}"
        return counter if (counter := f"counter:{names[0]}") in self._numbers else "elsewhere"
