"""The frozen lake: pale, cracked ice. On an endless map, a window of it."""

from random import Random
from typing import NamedTuple

from hexnb.drawing.figures import border
from hexnb.drawing.scene import Circle, Line, Poly, Rect, Shape, Stamp, Text, turned
from hexnb.engine.dice import derive
from hexnb.engine.hexes import column_row, label
from hexnb.games.hnakra_wars.rules.components import (
    CLEAR,
    DIFFICULT,
    GRID,
    Setup,
    has_difficult_terrain,
)
from hexnb.kit.terrains import Terrain
from hexnb.presenter.base import Brush, Sheet, terrain_brush

_SHORE = "#5a3550"
_ICE = ("#eaf5fa", "#e3f0f7", "#f1f9fc", "#dfedf5")
_ROUGH = "#a3c2d6"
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
    shapes: list[Shape] = [] if window else [*border(hexmap, set(hexes), "#a9c7d8", 0.5)]
    shapes += [
        Poly(GRID.corners(h, 1.03), shades[h]) for h in sorted(hexes, key=shades.__getitem__)
    ]
    shapes += [_crack(h) for h in hexes if derive(h) % 17 == 0]
    shapes += [rough_ice(h) for h in hexmap.hexes_of(DIFFICULT)]
    added = {h: t for name, t in setup.terrains.items() for h in hexmap.hexes_of(name)}
    shapes += [_new_terrain(h, terrain) for h, terrain in added.items()]
    shapes += [Poly(GRID.corners(h), None, "#6f95ad30", 0.025) for h in hexes]
    shapes += [
        Text(x, y - 0.3, h, 0.2, "#48687c70")
        for h in hexes
        for x, y in [GRID.center(h)]
        if not window or not any(n % 2 for n in column_row(h))
    ]
    holes = setup.sheet["holes"] if setup.terms["hunt"] else ()
    for number, (x, y) in enumerate(map(GRID.center, holes), 1):
        shapes += [
            Circle(x, y, 0.42, "#1f5f86", "#ffffff", 0.08),
            Text(x, y, str(number), 0.44, "#cfe9f7", True),
        ]
    about = {
        **dict.fromkeys(hexmap.hexes_of(DIFFICULT), DIFFICULT),
        **{h: terrain.name for h, terrain in added.items()},
        **{h: f"ice hole, {added[h].name}" if h in added else "ice hole" for h in holes},
    }
    places = [(h, GRID.center(h), about.get(h, "")) for h in hexes]
    bounds = Rect.around(map(GRID.center, hexes), 0.2 if window else 1.1)
    return Sheet(bounds, _ICE[0] if window else _SHORE, tuple(shapes), places)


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
