"""The Movement Segment: secret plots, then suicides, bombs and moves in their printed order."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import lru_cache, partial

from hexnb.engine.actions import END_PHASE, STOP, Action, shared_action
from hexnb.engine.errors import IllegalAction, one_of
from hexnb.engine.words import counted
from hexnb.games.hnakra_wars.rules import endings, house_moves
from hexnb.games.hnakra_wars.rules.components import GRID
from hexnb.games.hnakra_wars.rules.hross_armor import (
    armor_is_optional,
    has_yet_to_shed,
    why_not_shed,
)
from hexnb.games.hnakra_wars.rules.nuclear_warfare import has_live_bomb, set_off_bombs
from hexnb.games.hnakra_wars.rules.orders import GivingOrders, Revealing, give_order
from hexnb.games.hnakra_wars.rules.paths import TURNS, WAIT, Mover, Pose, Steps, progress_after
from hexnb.games.hnakra_wars.rules.state import Order, State, Step, Unit
from hexnb.games.hnakra_wars.rules.suicide import remove_volunteers, suicide_is_on


@dataclass(slots=True)
class _Plot:
    """Where a hross's steps leave it, its MP left, and the actions that would add a step."""

    end: Pose
    left: float
    additions: list[Action]
    # The reason and the rule, if it cannot be carried out.
    refusal: tuple[str, str] | None = None


def _as_action(name: str, step: str) -> Action:
    if step in TURNS:
        return Action("turn", name, choice=step)
    return Action(WAIT, name) if step == WAIT else Action("step", name, step)


@lru_cache(maxsize=64)
def _actions_of(name: str) -> Callable[[str], Action]:
    """Give `_as_action` for one hross, with a cache of its own."""
    return lru_cache(maxsize=1 << 10)(partial(_as_action, name))


@lru_cache(maxsize=256)
def _plot_of(mover: Mover, steps: Steps) -> _Plot:
    """Follow a plot. An order changes one hross's, so the others' are found here."""
    try:
        end, left = mover.follow(steps)
    except IllegalAction as error:
        # A save may hold a plot that was made under other house rules.
        return _Plot(mover.trace(steps), 0, [], (error.reason, error.rule))
    return _Plot(end, left, [*map(_actions_of(mover.id), mover.next_steps(end, left, steps))])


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
        orders, shedding = state.orders, armor_is_optional(state.setup)
        actions: list[Action] = []
        for name, mover in state.movers[self.owner].items():
            actions += _plot_of(mover, orders[name].steps if name in orders else ()).additions
            if shedding and has_yet_to_shed(state, state.units[name]):
                actions.append(shared_action("shed-armor", name))
        actions += (STOP, END_PHASE) if self.offers_stop(state) else (END_PHASE,)
        return actions

    def offers_stop(self, state: State) -> bool:
        return endings.long_enough(state)

    def automatic(self, state: State) -> Action | None:
        return None if state.squad(self.owner) or not state.hrossa else END_PHASE

    def _plot(self, step: Step, unit: Unit, order: Order) -> None:
        mover = step.state.movers[unit.side][unit.id]
        plot = _plot_of(mover, order.steps)
        if plot.refusal:
            raise IllegalAction(*plot.refusal)
        give_order(step, unit, order, _destination(mover, plot.end), self.rule)

    def _extend(self, step: Step, action: Action, name: str) -> None:
        for unit in self.hrossa(step.state, action):
            order = step.state.order_of(unit)
            self._plot(step, unit, order.with_steps((*order.steps, name)))

    def on_move(self, step: Step, action: Action) -> None:
        facing = None
        if action.choice is not None:
            facing = GRID.compass.index(one_of("facing", action.choice, GRID.compass))
        to = step.state.map.hex(action.to)
        for unit in self.hrossa(step.state, action):
            steps = tuple(action.path) or step.state.movers[unit.side][unit.id].steps_to(to, facing)
            self._plot(step, unit, step.state.order_of(unit).with_steps(steps))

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
            if unit.bomb and not has_live_bomb(step.state, unit):
                raise IllegalAction("Bombs are switched off in this game.", "HN-9")
            if not unit.bomb:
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
        # Steps keep the prices that they were plotted at, whoever has left since.
        movers = step.state.movers
        remove_volunteers(step)
        set_off_bombs(step)
        state = step.state
        if state.result:
            step.set(orders={})
        else:
            if state.phase != "movement":
                step.set(phase="movement")
            units, lost = {**state.units}, []
            for unit in state.hrossa:
                units[unit.id], fate = _move(step, unit, movers[unit.side][unit.id])
                if fate == "eliminate":
                    lost.append(units[unit.id])
            step.set(units=units, orders={})
            for unit in lost:
                house_moves.lose(step, unit)
        step.keyframe()


def _move(step: Step, unit: Unit, mover: Mover) -> tuple[Unit, str]:
    """Movement, HN-38, HN-40: points left over are spent in place, and armor comes off last."""
    order, fate = step.state.order_of(unit), ""
    plot = _plot_of(mover, order.steps)
    if plot.refusal:
        raise IllegalAction(*plot.refusal)
    end, left = plot.end, plot.left
    if order.steps:
        mark, steps, short = len(step.events), order.steps, ""
        if isinstance(mover, house_moves.HouseMover):
            steps, fate = house_moves.travel(step, unit, steps, mover)
        if fate:
            end, left = mover.follow(steps)[0], 0
            short = f", on its way to {plot.end.hex}" if end.hex != plot.end.hex else ""
        text = f"{mover.name} moves {_destination(mover, end)}{short}."
        step.log("move", text, "Movement", unit.side, units=[unit.id], path=mover.trail(steps))
        step.events.insert(mark, step.events.pop())  # Ahead of what house rules said on the way.
    progress = int(progress_after(end.progress, left, mover.turn_mode))
    if order.steps or progress != unit.progress:
        unit = unit.moved(end.hex, GRID.compass[end.facing], progress, unit.prey)
    if order.shed and fate != "eliminate":
        text = f"{mover.name} takes off its armor."
        step.log("armor", text, "Hross Armor", unit.side, units=[unit.id], path=[unit.hex])
        unit = replace(unit, armored=False, shed=True)
    return unit, fate
