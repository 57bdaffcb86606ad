"""Hross Armor: who may go without it. The chart and the allowance say what comes of that."""

from hexnb.games.hnakra_wars.rules.components import Setup
from hexnb.games.hnakra_wars.rules.state import State, Unit


def _why_armor_stays(setup: Setup) -> tuple[str, str] | None:
    if not setup.options["unarmored"]:
        return (
            "Armor comes off only with the optional rule: options={'unarmored': True}.",
            "Hross Armor",
        )
    if setup.terms["chase"]:
        return "In the Long Scenario every hross stays armored.", "Scenario 2, HN-44"
    return None


def armor_is_optional(setup: Setup) -> bool:
    """Hross Armor, HN-44: say whether any hross in this game may go without."""
    return not _why_armor_stays(setup)


def armor_is_built_in(setup: Setup, kind: str) -> bool:
    """HN-38: a vehicle cannot go without."""
    return bool(setup.counters[kind].turn_mode)


def why_not_shed(state: State, unit: Unit) -> tuple[str, str] | None:
    """Hross Armor, HN-38, HN-44: who may take armor off."""
    if refusal := _why_armor_stays(state.setup):
        return refusal
    if not unit.armored or armor_is_built_in(state.setup, unit.kind):
        return f"{state.name(unit)} has no armor that it can take off.", "HN-38"
    return None


def has_yet_to_shed(state: State, unit: Unit) -> bool:
    """Say whether a hross may take its armor off, and has no order to."""
    return not (state.order_of(unit).shed or why_not_shed(state, unit))
