"""The map of New Jersey, drawn as a page from a road atlas with the pads in orbit beside it."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import accumulate, groupby
from math import ceil
from random import Random
from typing import Literal

from hexnb.drawing.figures import border, plate, smooth
from hexnb.drawing.scene import Circle, Line, Poly, Rect, Shape, Stamp, Text, turned
from hexnb.engine.hexes import HexMap, Point
from hexnb.games.hack_and_sack.rules.components import GRID, Setup, map_labels
from hexnb.games.hack_and_sack.rules.terrain import ROADS
from hexnb.games.hack_and_sack.rules.units import LAND
from hexnb.presenter.base import Brush, Sheet, terrain_brush

_ORBIT, _CITY_INK = "#141b2e", "#8a4b1d"
_FILLS = {
    "out-of-state": "#d9d5ca",
    "water": "#88c1e2",
    "land": "#dfebc0",
    "road": "#f8f1d8",
    "city": "#f7d9a8",
}
_ABOUT = {
    "road": "road: roll for traffic to get on",
    "out-of-state": "out of state: spaceships only",
}
_ROUTE_COLORS = {"turnpike": "#d6452f", "parkway": "#2f8f57"}
# New Jersey's neighbors: where each is named, and the terrain that its name belongs on.
_NEIGHBORS = (
    ("0203", "PENNSYLVANIA", "out-of-state"),
    ("1300", "NEW YORK", "out-of-state"),
    ("0126", "DELAWARE", "out-of-state"),
    ("1224", "ATLANTIC OCEAN", "water"),
)
_INKS = {"out-of-state": "#8a8577", "water": "#2f6c94", "land": "#567a47"}
_SLOT, _WAITING_SLOTS = 0.9, 4
_EAST, _WEST = 1, 4


def locate(setup: Setup, h: str) -> Point:
    """Find a hex, or a pad's berth."""
    return pad_slots(setup, h)[0] if h in setup.pads else GRID.center(h)


def pad_slots(setup: Setup, pad: str) -> list[Point]:
    """Find the Frigate's berth on a pad, then the places where units wait."""
    return _decks(setup.map, tuple(setup.pads))[pad]


@lru_cache(maxsize=8)
def _decks(hexmap: HexMap, pads: tuple[str, ...]) -> dict[str, list[Point]]:
    """Put each pad beside the map, level with its gates, or else below the pad in its way."""
    sheet, length = Rect.around(map(GRID.center, hexmap.hexes)), _SLOT * _WAITING_SLOTS
    gates = {pad: Rect.around(map(GRID.center, hexmap.gates(pad))) for pad in pads}
    decks: dict[str, list[Point]] = {}
    free_from: dict[float, float] = {}
    for pad in sorted(pads, key=lambda pad: gates[pad].top):
        x = sheet.left - 1.2 if gates[pad].left < sheet.width / 2 else sheet.right + 1.2
        level = min((gates[pad].top + gates[pad].bottom) / 2, sheet.bottom - length)
        top = max(free_from.get(x, 0.45), level)
        decks[pad] = [(x, top + _SLOT * slot) for slot in range(_WAITING_SLOTS + 1)]
        free_from[x] = top + length + 1.6
    return decks


def waiting_places(setup: Setup, pad: str, count: int) -> list[Point]:
    """Find places for so many units on a pad. When there are more than its slots, they overlap."""
    _, (x, top), *_, (_, bottom) = pad_slots(setup, pad)
    gap = (bottom - top) / (max(count, _WAITING_SLOTS) - 1)
    return [(x, top + gap * n) for n in range(count)]


