"""Any design's map, drawn as a printed sheet with a title and a key."""

import math
from collections.abc import Iterable, Iterator, Mapping
from itertools import pairwise
from random import Random
from textwrap import shorten

from hexnb.drawing.figures import arrow, border, smooth, tag
from hexnb.drawing.scene import Circle, Line, Poly, Rect, Shape, Stamp, Text, turned
from hexnb.engine.hexes import Point
from hexnb.games.classic.rules.components import Setup
from hexnb.games.classic.rules.design import Hexside, titled
from hexnb.games.classic.ui.scenery import LOOKS, looks_of
from hexnb.games.classic.ui.summary import effects
from hexnb.presenter.base import Sheet

PAPER, INK, GOLD = "#f6f0df", "#3a3026", "#ffd84d"
# Each look of a hexside is some lines, one on another: their colors and widths.
_STROKES = {
    "stream": (("#dcedf3", 0.15), ("#3f8fc4", 0.075)),
    "river": (("#2f6f9f", 0.2), ("#7db9e0", 0.14)),
    "wall": (("#3b3631", 0.13), ("#c9c2b4", 0.06)),
    "ridge": (("#c9a76a", 0.2), ("#6b4a22", 0.06)),
}
_SUGGESTS = {"river": "river canal", "wall": "wall fence hedge", "ridge": "ridge cliff slope crest"}
_ROAD = ("#6d4c2b", 0.125), ("#f2d9a0", 0.07)
_KEY_WIDTH, _KEY_HEIGHT = 2.2, 0.6
# The size of the smallest print, and the pixels to a hex at which that is 11 high.
SMALL, LEGIBLE = 0.2, 55


def draw(setup: Setup, colors: Mapping[str, str]) -> Sheet:
    """Draw all that stays the same through a game."""
    hexmap, grid, box = setup.map, setup.map.grid, setup.box
    looks = {name: LOOKS[look] for name, look in looks_of(box.terrains).items()}
    fills = {name: terrain.color or looks[name].fill for name, terrain in box.terrains.items()}
    shapes: list[Shape] = [*border(hexmap, hexmap.hexes, "#d9cfb4", 0.26)]
    for name, fill in fills.items():
        shapes += [Poly(grid.corners(h, 1.02), fill) for h in hexmap.hexes_of(name)]
    for name in (name for name, look in looks.items() if look is LOOKS["water"]):
        shapes += border(hexmap, hexmap.hexes_of(name), "#4c86ad", 0.045)
    shapes += [Poly(grid.corners(h), None, "#5a50383c", 0.018) for h in hexmap.hexes]
    shapes += border(hexmap, hexmap.hexes, INK, 0.04)
    for h in hexmap.hexes:
        shapes.append(Stamp(tuple(looks[hexmap.terrain(h)].marks(Random(h))), *grid.center(h)))
    for name, hexside in box.hexsides.items():
        shapes += _hexside(name, hexside, _chains(_side(setup, *pair) for pair in hexside.between))
    shapes += _roads(setup)
    for h in hexmap.hexes:
        x, y = grid.center(h)
        shapes.append(Text(x, y - 0.28, h, SMALL, "#51483a", halo=fills[hexmap.terrain(h)]))
    shapes += _signs(setup, colors)
    land = Rect.around(map(grid.center, hexmap.hexes), 0.85)
    land = land._replace(right=max(land.right, land.left + 5))
    samples = [
        (name, [Poly(_SWATCH, fills[name], INK, 0.03), *looks[name].marks(Random(1))])
        for name in box.terrains
        if hexmap.hexes_of(name)
    ]
    margin, bounds = _margin(setup, land, samples)
    places = [(h, grid.center(h), _tip(setup, h)) for h in hexmap.hexes]
    return Sheet(bounds, PAPER, (*margin, *shapes), places)


_SWATCH = tuple(
    (0.56 * math.cos(n * math.pi / 3), 0.56 * math.sin(n * math.pi / 3)) for n in range(6)
)


def _side(setup: Setup, a: str, b: str) -> tuple[Point, Point]:
    """Find the two corners that neighbors share, rounded so that other hexsides meet them."""
    n, corners = next(n for n in range(6) if setup.map.toward(a, n) == b), setup.map.grid.corners(a)
    (ax, ay), (bx, by) = corners[n], corners[(n + 1) % 6]
    return (round(ax, 3), round(ay, 3)), (round(bx, 3), round(by, 3))


def _chains(sides: Iterable[tuple[Point, Point]]) -> list[list[Point]]:
    """Join hexsides end to end, into lines that run from one end or fork to the next."""
    onward: dict[Point, list[Point]] = {}
    for a, b in sorted({(min(side), max(side)) for side in sides}):
        onward.setdefault(a, []).append(b)
        onward.setdefault(b, []).append(a)
    stops = {corner for corner, others in onward.items() if len(others) != 2}
    chains = []
    for start in sorted(onward, key=lambda corner: corner not in stops):
        while onward[start]:
            chain = [start]
            while onward[chain[-1]] and (len(chain) == 1 or chain[-1] not in stops):
                chain.append(onward[chain[-1]].pop())
                onward[chain[-1]].remove(chain[-2])
            chains.append(chain)
    return chains


