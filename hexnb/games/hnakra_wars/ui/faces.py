"""Counters and stacks. Players differ in tone and shape as well as color; hnéraki are round."""

import math
from functools import lru_cache

from hexnb.drawing.figures import plate, silhouette, tag
from hexnb.drawing.scene import Circle, Poly, Rect, Shape, Stamp, Text, turned
from hexnb.games.hnakra_wars.rules.components import GRID, LITTER, NEUTRAL, PACKAGE, SIDES, Setup
from hexnb.games.hnakra_wars.rules.state import State, Unit
from hexnb.presenter.base import Piece
from hexnb.presenter.common import done_mark, read_art

COLORS = {
    "red": "#c62828",
    "blue": "#1c5fd0",
    "green": "#1d7d3e",
    "gold": "#e0a800",
    NEUTRAL: "#27323c",
}
INK = "#10151c"
# These step evenly from dark to light, so that the players can be told apart without color.
_PAPERS = {**COLORS, "blue": "#1a49ad", "red": "#d93a30", "green": "#5cc276", "gold": "#f7cf45"}
_HEXAGON = tuple(
    (0.6 * math.cos(n * math.pi / 3), 0.6 * math.sin(n * math.pi / 3)) for n in range(6)
)
_TILE = plate(1, 1, 0.33)
_OUTLINES = {
    "red": _HEXAGON,
    "blue": _TILE,
    "green": _TILE,
    "gold": _HEXAGON,
    NEUTRAL: plate(1.08, 1.08, 0.54, 5),
}
# The largest that every outline fits its hex at, and the size of a number on that scale.
_SIZE, _NUMBER = 0.88, 0.38
# Where each of several stacks in one hex goes. They keep their size, and fan out over empty ice.
_SHARES = {
    1: [(0.0, 0.0)],
    2: [(-0.47, 0.0), (0.47, 0.0)],
    3: [(-0.48, -0.3), (0.48, -0.3), (0, 0.55)],
    4: [(-0.5, -0.48), (0.5, -0.48), (-0.5, 0.48), (0.5, 0.48)],
    6: [(x, y) for y in (-0.48, 0.48) for x in (-0.96, 0, 0.96)],
}


@lru_cache(maxsize=1024)
def _face(
    setup: Setup, side: str, kind: str, armored: bool, charges: int, bomb: bool, caption: str
) -> Stamp:
    """Draw the art above a caption, a dot for each charge, and a pale face for no armor."""
    counter = setup.counters[kind]
    paper = "#b9b2a4" if counter.like in LITTER else _PAPERS[side]
    ink = "#1c1a17" if side in ("green", "gold") or counter.like in LITTER else "#ffffff"
    edge = INK
    if side != NEUTRAL and not armored:
        paper, ink, edge = "#ffffff", "#1c1a17", paper
    art = silhouette(read_art(PACKAGE)[counter.like], ink, paper)
    shapes: list[Shape] = [Poly(_OUTLINES[side], paper, edge, 0.04 if edge == INK else 0.1)]
    if not caption:
        shapes.append(Stamp(art, 0, 0, 0.8))
    elif caption.isdecimal():
        shapes.append(Stamp(art, 0.05 if charges else 0, -0.16, 0.7 if side == NEUTRAL else 0.6))
        shapes.append(Text(0, 0.32, caption, _NUMBER, ink, True))
    else:
        shapes += [Stamp(art, 0, -0.18, 0.56), Text(0, 0.24, caption, 0.215, ink, True)]
    shapes += [Circle(-0.39, 0.1 - 0.12 * n, 0.05, ink) for n in range(min(charges, 4))]
    if counter.like != kind:
        # It has another kind's art, so it wears the start of its name.
        shapes.append(tag(0, -0.62, counter.name[:7].strip(), "#ffffff", INK, _NUMBER))
    return Stamp((*shapes, *([tag(0.42, 0.4, "!", "#ffd84d", INK, _NUMBER)] if bomb else [])))


