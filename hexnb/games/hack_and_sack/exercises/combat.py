"""Exercises on odds and results."""

from __future__ import annotations

from fractions import Fraction
from typing import TYPE_CHECKING

from hexnb.definition import New, Task
from hexnb.games.hack_and_sack.exercises.common import driven_off, sandbox, still_to_fight

if TYPE_CHECKING:
    from hexnb.session.game import Game


def gang_up(new: New) -> Task:
    game = sandbox(new)
    samurai, chariot = game.place("samurai", "0506"), game.place("chariot", "0509")
    bikers = game.place("bikers", "0807")

    def check(g: Game) -> bool | str:
        gone = driven_off(g, bikers.id, bikers.hex)
        return gone or still_to_fight(g) or "The Bikers hold on. Attack with more strength."

    def solution(g: Game) -> None:
        g.move(samurai, "0707")
        g.move(chariot, "0808")
        g.end_phase()
        g.attack([samurai, chariot], bikers)

    return Task(
        game,
        "Be certain to drive off or destroy the Bikers: move, end the phase, attack and roll.",
        check,
        hints=[
            "On column 5, every result is a retreat or a kill.",
            "Move both units next to the Bikers, and declare an attack with each before you roll.",
        ],
        solution=solution,
        explanation="Attacks add up: 2 and 3 against a Defend of 1 make column 5.",
        idea="An attack is certain only in a column where every face of the die does the job.",
    )


def share_the_work(new: New) -> Task:
    game = sandbox(new)
    west, east = game.place("bikers", "0707"), game.place("bikers", "0807")
    left = [game.place("chariot", "0607"), game.place("samurai", "0808")]
    right = [game.place("chariot", "0806"), game.place("samurai", "0907")]
    game.jump(phase="krylon-combat")

    def check(g: Game) -> bool | str:
        for bikers in (west, east):
            if not driven_off(g, bikers.id, bikers.hex):
                return still_to_fight(g) or f"The Bikers in {bikers.hex} hold on."
        return True

    def solution(g: Game) -> None:
        g.attack(left, west)
        g.attack(right, east)

    return Task(
        game,
        "Declare attacks that are certain to drive off or destroy both Bikers, and roll.",
        check,
        hints=[
            "Column 4 can fail and column 5 cannot. You have 10 points of Attack in all.",
            "Each battle needs one Chariot and one Samurai.",
            "Send 0607 and 0808 against the left Bikers, and 0806 and 0907 against the right.",
        ],
        solution=solution,
        explanation="Two battles on column 5 are both sure. With 6 and 4, the weaker can fail.",
        idea="Strength that makes one battle more than certain is missing from the other.",
    )


def pick_the_target(new: New) -> Task:
    game = sandbox(new, seed=3)
    attackers = [game.place("samurai", "0904"), game.place("chariot", "1003")]
    in_city, in_the_open = game.place("bikers", "1004"), game.place("bikers", "0903")
    game.jump(phase="krylon-combat")

    def check(g: Game) -> bool | str:
        both_live = in_city.id in g.units and in_the_open.id in g.units
        return not both_live or still_to_fight(g) or "Both Bikers survive. A city is good cover."

    return Task(
        game,
        "Attack and roll, with a 4 in 6 chance of destroying one of the two Bikers.",
        check,
        hints=[
            "Each of your units must attack somebody, but not every enemy must be attacked.",
            "A city takes 1 off the die. Send both units against the Bikers in the open.",
        ],
        solution=lambda g: g.attack(attackers, in_the_open),
        explanation="Column 5 kills on a 3 or more in the open, but needs a 4 against a city.",
        idea="The column is not everything: the ground that a defender stands on changes the die.",
        chance=Fraction(4, 6),
    )


def cut_the_retreat(new: New) -> Task:
    game = sandbox(new, seed=3)
    samurai, chariot = game.place("samurai", "0506"), game.place("chariot", "0808")
    enemy = game.place("nra-unit", "0707")

    def check(g: Game) -> bool | str:
        return enemy.id not in g.units or still_to_fight(g) or "The NRA Unit is still on the map."

    def solution(g: Game) -> None:
        g.move(samurai, "0607")
        g.move(chariot, "0807")
        g.end_phase()
        g.attack([samurai, chariot], enemy)

    return Task(
        game,
        "Move, end the phase, attack and roll, with an even chance of destroying the NRA Unit.",
        check,
        hints=[
            "A unit that must retreat, and cannot, is destroyed.",
            "Each step of a retreat must lead farther from the nearest winner.",
            "Stand on opposite sides of it, in 0607 and 0807.",
        ],
        solution=solution,
        explanation="With no way out, each retreat result is a kill.",
        idea="Where the attackers stand decides what a retreat costs the defender.",
        chance=Fraction(1, 2),
    )
