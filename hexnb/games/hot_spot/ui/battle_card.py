"""The card for a combat or a close assault: before the die, and afterward with its result."""

from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction
from typing import Literal

from hexnb.engine.events import Event
from hexnb.games.hot_spot.rules import combat
from hexnb.games.hot_spot.rules.close_assault import Overrun
from hexnb.games.hot_spot.rules.components import ASSAULT_RESULTS, RESULTS, ZIEGLER
from hexnb.games.hot_spot.rules.odds import odds, staged
from hexnb.games.hot_spot.rules.state import State, Unit, enemy_of
from hexnb.games.hot_spot.ui.faces import LABELS, face
from hexnb.presenter.controls import Battle, Block, Chance, Force, Note

_FAVORS: dict[str, Literal["attacker", "defender", "neither"]] = {
    "overrunner": "attacker",
    "nothing": "neither",
    "squad": "defender",
}


def preview(state: State, attackers: Sequence[Unit], h: str) -> list[Block]:
    """Show the chances of an attack on a hex, and what is unknown."""
    side = attackers[0].side
    weighed = odds(state, tuple(unit.id for unit in attackers), h)
    card = _card(staged(state, side, attackers, h), side, h)
    # The chances take each unseen counter for a squad, but it is still drawn face down.
    defender = _force(state, state.stack_of(enemy_of(side), h), card.defender.strength)
    unseen = [Note(line, "warning") for line in weighed.assumptions if line.startswith("Unknown")]
    if unseen:
        defender = defender._replace(strength=f"{defender.strength}?")
    return [replace(card, defender=defender, working=" ".join(weighed.working)), *unseen]


def assault(state: State, frame: Overrun) -> Battle:
    """Show the chances of a close assault on the counter that is driving through."""
    driving = frame.driving(state)
    faces: dict[str, list[str]] = {}
    for die, result in state.setup.tables["close-assault"].items():
        faces.setdefault(result, []).append(die)
    chances = [
        Chance(
            ASSAULT_RESULTS[result].capitalize(),
            ", ".join(faces[result]),
            Fraction(len(faces[result]), 6),
            favors,
        )
        for result, favors in _FAVORS.items()
        if result in faces
    ]
    return Battle(
        _force(state, state.stack_of(ZIEGLER, driving.hex), "Assaults"),
        _force(state, [driving], "Drives through"),
        f"Close assault in {driving.hex}: one die, whatever the strengths.",
        chances,
    )


def fought(before: State, event: Event) -> Battle | None:
    """Make the card for a logged fight, unless `before` is not the position that it was in."""
    asked = before.stack[-1] if before.stack else None
    if event.rule == Overrun.rule:
        if not isinstance(asked, Overrun) or asked.automatic(before):
            return None
        card = assault(before, asked)
        came_up = (c.code for c in card.chances if c.words.lower() in event.text.lower())
        result = next(came_up, None)
    elif event.side and event.path and event.path[-1] in before.contested:
        card, result = _card(before, event.side, event.path[-1]), combat.result_of(event)
    else:
        return None
    return replace(card, result=result) if any(c.code == result for c in card.chances) else None


def _card(state: State, side: str, h: str) -> Battle:
    clash = combat.clash_in(state, side, h)
    odds = clash.chances(state)
    chances = [
        Chance(
            combat.meaning(state, clash.defenders, code).capitalize(),
            code,
            odds[code],
            "attacker" if combat.hurts(state, clash.defenders, code) else "defender",
        )
        for code in reversed(RESULTS)
        if code in odds
    ]
    return Battle(
        _force(state, clash.attackers, f"Attack {clash.attack}"),
        _force(state, clash.defenders, f"Defense {clash.defense}"),
        clash.likely_terms(state)[0][0].working,
        chances,
    )


def _force(state: State, units: Sequence[Unit], strength: str) -> Force:
    name = state.name(units[0]) if len(units) == 1 else LABELS[units[0].side]
    return Force(name, [face(state.setup, u.side, u.kind, u.squads) for u in units], strength)
