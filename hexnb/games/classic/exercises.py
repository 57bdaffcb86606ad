"""An exercise for each of the examples' mechanics, on the sandbox's map."""

from __future__ import annotations

from fractions import Fraction
from typing import TYPE_CHECKING

from hexnb.definition import New, Task

if TYPE_CHECKING:
    from hexnb.session.game import Game

_NO_BATTLE = "Nobody has fought yet. Move, press End phase, and then click the enemy twice."


def _battles(game: Game) -> list[str]:
    return [event.text for event in game.log if event.kind == "battle" and event.side == "red"]


def mind_the_stream(new: New) -> Task:
    game = new("sandbox", seed=1)
    feet = game.place("foot", "0503"), game.place("foot", "0504")
    game.place("militia", "0703")

    def check(g: Game) -> bool | str:
        if not (battles := _battles(g)):
            return _NO_BATTLE
        return " at 2:1" in battles[0] or "Those odds are too low. The stream halves an attack."

    def solution(g: Game) -> None:
        g.move(feet[0], "0603")
        g.move(feet[1], "0704")
        g.end_phase()
        g.attack(feet, "0703")

    return Task(
        game,
        "Attack the Militia at 2:1.",
        check,
        hints=[
            "The Militia defends with 3, so you need 6. A Foot gives only 2 across the stream.",
            "One Foot can take the road over the bridge, to 0704.",
        ],
        solution=solution,
        explanation="4 from the near bank and 2 from across the stream make 6 against 3.",
        idea="What an attack is worth depends on the hexside that it crosses.",
    )


def close_the_ring(new: New) -> Task:
    game = new("sandbox", seed=2)
    foot, horse = game.place("foot", "0204"), game.place("horse", "0201")
    militia = game.place("militia", "0403")

    def check(g: Game) -> bool | str:
        if not _battles(g):
            return _NO_BATTLE
        return militia.id not in g.units or "The Militia lives too often. Leave it no retreat."

    def solution(g: Game) -> None:
        g.move(foot, "0304")
        g.move(horse, "0503")
        g.end_phase()
        g.attack([foot, horse], militia)

    return Task(
        game,
        "Give yourself at least an even chance of eliminating the Militia.",
        check,
        hints=[
            "A unit that must retreat, and has only enemy zones around it, is eliminated.",
            "Two units on opposite sides of it cover all six hexes.",
            "Send the Foot to 0304, and the Horse round by the north to 0503.",
        ],
        solution=solution,
        explanation="At 2:1 only a 6 kills. With no way back, a 3, 4 or 5 does too.",
        idea="Where the attackers stand decides what a retreat costs the defender.",
        chance=Fraction(1, 2),
    )


def cut_the_line(new: New) -> Task:
    supply = {"sources": {"blue": ["1007"]}, "defend": 0.5}
    game = new("sandbox", seed=1, overrides={"supply": supply})
    foot, horse = game.place("foot", "0304"), game.place("horse", "0506")
    game.place("militia", "0404")

    def check(g: Game) -> bool | str:
        if not (battles := _battles(g)):
            return _NO_BATTLE
        is_cut = g.map.distance(g.units[horse.id].hex, "1007") < 2 if horse.id in g.units else False
        return (is_cut and " at 2:1" in battles[0]) or "The Militia was still in supply."

    def solution(g: Game) -> None:
        g.move(horse, "0907")
        g.end_phase()
        g.attack(foot, "0404")

    return Task(
        game,
        "Attack the Militia at 2:1 with the Foot alone. Out of supply, it defends at half.",
        check,
        hints=[
            "Blue's supply comes from the hex marked S, and cannot pass through your zones.",
            "The Horse need not stand on the source. Next to it is enough.",
        ],
        solution=solution,
        explanation="The Horse's zone covers the source, so 4 attack 1.5 and not 3.",
        idea="A defender's strength depends on its supply line, however the die falls.",
        flags=["1007"],
    )


EXERCISES = (mind_the_stream, close_the_ring, cut_the_line)