def _hexside(name: str, hexside: Hexside, chains: list[list[Point]]) -> list[Shape]:
    suggested = (look for look, words in _SUGGESTS.items() if any(w in name for w in words.split()))
    look = (
        next(suggested, "wall" if hexside.impassable else "stream")
        if hexside.look == "auto"
        else hexside.look
    )
    lines = [tuple(chain) if look == "wall" else smooth(chain) for chain in chains]
    return [Line(line, color, width) for color, width in _STROKES[look] for line in lines]


def _roads(setup: Setup) -> list[Shape]:
    center, bridges = setup.map.grid.center, list[Shape]()
    for a, b in sorted(
        edge for edge in setup.roads if edge in setup.hexsides and edge[0] < edge[1]
    ):
        (ax, ay), (bx, by) = center(a), center(b)
        place = math.atan2(by - ay, bx - ax), (ax + bx) / 2, (ay + by) / 2
        for y in (-0.1, 0.1):
            parapet = (-0.19, y * 1.5), (-0.13, y), (0.13, y), (0.19, y * 1.5)
            bridges.append(Line(turned(parapet, *place), INK, 0.04))
    lines = [_bends([center(h) for h in road]) for road in setup.box.map.roads]
    return [*(Line(line, color, width) for color, width in _ROAD for line in lines), *bridges]


def _bends(points: list[Point]) -> tuple[Point, ...]:
    """Round a road inside each hex, so that it still crosses each hexside in the middle."""
    middles = (((ax + bx) / 2, (ay + by) / 2) for (ax, ay), (bx, by) in pairwise(points))
    return smooth([points[0], *(p for pair in zip(middles, points[1:], strict=True) for p in pair)])


def star(x: float, y: float, radius: float, fill: str) -> Poly:
    """Draw a star with five points."""
    rays = ((n * math.pi / 5, radius * (0.5 if n % 2 else 1)) for n in range(10))
    return Poly(tuple((x + r * math.sin(a), y - r * math.cos(a)) for a, r in rays), fill, INK, 0.02)


def _signs(setup: Setup, colors: Mapping[str, str]) -> Iterator[Shape]:
    """Mark the objectives, the sources of supply and the exits."""
    grid, box = setup.map.grid, setup.box
    for h in setup.objectives:
        yield from (
            Poly(grid.corners(h, 0.93), None, INK, 0.075),
            Poly(grid.corners(h, 0.93), None, GOLD, 0.04),
        )
    for side, hexes in box.supply.sources.items():
        for x, y in map(grid.center, hexes):
            yield Circle(x, y, 0.21, "#ffffff", colors[side], 0.06)
            yield Text(x, y, "S", 0.27, INK, True)
    for side, hexes in box.map.exits.items():
        for h in hexes:
            x, y = grid.center(h)
            outside = [
                grid.center(n)
                for n in (setup.map.toward(h, d) for d in range(6))
                if n not in setup.map
            ]
            angle = math.atan2(
                math.fsum(py - y for _, py in outside), math.fsum(px - x for px, _ in outside)
            )
            yield arrow(turned([(0.1, 0), (0.78, 0)], angle, x, y), colors[side], 0.1, 0)
            yield tag(x, y, "EXIT", colors[side], size=SMALL)


def _margin(
    setup: Setup, land: Rect, samples: list[tuple[str, list[Shape]]]
) -> tuple[list[Shape], Rect]:
    """Draw the title above the map, the key beside it, and a frame around all."""
    box, flat = setup.box, [(-0.5, 0.0), (0.5, 0.0)]
    samples = samples + [(n, _hexside(n, h, [flat])) for n, h in box.hexsides.items() if h.between]
    if box.map.roads:
        samples.append(("road", [Line(tuple(flat), color, width) for color, width in _ROAD]))
    down = max(1, int((land.height - 0.5) // _KEY_HEIGHT))
    shapes: list[Shape] = []
    for n, (name, sample) in enumerate(samples):
        x, y = land.right + 0.3 + n // down * _KEY_WIDTH, land.top + 0.65 + n % down * _KEY_HEIGHT
        shapes.append(Stamp(tuple(sample), x, y, 0.48))
        shapes.append(Text(x + 0.38, y, titled(name)[:13], 0.22, INK, align="left"))
    key = math.ceil(len(samples) / down) * _KEY_WIDTH
    bounds = Rect(land.left - 0.1, land.top - 0.55, land.right + key + 0.1, land.bottom + 0.1)
    title = shorten(setup.scenario.title, int(land.width * 2.8), placeholder="...").upper()
    shapes.append(Text((land.left + land.right) / 2, land.top - 0.06, title, 0.4, INK, True))
    for inset, width in ((0.08, 0.035), (0.15, 0.014)):
        left, top, right, bottom = Rect.around((bounds[:2], bounds[2:]), -inset)
        shapes.append(
            Poly(((left, top), (right, top), (right, bottom), (left, bottom)), None, INK, width)
        )
    return shapes, bounds


def _tip(setup: Setup, h: str) -> str:
    name, points = setup.box.map.names.get(h), setup.box.victory.hexes.get(h)
    terrain = f"{setup.map.terrain(h).replace('-', ' ')} ({effects(setup.terrain(h))})"
    return ", ".join(filter(None, (name, terrain, f"worth {points}" if points else "")))
