"""One attack: whom it may be aimed at, the rolls that it takes, and its odds."""

from collections import defaultdict
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import lru_cache
from itertools import compress

from hexnb.engine.dice import every_fall
from hexnb.engine.errors import IllegalAction, one_of
from hexnb.engine.hexes import names_a_hex
from hexnb.engine.odds import Odds
from hexnb.games.hnakra_wars.rules.attack_chart import Shot, column_for, range_penalty, shot
from hexnb.games.hnakra_wars.rules.components import (
    EXPLODING_BODY,
    HNAKRA,
    LITTER,
    MISS,
    RESULTS,
    UNARMED,
    Counter,
    Setup,
)
from hexnb.games.hnakra_wars.rules.ranges import ranges
from hexnb.games.hnakra_wars.rules.state import State, Step, Unit

ARMOR = "armor"


def weapon_of(state: State, unit: Unit, choice: object = None) -> Counter:
    """Combat, HN-26, HN-39: its own weapon, or bare flippers, or the armor it has just shed."""
    if choice is not None and one_of("weapon", choice, (UNARMED, ARMOR)) == ARMOR:
        if not unit.shed:
            raise IllegalAction("Armor can be thrown only on the turn that it comes off.", "HN-39")
        return state.setup.thrown_armor
    return state.setup.counters[UNARMED] if choice or unit.charges == 0 else state.counter(unit)


def _within(state: State, h: str, radius: int) -> list[Unit]:
    if not radius:
        return state.stacks.get(h, [])
    return list(compress(state.living, map(radius.__ge__, ranges(h, state.places))))


def targets_of(state: State, unit: Unit, weapon: Counter, beyond: int = 0) -> list[Unit]:
    """HN-17, HN-39: any other counter in range, friends included; armor is for hnéraki only."""
    if not state.setup.terms["attacks"]:
        return []
    others = [o for o in _within(state, unit.hex, weapon.range + beyond) if o.id != unit.id]
    return [o for o in others if o.kind == HNAKRA] if weapon is state.setup.thrown_armor else others


@dataclass(frozen=True)
class Attack:
    """A legal attack on a counter, or with no `target` on an empty hex."""

    attacker: Unit
    weapon: Counter
    hex: str
    target: Unit | None

    def direct(self, state: State) -> Shot | None:
        """Give the roll against the target itself."""
        penalty = range_penalty(
            state.setup, self.weapon, state.map.distance(self.attacker.hex, self.hex)
        )
        return shot(state, self.weapon.strength, penalty, self.target) if self.target else None

    def blast(self, state: State) -> list[tuple[Unit, Shot]]:
        """Explosions, HN-28, HN-29: a roll against all in seven hexes, with no range penalty."""
        if not self.weapon.explosion:
            return []
        caught = _within(state, self.hex, 1)
        return [(unit, shot(state, self.weapon.explosion, 0, unit)) for unit in caught]

    def rolls(self, state: State) -> list[tuple[Unit, Shot]]:
        """List its rolls, each with its victim: the direct one, and then the blast."""
        direct, blast = self.direct(state), self.blast(state)
        return [(self.target, direct), *blast] if self.target and direct else blast

    def uses_own_weapon(self, state: State) -> bool:
        """Say whether it is made with the counter's weapon, not with flippers or armor."""
        return self.weapon is state.counter(self.attacker)

    def is_fatal(self, state: State) -> bool:
        """HN-27: an exploding body does not survive its own attack."""
        return self.attacker.kind == EXPLODING_BODY and self.uses_own_weapon(state)


