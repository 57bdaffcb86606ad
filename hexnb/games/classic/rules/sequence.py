"""A design as the engine's `Rules`: each side moves and then attacks, in turn."""

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import replace
from fractions import Fraction
from random import Random
from typing import Any

from hexnb.engine.actions import Action, several
from hexnb.engine.components import Components
from hexnb.engine.errors import HexnbError, IllegalAction, blaming, one_of, whole_number
from hexnb.engine.odds import Odds
from hexnb.engine.rules import Rules
from hexnb.engine.scenario import OptionValue, Scenario
from hexnb.engine.spelling import spelled, word
from hexnb.engine.state import Score, fresh_id
from hexnb.engine.words import counted
from hexnb.games.classic.rules import combat, movement, rolls, secrecy, victory
from hexnb.games.classic.rules.aftermath import Advance, Losses, Retreat
from hexnb.games.classic.rules.combat_phase import Combat
from hexnb.games.classic.rules.components import Parts, Setup, make_setup
from hexnb.games.classic.rules.design import GAME, MOST_UNITS, Design, Placement, titled
from hexnb.games.classic.rules.movement_phase import Movement, own_units, refreshed
from hexnb.games.classic.rules.state import MOVEMENT, State, Step, Unit
from hexnb.kit.schema import at, terse

PACKAGE = "hexnb.games.classic"
# The table keeps these names for seats that are no side's.
_RESERVED = ("umpire",)


class ClassicRules(Rules[State]):
    """The rules of one design. Its only scenario is the position that the design starts from."""

    name = GAME
    package = PACKAGE
    options = ()
    action_kinds = ("move", "exit", "attack", "lose", "retreat", "advance", "stay", "end-phase")
    departures = ("exit",)
    frames = (Movement, Combat, Losses, Retreat, Advance)
    state_type = State
    unit_type = Unit
    wants_high = {rolls.ROLL: True}
    spells_overrides = True
    sequence_rule = "Sequence of play"
    victory_rule = victory.RULE

    def __init__(self, design: Design, name: str) -> None:
        with at("sides"):
            if len({*design.sides, *_RESERVED}) < len(design.sides) + len(_RESERVED):
                raise HexnbError(f"Each side needs a name of its own, and not {_RESERVED[0]!r}.")
        with at("colors"):
            for side in design.colors:
                one_of("side", side, design.sides)
        self.design, self.default_scenario = design, name
        self.title = design.title or name
        self.credit = f"A design by {design.author}." if design.author else "An original design."
        self.side_titles = {side: titled(side) for side in design.sides}
        self.phases = {
            f"{side}-{sort}": f"{titled(side)} {title}"
            for side in design.sides
            for sort, title in (("movement", "move"), ("combat", "combat"))
        }
        self.components = Parts.of(design)
        self.roster = _roster(design)
        self.scenarios = {name: self._scenario(name)}

    def _scenario(self, name: str) -> Scenario:
        design = self.design
        limit = None if design.endless else design.turn_limit
        with at("phase"):
            phase = design.phase and spelled("phase", design.phase, self.phases, self.phases)
        return Scenario(
            GAME,
            name,
            self.title,
            design.about,
            turn=whole_number("turn", design.turn, 1, limit),
            phase=phase or None,
            turn_limit=limit,
            victory=not design.endless,
            units=tuple(terse(unit) for unit in self.roster),
            house_rules=design.house_rules,
            complete=True,
            position={**design.state, "score": design.score},
        )

    def make_setup(
        self, scenario: Scenario, options: Mapping[str, OptionValue], components: Components
    ) -> Setup:
        return make_setup(scenario, self.design, components)

    def empty(self, setup: Any) -> State:
        return super().empty(setup).evolve(held=dict(setup.box.victory.owners))

    def set_up(self, step: Step) -> None:
        """A design lists all its units, so there is nothing to add."""

    def new_unit(
        self, state: State, kind: str, at: str, given: Mapping[str, Any]
    ) -> dict[str, Any]:
        name = fresh_id(kind, {*state.units, *(arrival.id for arrival in state.coming)})
        return {
            "id": name,
            "kind": kind,
            "side": state.setup.counters[kind].side,
            "hex": at,
            **given,
        }

    def mend(self, state: State) -> State:
        return victory.with_holders(super().mend(state))

    def check(self, state: State) -> None:
        setup = state.setup
        one_of("phase", state.phase, self.phases)
        if state.bodies or len(state.units) + len(state.coming) > MOST_UNITS:
            raise HexnbError(f"A design has at most {MOST_UNITS} units, and no bodies.")
        for h, side in state.held.items():
            setup.map.hex(h)
            one_of("side", side, setup.sides)
        for side in state.beaten:
            one_of("side", side, setup.sides)
        for arrival in state.coming:
            _check_counter(setup, arrival.kind, arrival.hex, arrival.losses)
        for unit in state.units.values():
            with blaming(unit.id):
                _check_counter(setup, unit.kind, unit.hex, unit.losses)
                if unit.side != (owner := setup.counters[unit.kind].side):
                    raise HexnbError(f"{unit.id} belongs to {owner}, not to {unit.side}.")
        if state.stack and not isinstance(state.stack[0], Movement | Combat):
            raise HexnbError("stack: The first frame is 'movement' or 'combat'.")
        for stack in state.at.values():
            with blaming(stack[-1].id):
                _check_stack(setup, stack)

    def opening(self, state: State) -> State:
        return refreshed(state).evolve(stack=(Movement() if state.phase in MOVEMENT else Combat(),))

    def verdict(self, step: Step) -> None:
        step.state = state = victory.with_holders(step.state)
        # A battle is settled first, since an exchange can cost both sides the game.
        if state.setup.scenario.victory and not (state.stack and state.stack[-1].reaction):
            victory.sudden_death(step)

    def reach(self, state: State, unit: Any) -> dict[str, Fraction]:
        units = [_as_it_will_move(state, state.unit(name)) for name in several(unit) or [unit]]
        return movement.reach(state, units)

    def odds(self, state: State, attackers: tuple[str, ...], target: tuple[str, ...]) -> Odds:
        side = state.unit(attackers[0]).side
        return combat.odds(state, own_units(state, Action("attack", attackers), side), target)

    def columns(self, setup: Any) -> tuple[str, ...]:
        return tuple(setup.table.columns)

    def open_hexes(self, setup: Any) -> Iterable[str]:
        return tuple(setup.links)

    def standing(self, state: State) -> Mapping[str, Score]:
        return {s: points + victory.points_due(state, s) for s, points in state.score.items()}

    def redact(self, state: State, side: str | None) -> State:
        return secrecy.redact(state, side)

    def guess(self, seen: State, side: str | None, rng: Random) -> State:
        return secrecy.guess(seen, Counter(unit.kind for unit in self.roster), rng)


