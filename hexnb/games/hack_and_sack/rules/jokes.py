"""The rulebook's jokes that belong in the log, in our own words. None touches dice or state."""

from collections.abc import Mapping

from hexnb.engine.scenario import Option
from hexnb.games.hack_and_sack.rules.state import Step
from hexnb.games.hack_and_sack.rules.units import ACCOUNTANT, CENTURION, COW, LAND, Unit

_SPEECHES = (
    "The Centurion unveils a five-year roadmap. His troops charge to get out of earshot.",
    '"Let us circle back on that flank," says the Centurion. Nobody stays to circle.',
    "The Centurion proposes a team-building retreat. They prefer the advance.",
)
_LECTURES = (
    "The Accountant explains accrual. Krylon eyelids droop.",
    "The Accountant has slides on estimated quarterly payments. There are ninety.",
)


JOKES = Option("jokes", "Jokes", (True, False), sways_play=False)


def joke(step: Step, text: str, rule: str) -> None:
    """Log a joke, unless they are switched off."""
    if step.state.setup.options[JOKES.name]:
        step.remark("joke", text, rule)


def after_roll(step: Step, shifts: Mapping[str, int], result: str) -> None:
    """Comment on the influences in a battle, and on a dull result."""
    turn = step.state.turn
    if CENTURION in shifts and len(shifts) > 1:
        joke(step, "Influences cancel out. Two small candies are issued for the pain.", "VIII.4")
    elif CENTURION in shifts:
        joke(step, _SPEECHES[turn % len(_SPEECHES)], "IV.7")
    elif ACCOUNTANT in shifts:
        joke(step, _LECTURES[turn % len(_LECTURES)], "V.6")
    if result == "nr":
        joke(step, "Somebody has brought a deck of cards, so both sides sit down.", "VIII")


def whoop(step: Step) -> None:
    """Give the newly Confused a voice."""
    joke(step, "A distant whooping is heard, going round and round.", "VIII")


def obituary(step: Step, unit: Unit, points: int) -> None:
    """Honor a kill that was worth nothing."""
    if step.state.role(unit) == COW:
        joke(step, "No points, but the mess tent is serving sirloin.", "V.9")
    elif not points:
        joke(step, "Trumpets sound. On a velvet cushion, zero points are carried in.", "II.1")


def jeer(step: Step) -> None:
    """Mock a city that had no room for its Guard."""
    joke(step, "From orbit comes a sing-song playground chant.", "VI.1")


def turn_signal(step: Step, unit: Unit) -> None:
    """Note a courteous exit from the highway."""
    if step.state.counter(unit).type == LAND:
        joke(step, "Tick, tick, tick: the blinker was on for that exit.", "VII")
