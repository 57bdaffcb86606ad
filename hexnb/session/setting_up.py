"""Setting a scenario up, as far as its first decision."""

import secrets
from collections.abc import Mapping
from typing import Any

from hexnb.definition import Definition
from hexnb.engine.dice import SeededDice
from hexnb.engine.errors import HexnbError
from hexnb.engine.flow import Step
from hexnb.engine.history import Moment
from hexnb.engine.scenario import OptionValue, Scenario
from hexnb.files import position
from hexnb.files.checking import located
from hexnb.files.saves import Saved
from hexnb.session import editing


def set_up(
    definition: Definition,
    scenario: Scenario,
    seed: int | None,
    options: Mapping[str, OptionValue],
    overrides: Mapping[str, Any],
) -> Saved:
    """Lay a scenario out. With no seed the dice are fresh."""
    if not scenario.playable:
        raise HexnbError(f"{scenario.title} cannot be played. {scenario.about}")
    rules = definition.rules
    seed = secrets.randbelow(10**9) if seed is None else seed
    state = rules.empty(rules.setup_for(scenario, options, overrides))
    state = state.evolve(turn=scenario.turn, phase=scenario.phase or state.phase)
    numbers = {}
    for number, entry in enumerate(scenario.units, 1):
        fields = dict(entry)
        with located(f"unit {number}"):
            state, unit = editing.added(rules, state, fields.pop("kind"), fields.pop("hex"), fields)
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
    if scenario.phase is None:
        rules.settle(step)
    start = Moment(step.state, drawn=step.drawn, events=tuple(step.events))
    return Saved(definition, seed, {}, (start,), 0, start)
