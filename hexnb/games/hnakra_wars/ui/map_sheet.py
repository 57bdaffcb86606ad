"""The frozen lake: pale, cracked ice. On an endless map, a window of it."""

import math
from collections.abc import Sequence
from random import Random
from typing import NamedTuple

from hexnb.drawing.figures import border
from hexnb.drawing.scene import Circle, Line, Poly, Rect, Shape, Stamp, Text, turned
from hexnb.engine.dice import derive
from hexnb.engine.hexes import Point, column_row, label
from hexnb.games.hnakra_wars.rules.components import (
    CLEAR,
    DIFFICULT,
    GRID,
    Setup,
    has_difficult_terrain,
)
from hexnb.kit.terrains import Terrain
from hexnb.presenter.base import Brush, Sheet, terrain_brush

_SHORE = "#4b2c4a"
# The bank of snow around the lake, from the outside in.
_BANKS = ("#5c3a5c", 2.0), ("#8f7a9c", 1.1), ("#c3d9e6", 0.55)
_ICE = ("#eaf5fa", "#e3f0f7", "#f1f9fc", "#dfedf5")
_ROUGH = "#b9d3e3"
# A die picks the hole for a new hnakra, so each hole has a face of the die.
_PIPS = (
    [(0, 0)],
    [(-1, 1), (1, -1)],
    [(-1, 1), (0, 0), (1, -1)],
    [(-1, -1), (-1, 1), (1, -1), (1, 1)],
    [(-1, -1), (-1, 1), (0, 0), (1, -1), (1, 1)],
    [(x, y) for x in (-1, 1) for y in (-1, 0, 1)],
)
# A window moves in strides, and holds any move that starts near its middle.
_STRIDE, _HALF_WINDOW = 10, 19
RIDGE = Stamp(
    (
        Poly(
            ((-0.36, 0.24), (-0.16, -0.16), (-0.02, 0.06), (0.14, -0.26), (0.38, 0.24)), "#5f8aa8"
        ),
        Poly(((0.14, -0.26), (0.1, 0.24), (-0.02, 0.06)), "#ffffff"),
    )
)


class Window(NamedTuple):
    """The column and row in the middle of what is drawn of an endless map."""

    column: int
    row: int

    @classmethod
    def around(cls, h: str) -> "Window":
        """Choose the window for a hex."""
        return cls(*(round(n / _STRIDE) * _STRIDE for n in column_row(h)))

    def hexes(self) -> list[str]:
        """List the hexes in the window."""
        span = range(-_HALF_WINDOW, _HALF_WINDOW + 1)
        return [label(self.column + dc, self.row + dr) for dc in span for dr in span]


def rough_ice(h: str) -> Stamp:
    """Draw one hex of difficult terrain."""
    return Stamp((Poly(GRID.corners(h), _ROUGH), Stamp((RIDGE,), *GRID.center(h))))


def _new_terrain(h: str, terrain: Terrain) -> Stamp:
    """Its initials tell it apart without color."""
    x, y = GRID.center(h)
    initials = Text(x, y + 0.08, terrain.name[:2], 0.42, "#10151c", True, halo="#ffffff")
    return Stamp((Poly(GRID.corners(h), terrain.color), initials))


def draw(setup: Setup, window: Window | None) -> Sheet:
    """Draw the terrain."""
    hexmap = setup.map
    hexes = window.hexes() if window else list(hexmap.hexes)
    shades = {h: _ICE[derive(h) % len(_ICE)] for h in hexes}
    banks = () if window else _BANKS
    shapes: list[Shape] = [s for bank in banks for s in border(hexmap, set(hexes), *bank)]
    shapes += [
        Poly(GRID.corners(h, 1.03), shades[h]) for h in sorted(hexes, key=shades.__getitem__)
    ]
    shapes += [_crack(h) for h in hexes if derive(h) % 17 == 0]
    shapes += [rough_ice(h) for h in hexmap.hexes_of(DIFFICULT)]
    added = {h: t for name, t in setup.terrains.items() for h in hexmap.hexes_of(name)}
    shapes += [_new_terrain(h, terrain) for h, terrain in added.items()]
    shapes += [Poly(GRID.corners(h), None, "#6f95ad48", 0.025) for h in hexes]
    holes = setup.sheet["holes"] if setup.terms["hunt"] else ()
    # Numbers large enough to read would bury the ice if every hex had one.
    shapes += [
        Text(*GRID.center(h), h, 0.33, "#587a90", halo=shades[h])
        for h in hexes
        if not any(n % 3 for n in column_row(h)) and h not in holes and hexmap.terrain(h) == CLEAR
    ]
    shapes += [_hole(h, _PIPS[n] if len(holes) <= 6 else []) for n, h in enumerate(holes)]
    about = {
        **dict.fromkeys(hexmap.hexes_of(DIFFICULT), DIFFICULT),
        **{h: terrain.name for h, terrain in added.items()},
        **{h: f"ice hole, {added[h].name}" if h in added else "ice hole" for h in holes},
    }
    places = [(h, GRID.center(h), about.get(h, "")) for h in hexes]
    bounds = Rect.around(map(GRID.center, hexes), 0.2 if window else 1.6)
    return Sheet(bounds, _ICE[0] if window else _SHORE, tuple(shapes), places)


def _hole(h: str, pips: Sequence[Point]) -> Stamp:
    """Draw open water with a broken rim, too pale and ragged to be taken for a counter."""
    frost = Random(h)
    spokes = ((n * math.pi / 8, frost.uniform(0.5, 0.66) if n % 2 else 0.42) for n in range(16))
    rim = tuple((r * math.cos(a), r * math.sin(a)) for a, r in spokes)
    dots = (Circle(0.17 * x, 0.18 * y, 0.065, "#17557a") for x, y in pips)
    return Stamp((Poly(rim, "#86d0e8", "#3f93b8", 0.04), *dots), *GRID.center(h))


def _crack(h: str) -> Line:
    frost = Random(h)
    zigzag = [(step * 0.45 - 1.1, frost.uniform(-0.22, 0.22)) for step in range(6)]
    return Line(turned(zigzag[1:5], frost.uniform(0, 3.2), *GRID.center(h)), "#a9c7d8", 0.04)


def brushes(setup: Setup) -> list[Brush]:
    """List the terrains that the editor can paint, unless all is clear by the rules in force."""
    found = [terrain_brush(setup, key, terrain.color) for key, terrain in setup.terrains.items()]
    if has_difficult_terrain(setup.options):
        found.insert(0, terrain_brush(setup, DIFFICULT, _ROUGH, [RIDGE]))
    return [terrain_brush(setup, CLEAR, _ICE[0]), *found] if found else []
