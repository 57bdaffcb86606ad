"""Exercises on moving crustals and platforms, and on collisions."""

from __future__ import annotations

from typing import TYPE_CHECKING

from hexnb.definition import New, Task
from hexnb.games.hot_spot.exercises.common import sandbox

if TYPE_CHECKING:
    from hexnb.session.game import Game


def swing_the_rear(new: New) -> Task:
    game = sandbox(new, "ziegler-crustal-movement")
    crustal = game.place("two-hex-crustal", "1306", facing="E").id
    rider = game.place("ziegler-infantry", "1206").id

    def check(g: Game) -> bool | str:
        at = g.units[rider].hex
        return at == "1307" or f"The infantry is in {at}, and the flag is in 1307."

    return Task(
        game,
        "Move the crustal so that it carries the infantry to the flag.",
        check,
        hints=[
            "The infantry rides on the rear of the crustal, and the arrowhead marks the front.",
            "In a turn, the rear swings out the other way, like the back of a bus.",
            "Click the crustal, and press Turn left.",
        ],
        solution=lambda g: g.apply(g.action("move", unit=crustal, choice="left")),
        explanation="The front went one hex ahead, and the rear swung out with its rider.",
        flags=["1307"],
    )


def clear_the_way(new: New) -> Task:
    game = sandbox(new, "ziegler-crustal-movement")
    small = game.place("one-hex-crustal", "0606").id
    triangle = game.place("triangular-crustal", "0804", facing="SE").id

    def check(g: Game) -> bool | str:
        if any(body.rolls for body in g.bodies.values()):
            return "There was a collision: a crustal moved next to another body."
        return g.bodies[small].hex == "0906" or "Crustal A is not on the flag."

    def solution(g: Game) -> None:
        g.move(triangle, "0803")
        g.move(small, "0906")

    return Task(
        game,
        "Bring crustal A to the flag, with no collision at all.",
        check,
        hints=[
            "The only way there passes next to the triangle, and a collision ends a move.",
            "You may move both crustals, in either order.",
            "Slide the triangle one hex up the map, and then move crustal A.",
        ],
        solution=solution,
        explanation="Crustals move one at a time, so one can make room for the next.",
        idea="A move next to another body is a collision, however its dice fall.",
        flags=["0906"],
    )


def soft_landing(new: New) -> Task:
    game = sandbox(new, "technocrat-crustal-movement")
    game.place("one-hex-crustal", "1208")
    game.place("one-hex-crustal", "1112")
    platform = game.place("attack-platform", "1309").id

    def check(g: Game) -> bool | str:
        body = g.bodies[platform]
        if not any(g.map.terrain(h) == "central" for h in g.map.neighbors(body.hex)):
            return "The platform is not next to Central."
        return body.rolls == 1 or f"That landing was {body.rolls} collisions, one for each body."

    return Task(
        game,
        "Land the platform next to Central, with only one collision.",
        check,
        hints=[
            "Click the platform. A red number counts the collisions of a move to that hex.",
            "Find a hex that touches Central, and neither of the small crustals.",
            "Go to 1110.",
        ],
        solution=lambda g: g.move(platform, "1110"),
        explanation="Every landing costs one roll for damage. Each other body there costs another.",
        idea="Each body that a landing touches is a collision, with a roll of its own.",
    )
