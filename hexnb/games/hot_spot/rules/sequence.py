"""Hot Spot as the engine sees it: the turn sequence (4.0) and its questions."""

from collections.abc import Mapping
from dataclasses import asdict
from fractions import Fraction
from random import Random
from typing import Any

from hexnb.engine import state as engine
from hexnb.engine.actions import Action, one_or_many, several
from hexnb.engine.components import Components
from hexnb.engine.errors import IllegalAction
from hexnb.engine.flow import Frame
from hexnb.engine.odds import Odds
from hexnb.engine.rules import SETUP_PHASE, Rules
from hexnb.engine.scenario import SECRECY, SETUP, Option, OptionValue, Scenario
from hexnb.games.hot_spot.rules import editing, odds, overrides, secrecy, stalemate, victory
from hexnb.games.hot_spot.rules.body_paths import paths_of
from hexnb.games.hot_spot.rules.close_assault import Overrun
from hexnb.games.hot_spot.rules.combat import Combat, target_hex
from hexnb.games.hot_spot.rules.components import (
    COLUMNS,
    PACKAGE,
    SIDE_TITLES,
    SIZES,
    TECHNOCRAT,
    UNKNOWN,
    ZIEGLER,
    Setup,
    lay_out,
)
from hexnb.games.hot_spot.rules.crustal_movement import CrustalMovement, can_move
from hexnb.games.hot_spot.rules.engineers import Control
from hexnb.games.hot_spot.rules.groups import Group
from hexnb.games.hot_spot.rules.losses import Casualty
from hexnb.games.hot_spot.rules.preparation import Deployment, new_body, new_unit
from hexnb.games.hot_spot.rules.regular_movement import Movement, refreshed
from hexnb.games.hot_spot.rules.retreat import Aftermath, Overflow
from hexnb.games.hot_spot.rules.state import Body, State, Step, Unit, enemy_of
from hexnb.games.hot_spot.rules.unit_paths import why_halted


