"""The map of Chiros: dark slabs on glowing molten rock."""

import math
from collections.abc import Sequence
from random import Random

from hexnb.drawing.figures import border, hatch, smooth, tag
from hexnb.drawing.scene import Circle, Line, Poly, Rect, Shape, Stamp, Text, turned
from hexnb.engine.hexes import HexMap, Point
from hexnb.engine.words import counted
from hexnb.games.hot_spot.rules.components import LONG, PLATFORM, TWO_HEX, Setup
from hexnb.games.hot_spot.rules.crustal_movement import CrustalMovement
from hexnb.games.hot_spot.rules.damage import platform_turns_left, why_break_up
from hexnb.games.hot_spot.rules.geography import CENTRAL, GRID, MOLTEN, OFF_MAP, around
from hexnb.games.hot_spot.rules.state import Body, State, letter
from hexnb.games.hot_spot.ui.faces import COLORS
from hexnb.kit.terrains import Terrain
from hexnb.presenter.base import Brush, Sheet, terrain_brush

_NIGHT, _ROCK = "#1a0a08", "#4b4f58"
_HEAT = ("#f6a028", "#ee8420", "#e26a1a", "#d05216", "#b83e13", "#9c2f11", "#80240f")


def draw(setup: Setup) -> Sheet:
    """Draw the molten sea, hottest where it wells up around Central Crustal."""
    hexmap, swirl = setup.map, Random(3)
    radius = max(2, *(hexmap.distance(setup.center, h) for h in setup.geography.edge))
    shapes: list[Shape] = []
    for h in hexmap.hexes:
        heat = hexmap.distance(h, setup.center) / radius * len(_HEAT) - swirl.uniform(0.6, 1.9)
        shapes.append(Poly(GRID.corners(h, 1.02), _HEAT[max(0, min(len(_HEAT) - 1, round(heat)))]))
    cx, cy = GRID.center(setup.center)
    for _ in range(radius * 14):
        reach, start = swirl.uniform(1.8, radius * 0.82), swirl.uniform(0, 6.3)
        arc = [
            turned([(reach + swirl.uniform(-0.2, 0.2), 0)], start + i * 0.55 / reach, cx, cy)[0]
            for i in range(4)
        ]
        color, width = swirl.choice(("#ffd45e48", "#5a120830")), swirl.uniform(0.04, 0.13)
        if all(_hex_at(point) in hexmap for point in arc):
            shapes.append(Line(smooth(arc), color, width))
    shapes += [Poly(GRID.corners(h), None, "#3a0d0540", 0.022) for h in hexmap.hexes]
    shapes += [
        Text(x, y - 0.31, h, 0.17, "#2a0804a0") for h in hexmap.hexes for x, y in [GRID.center(h)]
    ]
    shapes += _islands(setup)
    central = hexmap.hexes_of(CENTRAL)
    shapes += border(hexmap, central, "#ffe27a", 0.24)
    shapes += _slab(hexmap, central, _ROCK, "#15171b")
    for x, y in map(GRID.center, central * 9):
        shapes.append(
            Circle(x + swirl.uniform(-0.36, 0.36), y + swirl.uniform(-0.36, 0.36), 0.022, "#8d94a1")
        )
    shapes += [
        Circle(cx, cy, 0.36, "#30343b", "#9aa3b2", 0.04),
        Text(cx, cy, "CENTRAL", 0.135, "#dfe5ee", True),
    ]
    fringe = sorted({n for h in setup.geography.edge for n in around(h)} - setup.sheet)
    about = {CENTRAL: "Central Crustal", MOLTEN: "", OFF_MAP: "off the map"}
    about |= {key: _about(terrain) for key, terrain in setup.terrains.items()}
    places = [(h, GRID.center(h), about[hexmap.terrain(h)]) for h in (*hexmap.hexes, *fringe)]
    return Sheet(Rect.around(map(GRID.center, fringe), 0.3), _NIGHT, tuple(shapes), places)


def _hex_at(point: Point) -> str:
    (x, y), (x0, y0) = point, GRID.center("0000")
    r = round((y - y0) / math.sqrt(0.75))
    near = GRID.label(round(x - x0 - r / 2), r)
    return min((near, *around(near)), key=lambda h: math.dist(GRID.center(h), point))


def _about(terrain: Terrain) -> str:
    text = f"{terrain.name}: an island, {counted(terrain.cost, 'point')} to enter"
    if not terrain.shift:
        return text
    favored = "attacker" if terrain.shift > 0 else "defender"
    return f"{text}, {counted(abs(terrain.shift), 'column')} in the {favored}'s favor"


