"""Exercises on odds, overruns and retreats."""

from __future__ import annotations

from fractions import Fraction
from typing import TYPE_CHECKING

from hexnb.definition import New, Task
from hexnb.games.hot_spot.exercises.common import sandbox, stack

if TYPE_CHECKING:
    from hexnb.session.game import Game


def share_the_attack(new: New) -> Task:
    game = sandbox(new, "technocrat-movement")
    beamer = game.place("heavy-beamer", "1009").id
    crawler = game.place("crawler", "1009").id
    three = game.place("technocrat-infantry", "1009", squads=3).id
    one = game.place("technocrat-infantry", "1009").id
    game.place("ziegler-infantry", "1008", squads=3)
    game.place("ziegler-infantry", "1010", squads=2)

    def check(g: Game) -> bool | str:
        if any(event.dice for event in g.log):
            return "The dice were rolled before both attacks were at 3:1."
        for h in ("1008", "1010"):
            if not (attackers := stack(g, "technocrat", h)):
                return f"Nobody is attacking {h}."
            if (column := g.odds(attackers, h).column) not in ("3:1", "4:1"):
                return f"The attack on {h} is only {column}."
        return True

    def solution(g: Game) -> None:
        g.attack([crawler, three], "1008")
        g.attack([beamer, one], "1010")

    return Task(
        game,
        "Move into both enemy hexes, so that each attack is at 3:1.",
        check,
        hints=[
            "The defenses are 3 and 2, so you need attacks of 9 and 6.",
            "Your counters attack with 4, 3, 6 and 2. Click the stack, and pick in the panel.",
            "Send the crawler and the big infantry counter into 1008, and the rest into 1010.",
        ],
        solution=solution,
        explanation="Odds are rounded down, so a point to spare in one hex is wasted there.",
        idea="Odds are rounded down in each hex separately, before any die is rolled.",
    )


def drive_through(new: New) -> Task:
    game = sandbox(new, "technocrat-movement")
    crawlers = [game.place("crawler", "1009").id for _ in range(2)]
    game.place("hovercraft", "1008")
    game.place("ziegler-infantry", "0909", squads=3)
    game.place("hovercraft", "1010")
    return Task(
        game,
        "Give yourself the best chance of getting a crawler to the flag.",
        lambda g: bool(stack(g, "technocrat", "0809")) or "No crawler is on the flag.",
        hints=[
            "Hovercraft cannot be overrun, but the infantry in the middle can.",
            "Each crawler gets through 2 times in 3, and you need only one to arrive.",
            "Click the stack, and then the flag, to send both.",
        ],
        solution=lambda g: g.apply(g.action("move", unit=crawlers, to="0809")),
        explanation="Each crawler faces one die, however many squads it passes.",
        idea="Each vehicle that overruns faces a die of its own.",
        chance=Fraction(8, 9),
        flags=["0809"],
    )


def open_the_way_back(new: New) -> Task:
    game = sandbox(new, "technocrat-combat")
    game.place("ziegler-infantry", "0909")
    game.place("heavy-beamer", "0909", came_from="1009")
    game.place("ziegler-infantry", "0908", squads=3)
    crawler = game.place("crawler", "0908", came_from="0909").id

    def check(g: Game) -> bool | str:
        if crawler not in g.units:
            return "The crawler had to retreat into 0909 while the enemy still held it."
        return g.phase != "technocrat-combat" or "The combats have not been fought."

    return Task(
        game,
        "Your crawler drove through 0909 to attack 0908. Fight both combats without risking it.",
        check,
        hints=[
            "If its attack fails, the crawler must go back to 0909. Who will be there?",
            "The heavy beamer cannot fail against one squad. Click the middle hex first.",
        ],
        solution=lambda g: g.apply(g.action("attack", target="0909")),
        explanation="You choose the order of the combats, so clear the way back first.",
        idea="An attacker who fails must go back, so the order of the combats matters.",
    )
