"""A battle's card: before the die as a preview, and afterward with its result."""

from collections.abc import Sequence
from dataclasses import replace

from hexnb.engine.errors import HexnbError
from hexnb.engine.events import Event
from hexnb.engine.odds import Odds
from hexnb.engine.words import listed, percent
from hexnb.games.hack_and_sack.rules import combat
from hexnb.games.hack_and_sack.rules.components import RESULTS
from hexnb.games.hack_and_sack.rules.state import State
from hexnb.games.hack_and_sack.rules.units import Unit
from hexnb.games.hack_and_sack.ui.counter_faces import face_of
from hexnb.presenter.controls import Battle, Block, Chance, Force, Note


def preview(state: State, fight: combat.Battle) -> list[Block]:
    """Show a battle's chances, and who would die for want of a way to retreat."""
    odds = combat.odds(state, fight)
    trapped = [
        f"{state.name(state.units[name])} {percent(odds.losses[name])}"
        for names, result in ((fight.attackers, "Ax"), (fight.defenders, "Dx"))
        for name in names
        if odds.losses.get(name, 0) > odds.chances.get(result, 0)
    ]
    warning = [Note(f"Lost, counting blocked retreats: {listed(trapped)}.", "warning")]
    return [_card(state, fight, odds), *(warning if trapped else ())]


def fought(before: State, event: Event) -> Battle | None:
    """Make the card for a logged battle, unless `before` is not the position that it was in."""
    if not before.units.keys() >= set(event.units):
        return None
    attackers = tuple(name for name in event.units if before.units[name].side == event.side)
    fight = combat.Battle(attackers, event.units[len(attackers) :])
    if not fight.attackers or not fight.defenders:
        return None
    try:
        odds = combat.odds(before, fight)
    except HexnbError:
        return None
    result = combat.result_of(event)
    fits = result in odds.chances and (odds.column == event.column or combat.is_ruled(before))
    return replace(_card(before, fight, odds), result=result) if fits else None


def _card(state: State, fight: combat.Battle, odds: Odds) -> Battle:
    attackers, defenders = fight.forces(state)
    column = combat.find_column(state, fight)
    chances = [
        Chance(
            meaning[0].upper() + meaning[1:],
            code,
            odds.chances[code],
            "attacker" if code[0] == "D" else "defender" if code[0] == "A" else "neither",
        )
        for code, meaning in reversed(RESULTS.items())
        if code in odds.chances
    ]
    return Battle(
        _force(state, attackers, f"Attack {column.attack}"),
        _force(state, defenders, f"Defend {column.defend}"),
        " ".join(odds.working),
        chances,
    )


def _force(state: State, units: Sequence[Unit], strength: str) -> Force:
    name = state.names(units) if len(units) < 3 else f"{len(units)} units"
    return Force(name, [face_of(state, unit) for unit in units], strength)
