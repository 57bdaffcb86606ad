"""One attack: whom it may be aimed at, the rolls that it takes, and its odds."""

from collections.abc import Iterable
from dataclasses import replace
from fractions import Fraction
from functools import lru_cache
from math import prod
from typing import NamedTuple

from hexnb.engine.errors import IllegalAction, one_of
from hexnb.engine.events import Event
from hexnb.engine.hexes import names_a_hex
from hexnb.engine.odds import Odds
from hexnb.games.hnakra_wars.rules.attack_chart import (
    Shot,
    blast_at,
    chances,
    column_for,
    shot_at,
)
from hexnb.games.hnakra_wars.rules.components import (
    EXPLODING_BODY,
    LITTER,
    MISS,
    NEUTRAL,
    RESULTS,
    UNARMED,
    Counter,
    Setup,
)
from hexnb.games.hnakra_wars.rules.rolls import (
    Weighed,
    after_the_die,
    battle_rules,
    before_the_die,
    weigh,
)
from hexnb.games.hnakra_wars.rules.state import Lineup, State, Step, Unit

ARMOR = "armor"
# Explosions: a blast takes in the target hex and the six around it.
BLAST_RADIUS = 1
_THROW = "Hross Armor, HN-39"


def weapon_choices(unit: Unit) -> list[str | None]:
    """HN-26, HN-39: it could attack as armed, saving its charge, or throwing its armor."""
    return [None, *([UNARMED] if unit.charges else []), *([ARMOR] if unit.shed else [])]


def weapon_of(setup: Setup, unit: Unit, choice: object = None) -> Counter:
    """Combat, HN-26, HN-39: its own weapon, or bare flippers, or the armor it has just shed."""
    if choice is not None and one_of("weapon", choice, (UNARMED, ARMOR)) == ARMOR:
        if not unit.shed:
            raise IllegalAction("Armor can be thrown only as it comes off, that same turn.", _THROW)
        return setup.thrown_armor
    return setup.counters[UNARMED if choice or unit.charges == 0 else unit.kind]


def _for_hneraki_only(setup: Setup, weapon: Counter) -> bool:
    """HN-17, HN-39: any counter is fair game, friends included, except for thrown armor."""
    return weapon is setup.thrown_armor


def targets_of(lineup: Lineup, unit: Unit, weapon: Counter, beyond: int = 0) -> list[Unit]:
    """Combat: the other counters that a weapon can be used on, in range or so far beyond."""
    setup = lineup.setup
    if not setup.terms["attacks"]:
        return []
    others = [o for o in lineup.within(unit.hex, weapon.range + beyond) if o.id != unit.id]
    return [o for o in others if o.side == NEUTRAL] if _for_hneraki_only(setup, weapon) else others


def blast_area(state: State, h: str) -> tuple[str, ...]:
    """Explosions: the hexes within the `BLAST_RADIUS`."""
    return (h, *state.map.neighbors(h))


def empty_hexes_beside(
    state: State, unit: Unit, weapon: Counter, victims: Iterable[Unit]
) -> list[str]:
    """HN-31: the empty hexes in range from which its blast would catch one of these counters."""
    if not weapon.explosion:
        return []
    near = {h for victim in victims for h in blast_area(state, victim.hex)}
    taken = {o.hex for o in state.lineup.units if o.id != unit.id}
    return sorted(h for h in near - taken if state.map.distance(unit.hex, h) <= weapon.range)


class Threat(NamedTuple):
    """What one attack holds for one counter: the rolls against it, or a death that needs none."""

    shots: tuple[Shot, ...]
    certain: bool = False


