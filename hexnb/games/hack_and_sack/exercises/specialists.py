"""Exercises on the units that have rules of their own."""

from __future__ import annotations

from typing import TYPE_CHECKING

from hexnb.definition import New, Task
from hexnb.games.hack_and_sack.exercises.common import driven_off, sandbox, still_to_fight

if TYPE_CHECKING:
    from hexnb.session.game import Game


def fire_from_afar(new: New) -> Task:
    game = sandbox(new)
    chariot, catapult = game.place("chariot", "0808"), game.place("catapult", "0506")
    bikers = game.place("bikers", "0807")

    def check(g: Game) -> bool | str:
        gone = driven_off(g, bikers.id, bikers.hex)
        return gone or still_to_fight(g) or "The Bikers hold on. Add the Catapult's fire."

    def solution(g: Game) -> None:
        g.move(catapult, "0607")
        g.end_phase()
        g.attack([chariot, catapult], bikers)

    return Task(
        game,
        "Be certain to drive off or destroy the Bikers: move, end the phase, attack and roll.",
        check,
        hints=[
            "The Catapult cannot get next to the Bikers, and does not need to.",
            "Move it to 0607, 2 hexes from them. Then declare an attack with each unit.",
        ],
        solution=solution,
        explanation="Fire from a distance adds to an attack from next door, here for column 5.",
        idea="Every unit that has the enemy within its range can add to the column.",
    )


def inspire_both(new: New) -> Task:
    game = sandbox(new)
    battles = [
        (game.place("samurai", "0706"), game.place("bikers", "0806")),
        (game.place("samurai", "0708"), game.place("bikers", "0709")),
    ]
    centurion = game.place("centurion", "0506")

    def check(g: Game) -> bool | str:
        for samurai, bikers in battles:
            h = g.units[samurai.id].hex
            if g.map.distance(h, g.units[bikers.id].hex) > 1:
                return f"The Samurai in {h} is no longer next to its Bikers."
            if (column := g.odds(samurai.id, bikers.id).column) != "3":
                return f"The Samurai in {h} is on column {column}: the Centurion is not beside it."
        return True

    return Task(
        game,
        "Move the Centurion so that each Samurai would attack its Bikers on column 3.",
        check,
        hints=[
            "He helps every Krylon land unit beside him, in any number of battles.",
            "Find a hex that touches both Samurai, such as 0607.",
        ],
        solution=lambda g: g.move(centurion, "0607"),
        explanation="From one hex he lifts two battles from column 2 to column 3.",
        idea="A step onto a road or into a city takes a traffic roll, unless it starts on one.",
    )


def serve_a_summons(new: New) -> Task:
    game = sandbox(new)
    game.place("chariot", "0811")
    game.place("samurai", "0912")
    senator, lawyer = game.place("senator", "0812"), game.place("lawyer", "1112")
    game.jump(phase="jersey-movement")

    def check(g: Game) -> bool | str:
        if g.units[senator.id].hex != senator.hex:
            return "The Senator has left Trenton."
        trial = g.fork()
        trial.jump(phase="krylon-combat")
        for unit in trial.units.values():
            if trial.action("attack", unit=unit, target=senator.id) in trial.actions():
                name = trial.counters[unit.kind].name
                return f"The {name} is not beside the Lawyer, so it could attack the Senator."
        return True

    return Task(
        game,
        "You are New Jersey. Leave the Senator in Trenton, and see that neither Krylon may "
        "attack him.",
        check,
        hints=[
            "A Krylon beside a Lawyer has to make him its one target.",
            "Move the Lawyer to the hex that touches both Krylons: 0911.",
        ],
        solution=lambda g: g.move(lawyer, "0911"),
        explanation="The Senator keeps both from moving, and both must attack a Lawyer worth 0 VP.",
        idea="A step onto a road or into a city takes a traffic roll, unless it starts on one.",
    )
