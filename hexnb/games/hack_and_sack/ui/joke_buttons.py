"""The rulebook's jokes that are buttons. They live in the board's memory, outside the game."""

from datetime import date, timedelta
from functools import partial
from random import Random

from hexnb.engine.words import decimal
from hexnb.games.hack_and_sack.rules.state import State
from hexnb.games.hack_and_sack.rules.units import BATTLESHIP, JERSEY, KRYLON, LAWYER
from hexnb.games.hack_and_sack.rules.victory import krylon_cities
from hexnb.presenter.controls import Controls, Memory, Note, Offer, Row, Viewer

QUIPS = {
    "legion": "Keep a straight face about the helmets.",
    "samurai": "Subtitles will follow shortly.",
    "phalanx": "Mind the first vowel: they are touchy about it.",
    "longship": "Crew: Sven, Sven, Sven, and Sven's cousin Sven.",
}
_DEBATE = (
    '"Nothing says deterrence like sixteen-inch guns."',
    '"It says museum. There is a gift shop on the fantail."',
    '"Name one missile that can host a wedding."',
)
_LOWEST_PASSING_DANCE = 15


def _recount(state: State, memory: Memory) -> str:
    memory["whiner"] = date.today()
    totals = f"Krylons {decimal(state.score[KRYLON])}, New Jersey {decimal(state.score[JERSEY])}"
    return f"Counted again, slowly: {totals}. Here is your scarlet W. Wear it until midnight."


def _brag(memory: Memory) -> str:
    expiry = date.today() + timedelta(days=30)
    return f"CERTIFICATE\nThe bearer took every city in New Jersey, and may say so until {expiry}."


def _dance(kill: object, memory: Memory) -> str:
    judges = Random(repr(kill))
    marks = [judges.randint(2, 10) for _ in range(3)]
    memory["danced"], memory["seated"] = kill, sum(marks) < _LOWEST_PASSING_DANCE
    verdict = "Please remain seated from now on." if memory["seated"] else "You may dance again."
    return f"The judges hold up {marks[0]}, {marks[1]} and {marks[2]}. {verdict}"


def _debate(memory: Memory) -> str:
    memory["debate"] = memory.get("debate", -1) + 1
    return str(_DEBATE[memory["debate"] % len(_DEBATE)])


def _throw(memory: Memory) -> str:
    memory["throws"] = (memory.get("throws", 0) + 1) % 4
    return (
        "The map is its proper size again.",
        "A spare die skitters across the board. That is a warning.",
        "It takes out a toll booth. Last warning.",
        "Your binoculars have been issued, big end first.",
    )[int(memory["throws"])]


def add(state: State, viewer: Viewer, controls: Controls) -> None:
    """Offer whichever jokes fit the moment."""
    memory, offers = viewer.memory, []
    if state.result:
        controls.buttons.append(Offer("Demand a recount", aside=partial(_recount, state)))
        if state.result.winners == (KRYLON,) and len(krylon_cities(state)) == len(
            state.setup.cities
        ):
            controls.buttons.append(Offer("Claim bragging rights", aside=_brag))
    lawyers, battleships = (
        tuple([kind for kind, like in state.setup.roles.items() if like == role])
        for role in (LAWYER, BATTLESHIP)
    )
    kills = [e for e in viewer.recent if e.kind == "destroyed" and e.units[0].startswith(lawyers)]
    fresh = kills and state.turn - kills[-1].turn < 2 and kills[-1] != memory.get("danced")
    if fresh and viewer.side == KRYLON and not memory.get("seated"):
        offers.append(Offer("Do a victory dance", aside=partial(_dance, kills[-1])))
    if any(name.startswith(battleships) for name in controls.selected):
        offers.append(Offer("Debate battleships", aside=_debate))
    if memory.get("throws") == 3:
        controls.effect = "shrink"
        controls.buttons.insert(0, Offer("Hand back the binoculars", aside=_throw))
    elif state.phase.endswith("combat") and viewer.acting and not controls.selected:
        offers.append(Offer("Throw a die wildly", aside=_throw))
    if offers:
        controls.panel.append(Row(offers))
    if memory.get("whiner") == date.today():
        controls.panel.insert(0, Note("W: worn by whoever asked for the recount.", "warning"))
    if memory.get("seated"):
        controls.panel.append(Note("Seated, by order of the dance judges.", "faint"))