def _as_it_will_move(state: State, unit: Unit) -> Unit:
    return unit if state.phase == f"{unit.side}-movement" else replace(unit, moved=False)


def _roster(design: Design) -> list[Placement]:
    """Give each of a design's units an id, in the order of the file."""
    taken, roster = {word(unit.id) for unit in design.units}, []
    for unit in design.units:
        roster.append(replace(unit, id=word(unit.id) or fresh_id(unit.kind, taken)))
        taken.add(roster[-1].id)
    return roster


def check_roster(rules: ClassicRules) -> None:
    """Refuse a design whose tables or units do not fit, naming a unit by its place in the file."""
    design = rules.design
    setup = make_setup(rules.scenarios[rules.default_scenario], design, rules.components)
    stacks: dict[str, tuple[Unit, ...]] = {}
    for number, entry in enumerate(rules.roster, 1):
        with at(f"units {number}"):
            _check_counter(setup, entry.kind, entry.hex, entry.losses)
            unit = Unit(entry.id, entry.kind, setup.counters[entry.kind].side, entry.hex)
            is_later = entry.arrives > design.turn
            here = (unit,) if is_later else (*stacks.get(unit.hex, ()), unit)
            _check_stack(setup, here)
            if not is_later:
                stacks[unit.hex] = here


def _check_counter(setup: Setup, kind: str, h: str, losses: int) -> None:
    counter = setup.counters[one_of("kind of counter", kind, setup.counters)]
    setup.map.hex(h)
    whole_number(f"The losses of a {kind}", losses, 0, counter.steps - 1)


def _check_stack(setup: Setup, stack: tuple[Unit, ...]) -> None:
    h, limit = stack[0].hex, setup.box.rules.stacking
    if h not in setup.links:
        raise IllegalAction(f"No unit can stand in the {setup.map.terrain(h)} in {h}.", "Terrain")
    if len({unit.side for unit in stack}) > 1:
        raise IllegalAction(f"Enemies cannot share {h}.", movement.STACKING)
    if len(stack) > limit:
        text = f"{h} is full: a hex holds {counted(limit, 'unit')}."
        raise IllegalAction(text, movement.STACKING)
