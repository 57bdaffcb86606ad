"""Hnakra Wars as the engine sees it: the nine segments and their questions."""

from collections.abc import Mapping
from dataclasses import asdict
from fractions import Fraction
from functools import lru_cache
from random import Random
from typing import Any

from hexnb.engine import state as engine
from hexnb.engine.components import Components
from hexnb.engine.errors import HexnbError, IllegalAction, one_of
from hexnb.engine.flow import Frame
from hexnb.engine.odds import Odds
from hexnb.engine.rules import SETUP_PHASE, Rules
from hexnb.engine.scenario import SECRECY, SETUP, Option, OptionValue, Scenario
from hexnb.engine.state import Result, Score
from hexnb.games.hnakra_wars.rules import (
    combat,
    deployment,
    endings,
    overrides,
    secrecy,
    validation,
)
from hexnb.games.hnakra_wars.rules.attack_segment import Aiming, Attacking
from hexnb.games.hnakra_wars.rules.automatic_segments import AutomaticSegment
from hexnb.games.hnakra_wars.rules.components import (
    NEUTRAL,
    PACKAGE,
    SIDES,
    Setup,
    lay_out,
    sides_for,
)
from hexnb.games.hnakra_wars.rules.deployment import Deploying, Marking
from hexnb.games.hnakra_wars.rules.hnakra_movement import HnakraMovement
from hexnb.games.hnakra_wars.rules.movement import Moving, Plotting
from hexnb.games.hnakra_wars.rules.orders import GivingOrders
from hexnb.games.hnakra_wars.rules.state import State, Step, Unit, new_unit


def _last_first(sides: tuple[str, ...], conceded: tuple[str, ...]) -> list[str]:
    """List those still playing as a stack holds their frames."""
    return [side for side in reversed(sides) if side not in conceded]


@lru_cache(maxsize=256)
def _segment(
    phase: str, sides: tuple[str, ...], conceded: tuple[str, ...]
) -> tuple[Frame[State], ...]:
    """HN-1: the players plot in turn, and then all their orders are carried out together."""
    seats = _last_first(sides, conceded)
    if phase == "movement":
        return Moving(), *map(Plotting, seats)
    if phase == "attack":
        return Attacking(), *map(Aiming, seats)
    return (HnakraMovement() if phase == "hnakra-movement" else AutomaticSegment(),)


