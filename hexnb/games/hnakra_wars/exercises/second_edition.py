"""Exercises on the second edition's chart, blasts and tanks."""

from fractions import Fraction

import hexnb
from hexnb.lessons import Exercise


def pick_the_shot() -> Exercise:
    game = hexnb.new("hnakra-wars", "sandbox", seed=1, options={"seats": 1})
    gun = game.place("tommy-gun", "1315")
    near = game.place("hnakra", "1515")
    game.place("hnakra", "1915")
    game.jump(phase="attack")

    def solution(g: hexnb.Game) -> None:
        g.attack(gun, near)
        g.end_phase()

    return Exercise(
        game,
        "Take the shot that is likeliest to kill, and commit it.",
        lambda g: g.score["red"] > 0 or "No hnakra has been killed.",
        hints=["Point at each hnakra to see its column.", "Range weakens a shot."],
        solution=solution,
        explanation="The near one is a column better.",
        chance=Fraction(2, 3),
    )