class Attack(NamedTuple):
    """A legal attack on a counter, or with no `target` on an empty hex."""

    attacker: Unit
    weapon: Counter
    hex: str
    target: Unit | None

    @property
    def aimed_at(self) -> str:
        """Its target as an order names it: a counter's id, or an empty hex."""
        return self.target.id if self.target else self.hex

    def direct(self, state: State) -> Shot | None:
        """Combat: the roll against the target itself."""
        if not self.target:
            return None
        distance = state.map.distance(self.attacker.hex, self.hex)
        return shot_at(state, self.weapon, distance, self.target)

    def blast(self, state: State) -> list[tuple[Unit, Shot]]:
        """Explosions, HN-28: a roll against all in seven hexes."""
        caught = state.lineup.within(self.hex, BLAST_RADIUS) if self.weapon.explosion else ()
        return [(unit, blast_at(state, self.weapon, unit)) for unit in caught]

    def threats(self, state: State) -> dict[str, Threat]:
        """Give the threat to each counter, by id: the direct roll first, and then the blast."""
        threats = {}
        if self.target and (direct := self.direct(state)):
            threats[self.target.id] = Threat((direct,))
        for victim, against in self.blast(state):
            earlier = threats[victim.id].shots if victim.id in threats else ()
            threats[victim.id] = Threat((*earlier, against))
        if self.is_fatal(state):
            threats[self.attacker.id] = Threat((), certain=True)
        return threats

    def uses_own_weapon(self, state: State) -> bool:
        """Say whether it is made with the counter's weapon, not with flippers or armor."""
        return self.weapon is state.counter(self.attacker)

    def means(self, state: State) -> str:
        """Say what it is made with, if that is not the counter's weapon."""
        if self.uses_own_weapon(state):
            return ""
        thrown = self.weapon is state.setup.thrown_armor
        return " with its thrown armor" if thrown else " with bare flippers"

    def is_fatal(self, state: State) -> bool:
        """HN-27: an exploding body does not survive its own attack."""
        return state.counter(self.attacker).like == EXPLODING_BODY and self.uses_own_weapon(state)


def aim(state: State, unit: Unit, at: str, choice: object = None) -> Attack:
    """Combat, HN-17, HN-31: check an attack on a counter's id or on a hex."""
    weapon, name = weapon_of(state.setup, unit, choice), state.name(unit)
    if not state.setup.terms["attacks"]:
        raise IllegalAction("Nobody may attack in this scenario.", "Scenario 3")
    if not names_a_hex(at):
        target: Unit | None = state.unit(at)
        h = state.unit(at).hex
    else:
        h = state.map.hex(at)
        there = [o for o in state.lineup.within(h, 0) if o.id != unit.id]
        if there[1:]:
            raise IllegalAction(f"There are {len(there)} counters in {h}. Name one.", "HN-31")
        target = there[0] if there else None
    distance = state.map.distance(unit.hex, h)
    if distance > weapon.range:
        bare = weapon is not state.counter(unit) and choice != ARMOR
        spent = ", with no charge to use," if bare else ""
        raise IllegalAction(
            f"{name}{spent} has a range of {weapon.range}, and {h} is {distance} away.",
            "Combat, HN-26" if bare else "Combat",
        )
    if target is None and not weapon.explosion:
        raise IllegalAction(
            "Only a weapon that explodes can aim at an empty hex.", "Explosions, HN-31"
        )
    counters = state.setup.counters
    if counters[unit.kind].like in LITTER or (target and counters[target.kind].like in LITTER):
        raise IllegalAction("Potholes and beans take no part in the game.", "Scenario 5, HN-53")
    if target and target.side != NEUTRAL and _for_hneraki_only(state.setup, weapon):
        raise IllegalAction("Armor is thrown only at a hnakra.", _THROW)
    if target and (target.id == unit.id or target.side == unit.side == NEUTRAL):
        raise IllegalAction(
            f"{name} cannot attack {state.name(target)}.",
            "HN-15" if unit.side == NEUTRAL else "Combat, HN-17",
        )
    return Attack(unit, weapon, h, target)


def ordered_attacks(state: State, units: Iterable[Unit]) -> list[Attack]:
    """HN-2: the attacks that any of these hrossa have orders for."""
    orders = ((unit, state.order_of(unit)) for unit in units)
    return [aim(state, unit, order.target, order.weapon) for unit, order in orders if order.target]


