"""How the terms of one game differ from those that hexnb ships."""

from collections.abc import Iterator
from typing import Any

from hexnb.engine.components import OVERRIDDEN
from hexnb.engine.rules import Rules
from hexnb.engine.scenario import settle_options
from hexnb.engine.state import Setup


def changed_options(rules: Rules[Any], setup: Setup) -> list[str]:
    """Name each option that is not as the scenario comes, with its value."""
    base = setup.scenario.base
    usual = settle_options(rules.options, rules.scenarios[base].options if base else {})
    return [f"{name} = {value}" for name, value in setup.options.items() if value != usual[name]]


def overridden_values(setup: Setup) -> Iterator[str]:
    """Name each value that was overridden, with what it is now."""
    for path, mark in setup.components.marks_under().items():
        if mark == OVERRIDDEN:
            value = setup.components.values
            for key in path:
                value = value[key]
            yield f"{'.'.join(path)} = {value}"
