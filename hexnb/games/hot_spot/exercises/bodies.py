"""Exercises on crustals, platforms and collisions."""

import hexnb
from hexnb.lessons import Exercise


def get_ashore() -> Exercise:
    game = hexnb.new("hot-spot", "sandbox", seed=1)
    game.jump(turn=4, phase="technocrat-movement")
    game.place("attack-platform", "1109")
    raiders = [game.place(kind, "1109").id for kind in ("crawler", "engineer")]

    def check(g: hexnb.Game) -> bool | str:
        left = [name for name in raiders if g.map.terrain(g.units[name].hex) != "central"]
        return not left or f"The {g.units[left[0]].kind} is not on Central."

    def solution(g: hexnb.Game) -> None:
        for name in raiders:
            g.move(name, "1009")

    return Exercise(
        game,
        "The platform breaks up at the end of this turn. Save everyone on it.",
        check,
        hints=["There are two counters in the stack.", "Click the stack, and then hex 1009."],
        solution=solution,
        explanation="Every platform is gone after turn 4, with whoever is still aboard.",
    )
