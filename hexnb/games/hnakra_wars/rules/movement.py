"""The Movement Segment: secret plots, then suicides, bombs and moves in their printed order."""

from dataclasses import dataclass, replace
from functools import lru_cache

from hexnb.engine.actions import END_PHASE, STOP, Action, shared_action
from hexnb.engine.errors import IllegalAction, one_of
from hexnb.engine.words import counted
from hexnb.games.hnakra_wars.rules import endings
from hexnb.games.hnakra_wars.rules.components import GRID
from hexnb.games.hnakra_wars.rules.orders import GivingOrders, Revealing, give_order
from hexnb.games.hnakra_wars.rules.paths import TURNS, WAIT, Steps, walker_of
from hexnb.games.hnakra_wars.rules.state import State, Step, Unit


def why_not_shed(state: State, unit: Unit) -> tuple[str, str] | None:
    """Hross Armor, HN-38, HN-44: who may take armor off."""
    if not state.setup.options["unarmored"]:
        return (
            "Armor comes off only with the optional rule: options={'unarmored': True}.",
            "Hross Armor",
        )
    if state.setup.terms["chase"]:
        return "In the Long Scenario every hross stays armored.", "HN-44"
    if not unit.armored or state.counter(unit).turn_mode:
        return f"{state.name(unit)} has no armor that it can take off.", "HN-38"
    return None


def suicide_is_on(state: State) -> bool:
    """HN-46: the segment can be switched off, and goes with the jokes."""
    return bool(state.setup.options["suicide"] and state.setup.options["jokes"])


def _as_action(name: str, step: str) -> Action:
    if step in TURNS:
        return shared_action("turn", name, choice=step)
    return shared_action(WAIT, name) if step == WAIT else shared_action("step", name, step)


@lru_cache(maxsize=1 << 13)
def _as_actions(name: str, steps: Steps) -> tuple[Action, ...]:
    return tuple([_as_action(name, step) for step in steps])


def _additions(state: State, unit: Unit) -> tuple[Action, ...]:
    """List what could be added to a hross's plot."""
    walker, order = walker_of(state, unit), state.order_of(unit)
    actions = _as_actions(unit.id, walker.next_steps(walker.end(order.steps)))
    if order.shed or why_not_shed(state, unit):
        return actions
    return (*actions, shared_action("shed-armor", unit.id))