def carry_out(step: Step, state: State, attack: Attack) -> list[Unit]:
    """HN-18, HN-25, HN-30: roll, spend the charge, and return the victims, who do not fall yet.

    `state` is the position as the segment began, which every attack goes by.
    """
    unit = attack.attacker
    name, killed = state.name(unit), []

    def roll(kind: str, victim: Unit, against: Shot, start: str, deed: str, rule: str) -> None:
        against = before_the_die(step, state, unit, victim, against)
        rolled = against.result(state.setup, step.roll(kind))
        result = after_the_die(step, state, unit, victim, rolled)
        text = f"{deed}. {against.working} {_verdict(result)}"
        both, path = [unit.id, victim.id], [start, victim.hex]
        step.log(kind, text, rule, unit.side, units=both, path=path, column=against.column)
        if result != MISS:
            killed.append(victim)

    if attack.target and (direct := attack.direct(state)):
        verb = "bites" if unit.side == NEUTRAL else "attacks"
        deed = f"{name} {verb} {state.name(attack.target)}{attack.means(state)}"
        roll("battle", attack.target, direct, unit.hex, deed, "Combat")
    else:
        text = f"{name} aims at the empty hex {attack.hex}."
        step.log(
            "battle", text, "Explosions", unit.side, units=[unit.id], path=[unit.hex, attack.hex]
        )
    shot_dead = bool(killed)
    for victim, against in attack.blast(state):
        if not (shot_dead and victim == attack.target):
            deed = f"The blast catches {state.name(victim)}"
            roll("blast", victim, against, attack.hex, deed, "Explosions")
    if unit.charges and attack.uses_own_weapon(state):
        step.put(replace(unit, charges=unit.charges - 1))
    return killed


def _verdict(result: str) -> str:
    return f"Result: {RESULTS[result]}."


def result_of(event: Event) -> str:
    """Read what came of a shot, a bite or a blast in the log. Anything else killed nobody."""
    return next((code for code in RESULTS if event.text.endswith(_verdict(code))), MISS)


def roll_of(state: State, event: Event, attacker: Unit, victim: Unit) -> Weighed | None:
    """Weigh a roll in the log again. The order was a secret, so its working tells the weapon."""
    setup, victim = state.setup, replace(victim, hex=event.path[-1])
    distance = state.map.distance(event.path[0], victim.hex)
    if event.kind == "blast":
        shots = [blast_at(state, state.counter(attacker), victim)]
    else:
        weapons = state.counter(attacker), setup.counters[UNARMED], setup.thrown_armor
        shots = [shot_at(state, weapon, distance, victim) for weapon in weapons]
    against = next((s for s in shots if s.working in event.text), None)
    return weigh(state, attacker, victim, against) if against else None


@lru_cache(maxsize=1024)
def death_chance(setup: Setup, threat: Threat) -> Fraction:
    """HN-30: a counter dies unless every roll against it misses."""
    if threat.certain:
        return Fraction(1)
    return Fraction(1) - prod(chances(setup, against).get(MISS, 0) for against in threat.shots)


def _death_under_house_rules(state: State, attack: Attack, name: str, threat: Threat) -> Fraction:
    rolls = (weigh(state, attack.attacker, state.units[name], against) for against in threat.shots)
    return Fraction(1) - (0 if threat.certain else prod(1 - roll.kill for roll in rolls))


def direct_roll(state: State, attack: Attack) -> Weighed | None:
    """Weigh the roll against the target itself."""
    direct = attack.direct(state)
    return (
        weigh(state, attack.attacker, attack.target, direct) if attack.target and direct else None
    )


def losses(state: State, attack: Attack) -> dict[str, Fraction]:
    """Weigh each counter's fate by itself, since a blast has too many rolls to weigh together."""
    threats = attack.threats(state).items()
    if battle_rules(state.setup):
        dying = {name: _death_under_house_rules(state, attack, name, t) for name, t in threats}
        return {name: chance for name, chance in dying.items() if chance}
    return {name: chance for name, t in threats if (chance := death_chance(state.setup, t))}


def odds(state: State, attack: Attack) -> Odds:
    """Give the results of the direct roll, and the losses to it and to the blast."""
    direct = direct_roll(state, attack)
    working = [direct.working if direct else "The hex is empty, so only the blast is rolled for."]
    if attack.weapon.explosion:
        working.append(f"Then a blast of strength {attack.weapon.explosion} in seven hexes.")
    return Odds(
        direct.shot.column if direct else column_for(state.setup, attack.weapon.explosion),
        dict(direct.chances) if direct else {MISS: Fraction(1)},
        losses(state, attack),
        tuple(working),
        ("Other attacks in the same segment are left out.",),
    )
