"""Exercises on movement, traffic and zones of control."""

from __future__ import annotations

from typing import TYPE_CHECKING

from hexnb.definition import New, Task
from hexnb.games.hack_and_sack.exercises.common import holds, sandbox

if TYPE_CHECKING:
    from hexnb.session.game import Game


def two_flags(new: New) -> Task:
    game, flags = sandbox(new), ["0807", "0908"]
    samurai, chariot = game.place("samurai", "0507"), game.place("chariot", "0508")

    def check(g: Game) -> bool | str:
        empty = [h for h in flags if not holds(g, h)]
        return not empty or f"Nobody is on the flag in {empty[-1]}. Who has the MP to get there?"

    def solution(g: Game) -> None:
        g.move(samurai, "0807")
        g.move(chariot, "0908")

    return Task(
        game,
        "Move one unit onto each flag.",
        check,
        hints=[
            "Click a unit, and the hexes that it can reach turn green.",
            "Only one of the two can reach the flag in 0908.",
            "Send the Chariot to 0908, and the Samurai to 0807.",
        ],
        solution=solution,
        explanation="The far flag is 4 steps away, and only the Chariot has a Move of 4.",
        idea="A step onto a road or into a city takes a traffic roll, unless it starts on one.",
        flags=flags,
    )


def take_the_turnpike(new: New) -> Task:
    game = sandbox(new)
    samurai = game.place("samurai", "1107")
    game.place("chariot", "0711")

    def check(g: Game) -> bool | str:
        return holds(g, "0812") or "Trenton is empty. To enter from open land takes a traffic roll."

    return Task(
        game,
        "Move a unit into Trenton (0812), leaving nothing to luck.",
        check,
        hints=[
            "A city counts as a road, so the Chariot would have to roll for traffic.",
            "The Samurai is in a city, so it is on the road already. See how far it can go.",
        ],
        solution=lambda g: g.move(samurai, "0812"),
        explanation="Six steps along the road cost the Samurai 3 MP, and it never has to roll.",
        idea="A step onto a road or into a city takes a traffic roll, unless it starts on one.",
        flags=["0812"],
    )


def hold_the_gap(new: New) -> Task:
    game, flags = sandbox(new), ["0715", "0815", "0915", "1015", "1115", "1215"]
    west, east = game.place("samurai", "0914"), game.place("samurai", "1014")
    game.place("bikers", "0910")
    game.place("bikers", "1110")

    def check(g: Game) -> bool | str:
        for bikers in (unit for unit in g.units.values() if unit.side == "jersey"):
            if reached := sorted(g.reach(bikers).keys() & flags):
                return (
                    f"The Bikers in {bikers.hex} can still reach the flag in {reached[0]}. "
                    "Click them to see where they get through."
                )
        return True

    def solution(g: Game) -> None:
        g.move(west, "0912")
        g.move(east, "1113")

    return Task(
        game,
        "Move the two Samurai so that no Bikers could reach a flag on their next move.",
        check,
        hints=[
            "A unit and its zone bar a strip three hexes wide, so spread out.",
            "The land is narrowest by Trenton. Cover both highways, with no hole in between.",
            "Try 0912 and 1113.",
        ],
        solution=solution,
        explanation="The two zones reach from the river to the sea, and whoever enters must stop.",
        idea="A line holds only if its units are sure to reach their places, and traffic can stop "
        "one.",
        flags=flags,
    )
