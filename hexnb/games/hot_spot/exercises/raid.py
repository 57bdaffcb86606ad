"""Exercises on the plans of the two sides in a real game."""

from __future__ import annotations

from fractions import Fraction
from typing import TYPE_CHECKING

from hexnb.definition import New, Task
from hexnb.games.hot_spot.exercises.common import sandbox

if TYPE_CHECKING:
    from hexnb.session.game import Game


def ram_the_platform(new: New) -> Task:
    game = sandbox(new, "ziegler-crustal-movement")
    triangle = game.place("triangular-crustal", "1209", facing="E").id
    small = game.place("one-hex-crustal", "1412").id
    platform = game.place("attack-platform", "1510").id
    game.place("crawler", "1510")

    def check(g: Game) -> bool | str:
        rolls = g.bodies[platform].rolls
        return rolls >= 3 or f"The platform has made {rolls} of the 3 rolls."

    def solution(g: Game) -> None:
        g.move(triangle, "1309")
        g.move(small, "1511")

    return Task(
        game,
        "Make the platform roll for damage three times.",
        check,
        hints=[
            "There is a collision for every hex next to the platform that a crustal enters.",
            "The triangle can enter two such hexes in one slide. Look for a red 2.",
            "Slide the triangle straight to the right, and then move crustal A to 1511.",
        ],
        solution=solution,
        explanation="Your crustals roll too, but they are empty, and the platform is not.",
        idea="Collisions are counted by the hexes entered, however their dice fall.",
    )


def take_central(new: New) -> Task:
    # The sandbox cannot be won, so this is the real game with its pieces cleared away.
    game = new(seed=1)
    game.position = sandbox(new, "technocrat-crustal-movement", turn=4).position
    game.place("ziegler-infantry", "1008")
    game.place("ziegler-infantry", "0809")
    platform = game.place("attack-platform", "1310").id
    beamer, crawler = (game.place(kind, "1310").id for kind in ("heavy-beamer", "crawler"))
    engineers = [game.place("engineer", "1310").id for _ in range(3)]

    def check(g: Game) -> bool | str:
        if guards := [unit.hex for unit in g.units.values() if unit.side == "ziegler"]:
            return f"Ziegler still holds {guards[0]}, so no engineer may roll for Central."
        won = g.result is not None and "technocrat" in g.result.winners
        return won or "No engineer has taken control of Central."

    def solution(g: Game) -> None:
        g.move(platform, "1109")
        g.end_phase()
        g.attack(beamer, "1008")
        g.attack(crawler, "0809")
        g.apply(g.action("move", unit=engineers, to="1009"))
        g.end_phase()
        g.end_phase()
        g.apply(g.action("take-control", target="central"))

    return Task(
        game,
        "Play out your turn, for the best chance of winning the game in it.",
        check,
        hints=[
            "Land where a vehicle can reach each guard, and press End phase.",
            "Send one vehicle at each guard, and all three engineers to an empty hex of Central.",
            "Press End phase and fight, Roll them all, and Take Central Crustal.",
        ],
        solution=solution,
        explanation="Land, clear all seven hexes, and roll with every engineer: that is the raid.",
        idea="One guard left on Central forbids the roll, and each engineer there is one more die.",
        chance=Fraction(19, 27),
    )
