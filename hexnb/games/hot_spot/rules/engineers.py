"""The Crustal Control phase (4.0 H, 15.0): reversion, engineers' rolls, then break-up."""

from dataclasses import dataclass, replace

from hexnb.engine.actions import END_PHASE, Action
from hexnb.engine.errors import IllegalAction, one_of
from hexnb.engine.flow import Frame
from hexnb.engine.words import counted
from hexnb.games.hot_spot.rules import victory
from hexnb.games.hot_spot.rules.components import PLATFORM, TECHNOCRAT, ZIEGLER
from hexnb.games.hot_spot.rules.damage import break_up
from hexnb.games.hot_spot.rules.geography import CENTRAL
from hexnb.games.hot_spot.rules.state import State, Step, body_name, put_body

TAKE, NEUTRALIZE = "take-control", "neutralize"


def engineers_on(state: State, body_id: str) -> int:
    """Count the engineer squads on a body."""
    return sum(map(state.is_engineer, state.riders(body_id)))


def _revert(step: Step) -> None:
    """15.3, HO-55, HO-57: a captured crustal with no engineer goes back, with its damage record."""
    for body in step.state.bodies.values():
        held = body.side == TECHNOCRAT and body.kind != PLATFORM and not body.neutralized
        if held and not engineers_on(step.state, body.id):
            put_body(step, replace(body, side=ZIEGLER))
            name = body_name(step.state, body.id)
            text = f"{name} has no engineer, and reverts to Ziegler with {body.damage} damage."
            step.log("control", text, "15.3", ZIEGLER, path=[body.hex])
            step.barrier = "a damage record has been handed over"


@dataclass(frozen=True)
class Control(Frame[State]):
    """HO-53, HO-54, HO-56: one try a crustal, so none is neutralized in the phase it is taken."""

    name = "control"
    rule = "15.2"
    phases = ("crustal-control",)
    tried: tuple[str, ...] = ()

    def side(self, state: State) -> str:
        return TECHNOCRAT

    def prompt(self, state: State) -> str:
        if self.is_bluff(state):
            return "No engineer has anything to try. End the phase."
        return "Your engineers may try to take control of crustals, or neutralize those they hold."

    def _open(self, state: State) -> dict[str, str]:
        """Name the try that both sides can see each body is open to, if engineers are aboard."""
        aboard, tries = {(side, state.ground[h]) for side, h in state.stacks}, {}
        for name, body in ((CENTRAL, None), *state.bodies.items()):
            if (TECHNOCRAT, name) not in aboard or name in self.tried:
                continue
            if body is None or body.side == ZIEGLER:
                if (ZIEGLER, name) not in aboard:
                    tries[name] = TAKE
            elif body.kind != PLATFORM and not body.neutralized:
                tries[name] = NEUTRALIZE
        return tries

    def actions(self, state: State) -> list[Action]:
        tries = self._open(state).items()
        return [*(Action(kind, target=n) for n, kind in tries if engineers_on(state, n)), END_PHASE]

    def automatic(self, state: State) -> Action | None:
        # It waits even with no engineer aboard, or the pause would give a hidden one away.
        return None if self._open(state) else END_PHASE

    def is_bluff(self, state: State) -> bool:
        return self.actions(state) == [END_PHASE]

    def _try(self, step: Step, action: Action, rule: str) -> tuple[str, bool]:
        """15.2, 15.4: a die for each engineer, and any low one succeeds."""
        _revert(step)
        state = step.state
        named = action.target or action.unit
        body_id = one_of(
            "body called", state.ground.get(str(named), named), (CENTRAL, *state.bodies)
        )
        name, engineers = body_name(state, body_id), engineers_on(state, body_id)
        if not engineers:
            raise IllegalAction(f"There is no engineer on {name}.", rule)
        if body_id in self.tried:
            raise IllegalAction(f"The engineers on {name} have had their roll this turn.", "HO-56")
        if self._open(state).get(body_id) != action.kind:
            needs = {
                TAKE: "a crustal that Ziegler controls, with no Ziegler unit anywhere on it",
                NEUTRALIZE: "a crustal taken in an earlier turn, and not yet neutralized",
            }
            raise IllegalAction(f"That takes {needs[action.kind]}, which {name} is not.", rule)
        step.swap(Control((*self.tried, body_id)))
        lowest = min([step.roll(action.kind) for _ in range(engineers)])
        return body_id, lowest <= state.setup.limit("control")

    def on_take_control(self, step: Step, action: Action) -> None:
        body_id, won = self._try(step, action, "15.2")
        state = step.state
        who = f"{counted(engineers_on(state, body_id), 'engineer')} on {body_name(state, body_id)}"
        body = state.bodies.get(body_id)
        record = f", with {body.damage} damage" if body else ""
        text = f"{who}: {f'control is taken{record}' if won else 'control is not taken'}."
        step.log(
            "control", text, "15.2", TECHNOCRAT, path=[body.hex if body else state.setup.center]
        )
        if body is None:
            step.set(quiet=False)
            if won:
                victory.central_taken(step)
        elif won:
            put_body(step, replace(body, side=TECHNOCRAT))

    def on_neutralize(self, step: Step, action: Action) -> None:
        body_id, won = self._try(step, action, "15.4")
        body = step.state.bodies[body_id]
        put_body(step, replace(body, neutralized=won))
        text = f"{body_name(step.state, body_id)} is {'now' if won else 'not'} neutralized."
        step.log("control", text, "15.4", TECHNOCRAT, path=[body.hex])

    def on_end_phase(self, step: Step, action: Action) -> None:
        _revert(step)
        break_up(step)
        step.pop()
        victory.end_of_turn(step)
