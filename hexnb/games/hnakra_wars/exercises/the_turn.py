"""Exercises on moving, and on how the hnéraki answer."""

from __future__ import annotations

from typing import TYPE_CHECKING

from hexnb.definition import New, Task
from hexnb.games.hnakra_wars.exercises.common import UNCOMMITTED, has_moved, ice, is_caught

if TYPE_CHECKING:
    from hexnb.session.game import Game


def reach_both_flags(new: New) -> Task:
    game = ice(new, 1)
    sword = game.place("sword", "1415")
    # With nothing to fire, the beginner is not asked for targets.
    missiles = game.place("missiles", "1215", charges=0)
    near, far = "1615", "2015"

    def check(g: Game) -> bool | str:
        if not has_moved(g):
            return UNCOMMITTED
        held = {unit.hex for unit in g.units.values()}
        if far not in held:
            return "Nobody is on the far flag. Only one of the two has the MP to get there."
        return near in held or "Nobody is on the near flag."

    def solution(g: Game) -> None:
        g.move(sword, far)
        g.move(missiles, near)
        g.end_phase()

    return Task(
        game,
        "Put a hross on each flag, and press Commit orders.",
        check,
        hints=[
            "Click a hross, and its card in the panel says how many hexes it can move.",
            "The far flag is 8 hexes from the missiles, which have only 6 MP.",
            "Send the sword to the far flag, and the missiles to the near one.",
        ],
        solution=solution,
        explanation="The slow hross takes the short trip. Counters never block each other.",
        flags=[near, far],
    )


def stay_out_of_reach(new: New) -> Task:
    game = ice(new, 1, charge_chance=3)
    knife = game.place("knife", "0915")
    game.place("hnakra", "2115")

    def check(g: Game) -> bool | str:
        if not has_moved(g):
            return UNCOMMITTED
        return not is_caught(g, knife.id) or "The hnakra charges, and its 12 MP are enough."

    def solution(g: Game) -> None:
        g.move(knife, "0815")
        g.end_phase()

    return Task(
        game,
        "Move to where the hnakra cannot reach you even if it charges, and press Commit orders.",
        check,
        hints=[
            "It moves after you do, and can go 12 hexes.",
            "You are 12 hexes from it now, and need to be at least 13.",
        ],
        solution=solution,
        explanation="From 13 hexes or more, a charge falls short.",
        idea="You cannot know whether it will charge or flee, so plan for the worse of the two.",
    )


def draw_the_charge(new: New) -> Task:
    game = ice(new, 1)
    sword, unarmed = game.place("sword", "1215"), game.place("unarmed", "1515")
    hnakra, post = game.place("hnakra", "1915"), unarmed.hex

    def check(g: Game) -> bool | str:
        if not has_moved(g):
            return UNCOMMITTED
        if g.units[unarmed.id].hex != post:
            return "The unarmed hross must stay on the flag."
        return (
            g.units[hnakra.id].hex != post
            or "The hnakra goes for the unarmed hross, since the sword is no nearer."
        )

    def solution(g: Game) -> None:
        g.move(sword, "1715")
        g.end_phase()

    return Task(
        game,
        "This hnakra always charges. Leave the unarmed hross on the flag, make the hnakra go for"
        " the sword instead, and press Commit orders.",
        check,
        hints=[
            "A hnakra charges whoever is nearest once the hrossa have moved.",
            "The flag is 4 hexes from it. Put the sword within 3.",
        ],
        solution=solution,
        explanation="Nobody controls a hnakra, but you can choose who is nearest to it.",
        idea="When two hrossa are equally near, chance decides which one is charged.",
        flags=[post],
    )
