"""Choosing targets: the best shot first, with blasts placed and charges saved."""

from collections import defaultdict
from collections.abc import Iterator
from random import Random

from hexnb.engine.actions import END_PHASE, Action
from hexnb.games.hnakra_wars.players.expert.worth import gain_by_death, kill_chance, turns_left
from hexnb.games.hnakra_wars.rules.attack_segment import weapon_choices
from hexnb.games.hnakra_wars.rules.combat import Attack, aim, targets_of, weapon_of
from hexnb.games.hnakra_wars.rules.components import HNAKRA, NEUTRAL, UNARMED
from hexnb.games.hnakra_wars.rules.state import State, Unit
from hexnb.players.arithmetic import add_up
from hexnb.players.bots import Hint

# What a charge would fetch on a later turn, and the share left of a hnakra in a rival's hex.
_CHARGE, _CONTESTED = 0.75, 0.65


def _survival(state: State, attack: Attack) -> dict[str, float]:
    """Give each victim's chance to live, as `combat.odds` would, but in floats for speed."""
    survival: dict[str, float] = defaultdict(lambda: 1.0)
    for victim, against in attack.rolls(state):
        survival[victim.id] *= 1 - kill_chance(state, against)
    if attack.is_fatal(state):
        survival[attack.attacker.id] = 0
    return survival


def _options(state: State, unit: Unit) -> Iterator[tuple[Attack, str | None]]:
    """Yield the shots at others' counters, and the blasts in the empty hexes beside them."""
    for choice in weapon_choices(unit):
        weapon = weapon_of(state, unit, choice)
        targets = [o for o in targets_of(state, unit, weapon) if o.side != unit.side]
        yield from ((Attack(unit, weapon, target.hex, target), choice) for target in targets)
        if weapon.explosion and state.setup.terms["attacks"]:
            others = [o for o in state.living if o is not unit]
            near = {n for o in others if o.side != unit.side for n in state.map.neighbors(o.hex)}
            for h in sorted(near - {o.hex for o in others}):
                if state.map.distance(unit.hex, h) <= weapon.range:
                    yield Attack(unit, weapon, h, None), choice


def next_shot(state: State, side: str, rng: Random) -> Hint:
    """Order the attack that adds most, letting those with the least choice of target go first."""
    rivals = {hross.hex for hross in state.hrossa if hross.side != side}
    stakes = {
        u.id: gain_by_death(state, side, u)
        * (_CONTESTED if u.side == NEUTRAL and u.hex in rivals else 1)
        for u in state.living
    }
    for unit in state.squad(side):
        order = state.order_of(unit)
        if order.target:
            ordered = aim(state, unit, order.target, order.weapon)
            for name, alive in _survival(state, ordered).items():
                stakes[name] *= alive
    idle = [unit for unit in state.squad(side) if unit.id not in state.orders]
    for unit in sorted(idle, key=lambda u: (bool(u.charges), weapon_of(state, u).range)):
        scarce = min(1.0, turns_left(state) / (2 * unit.charges)) if unit.charges else 0
        scored = [
            (
                add_up(
                    stakes[name] * (1 - alive) for name, alive in _survival(state, attack).items()
                )
                - (_CHARGE * scarce if choice is None else 0),
                rng.random(),
                attack,
                choice,
            )
            for attack, choice in _options(state, unit)
        ]
        if scored and (best := max(scored, key=lambda entry: entry[:2]))[0] > 0:
            attack, choice = best[2:]
            at = attack.target.id if attack.target else attack.hex
            return Hint(
                Action("attack", unit.id, target=at, choice=choice), _reason(state, attack, choice)
            )
    return Hint(END_PHASE, "No other shot is worth its charge or its risk, so commit.")


def _reason(state: State, attack: Attack, choice: str | None) -> str:
    name = state.name(attack.attacker)
    if attack.target is None:
        return f"{name} does best with a blast centered on the empty hex {attack.hex}."
    target = state.name(attack.target)
    if attack.target.kind != HNAKRA:
        return f"Shooting at {target} with {name} gains more than any fine would cost."
    if choice == UNARMED:
        return f"{name} should keep its charge, and go at {target} with bare flippers."
    return f"{target} is the best target left for {name}."
