"""Close Infantry Assaults (11.2): Ziegler's answer to each counter that overruns him."""

from dataclasses import dataclass, replace

from hexnb.engine.actions import Action
from hexnb.engine.errors import HexnbError
from hexnb.engine.flow import Frame
from hexnb.games.hot_spot.rules.advance import advance
from hexnb.games.hot_spot.rules.components import ASSAULT_RESULTS, ZIEGLER
from hexnb.games.hot_spot.rules.geography import around
from hexnb.games.hot_spot.rules.groups import Group
from hexnb.games.hot_spot.rules.losses import Casualty, eliminate
from hexnb.games.hot_spot.rules.overruns import overrunners
from hexnb.games.hot_spot.rules.state import Path, State, Step, Unit


def move_along(step: Step, group: Group, path: Path) -> None:
    """11.2: carry out a move, and break into it wherever Ziegler may assault."""
    if rest := advance(step, group, path):
        step.push(Overrun(rest))


@dataclass(frozen=True)
class Overrun(Frame[State]):
    """11.2, HO-36: as each counter leaves along `path`, Ziegler may assault it with one die."""

    name = "overrun"
    reaction = True
    rule = "11.2"
    phases = ("technocrat-movement",)
    path: Path
    passed: int = 0

    def side(self, state: State) -> str:
        return ZIEGLER

    def prompt(self, state: State) -> str:
        column = overrunners(state)
        if self._is_over(state):
            return "The overrun is past. Let the survivors go on."
        who = f"Counter {self.passed + 1} of {len(column)}" if column[1:] else state.name(column[0])
        return f"{who} is driving through your infantry in {column[0].hex}. Assault it?"

    def driving(self, state: State) -> Unit:
        """Find the counter that may be assaulted now."""
        return overrunners(state)[self.passed]

    def _is_over(self, state: State) -> bool:
        column = overrunners(state)
        return self.passed >= len(column) or not state.stack_of(ZIEGLER, column[0].hex)

    def actions(self, state: State) -> list[Action]:
        return (
            [Action("decline")] if self._is_over(state) else [Action("assault"), Action("decline")]
        )

    def automatic(self, state: State) -> Action | None:
        return Action("decline") if self._is_over(state) else None

    def on_assault(self, step: Step, action: Action) -> None:
        state = step.state
        if self._is_over(state):
            raise self.out_of_place(state, action)
        unit = self.driving(state)
        result = state.setup.tables["close-assault"][str(step.roll("close assault"))]
        text = f"Close assault in {unit.hex}: {ASSAULT_RESULTS[result]}."
        step.log("battle", text, self.rule, ZIEGLER, path=[unit.hex])
        if result == "overrunner":
            eliminate(step, [unit], "Lost to the close assault", self.rule)
            return
        step.swap(replace(self, passed=self.passed + 1))
        if result == "squad":
            step.push(Casualty(ZIEGLER, unit.hex))

    def on_decline(self, step: Step, action: Action) -> None:
        if not self._is_over(step.state):
            h = self.driving(step.state).hex
            step.swap(replace(self, passed=self.passed + 1))
            step.log("decline", "Ziegler lets it pass.", self.rule, ZIEGLER, path=[h])
            return
        step.pop()
        if column := overrunners(step.state):
            move_along(step, Group(step.state, column), self.path)

    def mended(self, state: State) -> Frame[State] | None:
        column = overrunners(state)
        if not column:
            return None
        if (
            self.passed < 0
            or not self.path
            or any(self.path[0] not in around(u.hex) for u in column)
        ):
            raise HexnbError("An overrun goes on from its hex into the next. Finish it first.")
        return self
