"""Starting a history: from a scenario, or from a position under other terms."""

import secrets
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any, NamedTuple

from hexnb.definition import Definition
from hexnb.engine.dice import SeededDice
from hexnb.engine.errors import HexnbError, whole_number
from hexnb.engine.flow import Step
from hexnb.engine.history import Moment
from hexnb.engine.house import Label
from hexnb.engine.plain import position_of
from hexnb.engine.rules import SETUP_PHASE, Rules
from hexnb.engine.scenario import OptionValue, Scenario, settle_options
from hexnb.files import position
from hexnb.files.checking import check_count, located
from hexnb.files.overrides import MOST_CHARACTERS, read_overrides
from hexnb.files.saves import Saved
from hexnb.kit.house_rules import HouseRule

_LONGEST_TITLE = 200


def fresh_seed() -> int:
    """Draw a seed that nobody has chosen."""
    return secrets.randbelow(10**9)


def set_up(
    definition: Definition,
    scenario: Scenario,
    seed: int | None,
    options: Mapping[str, OptionValue],
    overrides: Mapping[str, Any],
    house_rules: Sequence[HouseRule] = (),
) -> Saved:
    """Lay a scenario out. With no seed the dice are fresh."""
    if not scenario.playable:
        raise HexnbError(f"{scenario.title} cannot be played. {scenario.about}")
    rules = definition.rules
    seed = fresh_seed() if seed is None else seed
    later = [entry for entry in scenario.units if _is_later(entry, scenario.turn)]
    setup = rules.setup_for(replace(scenario, arrivals=tuple(later)), options, overrides)
    named = [Label(name, "", "") for name in scenario.house_rules]
    setup = position.with_house_rules(
        rules, position.with_arrivals(rules, setup), house_rules, named
    )
    state = rules.empty(setup)
    state = state.evolve(turn=scenario.turn, phase=scenario.phase or state.phase)
    numbers = {}
    for number, entry in enumerate(scenario.units, 1):
        if entry in later:
            continue
        fields = {key: value for key, value in entry.items() if key != "arrives"}
        with located(f"unit {number}"):
            state, unit = position.added(
                rules, state, fields.pop("kind"), fields.pop("hex"), fields
            )
        numbers[unit.id] = number
    step = Step(state, SeededDice(seed))
    if not scenario.complete:
        rules.set_up(step)
    try:
        step.state = position.read(rules, step.state, scenario.position)
    except HexnbError as error:
        # The rules judge a position whole. For a file, say which part of it is at fault.
        if scenario.complete and error.piece in numbers:
            raise HexnbError(f"unit {numbers[error.piece]}: {error}") from None
        if scenario.position.keys() - {"score"} and not str(error).startswith("score"):
            raise HexnbError(f"state: {error}") from None
        raise
    if setup.house:
        setup.house.announce(step)
        # A file that was written partway through a phase has had that phase's start.
        if step.state.phase != SETUP_PHASE and not {"stack", "result"} & scenario.position.keys():
            setup.house.phase(step)
    if scenario.phase is None:
        rules.settle(step)
    start = Moment(step.state, drawn=step.drawn, events=tuple(step.events))
    return Saved(definition, seed, {}, (start,), 0, start)


def _is_later(entry: Mapping[str, Any], turn: int) -> bool:
    with located(f"The {entry['kind']} in {entry['hex']}"):
        return whole_number("arrives", entry.get("arrives", turn), 1) > turn


def with_turn_limit(scenario: Scenario, turn_limit: object) -> Scenario:
    """Change a scenario's last turn, if one is given."""
    if turn_limit is None:
        return scenario
    if not scenario.victory:
        raise HexnbError(f"{scenario.title} never ends, so it takes no turn_limit.")
    return replace(scenario, turn_limit=whole_number("turn_limit", turn_limit, scenario.turn))


class Changes(NamedTuple):
    """Other terms to play a position on by. What is None stays as it is."""

    options: object = None
    overrides: object = None
    turn_limit: object = None
    house_rules: Sequence[HouseRule] | None = None
    title: str | None = None
    about: str | None = None
    hints: bool | None = None
    victory: bool = False
    """Whether to give a verdict from now on, even in a sandbox."""


def _with_terms(scenario: Scenario, changes: Changes) -> Scenario:
    title = scenario.title if changes.title is None else changes.title.strip()
    about = scenario.about if changes.about is None else changes.about.strip()
    if changes.title is not None and not 0 < len(title) <= _LONGEST_TITLE:
        raise HexnbError(f"A title has from 1 to {_LONGEST_TITLE} characters.")
    if changes.about is not None:
        check_count("characters", len(about), MOST_CHARACTERS)
    victory = scenario.victory or changes.victory
    hints = scenario.hints if changes.hints is None else changes.hints
    scenario = replace(scenario, title=title, about=about, victory=victory, hints=hints)
    return with_turn_limit(scenario, changes.turn_limit)


def carried_over(rules: Rules[Any], now: Moment, changes: Changes) -> Moment:
    """Start a history at a position, under other terms."""
    old = now.state.setup
    options, overrides = ({} if given is None else given for given in changes[:2])
    chosen = settle_options(rules.options, old.options, options)
    parts = old.components.overridden(read_overrides(rules, overrides, old.components.values))
    scenario = _with_terms(old.scenario, changes)
    rules.check_components(scenario, chosen, parts)
    setup = position.with_arrivals(rules, rules.make_setup(scenario, chosen, parts))
    if changes.house_rules is None:
        setup = replace(setup, house=old.house)
    else:
        setup = position.with_house_rules(rules, setup, changes.house_rules)
    step = Step(position.read(rules, rules.empty(setup), position_of(now.state)), SeededDice(0))
    if setup.house:
        setup.house.announce(step)
    return Moment(step.state, drawn=now.drawn, events=tuple(step.events))