class HnakraWars(Rules[State]):
    """Armed seals hunt sharks across the ice of Malacandra."""

    name = "hnakra-wars"
    title = "Hnakra Wars"
    credit = "Designed by Roger M. Wilcox (first edition 1983)."
    package = PACKAGE
    default_scenario = "great-hunt"
    options = (
        Option("edition", "Edition", (2, 1)),
        Option("seats", "Seats", (2, 1, 3, 4)),
        SETUP,
        Option("terrain", "Difficult terrain", ("scenario", "marked", "clear")),
        Option("charge_chance", "Charges, in six", (3, 0, 1, 2, 4, 5, 6)),
        Option("scare_chance", "Scares, in six", (4, 0, 1, 2, 3, 5, 6)),
        Option("unarmored", "Unarmored hrossa", (False, True)),
        Option("movement", "Hross movement", (True, False)),
        Option("bombs", "Bombs", (True, False)),
        Option("suicide", "Suicide segment", (True, False)),
        SECRECY,
        Option("jokes", "Jokes", (True, False), sways_play=False),
    )
    side_titles = {side: side.capitalize() for side in SIDES}
    phases = {
        "initiative": "Initiative",
        "suicide": "Suicide",
        "nuclear-warfare": "Nuclear",
        "movement": "Move",
        "hnakra-movement": "Hnéraki",
        "attack": "Attack",
        "yelling": "Yell",
        "record-keeping": "Record",
        "record-burning": "Burn",
    }
    action_kinds = (
        *("mark", "deploy", "move", "step", "turn", "wait", "shed-armor", "suicide", "detonate"),
        *("attack", "cancel", "stop", "end-phase"),
    )
    frames = (
        Marking,
        Deploying,
        AutomaticSegment,
        Plotting,
        Moving,
        HnakraMovement,
        Aiming,
        Attacking,
    )
    state_type = State
    unit_type = Unit
    wants_high = {"battle": True, "blast": True}
    compass_fields = ("facing",)
    free_text = ("color",)
    sequence_rule = "Sequence of Play"
    victory_rule = "HN-43"

    def sides(self, options: Mapping[str, OptionValue]) -> tuple[str, ...]:
        return sides_for(options)

    def check_components(
        self, scenario: Scenario, options: Mapping[str, OptionValue], components: Components
    ) -> None:
        blank = self.empty(lay_out(scenario, options, components))
        overrides.check(blank)
        for number, entry in enumerate(scenario.arrivals, 1):
            if entry["kind"] in blank.setup.counters:
                given = {key: value for key, value in entry.items() if key != "arrives"}
                try:
                    unit = Unit(**self.new_unit(blank, entry["kind"], entry["hex"], given))
                    validation.check_arrival(blank, unit)
                except HexnbError as error:
                    raise HexnbError(f"arrival {number}: {error}") from None

    def make_setup(
        self, scenario: Scenario, options: Mapping[str, OptionValue], components: Components
    ) -> Setup:
        return lay_out(scenario, options, components)

    def set_up(self, step: Step) -> None:
        deployment.set_up(step)

    def new_unit(
        self, state: State, kind: str, at: str, given: Mapping[str, Any]
    ) -> dict[str, Any]:
        side = one_of(
            "side", given.get("side", state.setup.sides[0]), (*state.setup.sides, NEUTRAL)
        )
        return {**asdict(new_unit(state, kind, at, side)), **given}

    def check(self, state: State) -> None:
        validation.check(state)
        validation.check_orders(state)

    def mend(self, state: State) -> State:
        validation.check(state)
        return super().mend(validation.pruned(state))

    def opening(self, state: State) -> State:
        if state.phase != SETUP_PHASE:
            stack = _segment(state.phase, state.setup.sides, state.conceded)
            return state.evolve(stack=stack, orders={})
        seats = _last_first(state.setup.sides, state.conceded)
        frames: list[Frame[State]] = [*map(Deploying, seats)]
        if state.setup.options["terrain"] == "marked":
            frames = [*(frames if deployment.players_deploy(state) else ()), Marking(seats[-1])]
        return state.evolve(stack=tuple(frames), orders={})

    def out_of_turn(self, state: State) -> IllegalAction:
        """The rulebook has everyone act at once. Taking turns to give orders is ours."""
        return IllegalAction(super().out_of_turn(state).reason, "HN-1")

    def concede(self, step: Step, side: str) -> None:
        """With three or four at the table, the others play on."""
        state = step.state
        if side in state.conceded:
            raise IllegalAction(f"{side.capitalize()} has already conceded.", self.victory_rule)
        left = tuple(s for s in state.setup.sides if s not in (*state.conceded, side))
        if len(left) < 2:
            winner = f" {left[0].capitalize()} wins." if left else ""
            step.finish(Result(left, f"{side.capitalize()} concedes.{winner}"), self.victory_rule)
            return
        step.drop(*(unit.id for unit in state.squad(side)))
        # Terrain is marked for the whole table, so that job passes to the next seat.
        frames = (Marking(left[0]) if isinstance(f, Marking) else f for f in state.stack)
        stack = tuple(f for f in frames if not (isinstance(f, GivingOrders) and f.owner == side))
        step.set(conceded=(*state.conceded, side), stack=stack)
        step.state = validation.pruned(step.state)
        step.log(
            "concede", f"{side.capitalize()} concedes, and leaves the ice.", self.victory_rule, side
        )

    def reach(self, state: State, unit: Any) -> dict[str, Fraction]:
        mover, house = state.mover(state.unit(unit)), state.setup.house
        if house and house.has("enter"):
            return {h: mover.arrival(h) for h in mover.reach()[1:]}
        return dict.fromkeys(mover.reach()[1:], Fraction(1))

    def odds(self, state: State, attackers: tuple[str, ...], target: tuple[str, ...]) -> Odds:
        """An attack that has been ordered is weighed with the weapon named in the order."""
        if len(attackers) > 1 or len(target) > 1:
            raise IllegalAction("Each attack is one counter against one, rolled alone.", "HN-16")
        unit = state.unit(attackers[0])
        order = state.order_of(unit)
        victim = state.units.get(order.target or "")
        ordered = target[0] in (order.target, victim and victim.hex)
        weapon = order.weapon if ordered else None
        return combat.odds(state, combat.aim(state, unit, target[0], weapon))

    def columns(self, setup: engine.Setup) -> tuple[str, ...]:
        assert isinstance(setup, Setup)
        return setup.headings

    def standing(self, state: State) -> Mapping[str, Score]:
        return {side: endings.merit(state, side) for side in state.setup.sides}

    def redact(self, state: State, side: str | None) -> State:
        return secrecy.redact(state, side)

    def guess(self, seen: State, side: str | None, rng: Random) -> State:
        return secrecy.guess(seen, side, rng)


RULES = HnakraWars()
