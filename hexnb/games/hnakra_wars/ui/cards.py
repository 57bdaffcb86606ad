"""The card for a shot, a bite, a blast or a scare, before and after its die is rolled."""

from collections.abc import Mapping
from fractions import Fraction

from hexnb.engine.events import Event
from hexnb.engine.words import counted, listed, percent
from hexnb.games.hnakra_wars.rules import combat
from hexnb.games.hnakra_wars.rules.components import MISS, NEUTRAL
from hexnb.games.hnakra_wars.rules.rolls import Weighed
from hexnb.games.hnakra_wars.rules.scare_tactics import PANICS, panic_chance
from hexnb.games.hnakra_wars.rules.state import State, Unit
from hexnb.games.hnakra_wars.ui.faces import face_of
from hexnb.presenter.controls import Battle, Block, Chance, Force, Note

_WORDS = {"B": "Blown to bits", "X": "Killed", MISS: "Unharmed"}
_MOST_NAMED = 3


def _force(state: State, unit: Unit, note: str) -> Force:
    name, _, number = state.name(unit).rpartition(" ")
    return Force(f"{name}\u00a0{number}", [face_of(state, unit)], note)


def _roll(
    state: State, attacker: Force, victim: Unit, roll: Weighed, result: str | None = None
) -> Battle:
    armor = "" if victim.side == NEUTRAL else "Armored" if victim.armored else "No armor"
    chances = [
        Chance(words, code, roll.chances[code], "defender" if code == MISS else "attacker")
        for code, words in _WORDS.items()
        if code in roll.chances
    ]
    return Battle(attacker, _force(state, victim, armor), roll.working, chances, result)


def _at_the_ice(attacker: Force, h: str, result: str | None = None) -> Battle:
    lands = Chance("Lands on the ice", MISS, Fraction(1))
    return Battle(attacker, Force(f"Hex {h}", []), "Only the blast is rolled for.", [lands], result)


def _range(state: State, start: str, end: str) -> str:
    distance = state.map.distance(start, end)
    return f"From {counted(distance, 'hex', 'hexes')}" if distance else "In the same hex"


def _scare(state: State, event: Event, attacker: Force, prey: Unit) -> Battle:
    panic = panic_chance(state.setup, state.map.distance(*event.path))
    chances = [
        Chance("Drops all and flees", "panic", panic, "attacker"),
        Chance("Keeps its nerve", "calm", 1 - panic, "defender"),
    ]
    working = (
        f"A scare fails if die plus distance is {state.setup.limit('scare-resisted')} or more."
    )
    result = "panic" if event.text.endswith(f"{PANICS}.") else "calm"
    return Battle(attacker, _force(state, prey, ""), working, chances, result)


def fought(before: State, event: Event) -> Battle | None:
    """Make the card for a roll in the log, if `before` holds those who took part."""
    if not event.units or not all(name in before.units for name in event.units):
        return None
    unit, *victims = (before.units[name] for name in event.units)
    note = "Its blast" if event.kind == "blast" else _range(before, *event.path)
    attacker = _force(before, unit, note)
    if not victims:
        return _at_the_ice(attacker, event.path[-1], MISS)
    if event.kind == "scare":
        return _scare(before, event, attacker, victims[0])
    roll = combat.roll_of(before, event, unit, victims[0])
    return _roll(before, attacker, victims[0], roll, combat.result_of(event)) if roll else None


def at_risk(state: State, losses: Mapping[str, Fraction]) -> str:
    """Name the first few whom an attack may kill, hrossa before hnéraki."""
    units = sorted((state.units[name] for name in losses), key=lambda u: u.side == NEUTRAL)
    risks = [f"{state.name(unit)} ({percent(losses[unit.id])})" for unit in units]
    if others := risks[_MOST_NAMED:]:
        risks[_MOST_NAMED:] = [f"{len(others)} more"]
    return listed(risks) or "nobody"


def preview(state: State, attack: combat.Attack, losses: Mapping[str, Fraction]) -> list[Block]:
    """Show an attack's own roll, and then all whom it may kill with its blast."""
    attacker = _force(state, attack.attacker, _range(state, attack.attacker.hex, attack.hex))
    roll, target = combat.direct_roll(state, attack), attack.target
    card = (
        _roll(state, attacker, target, roll)
        if target and roll
        else _at_the_ice(attacker, attack.hex)
    )
    if not (attack.weapon.explosion or attack.is_fatal(state)):
        return [card]
    tone = "warning" if any(state.units[name].side != NEUTRAL for name in losses) else ""
    return [card, Note(f"With the blast, it may kill {at_risk(state, losses)}.", tone)]
