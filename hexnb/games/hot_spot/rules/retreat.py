"""After a combat: engineers left without an escort (12.3), and the attackers' retreat (12.6)."""

from dataclasses import dataclass, replace

from hexnb.engine.actions import END_PHASE, Action
from hexnb.engine.errors import IllegalAction, one_of
from hexnb.engine.flow import Addressed, Frame, Routine
from hexnb.games.hot_spot.rules.components import SIDES
from hexnb.games.hot_spot.rules.damage import roll_for_stress
from hexnb.games.hot_spot.rules.geography import around
from hexnb.games.hot_spot.rules.losses import eliminate
from hexnb.games.hot_spot.rules.stacking import room_in
from hexnb.games.hot_spot.rules.state import State, Step, Unit, enemy_of, put_under

COMBAT_PHASES = ("ziegler-combat", "technocrat-combat")


def can_retreat_to(state: State, side: str, h: str) -> bool:
    """12.6, HO-48: a retreat needs ground with no enemy on it."""
    return h in state.ground and not state.stack_of(enemy_of(side), h)


def way_back(state: State, unit: Unit) -> str | None:
    """12.6, HO-46, HO-48: the hex that it came from, unless the enemy holds it."""
    # A unit that an edit put into the fight came from nowhere, so any safe neighbor will do.
    ways = [unit.came_from] if unit.came_from else around(unit.hex)
    return next((h for h in ways if can_retreat_to(state, unit.side, h)), None)


def has_retreated(unit: Unit) -> bool:
    """Say whether a unit is back where it came from, with the stacking there still to settle."""
    return unit.came_from == unit.hex


@dataclass(frozen=True)
class Aftermath(Routine[State]):
    """12.5, HO-45: attackers stay if no defender is left, and otherwise fall back."""

    name = "aftermath"
    rule = "12.6"
    phases = COMBAT_PHASES
    attacker: str
    hex: str

    def side(self, state: State) -> str:
        return self.attacker

    def prompt(self, state: State) -> str:
        return f"End the phase to finish the combat in {self.hex}."

    def run(self, step: Step) -> None:
        state = step.state
        attackers = state.stack_of(self.attacker, self.hex)
        defenders = state.stack_of(enemy_of(self.attacker), self.hex)
        if not state.defense_of(defenders) and state.attack_of(attackers):
            eliminate(step, defenders, "Lost with the last of their escort", "12.3")
            step.put(*(replace(unit, came_from=None) for unit in attackers))
            return
        ways = {unit.id: way_back(state, unit) for unit in attackers}
        eliminate(step, [u for u in attackers if not ways[u.id]], "Cut off in retreat", "HO-48")
        for h in sorted({way for way in ways.values() if way}, reverse=True):
            units = [replace(unit, hex=h, came_from=h) for unit in attackers if ways[unit.id] == h]
            put_under(step, *units)
            text = f"Back to {h}: {state.names(units)}."
            step.log("retreat", text, self.rule, self.attacker, path=[self.hex, h])
            step.push(Overflow(self.attacker, h))

    def mended(self, state: State) -> Frame[State] | None:
        one_of("side", self.attacker, SIDES)
        return self


@dataclass(frozen=True)
class Overflow(Addressed[State]):
    """12.6, HO-27, HO-49: the owner gives up retreating counters until they fit; then stress."""

    name = "overflow"
    reaction = True
    rule = "12.6"
    phases = COMBAT_PHASES
    hex: str

    def choices(self, state: State) -> list[Unit]:
        """List the counters of which one must go, if the hex is overfull."""
        overfull = room_in(state, self.owner, self.hex) < 0
        return [u for u in state.stack_of(self.owner, self.hex) if overfull and has_retreated(u)]

    def prompt(self, state: State) -> str:
        if not self.choices(state):
            return f"End the phase to finish the retreat to {self.hex}."
        excess = -room_in(state, self.owner, self.hex)
        return f"{self.hex} is overfull by {excess}. Choose a retreating counter to lose."

    def actions(self, state: State) -> list[Action]:
        return [Action("lose", unit.id) for unit in self.choices(state)] or [END_PHASE]

    def automatic(self, state: State) -> Action | None:
        choices = self.choices(state)
        alike = len({(unit.kind, unit.squads) for unit in choices}) < 2
        doomed = len(choices) <= -room_in(state, self.owner, self.hex)
        return self.actions(state)[-1] if alike or doomed else None

    def on_lose(self, step: Step, action: Action) -> None:
        unit = step.state.own(action.unit, self.owner, self.rule)
        if unit not in self.choices(step.state):
            raise IllegalAction(f"The loss falls on those who retreated to {self.hex}.", self.rule)
        eliminate(step, [unit], f"No room in {self.hex}", self.rule)

    def on_end_phase(self, step: Step, action: Action) -> None:
        if self.choices(step.state):
            raise self.out_of_place(step.state, action)
        step.pop()
        stack = step.state.stack_of(self.owner, self.hex)
        step.put(*(replace(unit, came_from=None) for unit in stack if has_retreated(unit)))
        roll_for_stress(step, [self.hex])
