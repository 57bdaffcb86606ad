"""The obvious orders: each hross fires where it adds most to the kills, and risks no hross."""

from collections import defaultdict
from collections.abc import Iterator
from fractions import Fraction

from hexnb.engine.actions import Action
from hexnb.games.hnakra_wars.rules import combat
from hexnb.games.hnakra_wars.rules.components import NEUTRAL
from hexnb.games.hnakra_wars.rules.state import State, Unit

# The least share of a kill that a charge is spent on, until the last turn.
_WORTH_A_CHARGE = Fraction(1, 3)


def survival(state: State, side: str) -> dict[str, Fraction]:
    """Give each counter's chance to live through the attacks that a side has ordered."""
    alive = defaultdict[str, Fraction](lambda: Fraction(1))
    for attack in combat.ordered_attacks(state, state.squad(side)):
        for name, chance in combat.losses(state, attack).items():
            alive[name] *= 1 - chance
    return alive


def _safe_shots(state: State, unit: Unit) -> Iterator[tuple[Action, dict[str, Fraction]]]:
    for choice in combat.weapon_choices(unit):
        weapon = combat.weapon_of(state.setup, unit, choice)
        for target in filter(state.is_hnakra, combat.targets_of(state.lineup, unit, weapon)):
            losses = combat.losses(state, combat.aim(state, unit, target.id, choice))
            if all(state.units[name].side == NEUTRAL for name in losses):
                yield Action("attack", unit.id, target=target.id, choice=choice), losses


def best_shots(state: State, side: str) -> list[Action]:
    """Aim the hrossa that have no orders, starting with those of the shortest range."""
    alive, shots = survival(state, side), []
    price = 0 if state.turn == state.setup.scenario.turn_limit else _WORTH_A_CHARGE
    idle = [unit for unit in state.squad(side) if unit.id not in state.orders]
    for unit in sorted(idle, key=lambda u: combat.weapon_of(state.setup, u).range):
        options = dict(_safe_shots(state, unit))
        gains = {
            shot: sum(alive[name] * chance for name, chance in losses.items())
            - (price if unit.charges and shot.choice is None else 0)
            for shot, losses in options.items()
        }
        if gains and gains[best := max(gains, key=gains.__getitem__)] > 0:
            shots.append(best)
            for name, chance in options[best].items():
                alive[name] *= 1 - chance
    return shots