@dataclass(frozen=True)
class Plotting(GivingOrders):
    """HN-1, HN-3, HN-6: "move" replaces a plot; "step", "turn" and "wait" add to it."""

    name = "plotting"
    rule = "Movement"
    phases = ("movement",)

    def prompt(self, state: State) -> str:
        idle = sum(unit.id not in state.orders for unit in state.squad(self.owner))
        todo = (
            f"{counted(idle, 'hross has', 'hrossa have')} none yet" if idle else "commit when ready"
        )
        return f"{self.owner.capitalize()}, plot your moves in secret: {todo}."

    def actions(self, state: State) -> list[Action]:
        # An order changes what is listed for one hross only, so the others' lists are kept.
        kept, orders = state.notes["listed plots"], state.orders
        actions: list[Action] = []
        for unit in state.squad(self.owner):
            order, known = orders.get(unit.id), kept.get(unit.id)
            if not known or known[0] is not order:
                known = kept[unit.id] = order, _additions(state, unit)
            actions += known[1]
        actions += (STOP, END_PHASE) if self.offers_stop(state) else (END_PHASE,)
        return actions

    def offers_stop(self, state: State) -> bool:
        return endings.long_enough(state)

    def automatic(self, state: State) -> Action | None:
        return None if state.squad(self.owner) or not state.hrossa else END_PHASE

    def _plot(self, step: Step, unit: Unit, steps: tuple[str, ...]) -> None:
        walker = walker_of(step.state, unit)
        end = walker.end(steps)
        facing = f", facing {GRID.compass[end.facing]}" if walker.mode else ""
        give_order(step, unit, f"to {end.hex}{facing}", self.rule, steps=steps)

    def _extend(self, step: Step, action: Action, name: str) -> None:
        for unit in self.hrossa(step.state, action):
            self._plot(step, unit, (*step.state.order_of(unit).steps, name))

    def on_move(self, step: Step, action: Action) -> None:
        facing = None
        if action.choice is not None:
            facing = GRID.compass.index(one_of("facing", action.choice, GRID.compass))
        to = step.state.map.hex(action.to)
        for unit in self.hrossa(step.state, action):
            self._plot(step, unit, action.path or walker_of(step.state, unit).steps_to(to, facing))

    def on_step(self, step: Step, action: Action) -> None:
        self._extend(step, action, step.state.map.hex(action.to))

    def on_turn(self, step: Step, action: Action) -> None:
        self._extend(step, action, one_of("way to turn", action.choice, TURNS))

    def on_wait(self, step: Step, action: Action) -> None:
        self._extend(step, action, WAIT)

    def on_shed_armor(self, step: Step, action: Action) -> None:
        for unit in self.hrossa(step.state, action):
            if refusal := why_not_shed(step.state, unit):
                raise IllegalAction(*refusal)
            give_order(step, unit, "take off its armor after moving", "Hross Armor", shed=True)

    def on_suicide(self, step: Step, action: Action) -> None:
        if not suicide_is_on(step.state):
            raise IllegalAction("That segment is switched off in this game.", "HN-46")
        for unit in self.hrossa(step.state, action):
            give_order(step, unit, "leave the game", "Suicide", suicide=True)

    def on_detonate(self, step: Step, action: Action) -> None:
        for unit in self.hrossa(step.state, action):
            if not (unit.bomb and step.state.setup.options["bombs"]):
                raise IllegalAction(f"{step.state.name(unit)} has no bomb to set off.", "HN-47")
            give_order(step, unit, "set off its bomb", "Nuclear Warfare", detonate=True)


@dataclass(frozen=True)
class Moving(Revealing):
    """HN-3: segments 2 and 3 are declared with the plots, and so are settled here, first."""

    name = "moving"
    rule = "Movement"
    phases = ("movement",)

    def run(self, step: Step) -> None:
        step.barrier = "the orders have been revealed"
        step.set(phase="suicide")
        for unit in step.state.hrossa:
            if step.state.order_of(unit).suicide:
                step.drop(unit.id)
                text = f"{step.state.name(unit)} leaves the game, to nobody's advantage."
                step.log("destroyed", text, "Suicide", unit.side, units=[unit.id], path=[unit.hex])
        step.set(phase="nuclear-warfare")
        endings.nuclear_warfare(step)
        if not step.state.result:
            step.set(phase="movement")
            step.put(*[_move(step, unit) for unit in step.state.hrossa])
        step.set(orders={})
        step.keyframe()


def _move(step: Step, unit: Unit) -> Unit:
    """Movement, HN-38, HN-40: points left over are spent in place, and armor comes off last."""
    state = step.state
    walker, order, name = walker_of(state, unit), state.order_of(unit), state.name(unit)
    end = walker.end(order.steps)
    progress = min(walker.mode, end.progress + walker.points - end.spent)
    moved = replace(unit, hex=end.hex, facing=GRID.compass[end.facing], progress=progress)
    if order.steps:
        text = f"{name} moves to {end.hex}{f', facing {moved.facing}' if walker.mode else ''}."
        trail = [unit.hex, *(s for s in order.steps if s not in (WAIT, *TURNS))]
        step.log("move", text, "Movement", unit.side, units=[unit.id], path=trail)
    if order.shed:
        step.log("armor", f"{name} takes off its armor.", "Hross Armor", unit.side, units=[unit.id])
    return replace(moved, armored=False, shed=True) if order.shed else moved
