"""Exercises on odds and results."""

from fractions import Fraction

import hexnb
from hexnb.lessons import Exercise


def cut_the_retreat() -> Exercise:
    game = hexnb.new("hack-and-sack", "sandbox", seed=1)
    samurai, chariot = game.place("samurai", "0506"), game.place("chariot", "0808")
    enemy = game.place("nra-unit", "0707")

    def check(g: hexnb.Game) -> bool | str:
        return enemy.id not in g.units or "The NRA unit is still on the map."

    def solution(g: hexnb.Game) -> None:
        g.move(samurai, "0607")
        g.move(chariot, "0807")
        g.end_phase()
        g.attack([samurai, chariot], enemy)

    return Exercise(
        game,
        "Move, then attack, with an even chance of destroying the NRA unit.",
        check,
        hints=[
            "A unit that must retreat, and cannot, is destroyed.",
            "Each step of a retreat must lead farther from every winner.",
            "Stand on opposite sides of it, in 0607 and 0807.",
        ],
        solution=solution,
        explanation="With no way out, each retreat result is a kill.",
        chance=Fraction(1, 2),
    )