def draw(setup: Setup) -> Sheet:
    """Draw the terrain."""
    hexmap = setup.map
    slots = {pad: pad_slots(setup, pad) for pad in setup.pads}
    centers = [*map(GRID.center, hexmap.hexes), *(p for points in slots.values() for p in points)]
    bounds = Rect.around(centers, 0.62)
    shapes: list[Shape] = [*_stars(bounds)]
    for terrain, fill in _FILLS.items():
        shapes += [Poly(GRID.corners(h, 1.02), fill) for h in hexmap.hexes_of(terrain)]
    # A pale band of shallows sets the state off from what is around it.
    shapes += border(hexmap, setup.ground[LAND], "#ffffff48", 0.3)
    shapes += [*_scenery(setup), *_new_terrains(setup)]
    shapes += [Poly(GRID.corners(h), None, "#5a6b6024", 0.022) for h in hexmap.hexes]
    shapes += border(hexmap, setup.ground[LAND], "#4c7c98", 0.045)
    shapes += _highways(setup)
    for h in hexmap.hexes:
        x, y = GRID.center(h)
        shapes.append(Text(x, y - 0.27, h, 0.2, "#2f3a3398"))
    shapes += _regions(setup)
    shapes += [_city(h) for h in setup.cities]
    shapes += [shape for pad in setup.pads for shape in _pad(setup, pad, slots[pad])]
    about = _ABOUT | {
        key: f"{t.name}: {t.cost} MP"
        + (f", {t.shift:+} to an attacker's column" if t.shift else "")
        for key, t in setup.terrains.items()
    }
    places = [
        (h, GRID.center(h), setup.cities.get(h) or about.get(hexmap.terrain(h), hexmap.terrain(h)))
        for h in hexmap.hexes
    ]
    places += [(pad, point, "Landing Pad") for pad in setup.pads for point in slots[pad]]
    return Sheet(bounds, _ORBIT, tuple(shapes), places)


@lru_cache(maxsize=4)
def city_names(setup: Setup, occupied: frozenset[str]) -> Sequence[Shape]:
    """Label each city in the nearest row of hexes that no counter, city or other name is in."""
    taken, labels = {*occupied, *setup.cities}, list[Shape]()
    for h, name in setup.cities.items():
        rows = _label_rows(setup, h)
        row = next((row for row in rows if taken.isdisjoint(row)), rows[0])
        taken.update(row)
        (x, y), (near, level) = GRID.center(h), GRID.center(row[0])
        east = GRID.center(row[-1])[0] > near if row[1:] else near > x
        start = near - 0.42 if east else near + 0.42
        if row[0] not in (setup.map.toward(h, _EAST), setup.map.toward(h, _WEST)):
            start += 0.3 if east else -0.3
            end = start - 0.1 if east else start + 0.1
            labels += [
                Line(((x, y), (end, level)), _CITY_INK, 0.035),
                Circle(end, level, 0.05, _CITY_INK),
            ]
        align: Literal["left", "right"] = "left" if east else "right"
        labels.append(Text(start, level, name, 0.3, "#2b2118", True, align, "#ffffffd8"))
    return labels


@lru_cache(maxsize=64)
def _label_rows(setup: Setup, city: str) -> list[tuple[str, ...]]:
    """List the rows of hexes that could hold a city's name: near ones first, and those at sea."""
    hexmap, (x, y) = setup.map, GRID.center(city)
    length, rows = ceil(0.18 * len(setup.cities[city]) + 0.3), []
    for start in (h for h in hexmap.hexes if 0 < hexmap.distance(h, city) <= 3):
        side = _EAST if GRID.center(start)[0] > x else _WEST
        rows.append(tuple(accumulate([side] * (length - 1), hexmap.toward, initial=start)))

    def awkwardness(row: tuple[str, ...]) -> tuple[bool, int, bool, bool]:
        level, dry = GRID.center(row[0])[1] == y, row[0] in setup.ground[LAND]
        return row[-1] not in hexmap, hexmap.distance(row[0], city), not level, dry

    return sorted(rows, key=awkwardness) or [(hexmap.toward(city, _EAST),)]


def _stars(bounds: Rect) -> list[Shape]:
    sky = Random(1)
    edges = (bounds.left + 0.6, bounds.right - 0.6)
    return [
        Circle(
            x + sky.uniform(-0.6, 0.6),
            sky.uniform(bounds.top, bounds.bottom),
            sky.uniform(0.01, 0.03),
            "#aebbe0",
        )
        for x in edges * 30
    ]


def _barrens(setup: Setup) -> str | None:
    """Find the Pine Barrens, where the Jersey Devil lives. Another map has none."""
    lair: str = setup.tables["conditions"]["devil"]["hex"]
    return lair if setup.is_new_jersey and lair in setup.map else None


def _regions(setup: Setup) -> list[Shape]:
    names = list(_NEIGHBORS) if setup.is_new_jersey else []
    if barrens := _barrens(setup):
        names.append((barrens, "Pine Barrens", "land"))
    return [
        Text(x, y + 0.1, name, 0.34, _INKS[terrain], True)
        for h, name, terrain in names
        for x, y in [GRID.center(h)]
        if setup.map.terrain(h) == terrain
    ]


