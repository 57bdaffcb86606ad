"""The Attack Segment: secret orders, then everything at once."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache

from hexnb.engine.actions import END_PHASE, Action, several
from hexnb.engine.errors import IllegalAction
from hexnb.engine.state import Score
from hexnb.engine.words import counted, listed
from hexnb.games.hnakra_wars.rules.combat import (
    BLAST_RADIUS,
    Attack,
    aim,
    carry_out,
    ordered_attacks,
    targets_of,
    weapon_choices,
    weapon_of,
)
from hexnb.games.hnakra_wars.rules.components import NEUTRAL, Setup
from hexnb.games.hnakra_wars.rules.orders import GivingOrders, Revealing, give_order
from hexnb.games.hnakra_wars.rules.scare_tactics import frighten, roll_scares
from hexnb.games.hnakra_wars.rules.state import Lineup, State, Step, Unit


@lru_cache(maxsize=1 << 15)
def _as_action(name: str, target: str, choice: str | None) -> Action:
    return Action("attack", name, target=target, choice=choice)


@lru_cache(maxsize=8)
def _listed_attacks(lineup: Lineup, side: str) -> Mapping[str, list[Action]]:
    """List each hross's attacks on counters, once for a whole round of orders."""
    return {
        unit.id: [
            _as_action(unit.id, target.id, choice)
            for choice in weapon_choices(unit)
            for target in targets_of(lineup, unit, weapon_of(lineup.setup, unit, choice))
        ]
        for unit in lineup.units
        if unit.side == side
    }


def can_attack(state: State, unit: Unit) -> bool:
    """HN-2, HN-31: it has a target in range, or a blast that could catch one a hex beyond."""
    if _listed_attacks(state.lineup, unit.side)[unit.id]:
        return True
    weapon = weapon_of(state.setup, unit)
    return bool(weapon.explosion and targets_of(state.lineup, unit, weapon, BLAST_RADIUS))


def _within_reach(state: State, unit: Unit) -> Iterator[Unit]:
    for choice in weapon_choices(unit):
        weapon = weapon_of(state.setup, unit, choice)
        yield from targets_of(state.lineup, unit, weapon, BLAST_RADIUS if weapon.explosion else 0)


@dataclass(frozen=True)
class Aiming(GivingOrders):
    """HN-2, HN-16: one optional attack for each hross. Shots at empty hexes are not listed."""

    name = "aiming"
    rule = "Combat"
    phases = ("attack",)

    def idle(self, state: State) -> list[Unit]:
        """List the hrossa that could attack and have no target yet."""
        return [
            u for u in state.squad(self.owner) if u.id not in state.orders and can_attack(state, u)
        ]

    def prompt(self, state: State) -> str:
        idle = len(self.idle(state))
        todo = (
            f"{counted(idle, 'hross', 'hrossa')} could still attack"
            if idle
            else "commit when ready"
        )
        return f"{self.owner.capitalize()}, choose your targets in secret: {todo}."

    def actions(self, state: State) -> list[Action]:
        actions: list[Action] = []
        for name, attacks in _listed_attacks(state.lineup, self.owner).items():
            if name not in state.orders:
                actions += attacks
        actions.append(END_PHASE)
        return actions

    def automatic(self, state: State) -> Action | None:
        armed = any(can_attack(state, unit) for unit in state.squad(self.owner))
        return None if armed else END_PHASE

    def is_moot(self, state: State) -> bool:
        """HN-2: a side may attack its own hrossa, but a board does not stop for that alone."""
        return not any(
            other.side != self.owner
            for unit in state.squad(self.owner)
            for other in _within_reach(state, unit)
        )

    def on_attack(self, step: Step, action: Action) -> None:
        if len(several(action.target)) != 1:
            raise IllegalAction("A hross attacks one target.", "HN-16")
        for unit in self.hrossa(step.state, action):
            attack = aim(step.state, unit, several(action.target)[0], action.choice)
            what = step.state.name(attack.target) if attack.target else attack.hex
            what += attack.means(step.state)
            choice = None if action.choice is None else str(action.choice)
            order = step.state.order_of(unit).aimed(attack.aimed_at, choice)
            give_order(step, unit, order, f"attack {what}", self.rule)


