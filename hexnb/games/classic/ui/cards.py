"""A battle's card, before and after its roll."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from fractions import Fraction

from hexnb.drawing.scene import Stamp
from hexnb.engine.events import Event
from hexnb.engine.odds import Odds
from hexnb.engine.words import counted, listed, percent
from hexnb.games.classic.rules import combat
from hexnb.games.classic.rules.results import Harm, effect_of, in_words
from hexnb.games.classic.rules.state import State, Unit
from hexnb.presenter.controls import Battle, Block, Chance, Force, Note

Face = Callable[[Unit], Stamp]
_MOST_NAMED = 2


def _gain(code: str) -> int:
    """Rank a result by how good it is for the attacker. An exchange is even."""

    def weight(harm: Harm) -> int:
        return 100 if harm.eliminated else 10 * harm.steps + harm.retreat

    effect = effect_of(code)
    return 0 if effect.exchange else weight(effect.defender) - weight(effect.attacker)


def _chance(code: str, chance: Fraction) -> Chance:
    words, gain = in_words(code).capitalize(), _gain(code)
    return Chance(
        words, code, chance, "attacker" if gain > 0 else "defender" if gain else "neither"
    )


def _card(
    state: State, face: Face, attackers: Sequence[Unit], defenders: Sequence[Unit], odds: Odds
) -> Battle:
    def force(units: Sequence[Unit], strength: str) -> Force:
        name = counted(len(units), "unit") if units[_MOST_NAMED:] else state.names(units)
        return Force(name, [face(unit) for unit in units], strength)

    attack, defense = combat.assess(state, attackers, defenders).strengths
    return Battle(
        force(attackers, f"Attack {attack:g}"),
        force(defenders, f"Defense {defense:g}"),
        " ".join(odds.working),
        [_chance(code, odds.chances[code]) for code in sorted(odds.chances, key=_gain)[::-1]],
    )


def preview(
    state: State, face: Face, attackers: Sequence[Unit], hexes: Sequence[str]
) -> list[Block]:
    """Show an attack's chances, and who is likeliest to be lost, trapped retreats included."""
    odds = combat.odds(state, attackers, hexes)
    card = _card(state, face, attackers, combat.defenders_in(state, attackers, hexes), odds)
    doomed = sorted(odds.losses, key=odds.losses.__getitem__, reverse=True)
    risks = [f"{state.name(state.units[n])} ({percent(odds.losses[n])})" for n in doomed]
    if others := risks[_MOST_NAMED:]:
        risks[_MOST_NAMED:] = [f"{len(others)} more"]
    lost = f"May be lost: {listed(risks)}." if risks else "Nobody is lost, whatever the roll."
    return [card, Note(lost), *(Note(line, "faint") for line in odds.assumptions)]


def fought(before: State, face: Face, event: Event) -> Battle | None:
    """Make the card for a battle in the log, if `before` shows all who took part."""
    units = [replace(unit, fought=False) for unit in before.living(event.units)]
    if not units or len(units) < len(event.units):
        return None
    state = before.evolve(units={**before.units, **{unit.id: unit for unit in units}})
    attackers = [unit for unit in units if unit.side == event.side]
    defenders = [unit for unit in units if unit.side != event.side]
    odds, code = combat.odds(state, attackers, combat.hexes_of(defenders)), combat.result_of(event)
    # A house rule that reads a secret can give a result that the viewer could not foresee.
    odds = replace(odds, chances={code: Fraction(0), **odds.chances})
    return replace(_card(state, face, attackers, defenders, odds), result=code)
