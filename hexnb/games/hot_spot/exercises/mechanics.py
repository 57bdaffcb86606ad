"""Exercises of the lessons on how wargames work."""

from __future__ import annotations

from typing import TYPE_CHECKING

from hexnb.definition import New, Task
from hexnb.games.hot_spot.exercises.common import sandbox, stack

if TYPE_CHECKING:
    from hexnb.session.game import Game


def waste_nothing(new: New) -> Task:
    game = sandbox(new, "technocrat-movement")
    beamer = game.place("heavy-beamer", "1009").id
    crawlers = [game.place("crawler", h).id for h in ("0909", "0809")]
    game.place("ziegler-infantry", "0908", squads=3)
    game.place("ziegler-infantry", "0910", squads=2)

    def check(g: Game) -> bool | str:
        for h in ("0908", "0910"):
            if not ((attackers := stack(g, "technocrat", h)) and stack(g, "ziegler", h)):
                return f"There is no battle waiting in {h}."
            if (column := g.odds(attackers, h).column) != "2:1":
                return f"The attack on {h} is at {column}."
        return True

    def solution(g: Game) -> None:
        g.move(beamer, "0910")
        for crawler in crawlers:
            g.move(crawler, "0908")

    return Task(
        game,
        "Move in so that both enemy hexes are attacked at 2:1.",
        check,
        hints=["Defenses of 3 and 2 need attacks of 6 and 4.", "The two crawlers make exactly 6."],
        solution=solution,
        explanation="4 against 2, and 6 against 3: every point counts.",
        idea="Odds are rounded down in each hex separately, before any die is rolled.",
    )


def look_weak(new: New) -> Task:
    game = sandbox(new, "ziegler-movement")
    game.place("hovercraft", "0909")
    game.place("ziegler-infantry", "0909", squads=3)
    lone = game.place("ziegler-infantry", "0909").id
    raiders = [game.place(kind, "1009").id for kind in ("heavy-beamer", "crawler")]

    def check(g: Game) -> bool | str:
        if any(unit.hex != "0909" for unit in g.units.values() if unit.side == "ziegler"):
            return "Keep all your guards in 0909."
        guess = g.view("technocrat").odds(raiders, "0909").column
        return guess == "2:1" or f"The enemy estimates an attack at {guess}."

    return Task(
        game,
        "Stay in 0909, and make the enemy's attack of 7 look like 2:1 to them.",
        check,
        hints=[
            "The enemy's estimate counts your top counter, and 1 for each hidden one.",
            "Choose the single squad in the panel, and press Put on top.",
        ],
        solution=lambda g: g.apply(g.action("restack", unit=lone)),
        explanation="They see a defense of 3, and will meet one of 6.",
    )
