"""The Movement Segment: secret plots, then suicides, bombs and moves in their printed order."""

from dataclasses import dataclass, replace
from functools import lru_cache

from hexnb.engine.actions import END_PHASE, STOP, Action, shared_action
from hexnb.engine.errors import IllegalAction, one_of
from hexnb.engine.words import counted
from hexnb.games.hnakra_wars.rules import endings
from hexnb.games.hnakra_wars.rules.components import GRID
from hexnb.games.hnakra_wars.rules.hross_armor import (
    armor_is_optional,
    has_yet_to_shed,
    why_not_shed,
)
from hexnb.games.hnakra_wars.rules.nuclear_warfare import has_live_bomb, set_off_bombs
from hexnb.games.hnakra_wars.rules.orders import GivingOrders, Revealing, give_order
from hexnb.games.hnakra_wars.rules.paths import TURNS, WAIT, Mover, Pose, Steps
from hexnb.games.hnakra_wars.rules.state import NO_ORDER, State, Step, Unit
from hexnb.games.hnakra_wars.rules.suicide import remove_volunteers, suicide_is_on


def _as_action(name: str, step: str) -> Action:
    if step in TURNS:
        return shared_action("turn", name, choice=step)
    return shared_action(WAIT, name) if step == WAIT else shared_action("step", name, step)


@lru_cache(maxsize=1 << 13)
def _as_actions(name: str, steps: Steps) -> tuple[Action, ...]:
    return tuple([_as_action(name, step) for step in steps])


@lru_cache(maxsize=256)
def _additions(name: str, mover: Mover, steps: Steps) -> tuple[Action, ...]:
    """List the steps that could be added to a plot. An order changes only one hross's list."""
    return _as_actions(name, mover.next_steps(steps))


def _destination(mover: Mover, end: Pose) -> str:
    return (
        f"to {end.hex}, facing {GRID.compass[end.facing]}" if mover.turn_mode else f"to {end.hex}"
    )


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
        movers, orders, shedding = state.movers, state.orders, armor_is_optional(state.setup)
        actions: list[Action] = []
        for unit in state.squad(self.owner):
            name = unit.id
            actions += _additions(name, movers[name], orders.get(name, NO_ORDER).steps)
            if shedding and has_yet_to_shed(state, unit):
                actions.append(shared_action("shed-armor", name))
        actions += (STOP, END_PHASE) if self.offers_stop(state) else (END_PHASE,)
        return actions

    def offers_stop(self, state: State) -> bool:
        return endings.long_enough(state)

    def automatic(self, state: State) -> Action | None:
        return None if state.squad(self.owner) or not state.hrossa else END_PHASE

    def _plot(self, step: Step, unit: Unit, steps: Steps) -> None:
        mover = step.state.movers[unit.id]
        end, _ = mover.follow(steps)
        order = step.state.order_of(unit).with_steps(steps)
        give_order(step, unit, order, _destination(mover, end), self.rule)

    def _extend(self, step: Step, action: Action, name: str) -> None:
        for unit in self.hrossa(step.state, action):
            self._plot(step, unit, (*step.state.order_of(unit).steps, name))

    def on_move(self, step: Step, action: Action) -> None:
        facing = None
        if action.choice is not None:
            facing = GRID.compass.index(one_of("facing", action.choice, GRID.compass))
        to = step.state.map.hex(action.to)
        for unit in self.hrossa(step.state, action):
            steps = tuple(action.path) or step.state.movers[unit.id].steps_to(to, facing)
            self._plot(step, unit, steps)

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
            order = replace(step.state.order_of(unit), shed=True)
            give_order(step, unit, order, "take off its armor after moving", "Hross Armor")

    def on_suicide(self, step: Step, action: Action) -> None:
        if not suicide_is_on(step.state.setup):
            raise IllegalAction("That segment is switched off in this game.", "HN-46")
        for unit in self.hrossa(step.state, action):
            order = replace(step.state.order_of(unit), suicide=True)
            give_order(step, unit, order, "leave the game", "Suicide")

    def on_detonate(self, step: Step, action: Action) -> None:
        for unit in self.hrossa(step.state, action):
            if not has_live_bomb(step.state, unit):
                raise IllegalAction(f"{step.state.name(unit)} has no bomb to set off.", "HN-47")
            order = replace(step.state.order_of(unit), detonate=True)
            give_order(step, unit, order, "set off its bomb", "Nuclear Warfare")


@dataclass(frozen=True)
class Moving(Revealing):
    """HN-3: segments 2 and 3 are declared with the plots, and so are settled here, first."""

    name = "moving"
    rule = "Movement"
    phases = ("movement",)

    def run(self, step: Step) -> None:
        step.barrier = "the orders have been revealed"
        step.set(phase="suicide")
        remove_volunteers(step)
        step.set(phase="nuclear-warfare")
        set_off_bombs(step)
        if not step.state.result:
            step.set(phase="movement")
            step.put(*[_move(step, unit) for unit in step.state.hrossa])
        step.set(orders={})
        step.keyframe()


def _move(step: Step, unit: Unit) -> Unit:
    """Movement, HN-38, HN-40: points left over are spent in place, and armor comes off last."""
    mover, order = step.state.movers[unit.id], step.state.order_of(unit)
    end, left = mover.follow(order.steps)
    end = end.spending(left, mover.turn_mode)
    if order.steps:
        text, trail = f"{mover.name} moves {_destination(mover, end)}.", mover.trail(order.steps)
        step.log("move", text, "Movement", unit.side, units=[unit.id], path=trail)
    if end != mover.start:
        unit = replace(unit, hex=end.hex, facing=GRID.compass[end.facing], progress=end.progress)
    if order.shed:
        text = f"{mover.name} takes off its armor."
        step.log("armor", text, "Hross Armor", unit.side, units=[unit.id])
        unit = replace(unit, armored=False, shed=True)
    return unit
