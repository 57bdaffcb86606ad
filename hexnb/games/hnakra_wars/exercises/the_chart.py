"""Exercises on the first edition's chart, range and charges."""

from __future__ import annotations

from fractions import Fraction
from typing import TYPE_CHECKING

from hexnb.definition import New, Task
from hexnb.games.hnakra_wars.exercises.common import ice, safe_kill, why_no_shot

if TYPE_CHECKING:
    from hexnb.session.game import Game


def match_the_weapons(new: New) -> Task:
    game = ice(new, 1)
    gun, grenades = game.place("tommy-gun", "1517"), game.place("grenades", "1315")
    near, far = game.place("hnakra", "1515"), game.place("hnakra", "1815")
    game.jump(phase="attack")

    def check(g: Game) -> bool | str:
        if why := why_no_shot(g):
            return why
        return (
            g.score["red"] == 2
            or "A hnakra survives. Each needs an attacker, and grenades are best at short range."
        )

    def solution(g: Game) -> None:
        g.attack(gun, far)
        g.attack(grenades, near)
        g.end_phase()

    return Task(
        game,
        "Choose the targets that give the best chance of killing both sharks, and press Commit"
        " orders.",
        check,
        hints=[
            "Click each hross in the panel, and compare the chances shown on the hnéraki.",
            "A third of the gun's range is 4 hexes. A third of the grenades' is only 2.",
            "Aim the Tommy gun at the right-hand hnakra, and the grenades at the left-hand one.",
        ],
        solution=solution,
        explanation="This way each target is in the first third of its attacker's range.",
        idea="Each weapon weakens at its own rate, by thirds of its own range.",
        chance=Fraction(4, 6) * Fraction(5, 6),
    )


def bait_the_charge(new: New) -> Task:
    game = ice(new, 1)
    gun, hnakra = game.place("tommy-gun", "0715"), game.place("hnakra", "2415")

    def solution(g: Game) -> None:
        g.move(gun, "0915")
        g.end_phase()
        g.attack(gun, hnakra)
        g.end_phase()

    return Task(
        game,
        "This hnakra is 17 hexes away, and always charges. Get your best shot without being"
        " bitten: move and commit, then aim and commit.",
        safe_kill,
        hints=[
            "It will come 12 hexes toward you. Where will it stop?",
            "You want it 1 to 4 hexes from you, so stand 13 to 16 hexes from where it is now.",
            "Move 2 hexes to the right.",
        ],
        solution=solution,
        explanation="It spends its whole move, and stops in the first third of your range.",
        idea="You shoot after the hnakra has moved, so the range that counts is where it stops.",
        chance=Fraction(4, 6),
    )


def save_the_charge(new: New) -> Task:
    game = ice(new, 1)
    grenades, hnakra = game.place("grenades", "1515", charges=1), game.place("hnakra", "1515")
    game.jump(phase="attack")

    def check(g: Game) -> bool | str:
        if g.turn > 1:
            return "The turn ended with no attack by flipper. Press Reset, and try again."
        if not g.position["orders"]:
            return "No attack has been ordered."
        return g.odds(grenades, hnakra).column == "4-5" or "That order would throw the grenade."

    def solution(g: Game) -> None:
        g.apply(g.action("attack", unit=grenades, target=hnakra, choice="unarmed"))

    return Task(
        game,
        "Order an attack on the hnakra that keeps your last grenade. You need not commit it.",
        check,
        hints=[
            "A hross can always fight with its bare flippers, in its own hex.",
            "In the panel, press Save the charge, and then Attack Hnakra 1.",
        ],
        solution=solution,
        explanation="The price is high: flippers kill one time in six, and a grenade five in six.",
        idea="A weapon spends its charge whether it hits or misses.",
    )