def _scenery(setup: Setup) -> list[Shape]:
    """Scatter pines and waves. They mean nothing in play."""
    scatter, hexmap, barrens = Random(2), setup.map, _barrens(setup)
    shapes: list[Shape] = []
    for h in hexmap.hexes_of("land"):
        pines = barrens and hexmap.distance(h, barrens) < 3
        for _ in range(3 if pines else 1 if scatter.random() < 0.25 else 0):
            x, y = GRID.center(h)
            at = x + scatter.uniform(-0.28, 0.28), y + scatter.uniform(0.02, 0.3)
            shapes.append(
                Poly(turned([(0, -0.13), (0.08, 0.08), (-0.08, 0.08)], 0, *at), "#a9c58a")
            )
    ripple = smooth([(-0.22, 0.1), (-0.11, 0.02), (0, 0.12), (0.11, 0.02), (0.22, 0.1)], 1)
    waves = [h for h in hexmap.hexes_of("water") if scatter.random() < 0.3]
    return shapes + [Line(turned(ripple, 0, *GRID.center(h)), "#d3ebf7", 0.035) for h in waves]


def _new_terrains(setup: Setup) -> list[Shape]:
    """Color each, with a rim that shows around a counter and a name that reads in grayscale."""
    return [
        shape
        for key, terrain in setup.terrains.items()
        for h in setup.map.hexes_of(key)
        for shape in (
            Poly(GRID.corners(h, 1.02), terrain.color),
            Poly(GRID.corners(h, 0.94), None, "#10151c90", 0.03),
            Text(*GRID.center(h), terrain.name[:5], 0.24, "#10151c", True, halo="#ffffffb0"),
        )
    ]


def _highways(setup: Setup) -> list[Shape]:
    roads = {h for terrain in ROADS for h in setup.map.hexes_of(terrain)}
    routes = map_labels(setup.components, "routes", setup.is_new_jersey)
    runs = [
        (smooth([GRID.center(h) for h in run]), _ROUTE_COLORS.get(name, "#e39a2d"))
        for name, hexes in reversed(routes.items())
        for paved, group in groupby(hexes.split(), roads.__contains__)
        if paved and len(run := list(group)) > 1
    ]
    # Roads that a scenario adds have no route, so join them to whatever they touch.
    for h in sorted(roads - set(" ".join(routes.values()).split())):
        ends = [n for n in setup.map.neighbors(h) if n in roads] or [h]
        runs += [((GRID.center(h), GRID.center(end)), "#e39a2d") for end in ends]
    casings = [Line(points, "#ffffff", 0.21) for points, _ in runs]
    return [*casings, *(Line(points, color, 0.12) for points, color in runs)]


def _city(h: str) -> Stamp:
    skyline = (
        *(
            (-0.3, 0.24),
            (-0.3, -0.02),
            (-0.17, -0.02),
            (-0.17, -0.16),
            (-0.05, -0.16),
            (-0.05, 0.04),
        ),
        *((0.01, 0.04), (0.01, -0.26), (0.15, -0.26), (0.15, -0.06), (0.3, -0.06), (0.3, 0.24)),
    )
    x, y = GRID.center(h)
    outline = tuple((px - x, py - y) for px, py in GRID.corners(h, 0.98))
    return Stamp((Poly(outline, _FILLS["city"], _CITY_INK, 0.07), Poly(skyline, _CITY_INK)), x, y)


def _pad(setup: Setup, pad: str, slots: list[Point]) -> list[Shape]:
    (x, top), (_, bottom) = slots[0], slots[-1]
    deck = turned(plate(1.04, bottom - top + 1.42, 0.16), 0, x, (top + bottom) / 2 - 0.19)
    gates = setup.map.gates(pad)
    return [
        *(Poly(GRID.corners(gate, 0.84), "#8f6fe030", "#8f6fe0", 0.035) for gate in gates),
        *(
            Text(gx, gy + 0.1, pad[-1].upper(), 0.36, "#7552c9", True)
            for gx, gy in map(GRID.center, gates)
        ),
        Poly(deck, "#2b2d55", "#a98cf5", 0.04),
        Text(x, top - 0.66, f"PAD {pad[-1].upper()}", 0.27, "#e2d8ff", True),
        Circle(x, top, 0.34, None, "#7d78b8", 0.04),
        *(
            Poly(turned(plate(0.7, 0.7, 0.14, 1), 0, *slot), None, "#5a5890", 0.03)
            for slot in slots[1:]
        ),
    ]


def brushes(setup: Setup) -> list[Brush]:
    """List the terrains that the editor can paint."""
    fills = _FILLS | {key: terrain.color for key, terrain in setup.terrains.items()}
    return [terrain_brush(setup, terrain, fill) for terrain, fill in fills.items()]
