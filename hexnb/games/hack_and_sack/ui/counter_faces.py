"""The counters' faces. Krylons are dark with cut corners, Jerseyites light with round ones."""

import math
from functools import lru_cache

from hexnb.drawing.figures import plate, silhouette, tag
from hexnb.drawing.scene import Circle, Line, Poly, Shape, Stamp, Text, turned
from hexnb.games.hack_and_sack.rules.components import GRID, PACKAGE, Setup
from hexnb.games.hack_and_sack.rules.state import State
from hexnb.games.hack_and_sack.rules.units import FRIGATE, JERSEY, KRYLON, Unit
from hexnb.games.hack_and_sack.ui.map_drawing import pad_slots, waiting_places
from hexnb.presenter.base import Piece
from hexnb.presenter.common import done_mark, read_art, ring

COLORS = {KRYLON: "#8a5cf0", JERSEY: "#e0a000"}
_PAPER_AND_INK = {KRYLON: ("#46248f", "#ffffff"), JERSEY: ("#ffd45e", "#17233f")}
_SIZE = 0.8
_SPIRAL = tuple((0.011 * t * math.cos(t * 0.75), 0.011 * t * math.sin(t * 0.75)) for t in range(15))


@lru_cache(maxsize=512)
def face(
    setup: Setup,
    kind: str,
    confused: bool = False,
    moved: bool = False,
    cargo: int = 0,
    number: str = "",
) -> Stamp:
    """Draw a kind of counter (III.B) with its markers."""
    counter = setup.counters[kind]
    paper, ink = _PAPER_AND_INK[counter.side]
    outline = plate(1, 1, 0.17, 1) if counter.side == KRYLON else plate(1, 1, 0.12)
    shapes: list[Shape] = [
        Poly(turned(outline, 0, 0.04, 0.06), "#00000055"),
        Poly(outline, paper, "#10151c", 0.03),
        Stamp(silhouette(read_art(PACKAGE)[counter.like], ink, paper), 0, -0.15, 0.52),
        Text(0, 0.3, f"{counter.attack}-{counter.defend}-{counter.move}", 0.33, ink, True),
        Text(0.35, -0.27, counter.type[0].upper(), 0.25, ink, True),
    ]
    if number:
        shapes.append(tag(-0.38, -0.36, number, ink, paper, 0.26))
    if counter.like != kind:
        # It has another kind's art, so it wears the start of its name.
        shapes.append(tag(0, 0.58, counter.name[:7].strip(), "#ffffff", "#10151c", 0.25))
    if moved:
        shapes += done_mark(outline)
    if cargo:
        shapes.append(tag(0.36, -0.38, f"+{cargo}", "#0b7a43", size=0.3))
    if confused:
        swirl = Circle(0, 0, 0.23, "#ffffff", "#c4161c", 0.04), Line(_SPIRAL, "#c4161c", 0.045)
        shapes.append(Stamp(swirl, 0 if cargo else 0.38, -0.38))
    return Stamp(tuple(shapes))


def face_of(state: State, unit: Unit) -> Stamp:
    """Draw a unit as it stands."""
    moved = not unit.carrier and bool(unit.spent or unit.stopped)
    cargo = len(state.cargo(unit)) if state.counter(unit).capacity else 0
    return face(state.setup, unit.kind, unit.confused, moved, cargo, state.number(unit))


def frame_at(h: str, color: str) -> Stamp:
    """Frame the counter in a hex."""
    return ring(Stamp((), *GRID.center(h), _SIZE), color)


def pieces(state: State) -> list[Piece]:
    """Lay out the units on the map and on the pads."""
    placed = [(unit, GRID.center(unit.hex)) for unit in state.standing()]
    for pad in state.setup.pads:
        there, berth = state.on_pad(pad), pad_slots(state.setup, pad)[0]
        places = iter(
            waiting_places(state.setup, pad, sum(state.role(u) != FRIGATE for u in there))
        )
        placed += [(u, berth if state.role(u) == FRIGATE else next(places)) for u in there]
    return [
        Piece(u.id, u.hex, Stamp(face_of(state, u).shapes, x, y, _SIZE), _tip(state, u))
        for u, (x, y) in placed
    ]


def _tip(state: State, unit: Unit) -> str:
    tip = f"{state.name(unit)}, Confused" if unit.confused else state.name(unit)
    cargo = state.cargo(unit)
    return f"{tip}, with {state.names(cargo)}" if cargo else tip
