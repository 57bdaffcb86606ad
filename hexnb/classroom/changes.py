"""How the terms of one game differ from those that hexnb ships."""

from collections.abc import Iterator

from hexnb import games
from hexnb.engine.components import OVERRIDDEN
from hexnb.engine.scenario import settle_options
from hexnb.engine.state import Box


def changed_options(box: Box) -> list[str]:
    """Name each option that is not as the scenario comes, with its value."""
    rules, base = games.rules_of(box.scenario.game), box.scenario.base
    usual = settle_options(rules.options, rules.scenarios[base].options if base else {})
    return [f"{name} = {value}" for name, value in box.options.items() if value != usual[name]]


def overridden_values(box: Box) -> Iterator[str]:
    """Name each value that was overridden, with what it is now."""
    for path, mark in box.components.marks_under().items():
        if mark == OVERRIDDEN:
            value = box.components.values
            for key in path:
                value = value[key]
            yield f"{'.'.join(path)} = {value}"
