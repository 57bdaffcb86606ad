"""Secret orders (HN-1): each player gives them in turn, and then all are carried out together."""

from dataclasses import dataclass

from hexnb.engine.actions import Action
from hexnb.engine.errors import HexnbError, IllegalAction
from hexnb.engine.flow import Addressed, Routine
from hexnb.games.hnakra_wars.rules import endings
from hexnb.games.hnakra_wars.rules.state import NO_ORDER, Order, State, Step, Unit

# For these kinds of action, it is our ruling that says when they can be ordered.
_TIMING = {
    "mark": "HN-9",
    "suicide": "Sequence of Play, HN-3",
    "detonate": "Sequence of Play, HN-3",
    "shed-armor": "Hross Armor, HN-38",
    "attack": "Sequence of Play, HN-2",
}


def give_order(step: Step, unit: Unit, order: Order, text: str, rule: str) -> None:
    """HN-1: change a unit's orders, unseen by the other players."""
    orders = step.state.orders.copy()
    orders.pop(unit.id, None)
    if order.steps or order != NO_ORDER:
        orders[unit.id] = order
    step.state = state = step.state.evolve(orders=orders)
    text = f"Order for {state.name(unit)}: {text}."
    step.log("order", text, rule, unit.side, units=(unit.id,), secret=True)


@dataclass(frozen=True)
class GivingOrders(Addressed[State]):
    """HN-1: one player gives orders in private, and may change them until committing."""

    simultaneous = True

    def hrossa(self, state: State, action: Action) -> list[Unit]:
        """Find the units that an order is for."""
        if not action.unit:
            raise HexnbError("Say which hross the order is for.")
        if isinstance(action.unit, str):
            return [state.own(action.unit, self.owner)]
        return [state.own(name, self.owner) for name in action.unit]

    def out_of_place(self, state: State, action: Action) -> IllegalAction:
        reason = super().out_of_place(state, action).reason
        return IllegalAction(reason, _TIMING.get(action.kind, self.rule))

    def on_cancel(self, step: Step, action: Action) -> None:
        for unit in self.hrossa(step.state, action):
            give_order(step, unit, NO_ORDER, "none", "HN-1")

    def on_end_phase(self, step: Step, action: Action) -> None:
        step.pop()
        if step.state.squad(self.owner):
            step.log("commit", f"{self.owner.capitalize()} is ready.", "HN-1", self.owner)

    def on_stop(self, step: Step, action: Action) -> None:
        endings.stop(step)


@dataclass(frozen=True)
class Revealing(Routine[State]):
    """The last player has committed, so the orders are carried out."""

    def side(self, state: State) -> str:
        return state.setup.sides[-1]

    def prompt(self, state: State) -> str:
        return "End the phase to carry out the orders."