def aim(state: State, unit: Unit, at: str, choice: object = None) -> Attack:
    """Combat, HN-17, HN-31: check an attack on a counter's id or on a hex."""
    weapon, name = weapon_of(state, unit, choice), state.name(unit)
    if not state.setup.terms["attacks"]:
        raise IllegalAction("Nobody may attack in this scenario.", "Scenario 3")
    if not names_a_hex(at):
        target: Unit | None = state.unit(at)
        h = state.unit(at).hex
    else:
        h = state.map.hex(at)
        there = [o for o in _within(state, h, 0) if o.id != unit.id]
        if there[1:]:
            raise IllegalAction(f"There are {len(there)} counters in {h}. Name one.", "HN-31")
        target = there[0] if there else None
    distance = state.map.distance(unit.hex, h)
    if distance > weapon.range:
        bare = weapon is not state.counter(unit) and choice != ARMOR
        spent = ", with no charge to use," if bare else ""
        raise IllegalAction(
            f"{name}{spent} has a range of {weapon.range}, and {h} is {distance} away.", "Combat"
        )
    if target is None and not weapon.explosion:
        raise IllegalAction("Only a weapon that explodes can aim at an empty hex.", "HN-31")
    if unit.kind in LITTER or (target and target.kind in LITTER):
        raise IllegalAction("Potholes and beans take no part in the game.", "HN-53")
    if target and target.kind != HNAKRA and choice == ARMOR:
        raise IllegalAction("Armor is thrown only at a hnakra.", "HN-39")
    if target and (target.id == unit.id or target.kind == unit.kind == HNAKRA):
        raise IllegalAction(
            f"{name} cannot attack {state.name(target)}.",
            "HN-15" if unit.kind == HNAKRA else "HN-17",
        )
    return Attack(unit, weapon, h, target)


def carry_out(step: Step, state: State, attack: Attack) -> list[Unit]:
    """HN-18, HN-25, HN-30: roll, spend the charge, and return the victims, who do not fall yet.

    `state` is the position as the segment began, which every attack goes by.
    """
    unit = attack.attacker
    name, killed = state.name(unit), []

    def roll(kind: str, victim: Unit, against: Shot, opening: str, rule: str) -> None:
        result = against.result(state.setup, step.roll(kind))
        text = f"{opening} {state.name(victim)}. {against.working} Result: {RESULTS[result]}."
        step.log(
            kind, text, rule, unit.side, units=[unit.id, victim.id], path=[unit.hex, attack.hex]
        )
        if result != MISS:
            killed.append(victim)

    if attack.target and (direct := attack.direct(state)):
        means = "" if attack.uses_own_weapon(state) else f" ({attack.weapon.name.lower()})"
        verb = "bites" if unit.kind == HNAKRA else f"attacks{means}"
        roll("battle", attack.target, direct, f"{name} {verb}", "Combat")
    else:
        text = f"{name} aims at the empty hex {attack.hex}."
        step.log(
            "battle", text, "Explosions", unit.side, units=[unit.id], path=[unit.hex, attack.hex]
        )
    shot_dead = bool(killed)
    for victim, against in attack.blast(state):
        if not (shot_dead and victim == attack.target):
            roll("blast", victim, against, "The blast catches", "Explosions")
    if unit.charges and attack.uses_own_weapon(state):
        step.put(replace(unit, charges=unit.charges - 1))
    return killed


@lru_cache(maxsize=128)
def _chances(setup: Setup, against: Shot) -> dict[str, Fraction]:
    chances: dict[str, Fraction] = defaultdict(Fraction)
    for chance, result in every_fall(lambda dice: against.result(setup, dice.pick(6) + 1)):
        chances[result] += chance
    return dict(chances)


def odds(state: State, attack: Attack) -> Odds:
    """Weigh each roll by itself, since a crowded blast has too many to weigh together."""
    direct = attack.direct(state)
    survives: dict[str, Fraction] = defaultdict(lambda: Fraction(1))
    for victim, against in attack.rolls(state):
        survives[victim.id] *= _chances(state.setup, against).get(MISS, 0)
    if attack.is_fatal(state):
        survives[attack.attacker.id] = Fraction(0)
    working = [direct.working if direct else "The hex is empty, so only the blast is rolled for."]
    if attack.weapon.explosion:
        working.append(f"Then a blast of strength {attack.weapon.explosion} in seven hexes.")
    return Odds(
        direct.column if direct else column_for(state.setup, attack.weapon.explosion),
        dict(_chances(state.setup, direct)) if direct else {MISS: Fraction(1)},
        {name: 1 - chance for name, chance in survives.items() if chance < 1},
        tuple(working),
        ("Other attacks in the same segment are left out.",),
    )
