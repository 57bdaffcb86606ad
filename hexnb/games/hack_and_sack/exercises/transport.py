"""Exercises on loading, flying and landing."""

from __future__ import annotations

from typing import TYPE_CHECKING

from hexnb.definition import New, Task
from hexnb.games.hack_and_sack.exercises.common import holds, sandbox

if TYPE_CHECKING:
    from hexnb.session.game import Game


def first_landing(new: New) -> Task:
    game, cities = sandbox(new), {"1205": "Hackensack", "1004": "Paterson"}
    frigate = game.place("star-frigate", "pad-b")
    first, second = game.place("samurai", "pad-b"), game.place("samurai", "pad-b")

    def check(g: Game) -> bool | str:
        empty = [name for h, name in cities.items() if not holds(g, h)]
        return not empty or f"No Samurai stands in {empty[0]}. Landing there takes no traffic roll."

    def solution(g: Game) -> None:
        for samurai in (first, second):
            g.apply(g.action("load", unit=samurai, target=frigate))
        g.move(frigate, "1204")
        g.move(first, "1205")
        g.move(frigate, "1104")
        g.move(second, "1004")

    return Task(
        game,
        "Put one Samurai in Hackensack and the other in Paterson, leaving nothing to luck.",
        check,
        hints=[
            "Press Load the Frigates, and fly to a hex beside a city, not into it.",
            "A ship may fly on after it lands a passenger. Click the Frigate to select it again.",
            "Fly to 1204 and land one in Hackensack. Fly to 1104 and land the other in Paterson.",
        ],
        solution=solution,
        explanation="A Frigate can make several stops, and its passengers never meet traffic.",
        idea="Traffic stops those who walk into a city, and there are other ways to arrive.",
        flags=cities,
    )


def airlift(new: New) -> Task:
    game = sandbox(new)
    samurai, frigate = game.place("samurai", "0608"), game.place("star-frigate", "0810")
    game.place("senator", "0507")

    def check(g: Game) -> bool | str:
        if g.units[samurai.id].carrier:
            return "The Samurai is still aboard. Stop beside Trenton, and land it there."
        return holds(g, "0812") or "The Samurai is not in Trenton."

    def solution(g: Game) -> None:
        g.move(frigate, "0609")
        g.apply(g.action("load", unit=samurai, target=frigate))
        g.move(frigate, "0711")
        g.move(samurai, "0812")

    return Task(
        game,
        "The Senator has caught the Samurai. Get it into Trenton (0812) all the same.",
        check,
        hints=[
            "It cannot walk, but it can board a Frigate in the next hex.",
            "Fly to 0609, click the Frigate again, and press Load all beside it.",
            "Fly on to 0711, and land the Samurai in Trenton.",
        ],
        solution=solution,
        explanation="The Senator cannot stop an airlift. Boarding and landing cost 1 MP each.",
        idea="Traffic stops those who walk into a city, and there are other ways to arrive.",
        flags=["0812"],
    )
