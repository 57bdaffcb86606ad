"""Exercises on moving units, splitting infantry and stacking."""

from __future__ import annotations

from typing import TYPE_CHECKING

from hexnb.definition import New, Task
from hexnb.games.hot_spot.exercises.common import on_central, sandbox, stack

if TYPE_CHECKING:
    from hexnb.session.game import Game


def get_ashore(new: New) -> Task:
    game = sandbox(new, "technocrat-movement", turn=4)
    game.place("attack-platform", "1109")
    raiders = [game.place(kind, "1109").id for kind in ("crawler", "engineer")]

    def check(g: Game) -> bool | str:
        left = [name for name in raiders if not on_central(g, name)]
        return not left or f"The {g.units[left[0]].kind} is not on Central."

    return Task(
        game,
        "The platform breaks up at the end of this turn. Save everyone on it.",
        check,
        hints=["There are two counters in the stack.", "Click the stack, and then hex 1009."],
        solution=lambda g: g.apply(g.action("move", unit=raiders, to="1009")),
        explanation="Every platform is gone after turn 4, with whoever is still aboard.",
    )


def build_a_bridge(new: New) -> Task:
    game = sandbox(new, "ziegler-crustal-movement")
    bridge = game.place("one-hex-crustal", "1211").id
    triangle = game.place("triangular-crustal", "1309", facing="E").id
    rider = game.place("hovercraft", "1309").id

    def solution(g: Game) -> None:
        g.move(bridge, "1109")
        g.move(triangle, "1209")
        g.end_phase()
        g.move(rider, "1009")

    return Task(
        game,
        "Get the hovercraft onto Central. Move the crustals, press End phase, and then drive it.",
        lambda g: on_central(g, rider) or "The hovercraft is not on Central.",
        hints=[
            "The triangle slides only one hex, which leaves a gap. Crustal A can fill it.",
            "Move crustal A first, or it will hit the triangle and stop short.",
            "Crustal A goes to 1109. Then the triangle slides to the left, into 1209.",
        ],
        solution=solution,
        explanation="Bodies that touch make a road, at the price of the collisions.",
        idea="Every collision risks damage, and a body at its rating is lost with its riders.",
    )


def spread_out(new: New) -> Task:
    game = sandbox(new, "ziegler-movement")
    infantry = game.place("ziegler-infantry", "0909", squads=3).id
    posts = ("1008", "1009", "1010")

    def check(g: Game) -> bool | str:
        empty = [h for h in posts if not stack(g, "ziegler", h)]
        return not empty or f"Nobody guards {empty[0]}."

    def solution(g: Game) -> None:
        for _ in posts[1:]:
            g.apply(g.action("split", unit=infantry))
        for unit, h in zip(stack(g, "ziegler", "0909"), posts, strict=True):
            g.move(unit, h)

    return Task(
        game,
        "You have one counter. Put a guard on each of the three flags.",
        check,
        hints=[
            "The counter is three squads. Click it, and press Split off a squad.",
            "Click the new squad in the panel on the right, and then a flag.",
            "Split what is left in the same way, and send each squad to a flag of its own.",
        ],
        solution=solution,
        explanation="Splitting is free, so three squads can watch three hexes.",
        flags=posts,
    )


def lighten_the_load(new: New) -> Task:
    game = sandbox(new, "ziegler-movement")
    crustal = game.place("one-hex-crustal", "1209").id
    squads = [game.place("ziegler-infantry", "1209").id for _ in range(6)]
    game.place("hovercraft", "1209")
    game.place("hovercraft", "1209")

    def check(g: Game) -> bool | str:
        if g.score["technocrat"]:
            return "Somebody was lost in the molten rock."
        if g.bodies[crustal].rolls:
            return "The phase ended with more than 6 counters there, so the crustal had to roll."
        return (
            len(g.units) <= 6
            or f"There are {len(g.units)} counters, and 6 is the most that is safe."
        )

    return Task(
        game,
        "Spare the crustal its roll for stress, and lose nobody.",
        check,
        hints=[
            "Stress counts counters, not squads. There are 8, and nowhere to walk to.",
            "Click the stack. In the panel, click three infantry counters, and press Combine.",
        ],
        solution=lambda g: g.apply(g.action("combine", unit=squads[:3])),
        explanation="Three squads in one counter fight just as well, and count once for stacking.",
        idea="Stress depends on the number of counters, however its die falls.",
    )