def _islands(setup: Setup) -> list[Shape]:
    """Draw each island with its name, so that color alone need not tell them apart."""
    shapes: list[Shape] = []
    for key, terrain in setup.terrains.items():
        hexes = setup.map.hexes_of(key)
        shapes += _slab(setup.map, hexes, terrain.color, "#15171b")
        for x, y in map(GRID.center, hexes):
            shapes.append(tag(x, y + 0.05, terrain.name[:8], "#15171bb0", size=0.18))
    return shapes


def _slab(hexmap: HexMap, hexes: Sequence[str], fill: str, edge: str) -> list[Shape]:
    is_pale = sum(int(fill[n : n + 2], 16) for n in (1, 3, 5)) > 400
    ink = "#000000a0" if is_pale else "#ffffff90"
    return [
        *(Poly(GRID.corners(h, 1.01), fill) for h in hexes),
        *(Poly(GRID.corners(h), None, "#ffffff20", 0.02) for h in hexes),
        *(Text(x, y - 0.36, h, 0.15, ink) for h in hexes for x, y in [GRID.center(h)]),
        *border(hexmap, hexes, edge, 0.08),
    ]


def body_shapes(state: State, body: Body) -> Stamp:
    """Draw a body, edged in its controller's color, with a chevron at its front."""
    fill = "#16323f" if body.kind == PLATFORM else "#2b2a2e"
    shapes = _slab(state.setup.map, body.hexes, fill, COLORS[body.side])
    x, y = GRID.center(body.hex)
    if body.kind == PLATFORM:
        shapes.append(Circle(x, y, 0.36, None, COLORS[body.side], 0.04))
    if body.kind in (TWO_HEX, LONG):
        corners, side = GRID.corners(body.hex, 0.98), GRID.compass.index(body.facing)
        (ax, ay), (bx, by) = corners[side], corners[(side + 1) % 6]
        tip = x + ((ax + bx) / 2 - x) * 1.5, y + ((ay + by) / 2 - y) * 1.5
        shapes.append(Poly(((ax, ay), tip, (bx, by)), COLORS[body.side], "#15171b", 0.025))
    shapes.append(Text(*GRID.center(body.hexes[-1]), letter(body), 0.44, "#ffffffb0", True))
    if why_break_up(state, body):
        shapes += [hatch(*GRID.center(h), "#ff5a3c") for h in body.hexes]
    return Stamp(tuple(shapes))


def body_badges(state: State, body: Body) -> list[Shape]:
    """Draw what must show above the counters: its letter, damage, turns left and neutralizing."""
    x, y = GRID.center(body.hexes[-1])
    rating, shapes = state.setup.counters[body.kind].rating, list[Shape]()
    if body.hexes[-1] in state.contested:
        return shapes  # Two stacks and their odds fill the hex.
    if state.height(body.hexes[-1]) and state.phase in CrustalMovement.phases:
        shapes.append(tag(x - 0.47, y - 0.04, letter(body), "#15171b", COLORS[body.side], 0.22))
    for pip in range(rating if body.damage is not None else 0):
        fill = "#ff3b24" if pip < (body.damage or 0) else "#15171b"
        shapes.append(
            Circle(x + (pip - (rating - 1) / 2) * 0.17, y + 0.44, 0.07, fill, "#ffffff", 0.022)
        )
    left = max(1, platform_turns_left(state) + 1)
    if body.kind == PLATFORM:
        # A clock face that empties turn by turn.
        share = min(1, left / state.setup.limit("platform-turns"))
        hand = (
            turned([(0, -0.11)], math.tau * share * n / 12, x + 0.4, y - 0.3)[0] for n in range(13)
        )
        shapes.append(Circle(x + 0.4, y - 0.3, 0.13, "#15171b", "#ffffff", 0.025))
        shapes.append(Poly(((x + 0.4, y - 0.3), *hand), "#ff3b24" if left == 1 else "#3fc6f0"))
    if body.neutralized:
        shapes.append(tag(x + 0.43, y + 0.26, "N", "#ffffff", "#15171b"))
    return shapes


def brushes(setup: Setup) -> list[Brush]:
    """List the terrains that the editor can paint."""
    colors = {MOLTEN: _HEAT[2], CENTRAL: _ROCK, **{k: t.color for k, t in setup.terrains.items()}}
    return [terrain_brush(setup, terrain, color) for terrain, color in colors.items()]
