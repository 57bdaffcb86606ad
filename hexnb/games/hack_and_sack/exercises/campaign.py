"""Exercises on cities and reinforcements."""

from __future__ import annotations

from fractions import Fraction
from typing import TYPE_CHECKING

from hexnb.definition import New, Task
from hexnb.games.hack_and_sack.exercises.common import holds, sandbox, still_to_fight

if TYPE_CHECKING:
    from hexnb.session.game import Game


def three_cities(new: New) -> Task:
    game, cities = sandbox(new), {"1107": "Newark", "0909": "New Brunswick", "0812": "Trenton"}
    frigate = game.place("star-frigate", "0909")
    chariot = game.place("chariot", "0909", carrier=frigate)
    game.place("samurai", "1107")
    samurai = game.place("samurai", "1111")

    def check(g: Game) -> bool | str:
        for h, name in cities.items():
            if not holds(g, h):
                parked = g.units[frigate.id].hex == h
                why = "a spaceship holds no city" if parked else "no Krylon land unit is in it"
                return f"{name} would score for New Jersey: {why}."
        return True

    def solution(g: Game) -> None:
        g.move(frigate, "0711")
        g.move(chariot, "0812")
        g.move(samurai, "0909")

    return Task(
        game,
        "Move so that all three flagged cities would score for the Krylons.",
        check,
        hints=[
            "Only a land unit on the ground holds a city, and it has to stay there.",
            "The Frigate is in the way, and has a Chariot aboard.",
            "Fly to 0711 and land the Chariot in Trenton. Drive from 1111 to New Brunswick.",
        ],
        solution=solution,
        explanation="Each city is a point for you and one less for New Jersey, every turn.",
        idea="Traffic stops only a unit that walks onto a road or into a city from open land.",
        flags=cities,
    )


def ambush(new: New) -> Task:
    game = sandbox(new, seed=3)
    chariot = game.place("chariot", "0707")
    game.jump(turn=3, phase="jersey-movement")
    game.end_phase()

    def check(g: Game) -> bool | str:
        if chariot.id not in g.units:
            return True
        return still_to_fight(g, "jersey") or "The Chariot survives. Leave it no way to retreat."

    def solution(g: Game) -> None:
        for h in ("0607", "0807"):
            g.apply(g.action("deploy", unit="hopat-cong", to=h))
        g.attack([unit for unit in g.units.values() if unit.side == "jersey"], chariot)

    return Task(
        game,
        "You are New Jersey. Place both Hopat Cong, attack and roll, with a 5 in 6 chance of "
        "destroying the Chariot.",
        check,
        hints=[
            "Together they reach column 4, where half the results are kills and two are retreats.",
            "Place them on opposite sides of the Chariot, such as 0607 and 0807.",
        ],
        solution=solution,
        explanation="They appear wherever they like, so a lone Krylon is always easy to surround.",
        idea="Where the attackers stand decides what a retreat costs the defender.",
        chance=Fraction(5, 6),
    )