class HotSpot(Rules[State]):
    """The Technocrat raid on the molten world of Chiros."""

    name = "hot-spot"
    title = "Hot Spot"
    credit = "Designed by W. G. Armintrout (Metagaming MicroGame 15, 1979)."
    package = PACKAGE
    default_scenario = "raid"
    options = (SETUP, Option("stalemate", "Stalemate rule (ours)", (True, False)), SECRECY)
    side_titles = SIDE_TITLES
    phases = {
        "ziegler-crustal-movement": "Crustals",
        "ziegler-movement": "Ziegler move",
        "ziegler-combat": "Combat",
        "ziegler-second-movement": "Hover",
        "technocrat-crustal-movement": "Platforms",
        "technocrat-movement": "Technocrat move",
        "technocrat-combat": "Combat",
        "crustal-control": "Control",
    }
    action_kinds = (
        *("deploy", "withdraw", "move", "split", "combine", "restack", "assault", "decline"),
        *("attack", "lose", "take-control", "neutralize", "end-phase"),
    )
    departures = ("combine", "withdraw")
    frames = (
        Deployment,
        CrustalMovement,
        Movement,
        Overrun,
        Combat,
        Casualty,
        Aftermath,
        Overflow,
        Control,
    )
    state_type = State
    unit_type = Unit
    body_types = dict.fromkeys(SIZES, Body)
    wants_high = {
        "combat": True,
        "close assault": True,
        "damage": True,
        "take-control": False,
        "neutralize": False,
    }
    hex_fields = ("hex", "came_from")
    compass_fields = ("facing",)
    free_text = ("rows", "color")
    sequence_rule = "4.0"
    victory_rule = "5.0"

    def check_components(
        self, scenario: Scenario, options: Mapping[str, OptionValue], components: Components
    ) -> None:
        overrides.check_shape(components)
        if options["setup"] == "free" and not scenario.complete:
            overrides.check_free_set_up(lay_out(scenario, options, components))

    def make_setup(
        self, scenario: Scenario, options: Mapping[str, OptionValue], components: Components
    ) -> Setup:
        return lay_out(scenario, options, components)

    def set_up(self, step: Step) -> None:
        if step.state.setup.options["setup"] == "free":
            step.set(units={}, bodies={}, phase=SETUP_PHASE)
        else:
            overrides.check_shipped_set_up(step.state)

    def new_unit(
        self, state: State, kind: str, at: str, given: Mapping[str, Any]
    ) -> dict[str, Any]:
        return {**asdict((new_body if kind in SIZES else new_unit)(state, kind, at)), **given}

    def edited(self, state: State, old: Unit | Body | None, new: Unit | Body | None) -> State:
        return editing.edited(state, old, new)

    def may_arrive(self, state: State, unit: engine.Unit) -> bool:
        """A body comes wholly onto the map, and a unit makes no attack by arriving."""
        if isinstance(unit, Body):
            return state.setup.sheet.issuperset(unit.hexes)
        return not state.stack_of(enemy_of(unit.side), unit.hex)

    def check(self, state: State) -> None:
        editing.check(state)

    def opening(self, state: State) -> State:
        """3.0, 4.0: Ziegler sets up first, and every other phase has one frame."""
        frames: tuple[Frame[State], ...] = (Deployment(TECHNOCRAT), Deployment(ZIEGLER))
        if state.phase != SETUP_PHASE:
            kinds = (CrustalMovement, Movement, Combat, Control)
            frames = next((kind(),) for kind in kinds if state.phase in kind.phases)
        return stalemate.watched(refreshed(state)).evolve(stack=frames)

    def attack_actions(self, state: State, attack: Action, dice_given: bool) -> tuple[Action, ...]:
        """8.3: in a movement phase, an attack is a move into the hex. It is fought next phase."""
        if not state.stack or not isinstance(state.stack[-1], Movement):
            return (attack,)
        h, groups = target_hex(state, several(attack.target)), dict[str, tuple[str, ...]]()
        if not state.stack_of(enemy_of(state.phasing), h):
            raise IllegalAction(f"There is no enemy in {h} to attack.", "12.1")
        for unit in (state.own(name, state.phasing, "4.0") for name in several(attack.unit)):
            groups[unit.hex] = (*groups.get(unit.hex, ()), unit.id)
        groups.pop(h, None)
        if not groups:
            raise IllegalAction(f"Nobody new enters {h}. End the phase to fight there.", "12.1")
        return tuple(Action("move", one_or_many(names), h) for names in groups.values())

    def verdict(self, step: Step) -> None:
        if step.state.phase != SETUP_PHASE:
            victory.engineers_gone(step)

    def reach(self, state: State, unit: Any) -> dict[str, Fraction]:
        piece = state.piece(unit)
        if isinstance(piece, Body):
            moves = paths_of(state, piece).listed if can_move(piece, piece.side) else ()
            return {str(move.to): Fraction(1) for move in moves}
        if piece.kind == UNKNOWN or why_halted(state, piece):
            return {}
        if (piece.came_from or piece.hex in state.contested) and state.phase not in Overrun.phases:
            return {}  # HO-35: it is too late to drive on.
        group = Group(state, [piece])
        chances = {h: group.chance(path) for h, path in group.routes().items()}
        return {h: chances[h] for h in sorted(chances) if chances[h]}

    def odds(self, state: State, attackers: tuple[str, ...], target: tuple[str, ...]) -> Odds:
        return odds.odds(state, attackers, target_hex(state, target))

    def columns(self, setup: engine.Setup) -> tuple[str, ...]:
        return COLUMNS

    def standing(self, state: State) -> Mapping[str, engine.Score]:
        return victory.hold_on_central(state)

    def redact(self, state: State, side: str | None) -> State:
        return secrecy.redact(state, side)

    def guess(self, seen: State, side: str | None, rng: Random) -> State:
        return secrecy.guess(seen, rng)


RULES = HotSpot()
