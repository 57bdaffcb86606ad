"""Describes a battle's card, for `static/dom.js` to lay out."""

from typing import Any

from hexnb.engine.words import percent
from hexnb.presenter.controls import Battle
from hexnb.presenter.pictures import Pictures


def battle_json(battle: Battle, pictures: Pictures) -> dict[str, Any]:
    """Describe a card, and name its counters' pictures."""
    return {
        "is": "battle",
        "forces": [
            {**force._asdict(), "faces": [*map(pictures.face, force.faces)]}
            for force in (battle.attacker, battle.defender)
        ],
        "working": battle.working,
        "chances": [
            {**c._asdict(), "chance": round(float(c.chance), 3), "text": percent(c.chance)}
            for c in battle.chances
        ],
        "result": battle.result,
    }