def printed(
    setup: Setup, side: str, kind: str, armored: bool = True, charges: int = 0, bomb: bool = False
) -> Stamp:
    """Draw a counter with its strength, movement and range, which need more room than a hex."""
    counter, values = setup.counters[kind], ""
    if side != NEUTRAL:
        values = f"{counter.strength}-{setup.hross_allowance(kind, armored)}-{counter.range}"
    return _face(setup, side, kind, armored, charges, bomb, values)


def face_of(state: State, unit: Unit) -> Stamp:
    """Draw a unit with the number in its name, ticked once it has its orders."""
    number = unit.id.rpartition("-")[2]
    gear = unit.armored, unit.charges or 0, unit.bomb
    plain = _face(state.setup, unit.side, unit.kind, *gear, number if number.isdecimal() else "")
    done = done_mark(_OUTLINES[unit.side]) if unit.id in state.orders else ()
    return Stamp((*plain.shapes, *done)) if done else plain


def pointer(h: str, facing: int, color: str, reach: float = 0.82) -> Poly:
    """Draw a wedge that points at a hexside."""
    wedge = ((reach, 0.0), (reach * 0.62, reach * 0.28), (reach * 0.62, -reach * 0.28))
    return Poly(turned(wedge, math.radians(60 * facing - 30), *GRID.center(h)), color, INK, 0.03)


def _stacks(state: State) -> dict[str, list[tuple[str, list[Unit]]]]:
    """Sort each hex's counters by owner, with those who still need orders on top."""
    hexes: dict[str, dict[str, list[Unit]]] = {}
    for unit in sorted(state.units.values(), key=lambda u: u.id in state.orders):
        owner = "litter" if state.counter(unit).like in LITTER else unit.side
        hexes.setdefault(unit.hex, {}).setdefault(owner, []).append(unit)
    owners = "litter", *SIDES, NEUTRAL
    return {h: [(o, hexes[h][o]) for o in owners if o in hexes[h]] for h in sorted(hexes)}


def _places(stacks: int) -> list[tuple[float, float]]:
    return _SHARES.get(stacks, _SHARES[6])[:stacks]


def trays(state: State) -> list[Shape]:
    """Draw a tray under the stacks that share a hex, to tell them from neighbors."""
    shapes: list[Shape] = []
    for h, stacks in _stacks(state).items():
        if stacks[1:]:
            box = Rect.around(_places(len(stacks)), 0.58)
            outline = Poly(plate(box.width, box.height, 0.5), "#ffe9a8", INK, 0.04)
            x, y = GRID.center(h)
            shapes.append(Stamp((outline,), x, y + (box.top + box.bottom) / 2))
    return shapes


def pieces(state: State) -> list[Piece]:
    """Lay out one stack for each side in each hex."""
    laid = []
    for h, stacks in _stacks(state).items():
        x, y = GRID.center(h)
        for (owner, stack), (dx, dy) in zip(stacks, _places(len(stacks)), strict=True):
            shapes, side = face_of(state, stack[0]).shapes, stack[0].side
            if stack[1:]:
                edge = Poly(turned(_OUTLINES[side], 0, 0.08, 0.08), _PAPERS[side], INK, 0.04)
                # It goes clear of the other stacks, with a sign to tell it from a name's number.
                corner = 0.52 if dx > 0 else -0.52, 0.45 if dy > 0 else -0.5
                height = tag(*corner, f"\u00d7{len(stack)}", "#ffd84d", INK, _NUMBER)
                shapes = (edge, *shapes, height)
            tip = ", ".join(map(state.name, stack[:6])) + (", ..." if len(stack) > 6 else "")
            face = Stamp(shapes, x + dx, y + dy, _SIZE)
            laid.append(Piece(f"{owner}@{h}", h, face, tip, tuple(u.id for u in stack)))
    return laid
