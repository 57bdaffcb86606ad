"""Counters and stacks. Each player has a color and a corner of its own; hnéraki are round."""

import math
from functools import lru_cache

from hexnb.drawing.figures import plate, silhouette, tag
from hexnb.drawing.scene import Circle, Poly, Shape, Stamp, Text, turned
from hexnb.games.hnakra_wars.rules.components import GRID, LITTER, NEUTRAL, PACKAGE, SIDES, Setup
from hexnb.games.hnakra_wars.rules.state import State, Unit
from hexnb.presenter.base import Piece
from hexnb.presenter.common import done_mark, pile, read_art

COLORS = {
    "red": "#c62828",
    "blue": "#1c5fd0",
    "green": "#1d7d3e",
    "gold": "#e0a800",
    NEUTRAL: "#27323c",
}
# These step evenly from dark to light, so that the players can be told apart without color.
_PAPERS = {**COLORS, "blue": "#123a8f", "red": "#d3342d", "green": "#52b96b", "gold": "#f5c838"}
_OUTLINES = {
    "red": plate(1, 1, 0.03, 1),
    "blue": plate(1, 1, 0.2),
    "green": plate(1, 1, 0.2, 1),
    "gold": ((-0.5, -0.28), (-0.28, -0.5), (0.28, -0.5), (0.5, -0.28), (0.5, 0.5), (-0.5, 0.5)),
    NEUTRAL: plate(1.06, 1.06, 0.53, 4),
}
# Where each of several stacks in one hex goes, and how large. The ice is empty enough to overhang.
_SHARES = {
    1: (1.08, [(0.0, 0.0)]),
    2: (0.9, [(-0.4, -0.2), (0.42, 0.2)]),
    3: (0.8, [(-0.42, -0.34), (0.42, -0.34), (0, 0.44)]),
    6: (0.64, [(-0.62, -0.33), (0, -0.33), (0.62, -0.33), (-0.62, 0.33), (0, 0.33), (0.62, 0.33)]),
}


@lru_cache(maxsize=512)
def face(
    setup: Setup, side: str, kind: str, armored: bool = True, charges: int = 0, bomb: bool = False
) -> Stamp:
    """Draw strength, movement and range, a dot for each charge, and a pale face for no armor."""
    counter = setup.counters[kind]
    paper = "#b9b2a4" if counter.like in LITTER else _PAPERS[side]
    ink = "#1c1a17" if side in ("green", "gold") or counter.like in LITTER else "#ffffff"
    edge = "#10151c"
    if side != NEUTRAL and not armored:
        paper, ink, edge = "#ffffff", "#1c1a17", paper
    art = silhouette(read_art(PACKAGE)[counter.like], ink, paper)
    shapes: list[Shape] = [Poly(_OUTLINES[side], paper, edge, 0.04 if edge == "#10151c" else 0.11)]
    if side == NEUTRAL:
        shapes.append(Stamp(art, 0, 0, 0.8))
    else:
        move = setup.hross_allowance(kind, armored)
        numbers = Text(0, 0.32, f"{counter.strength}-{move}-{counter.range}", 0.245, ink, True)
        shapes += [Stamp(art, 0, -0.14, 0.6), numbers]
        shapes += [Circle(0.39, 0.08 - 0.13 * n, 0.05, ink) for n in range(min(charges, 4))]
    if counter.like != kind:
        # It has another kind's art, so it wears the start of its name.
        shapes.append(tag(0, -0.5, counter.name[:7].strip(), "#ffffff", "#10151c", 0.26))
    return Stamp((*shapes, *([tag(0.42, -0.42, "!", "#ffd84d", "#10151c", 0.34)] if bomb else [])))


def face_of(state: State, unit: Unit) -> Stamp:
    """Draw a unit as it stands, ticked once it has its orders."""
    plain = face(state.setup, unit.side, unit.kind, unit.armored, unit.charges or 0, unit.bomb)
    return (
        Stamp((*plain.shapes, *done_mark(_OUTLINES[unit.side])))
        if unit.id in state.orders
        else plain
    )


def pointer(h: str, facing: int, color: str, reach: float = 0.98) -> Poly:
    """Draw a wedge that points at a hexside."""
    wedge = ((reach, 0.0), (reach * 0.62, reach * 0.26), (reach * 0.62, -reach * 0.26))
    return Poly(turned(wedge, math.radians(60 * facing - 30), *GRID.center(h)), color)


def pieces(state: State) -> list[Piece]:
    """Lay out one stack for each side in each hex, with those who still need orders on top."""
    hexes: dict[str, dict[str, list[Unit]]] = {}
    for unit in sorted(state.units.values(), key=lambda u: u.id in state.orders):
        hexes.setdefault(unit.hex, {}).setdefault(
            "litter" if state.counter(unit).like in LITTER else unit.side, []
        ).append(unit)
    laid = []
    for h, stacks in sorted(hexes.items()):
        x, y = GRID.center(h)
        size, offsets = _SHARES[len(stacks) if len(stacks) < 4 else 6]
        owners = [owner for owner in ("litter", *SIDES, NEUTRAL) if owner in stacks]
        for owner, (dx, dy) in zip(owners, offsets, strict=False):
            stack, side = stacks[owner], stacks[owner][0].side
            # Clear of a hross's numbers, and of the other stacks in the hex.
            corner = (0.45, 0.45) if side == NEUTRAL else (-0.48, -0.48)
            shapes = pile(
                face_of(state, stack[0]), len(stack), _OUTLINES[side], _PAPERS[side], corner
            )
            tip = ", ".join(map(state.name, stack[:6])) + (", ..." if len(stack) > 6 else "")
            laid.append(
                Piece(
                    f"{owner}@{h}",
                    h,
                    Stamp(shapes, x + dx, y + dy, size),
                    tip,
                    tuple(u.id for u in stack),
                )
            )
    return laid
