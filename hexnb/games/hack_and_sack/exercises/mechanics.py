"""An exercise of the lessons on how wargames work."""

from __future__ import annotations

from typing import TYPE_CHECKING

from hexnb.definition import New, Task
from hexnb.games.hack_and_sack.exercises.common import sandbox

if TYPE_CHECKING:
    from hexnb.session.game import Game


def hold_the_neck(new: New) -> Task:
    game = sandbox(new)
    game.jump(phase="jersey-movement")
    riders = [game.place("cossacks", h) for h in ("0606", "0906")]
    west, east = game.place("nra-unit", "0611"), game.place("nra-unit", "0811")

    def check(g: Game) -> bool | str:
        their_move = g.fork()
        their_move.jump(phase="krylon-movement")
        leaks = sorted(h for rider in riders for h in their_move.reach(rider) if h[2:] >= "10")
        return not leaks or f"The Cossacks can still ride to {leaks[0]}."

    def solution(g: Game) -> None:
        g.move(west, "0609")
        g.move(east, "0909")

    return Task(
        game,
        "Move so that no Cossacks could reach the row of the flags, or beyond, in their next move.",
        check,
        hints=[
            "Each of your units blocks three hexes of a row, so they should not stand together.",
            "The row just north of the flags is six hexes wide.",
            "Stand in 0609, and in New Brunswick, 0909.",
        ],
        solution=solution,
        explanation="Two counters and their zones close a front of six hexes.",
        idea="A line holds only if its units are sure to reach their places, and traffic can stop "
        "one.",
        flags=["0610", "0810", "1010"],
    )
