"""Hnakra Scare Tactics."""

import math
from dataclasses import replace
from fractions import Fraction

from hexnb.games.hnakra_wars.rules import house_moves
from hexnb.games.hnakra_wars.rules.components import GRID, NEUTRAL, UNARMED, Setup
from hexnb.games.hnakra_wars.rules.hnakra_movement import agreed_roll, least
from hexnb.games.hnakra_wars.rules.state import Step, Unit

PANICS = "panics"


def _panics(setup: Setup, total: int) -> bool:
    return total < setup.limit("scare-resisted")


def panic_chance(setup: Setup, distance: int) -> Fraction:
    """Scare Tactics: how often a die plus the distance falls short."""
    return Fraction(sum(_panics(setup, die + distance) for die in range(1, 7)), 6)


def roll_scares(step: Step) -> dict[str, list[Unit]]:
    """HN-33, HN-36: each hnakra that fell short tries its prey. Give the scarers of each hross."""
    state, scared = step.state, dict[str, list[Unit]]()
    chance = int(state.setup.options["scare_chance"])
    for hnakra in state.hneraki:
        prey = state.units.get(hnakra.prey or "")
        if not prey or not chance or prey.hex == hnakra.hex:
            continue
        distance = state.map.distance(hnakra.hex, prey.hex)
        if not _panics(state.setup, 1 + distance):
            continue
        if not agreed_roll(step, "scare_chance", chance):
            text = f"{state.name(hnakra)} does not try a scare."
            step.log("no-scare", text, "Scare Tactics", NEUTRAL, path=[hnakra.hex])
            continue
        total = step.roll("nerve") + distance
        if panics := _panics(state.setup, total):
            scared.setdefault(prey.id, []).append(hnakra)
        outcome = PANICS if panics else "keeps its nerve"
        text = (
            f"{state.name(hnakra)} snaps its teeth. "
            f"With {total} for die and distance, {state.name(prey)} {outcome}."
        )
        both, path = [hnakra.id, prey.id], [hnakra.hex, prey.hex]
        step.log("scare", text, "Scare Tactics", NEUTRAL, units=both, path=path)
        step.keyframe()
    return scared


def frighten(step: Step, hross: Unit, scarers: list[Unit]) -> None:
    """HN-34 to HN-37: it drops all that it carries, keeps its armor, and backs off one hex."""
    hexmap, origin = step.state.map, GRID.center(step.choose(scarers).hex)
    around = [hexmap.toward(hross.hex, direction) for direction in range(6)]
    away = least(around, lambda h: -round(math.dist(GRID.center(h), origin), 6))
    to = step.choose([h for h in away if h in hexmap.neighbors(hross.hex)] or [hross.hex])
    text = f"{step.state.name(hross)} is left unarmed, and ends in {to}."
    step.put(scared := replace(hross, kind=UNARMED, hex=to, charges=None, bomb=False, progress=0))
    step.log("retreat", text, "Scare Tactics", hross.side, units=[hross.id], path=[hross.hex, to])
    if to != hross.hex and house_moves.enter(step, scared, to) == "eliminate":
        house_moves.lose(step, scared)
