"""Exercises on hiding, hunting and using engineers."""

from __future__ import annotations

from fractions import Fraction
from typing import TYPE_CHECKING

from hexnb.definition import New, Task
from hexnb.games.hot_spot.exercises.common import sandbox, stack

if TYPE_CHECKING:
    from hexnb.session.game import Game


def hide_the_engineers(new: New) -> Task:
    game = sandbox(new, "technocrat-movement")
    alone = game.place("engineer", "1008").id
    showing = game.place("engineer", "1010").id
    crawler = game.place("crawler", "1010").id
    game.place("technocrat-infantry", "1009", squads=2)
    game.place("hovercraft", "0809")

    def check(g: Game) -> bool | str:
        for h in (g.units[name].hex for name in (alone, showing)):
            kinds = [unit.kind for unit in stack(g, "technocrat", h)]
            if set(kinds) == {"engineer"}:
                return f"An engineer in {h} has no escort."
            if kinds[0] == "engineer":
                return f"An engineer is on top in {h}, where Ziegler can see it."
        return True

    def solution(g: Game) -> None:
        g.move(alone, "1009")
        g.apply(g.action("restack", unit=crawler))

    return Task(
        game,
        "Give both engineers an escort, and let Ziegler see neither of them.",
        check,
        hints=[
            "Whoever arrives in a hex goes to the bottom of the stack.",
            "Click the lone engineer, and then the infantry to join it.",
            "Click the stack in 1010, pick the crawler in the panel, and press Put on top.",
        ],
        solution=solution,
        explanation="Ziegler must now attack a stack to learn whether an engineer is in it.",
    )


def strike_twice(new: New) -> Task:
    game = sandbox(new, "ziegler-movement")
    hunter = game.place("hovercraft", "0809").id
    game.place("engineer", "0908")
    game.place("engineer", "1010")

    def check(g: Game) -> bool | str:
        left = [unit.hex for unit in g.units.values() if unit.kind == "engineer"]
        return not left or f"The engineer in {left[0]} is still in play."

    def solution(g: Game) -> None:
        g.attack(hunter, "0908")
        g.end_phase()
        g.move(hunter, "1010")

    return Task(
        game,
        "Eliminate both engineers in this turn, with your one hovercraft.",
        check,
        hints=[
            "A hovercraft moves twice in a turn: before combat, and after it.",
            "Move onto one engineer, and press End phase and fight. Then move onto the other.",
        ],
        solution=solution,
        explanation="One fell in combat and one in the second move, and neither took a die.",
    )


def seize_a_crustal(new: New) -> Task:
    game = sandbox(new, "technocrat-movement", seed=3)
    crustal = game.place("two-hex-crustal", "1209", facing="W").id
    game.place("ziegler-infantry", "1209")
    game.place("attack-platform", "1409")
    crawler = game.place("crawler", "1409").id
    engineers = [game.place("engineer", "1409").id for _ in range(2)]

    def check(g: Game) -> bool | str:
        if any(unit.side == "ziegler" for unit in g.units.values()):
            return "Ziegler still has a squad on the crustal, so no engineer may roll."
        return g.bodies[crustal].side == "technocrat" or "No engineer has taken control of it."

    def solution(g: Game) -> None:
        g.attack(crawler, "1209")
        g.apply(g.action("move", unit=engineers, to="1309"))
        g.end_phase()
        g.apply(g.action("take-control", target=crustal))

    return Task(
        game,
        "Take crustal F, with the best chance that you can get. Move, fight, and then roll for it.",
        check,
        hints=[
            "The guard must go first, and at 3:1 a single squad cannot survive.",
            "Every engineer on the crustal rolls a die, so bring both.",
            "Crawler to 1209, engineers to 1309, End phase and fight, and Take Crustal F.",
        ],
        solution=solution,
        explanation="Combat comes before control, so you can clear a crustal and take it at once.",
        idea="Two things must go right, the combat and the roll, and you can improve both.",
        chance=Fraction(5, 9),
    )
