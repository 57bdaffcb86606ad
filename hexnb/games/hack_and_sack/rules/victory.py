"""Victory points and the two ways to win (II, VI.8)."""

import re
from dataclasses import dataclass

from hexnb.engine.events import Event
from hexnb.engine.flow import Routine
from hexnb.engine.state import Result
from hexnb.engine.words import counted, decimal
from hexnb.games.hack_and_sack.rules import jokes
from hexnb.games.hack_and_sack.rules.state import State, Step
from hexnb.games.hack_and_sack.rules.units import (
    COW,
    JERSEY,
    KRYLON,
    LAND,
    SIDE_TITLES,
    Unit,
    enemy_of,
)


def destroy(step: Step, unit: Unit, how: str) -> None:
    """II.1, III.E, V.9, HS-44: a unit and its cargo die, and the enemy scores their Attack."""
    state, scorer = step.state, enemy_of(unit.side)
    cargo = state.cargo(unit)
    points = sum(state.counter(u).attack for u in (unit, *cargo) if state.role(u) != COW)
    names = [u.id for u in (unit, *cargo)]
    step.drop(*names)
    step.award(scorer, points)
    aboard = f", with {state.names(cargo)} aboard" if cargo else ""
    text = f"{state.name(unit)} {how}{aboard}: {points} VP to {SIDE_TITLES[scorer]}."
    step.log("destroyed", text, "II.1", unit.side, units=names, path=[unit.hex])
    jokes.obituary(step, unit, points)


def krylon_cities(state: State) -> list[str]:
    """II.2, HS-62: the cities in which a Krylon land unit stands now."""
    at = state.at
    return [
        city
        for city in state.setup.cities
        if city in at and at[city].side == KRYLON and state.counter(at[city]).type == LAND
    ]


@dataclass(frozen=True)
class Tally(Routine[State]):
    """II.2-6, VI.8, HS-63: test for conquest, count the cities, and end after the last turn."""

    name = "tally"
    rule = "VI.8"
    phases = ("tally",)

    def side(self, state: State) -> str:
        return JERSEY

    def prompt(self, state: State) -> str:
        return "End the phase to count the cities."

    def run(self, step: Step) -> None:
        setup = step.state.setup
        taken = len(krylon_cities(step.state))
        free = len(setup.cities) - taken
        if setup.scenario.victory and taken and not free:
            reason = "The Krylons hold every city, and win an overwhelming victory."
            step.finish(Result((KRYLON,), reason), "II.6")
            return
        step.award(KRYLON, taken)
        step.award(JERSEY, free)
        text = f"The Krylons score {counted(taken, 'city', 'cities')}, and New Jersey {free}."
        step.log("score", text, "VI.8")
        limit = setup.scenario.turn_limit
        if setup.scenario.victory and limit and step.state.turn >= limit:
            step.finish(_on_points(step.state), "II.5")


def points_in(event: Event) -> list[tuple[str, str, int]]:
    """Read back from a log entry each source of points, who scored, and how many."""
    if event.kind not in ("destroyed", "score"):
        return []
    numbers = [int(n) for n in re.findall(r"[0-9]{1,9}", event.text)]
    if event.kind == "destroyed" and event.side and numbers:
        return [("Kills", enemy_of(event.side), numbers[-1])]
    if event.rule == Tally.rule and len(numbers) == 2:
        return [("Cities", KRYLON, numbers[0]), ("Cities", JERSEY, numbers[1])]
    return [("Casino", event.side, numbers[-1])] if event.side and numbers else []


def _on_points(state: State) -> Result:
    """II.5: the higher total wins, and a tie goes to New Jersey."""
    krylon, jersey = state.score[KRYLON], state.score[JERSEY]
    totals = f"{decimal(max(krylon, jersey))} to {decimal(min(krylon, jersey))}"
    if krylon > jersey:
        return Result((KRYLON,), f"The Krylons win on points, {totals}.")
    if krylon < jersey:
        return Result((JERSEY,), f"New Jersey wins on points, {totals}.")
    reason = f"New Jersey wins on the tie-break, {totals}: equal scores go to the state."
    return Result((JERSEY,), reason)
