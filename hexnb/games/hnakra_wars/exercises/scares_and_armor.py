"""Exercises on scare tactics, and on taking armor off."""

from __future__ import annotations

from fractions import Fraction
from typing import TYPE_CHECKING

from hexnb.definition import New, Task
from hexnb.games.hnakra_wars.exercises.common import UNFINISHED, ice, safe_kill, was_bitten

if TYPE_CHECKING:
    from hexnb.session.game import Game


def keep_your_nerve(new: New) -> Task:
    game = ice(new, 1, scare_chance=6)
    gun, hnakra = game.place("tommy-gun", "0815"), game.place("hnakra", "2215")

    def check(g: Game) -> bool | str:
        if any(event.kind == "scare" and event.dice for event in g.log):
            return "The hnakra stops within 2 hexes, and may scare you into dropping the gun."
        return safe_kill(g)

    def solution(g: Game) -> None:
        g.move(gun, "0715")
        g.end_phase()
        g.attack(gun, hnakra)
        g.end_phase()

    return Task(
        game,
        "This hnakra is 14 hexes away, and always charges and scares. Get your best shot with no"
        " risk of a bite or a scare: move and commit, then aim and commit.",
        check,
        hints=[
            "A scare cannot work from 3 hexes or more, and your shot is at its best up to 4.",
            "It will come 12 hexes, so stand 15 or 16 from where it is now.",
            "Move 1 hex to the left, to 0715.",
        ],
        solution=solution,
        explanation="At 3 or 4 hexes, it is too far to scare you and near enough for a full shot.",
        idea="Both a scare and a shot weaken with distance, but not at the same rate.",
        chance=Fraction(4, 6),
    )


def send_a_decoy(new: New) -> Task:
    game = ice(new, 1, scare_chance=6)
    decoy, gun = game.place("unarmed", "0716"), game.place("tommy-gun", "0915")
    game.place("hnakra", "2315")

    def check(g: Game) -> bool | str:
        if g.turn == 1:
            return UNFINISHED
        if was_bitten(g):
            return "A hross went within 12 hexes of the hnakra, and was bitten."
        if g.units[gun.id].kind == "unarmed":
            return "The hnakra charges the gunner, and scares it into dropping the gun."
        return g.units[gun.id].hex == gun.hex or "The gunner must stay on the flag."

    def solution(g: Game) -> None:
        g.move(decoy, "1015")
        g.end_phase()
        g.end_phase()

    return Task(
        game,
        "The gunner must stay on the flag, 14 hexes from a hnakra that always charges and scares."
        " Make sure that it keeps its gun and that nobody is bitten. Commit until the turn ends.",
        check,
        hints=[
            "A hnakra scares only the hross that it charged, and it charges the nearest.",
            "The unarmed hross has no weapon to lose. It must be nearer than 14, but beyond 12.",
            "Move the unarmed hross to 1015, just to the right of the gunner.",
        ],
        solution=solution,
        explanation="The decoy takes the scare, and has nothing to drop.",
        idea="A hnakra scares only the hross that it charged, and chance settles a tie for "
        "nearest.",
        flags=[gun.hex],
    )


def throw_the_armor(new: New) -> Task:
    game = ice(new, 1, unarmored=True)
    knife, hnakra = game.place("knife", "0815"), game.place("hnakra", "2315")

    def check(g: Game) -> bool | str:
        if g.turn > 1 and not was_bitten(g) and g.units[knife.id].armored:
            return "A knife reaches only its own hex. Press Shed armor to have something to throw."
        return safe_kill(g)

    def solution(g: Game) -> None:
        g.apply(g.action("shed-armor", unit=knife))
        g.move(knife, "1015")
        g.end_phase()
        g.apply(g.action("attack", unit=knife, target=hnakra, choice="armor"))
        g.end_phase()

    return Task(
        game,
        "This hnakra is 15 hexes away, and always charges. Get your best chance to kill it without"
        " being bitten: give your orders and commit, then aim and commit.",
        check,
        hints=[
            "Only thrown armor can reach another hex. It is at its best from 1 hex away.",
            "Press Shed armor, and then click a hex 13 from the hnakra, such as 1015.",
            "After the charge, press Throw its armor, and click the hnakra.",
        ],
        solution=solution,
        explanation="From the next hex, thrown armor kills on a 5 or a 6.",
        idea="A weapon with a short range loses its edge within very few hexes.",
        chance=Fraction(2, 6),
    )
