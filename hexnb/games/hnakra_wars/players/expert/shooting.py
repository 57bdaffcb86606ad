"""Choosing targets: the best shot first, with blasts placed and charges saved."""

from collections.abc import Callable, Iterator, Mapping
from functools import lru_cache
from math import prod
from operator import itemgetter
from random import Random

from hexnb.engine.actions import END_PHASE, Action
from hexnb.games.hnakra_wars.players.expert.worth import gain_by_death, kill_chance, turns_left
from hexnb.games.hnakra_wars.players.rounds import once_a_round
from hexnb.games.hnakra_wars.rules.combat import (
    Attack,
    Threat,
    aim,
    empty_hexes_beside,
    losses,
    targets_of,
    weapon_choices,
    weapon_of,
)
from hexnb.games.hnakra_wars.rules.components import NEUTRAL, UNARMED, Setup
from hexnb.games.hnakra_wars.rules.rolls import battle_rules
from hexnb.games.hnakra_wars.rules.state import State, Unit
from hexnb.players.arithmetic import add_up
from hexnb.players.bots import Hint

# What a charge would fetch on a later turn, and the share left of a hnakra in a rival's hex.
_CHARGE, _CONTESTED = 0.75, 0.65


@lru_cache(maxsize=1024)
def _spared(setup: Setup, threat: Threat) -> float:
    return 0 if threat.certain else prod([1 - kill_chance(setup, shot) for shot in threat.shots])


def _survival(state: State, attack: Attack) -> dict[str, float]:
    """Give each victim's chance to live, in floats for speed."""
    if battle_rules(state.setup):
        return {name: float(1 - chance) for name, chance in losses(state, attack).items()}
    return {name: _spared(state.setup, t) for name, t in attack.threats(state).items()}


def _options(state: State, unit: Unit) -> Iterator[tuple[Attack, str | None]]:
    """Yield the shots at others' counters, and the blasts in the empty hexes beside them."""
    for choice in weapon_choices(unit):
        weapon = weapon_of(state.setup, unit, choice)
        targets = [o for o in targets_of(state.lineup, unit, weapon) if o.side != unit.side]
        yield from ((Attack(unit, weapon, target.hex, target), choice) for target in targets)
        if weapon.explosion and state.setup.terms["attacks"]:
            prey = [o for o in state.lineup.units if o.side != unit.side]
            for h in empty_hexes_beside(state, unit, weapon, prey):
                yield Attack(unit, weapon, h, None), choice


@once_a_round
def _blasts(state: State, kind: str) -> dict[str, dict[str, float]]:
    """Hold the survival from a blast in each empty hex, which is the same whoever aims it."""
    return {}


@once_a_round
def _shots(state: State, name: str) -> list[tuple[Attack, str | None, dict[str, float]]]:
    unit, shots = state.units[name], []
    blasts = _blasts(state, unit.kind)
    for attack, choice in _options(state, unit):
        if attack.target or attack.is_fatal(state):
            survival = _survival(state, attack)
        else:
            survival = blasts[attack.hex] = blasts.get(attack.hex) or _survival(state, attack)
        shots.append((attack, choice, survival))
    return shots


@once_a_round
def survival_of(state: State, name: str, target: str, choice: str | None) -> dict[str, float]:
    """Give each victim's chance to live through a hross's order."""
    return _survival(state, aim(state, state.units[name], target, choice))


@once_a_round
def _stakes(state: State, side: str) -> dict[str, float]:
    rivals = {hross.hex for hross in state.hrossa if hross.side != side}
    return {
        u.id: gain_by_death(state, side, u)
        * (_CONTESTED if u.side == NEUTRAL and u.hex in rivals else 1)
        for u in state.lineup.units
    }


def _reserve(state: State, unit: Unit) -> float:
    return _CHARGE * min(1.0, turns_left(state) / (2 * unit.charges)) if unit.charges else 0


def next_shot(state: State, side: str, rng: Random) -> Hint:
    """Choose the next attack, at the expert's own prices."""
    return best_shot(state, side, rng, _stakes(state, side), _reserve)


def best_shot(
    state: State,
    side: str,
    rng: Random,
    gains: Mapping[str, float],
    reserve: Callable[[State, Unit], float],
) -> Hint:
    """Order the attack that adds most, letting those with the least choice of target go first.

    `gains` prices each counter's death, and `reserve` a hross's charge.
    """
    stakes = {**gains}
    for unit in state.squad(side):
        if (order := state.order_of(unit)).target:
            for name, alive in survival_of(state, unit.id, order.target, order.weapon).items():
                stakes[name] *= alive
    idle = [unit for unit in state.squad(side) if unit.id not in state.orders]
    for unit in sorted(idle, key=lambda u: (bool(u.charges), weapon_of(state.setup, u).range)):
        price = reserve(state, unit)
        scored = [
            (
                add_up([stakes[name] * (1 - alive) for name, alive in survival.items()])
                - (price if choice is None else 0),
                rng.random(),
                attack,
                choice,
            )
            for attack, choice, survival in _shots(state, unit.id)
        ]
        if scored and (best := max(scored, key=itemgetter(0, 1)))[0] > 0:
            attack, choice = best[2:]
            return Hint(
                Action("attack", unit.id, target=attack.aimed_at, choice=choice),
                _reason(state, attack, choice),
            )
    return Hint(END_PHASE, "No other shot is worth its charge or its risk, so commit.")


def _reason(state: State, attack: Attack, choice: str | None) -> str:
    name = state.name(attack.attacker)
    if attack.target is None:
        return f"{name} does best with a blast centered on the empty hex {attack.hex}."
    target = state.name(attack.target)
    if attack.target.side != NEUTRAL:
        return f"Shooting at {target} with {name} gains more than any fine would cost."
    if choice == UNARMED:
        return f"{name} should keep its charge, and go at {target} with bare flippers."
    return f"{target} is the best target left for {name}."
