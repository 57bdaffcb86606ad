"""Taking losses: whole counters, and the single squads that their owner picks (12.5.2, 11.2)."""

from collections.abc import Sequence
from dataclasses import dataclass

from hexnb.engine.actions import Action
from hexnb.engine.errors import IllegalAction
from hexnb.engine.flow import Addressed, Frame
from hexnb.games.hot_spot.rules.components import SIDES
from hexnb.games.hot_spot.rules.state import State, Step, Unit, enemy_of, title


def _record(step: Step, kind: str, squads: int) -> None:
    lost = step.state.lost
    # The rules have no score. This one is for plots, and never decides a game.
    step.award(enemy_of(step.state.setup.counters[kind].side), squads)
    step.set(lost={**lost, kind: lost.get(kind, 0) + squads}, quiet_turns=0, quiet=False)


def eliminate(step: Step, units: Sequence[Unit], why: str, rule: str) -> None:
    """HO-39: take counters out of play. Their faces are shown, but not their ids."""
    for side in SIDES:
        if dead := [unit for unit in units if unit.side == side]:
            step.drop(*(unit.id for unit in dead))
            for unit in dead:
                _record(step, unit.kind, unit.squads)
            text = f"{why}: {step.state.names(sorted(dead, key=step.state.name))}."
            step.log("destroyed", text, rule, side, units=[u.id for u in dead], path=[dead[0].hex])
            step.conceal(side, text)
            if side != step.state.phasing:
                step.barrier = step.barrier or "it has shown the faces of enemy counters"


@dataclass(frozen=True)
class Casualty(Addressed[State]):
    """12.5.2, HO-37, HO-44: the owner takes one squad from the infantry in a hex."""

    name = "casualty"
    reaction = True
    rule = "12.5.2"
    phases = ("ziegler-combat", "technocrat-combat", "technocrat-movement")
    hex: str

    def prompt(self, state: State) -> str:
        return f"Choose the infantry counter in {self.hex} that loses a squad."

    def choices(self, state: State) -> list[Unit]:
        """List the counters that could take the loss."""
        return [unit for unit in state.stack_of(self.owner, self.hex) if state.is_infantry(unit)]

    def actions(self, state: State) -> list[Action]:
        return [Action("lose", unit.id) for unit in self.choices(state)]

    def automatic(self, state: State) -> Action | None:
        choices = self.choices(state)
        # Not asking would tell the enemy that unseen counters are all alike.
        alike = self.hex in state.contested and len({(u.kind, u.squads) for u in choices}) == 1
        return Action("lose", choices[-1].id) if alike or len(choices) == 1 else None

    def on_lose(self, step: Step, action: Action) -> None:
        unit = step.state.own(action.unit, self.owner, self.rule)
        if unit not in self.choices(step.state):
            raise IllegalAction(f"The loss falls on infantry in {self.hex}.", self.rule)
        step.pop()
        if unit.squads == 1:
            eliminate(step, [unit], f"Lost in {self.hex}", self.rule)
            return
        step.put(unit.resized(unit.squads - 1))
        _record(step, unit.kind, 1)
        text = f"{title(self.owner)} loses a squad in {self.hex}."
        step.log("casualty", text, self.rule, self.owner, path=[self.hex])

    def mended(self, state: State) -> Frame[State] | None:
        return self if self.choices(state) else None
