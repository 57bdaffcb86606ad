"""Exercises on loading, flying and landing."""

import hexnb
from hexnb.games.hack_and_sack.exercises.common import holds, sandbox
from hexnb.lessons import Exercise


def first_landing() -> Exercise:
    game, cities = sandbox(), {"1205": "Hackensack", "1004": "Paterson"}
    frigate = game.place("star-frigate", "pad-b")
    first, second = game.place("samurai", "pad-b"), game.place("samurai", "pad-b")

    def check(g: hexnb.Game) -> bool | str:
        empty = [name for h, name in cities.items() if not holds(g, h)]
        return not empty or f"No Samurai stands in {empty[0]}. Landing there takes no traffic roll."

    def solution(g: hexnb.Game) -> None:
        for samurai in (first, second):
            g.apply(g.action("load", unit=samurai, target=frigate))
        g.move(frigate, "1204")
        g.move(first, "1205")
        g.move(frigate, "1104")
        g.move(second, "1004")

    return Exercise(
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
        flags=cities,
    )


def airlift() -> Exercise:
    game = sandbox()
    samurai, frigate = game.place("samurai", "0608"), game.place("star-frigate", "0810")
    game.place("senator", "0507")

    def check(g: hexnb.Game) -> bool | str:
        if g.units[samurai.id].carrier:
            return "The Samurai is still aboard. Stop beside Trenton, and land it there."
        return holds(g, "0812") or "The Samurai is not in Trenton."

    def solution(g: hexnb.Game) -> None:
        g.move(frigate, "0609")
        g.apply(g.action("load", unit=samurai, target=frigate))
        g.move(frigate, "0711")
        g.move(samurai, "0812")

    return Exercise(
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
        flags=["0812"],
    )
