"""The jokes on the board: yelling, record burning and fallout. None touches the game."""

from hexnb.drawing.figures import plate
from hexnb.drawing.scene import Poly, Stamp, Text
from hexnb.games.hnakra_wars.rules.components import GRID
from hexnb.games.hnakra_wars.rules.records import record_of
from hexnb.games.hnakra_wars.rules.state import State
from hexnb.games.hnakra_wars.rules.yelling import yell_of
from hexnb.presenter.controls import Controls, Note, Offer, Viewer


def _bubbles(state: State) -> list[Stamp]:
    """HN-51: one for each hross with something to say, piled up where they share a hex."""
    bubbles, floors = [], dict[str, int]()
    for name in state.yells:
        h, words = state.units[name].hex, yell_of(state, name)
        floors[h] = floors.get(h, 0) + 1
        x, y = GRID.center(h)
        shapes = (
            Poly(((-0.2, 0.3), (0, 0.72), (0.2, 0.3)), "#10151c"),
            Poly(plate(0.3 * len(words) + 0.6, 0.8, 0.3), "#ffffff", "#10151c", 0.05),
            Text(0, 0, words, 0.5, "#10151c", True),
        )
        bubbles.append(Stamp(shapes, x, y - 0.3 - 0.9 * floors[h]))
    return bubbles[::-1]


def add(state: State, viewer: Viewer, controls: Controls) -> None:
    """Show whichever jokes fit the moment."""
    memory = viewer.memory
    suspected = bool(memory.get("suspected"))
    if state.phase == "yelling":
        controls.over += _bubbles(state)
    if state.phase.startswith("record") and not state.result:
        controls.panel = [Note(record_of(state), "slip")]
        if state.phase == "record-burning":
            controls.effect = "burn twice" if suspected else "burn"
    if records := [event.text for event in viewer.recent if event.kind == "record"]:
        controls.more.append(Offer("Sift the ashes", aside=lambda _: records[-1]))
    label = "Suspected by the CIA: yes" if suspected else "Suspected by the CIA: no"
    controls.more.append(Offer(label, remember={"suspected": not suspected}))
    if (
        state.result
        and any(e.kind == "fallout" for e in viewer.recent)
        and not memory.get("waited")
    ):
        controls.effect = "glow"
        wait = Offer(
            "Wait 20,000 years",
            aside=lambda _: "That flew by. The ice is safe again.",
            remember={"waited": True},
        )
        controls.buttons.append(wait)