def _bite(step: Step, hnakra: Unit) -> Attack | None:
    """HN-15: one hross in its hex, and its prey if that is there."""
    there = [unit for unit in step.state.lineup.stacks[hnakra.hex] if unit.side != NEUTRAL]
    if not there or not step.state.setup.terms["attacks"]:
        return None
    victim = step.choose([hross for hross in there if hross.id == hnakra.prey] or there)
    return Attack(hnakra, weapon_of(step.state.setup, hnakra), victim.hex, victim)


@dataclass(frozen=True)
class Attacking(Revealing):
    """HN-18, HN-34: roll scares and attacks; then remove the dead; then the scared flinch."""

    name = "attacking"
    rule = "Combat"
    phases = ("attack",)

    def run(self, step: Step) -> None:
        state = step.state
        attacks = ordered_attacks(state, state.hrossa)
        if state.orders:
            step.set(orders={})
        step.barrier = "the orders have been revealed"
        if state.setup.house:
            step.keyframe()  # A rule may have changed the position as the segment began.
        scared = roll_scares(step)
        attacks += filter(None, [_bite(step, hnakra) for hnakra in state.hneraki])
        # The sides that killed each victim. An exploding body falls with no killer at all.
        killers: dict[str, list[str]] = {a.attacker.id: [] for a in attacks if a.is_fatal(state)}
        yells = {}
        for attack in attacks:
            victims = carry_out(step, state, attack)
            yells[attack.attacker.id] = "cheer" if victims else "curse"
            for victim in victims:
                killers.setdefault(victim.id, []).append(attack.attacker.side)
            step.keyframe()
        for name, sides in killers.items():
            _fall(step, state.units[name], [side for side in state.setup.sides if side in sides])
        for name, scarers in scared.items():
            if name in step.state.units:
                frighten(step, step.state.units[name], scarers)
                yells[name] = "shriek"
        if marked := [u.after_attacks() for u in step.state.units.values() if u.shed or u.prey]:
            step.put(*marked)
        step.set(yells={u.id: yells[u.id] for u in step.state.hrossa if u.id in yells})
        if killers or scared:
            step.keyframe()


def fine_for_a_hross(setup: Setup) -> int | None:
    """HN-24, HN-55: what killing a hross costs in a hunt. Elsewhere there is no fine."""
    return setup.terms["fine"] if setup.terms["hunt"] else None


def share_of_a_kill(killers: int) -> Score:
    """HN-23: the players who kill a hnakra divide one point."""
    return Fraction(1, killers) if killers > 1 else 1


def _fall(step: Step, victim: Unit, sides: list[str]) -> None:
    """HN-23, HN-24, HN-55: a hnakra's killers share a point; in a hunt, a hross's are fined."""
    state, note, rule = step.state, "", "Combat"
    step.drop(victim.id)
    names = listed(side.capitalize() for side in sides)
    if victim.side == NEUTRAL and sides:
        share = share_of_a_kill(len(sides))
        note = f": {share} {'each ' if sides[1:] else ''}to {names}"
        for side in sides:
            step.award(side, share)
        if sides[1:]:
            rule = "Combat, HN-23"
        else:
            step.set(unshared={**state.unshared, sides[0]: state.unshared.get(sides[0], 0) + 1})
    elif victim.side != NEUTRAL and sides and (fine := fine_for_a_hross(state.setup)) is not None:
        note, rule = f": a fine of {fine} for {names}", "Combat, HN-55"
        for side in sides:
            step.award(side, -fine)
    text = f"{state.name(victim)} is dead{note}."
    step.log("destroyed", text, rule, victim.side, units=[victim.id], path=[victim.hex])
