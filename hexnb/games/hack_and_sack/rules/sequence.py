"""Hack & Sack New Jersey as the engine sees it: the sequence of play (VI) and its questions."""

from collections.abc import Mapping
from dataclasses import asdict, replace
from fractions import Fraction
from functools import cached_property
from typing import Any

from hexnb.engine import state as engine
from hexnb.engine.actions import END_PHASE, Action
from hexnb.engine.components import Components
from hexnb.engine.dice import SeededDice
from hexnb.engine.flow import Frame
from hexnb.engine.odds import Odds
from hexnb.engine.rules import Rules
from hexnb.engine.scenario import SETUP, Option, OptionValue, Scenario
from hexnb.games.hack_and_sack.rules import combat, editing, movement, overrides, set_ups
from hexnb.games.hack_and_sack.rules.attack_plan import Duties
from hexnb.games.hack_and_sack.rules.combat_phase import Fighting, Planning, defenders_named
from hexnb.games.hack_and_sack.rules.components import COLUMNS, PACKAGE, Setup, lay_out, shipped
from hexnb.games.hack_and_sack.rules.confusion import Recovery
from hexnb.games.hack_and_sack.rules.deployment import (
    GuardMobilization,
    HopatCongAmbush,
    InitialPlacement,
    PadReinforcement,
)
from hexnb.games.hack_and_sack.rules.jokes import JOKES
from hexnb.games.hack_and_sack.rules.movement_phase import Movement, rested
from hexnb.games.hack_and_sack.rules.retreat import Retreat
from hexnb.games.hack_and_sack.rules.state import State, Step, new_unit
from hexnb.games.hack_and_sack.rules.state_of_the_state import StateRoll
from hexnb.games.hack_and_sack.rules.units import JERSEY, SIDE_TITLES, Unit
from hexnb.games.hack_and_sack.rules.victory import Tally


class HackAndSack(Rules[State]):
    """Michael Fischer's invasion of the Garden State."""

    name = "hack-and-sack"
    title = "Hack & Sack New Jersey"
    credit = "Designed by Michael Fischer (2001), who thanks David Ferris."
    package = PACKAGE
    default_scenario = "invasion"
    options = (SETUP, Option("zones_of_control", "Zones of control", (True, False)), JOKES)
    side_titles = SIDE_TITLES
    phases = {
        "reinforcement": "Reinforce",
        "krylon-movement": "Krylon move",
        "krylon-recovery": "Recover",
        "krylon-combat": "Combat",
        "jersey-movement": "Jersey move",
        "jersey-recovery": "Recover",
        "jersey-combat": "Combat",
        "tally": "Tally",
    }
    action_kinds = (
        *("deploy", "wander", "move", "load", "unload"),
        *("attack", "withdraw", "fight", "retreat", "end-phase"),
    )
    frames = (
        *(
            InitialPlacement,
            PadReinforcement,
            GuardMobilization,
            StateRoll,
            Movement,
            HopatCongAmbush,
        ),
        *(Recovery, Planning, Fighting, Retreat, Tally),
    )
    state_type = State
    unit_type = Unit
    wants_high = {"combat": True, "traffic": False, "recovery": False}
    free_text = ("rows", "routes", "cities")
    sequence_rule = "VI"
    victory_rule = "II"

    @cached_property
    def components(self) -> Components:
        return shipped()

    def check_components(
        self, scenario: Scenario, options: Mapping[str, OptionValue], components: Components
    ) -> None:
        overrides.check(components)
        # Asked here as well as at set-up, so that a fork cannot ignore a count either.
        if set_ups.is_shipped(scenario):
            set_ups.check_box(scenario, options, components)

    def make_setup(
        self, scenario: Scenario, options: Mapping[str, OptionValue], components: Components
    ) -> Setup:
        return lay_out(scenario, options, components)

    def set_up(self, step: Step) -> None:
        set_ups.set_up(step)

    def new_unit(
        self, state: State, kind: str, at: str, given: Mapping[str, Any]
    ) -> dict[str, Any]:
        return {**asdict(new_unit(state, kind, at)), **given}

    def edited(self, state: State, old: Unit | None, new: Unit | None) -> State:
        return editing.edited(state, old, new)

    def check(self, state: State) -> None:
        editing.check(state)

    def opening(self, state: State) -> State:
        """VI: the frames of a phase, the first to act last."""
        frames: tuple[Frame[State], ...]
        if state.phase == "reinforcement":
            guard = (GuardMobilization(),) if GuardMobilization().is_due(state) else ()
            frames = (StateRoll(), *guard, PadReinforcement())
        elif state.phase in Movement.phases:
            ambush = state.phasing == JERSEY and HopatCongAmbush().is_due(state)
            frames = (HopatCongAmbush(), Movement()) if ambush else (Movement(),)
        else:
            frames = next(
                (f(),)
                for f in (InitialPlacement, Recovery, Planning, Tally)
                if state.phase in f.phases
            )
        return rested(state).evolve(stack=frames)

    def move_actions(self, state: State, move: Action) -> tuple[Action, ...]:
        """A beaten unit's move is its retreat, and a passenger's begins with its landing."""
        if state.stack and isinstance(state.stack[-1], Retreat):
            return (replace(move, kind="retreat"),)
        unit = state.unit(move.unit)
        if unit.carrier is None:
            return (move,)
        landing, *onward = move.path or (move.to,)
        unload = Action("unload", unit.id, landing)
        return (unload, replace(move, path=move.path[1:])) if onward else (unload,)

    def attack_actions(self, state: State, attack: Action, dice_given: bool) -> tuple[Action, ...]:
        """Declare, and fight the plan once nobody is left to add to it, or dice ask for that."""
        if not state.stack or not isinstance(state.stack[-1], Planning):
            return (attack,)
        trial = Step(state, SeededDice(0))
        state.stack[-1].apply(trial, attack)
        planning, duties = trial.state.stack[-1], Duties(state)
        assert isinstance(planning, Planning)
        if not dice_given and planning.unassigned(duties):
            return (attack,)
        # With the cow alone in the fight, the phase runs on by itself.
        return (attack,) if planning.automatic(trial.state) == END_PHASE else (attack, END_PHASE)

    def reach(self, state: State, unit: Any) -> dict[str, Fraction]:
        found = movement.outlooks(state, state.unit(unit))
        order = found if state.unit(unit).carrier else sorted(found)
        return {h: found[h].arrives for h in order}

    def columns(self, setup: engine.Setup) -> tuple[str, ...]:
        return COLUMNS

    def odds(self, state: State, attackers: tuple[str, ...], target: tuple[str, ...]) -> Odds:
        return combat.odds(state, combat.Battle(attackers, defenders_named(state, target)))


RULES = HackAndSack()
