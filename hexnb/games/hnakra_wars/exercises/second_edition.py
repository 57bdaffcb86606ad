"""Exercises on the second edition's chart, blasts, difficult ice and tanks."""

from __future__ import annotations

from fractions import Fraction
from typing import TYPE_CHECKING

from hexnb.definition import New, Task
from hexnb.games.hnakra_wars.exercises.common import (
    UNCOMMITTED,
    has_moved,
    ice,
    is_caught,
    why_no_shot,
)

if TYPE_CHECKING:
    from hexnb.session.game import Game


def pick_the_shot(new: New) -> Task:
    game = ice(new, 2)
    gun = game.place("tommy-gun", "1315")
    near = game.place("hnakra", "1515")
    game.place("hnakra", "1915")
    game.jump(phase="attack")

    def check(g: Game) -> bool | str:
        if why := why_no_shot(g):
            return why
        return g.score["red"] > 0 or "No hnakra is killed. Every 3 hexes take 1 off your strength."

    def solution(g: Game) -> None:
        g.attack(gun, near)
        g.end_phase()

    return Task(
        game,
        "Take the shot that is likeliest to kill, and press Commit orders.",
        check,
        hints=["Point at each hnakra to see its column.", "Range weakens a shot."],
        solution=solution,
        explanation="The near one is at Attack Value 13, and the far one at 11, a column worse.",
        idea="Range comes off a weapon's strength, and that can cost a column.",
        chance=Fraction(4, 6),
    )


def mind_the_blast(new: New) -> Task:
    game = ice(new, 2)
    missiles, sword = game.place("missiles", "1215"), game.place("sword", "1516")
    game.place("hnakra", "1515")
    far = game.place("hnakra", "1914")
    game.jump(phase="attack")

    def check(g: Game) -> bool | str:
        if why := why_no_shot(g):
            return why
        if sword.id not in g.units:
            return "The blast kills your own sword, which is next to the target."
        return g.score["red"] > 0 or "No hnakra is killed. Aim straight at one, for two rolls."

    def solution(g: Game) -> None:
        g.attack(missiles, far)
        g.end_phase()

    return Task(
        game,
        "Take the best shot that puts none of your hrossa at risk, and press Commit orders.",
        check,
        hints=[
            "Point at a hnakra to see the seven hexes of the blast, and who might die.",
            "The near hnakra is a sure kill, but your sword is next to it.",
        ],
        solution=solution,
        explanation="The missile kills five times in six, and its blast gets half of the rest.",
        idea="A blast attacks everyone in seven hexes, friend or foe.",
        chance=Fraction(11, 12),
    )


def two_with_one_shot(new: New) -> Task:
    game = ice(new, 2)
    missiles = game.place("missiles", "1215")
    game.place("hnakra", "1714")
    game.place("hnakra", "1716")
    game.jump(phase="attack")

    def check(g: Game) -> bool | str:
        if why := why_no_shot(g):
            return why
        return g.score["red"] == 2 or "One of them is outside the blast, which spreads one hex."

    def solution(g: Game) -> None:
        g.attack(missiles, "1715")
        g.end_phase()

    return Task(
        game,
        "Aim one missile so that it could kill both sharks, and press Commit orders.",
        check,
        hints=[
            "A weapon that explodes can be aimed at an empty hex.",
            "Find the hex that touches both of them.",
        ],
        solution=solution,
        explanation="There is no direct hit, but the blast has an even chance against each.",
        idea="A blast rolls against every counter that it covers, wherever the shot is aimed.",
        chance=Fraction(1, 4),
    )


def behind_the_ridge(new: New) -> Task:
    game = ice(new, 2)
    ridge = [h for h in game.map.hexes if h[:2] in ("17", "18", "19")]
    game.position = {**game.position, "difficult": ridge}
    knife = game.place("knife", "0916")
    game.place("hnakra", "2115")
    too_far, best, too_near = "0815", "1115", "1215"

    def check(g: Game) -> bool | str:
        if not has_moved(g):
            return UNCOMMITTED
        if is_caught(g, knife.id):
            return "The hnakra reaches you. The ridge costs it only 3 MP more than clear ice."
        if g.units[knife.id].hex == too_far:
            return "That flag is safe, but the ridge makes a nearer one safe too."
        return g.units[knife.id].hex == best or "You are not on a flag."

    def solution(g: Game) -> None:
        g.move(knife, best)
        g.end_phase()

    return Task(
        game,
        "This hnakra always charges. Move to the flag nearest to it that it cannot reach, and press"
        " Commit orders.",
        check,
        hints=[
            "It must leave three difficult hexes, and each costs 2 of its 12 MP instead of 1.",
            "So it can come only 9 hexes. The flags are 13, 10 and 9 hexes from it.",
        ],
        solution=solution,
        explanation="Those 10 hexes would cost the hnakra 13 MP, and it has 12.",
        idea="A charge is paid for in MP, and not every hex costs the same.",
        flags=[too_far, best, too_near],
    )


def park_the_tank(new: New) -> Task:
    game = ice(new, 2)
    tank, flag = game.place("tank", "1315", facing="NE"), "1915"

    def check(g: Game) -> bool | str:
        if not has_moved(g):
            return UNCOMMITTED
        parked = g.units[tank.id]
        if parked.hex != flag:
            return "The tank is not on the flag."
        return parked.facing == "S" or f"The tank faces {parked.facing}, and should face S."

    def solution(g: Game) -> None:
        g.apply(g.action("move", unit=tank, to=flag, choice="S"))
        g.end_phase()

    return Task(
        game,
        "Drive the tank to the flag so that it ends facing south (S), and press Commit orders.",
        check,
        hints=[
            "From northeast to south is two turns of 60°, and each needs 3 MP spent before it.",
            "Click the flag, and then press Face S.",
        ],
        solution=solution,
        explanation="It drives 3 hexes and turns, then drives 3 more and turns again.",
        flags=[flag],
    )
