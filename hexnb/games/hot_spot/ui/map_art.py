"""The map of Chiros: dark slabs on glowing molten rock."""

import math
from collections.abc import Sequence
from functools import lru_cache
from itertools import pairwise
from random import Random

from hexnb.drawing.figures import border, hatch, tag
from hexnb.drawing.scene import Circle, Poly, Rect, Shape, Stamp, Text, turned
from hexnb.engine.hexes import HexMap, Point
from hexnb.engine.words import counted
from hexnb.games.hot_spot.rules.components import (
    FACINGS,
    LONG,
    PLATFORM,
    TECHNOCRAT,
    TWO_HEX,
    ZIEGLER,
    Setup,
)
from hexnb.games.hot_spot.rules.damage import platform_turns_left, why_break_up
from hexnb.games.hot_spot.rules.geography import CENTRAL, GRID, MOLTEN, OFF_MAP, around
from hexnb.games.hot_spot.rules.state import Body, State, letter
from hexnb.games.hot_spot.ui.faces import COLORS
from hexnb.kit.terrains import Terrain
from hexnb.presenter.base import Brush, Sheet, terrain_brush
from hexnb.presenter.common import FIGHT

_NIGHT, _ROCK = "#1a0a08", "#4b4f58"
_HEAT = ("#f6a028", "#ee8420", "#e26a1a", "#b84213", "#96300f", "#76220e", "#5a190d")
_GLOW = ("#ffe27a", "#ffcf55", "#fbaa34", "#ee8420", "#d95e18", "#b84213", "#96300f")


def draw(setup: Setup) -> Sheet:
    """Draw the molten sea, hottest where it wells up around Central Crustal."""
    hexmap, swirl = setup.map, Random(3)
    radius = max(2, *(hexmap.distance(setup.center, h) for h in setup.geography.edge))
    heats = {}
    for h in hexmap.hexes:
        heat = hexmap.distance(h, setup.center) / radius * len(_HEAT) - swirl.uniform(0.6, 1.9)
        heats[h] = max(0, min(len(_HEAT) - 1, round(heat)))
    shapes: list[Shape] = [Poly(GRID.corners(h, 1.02), _GLOW[heat]) for h, heat in heats.items()]
    # Each hex is a plate of crust, and the cracks between them are the grid.
    shapes += [Poly(_crust(h, swirl), _HEAT[heat]) for h, heat in heats.items()]
    cx, cy = GRID.center(setup.center)
    shapes += [
        Text(x, y - 0.27, h, 0.2, "#3a0d05c0" if heats[h] < 3 else "#ffe0c0a0")
        for h in hexmap.hexes
        for x, y in [GRID.center(h)]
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
        Circle(cx, cy + 0.12, 0.24, "#30343b", "#9aa3b2", 0.04),
        Circle(cx, cy + 0.12, 0.09, "#ffe27a"),
    ]
    fringe = sorted({n for h in setup.geography.edge for n in around(h)} - setup.sheet)
    about = {CENTRAL: "Central Crustal", MOLTEN: "", OFF_MAP: "off the map"}
    about |= {key: _about(terrain) for key, terrain in setup.terrains.items()}
    places = [(h, GRID.center(h), about[hexmap.terrain(h)]) for h in (*hexmap.hexes, *fringe)]
    return Sheet(Rect.around(map(GRID.center, fringe), 0.3), _NIGHT, tuple(shapes), places)


def _crust(h: str, swirl: Random) -> tuple[Point, ...]:
    """Outline a hex a little inside its edges, with its corners worn unevenly."""
    points = [GRID.corners(h, swirl.uniform(0.91, 0.99))[n] for n in range(6)]
    return tuple(
        (ax + (bx - ax) * share, ay + (by - ay) * share)
        for (ax, ay), (bx, by) in pairwise([*points, points[0]])
        for share in (swirl.uniform(0.03, 0.16), swirl.uniform(0.84, 0.97))
    )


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
            shapes.append(tag(x, y + 0.05, terrain.name[:7], "#15171bb0", size=0.2))
    return shapes


def _slab(hexmap: HexMap, hexes: Sequence[str], fill: str, edge: str) -> list[Shape]:
    is_pale = sum(int(fill[n : n + 2], 16) for n in (1, 3, 5)) > 400
    ink = "#000000b0" if is_pale else "#ffffffb0"
    return [
        *(Poly(GRID.corners(h, 1.01), fill) for h in hexes),
        *(Poly(GRID.corners(h), None, "#ffffff20", 0.02) for h in hexes),
        *(Text(x, y - 0.27, h, 0.2, ink) for h in hexes for x, y in [GRID.center(h)]),
        *border(hexmap, hexes, edge, 0.08),
    ]


def central_name(state: State) -> list[Shape]:
    """Name Central Crustal in molten rock beside it, where no body or counter can hide the name."""
    central, (cx, _) = state.setup.geography.central, GRID.center(state.setup.center)
    shore = {n for h in central for n in around(h)}
    free = (shore - state.solid) or ({n for h in shore for n in around(h)} - state.solid)

    def walls(h: str) -> list[bool]:
        return [around(h)[FACINGS[way]] in state.solid for way in "EW"]

    def awkwardness(h: str) -> tuple[int, float, float, float]:
        x, y = GRID.center(h)
        return sum(walls(h)), round(abs(x - cx), 1), -y, x

    if not free:
        return []
    h = min(free, key=awkwardness)
    # It is as wide as a hex, so it leans away from what is beside it.
    (x, y), (east, west) = GRID.center(h), walls(h)
    at = x + 0.1 * (west - east), y + 0.04
    return [Text(*at, "CENTRAL", 0.2, "#ffe27a", True, halo="#15171b")]


def body_shapes(state: State, body: Body) -> Stamp:
    """Draw a body, edged in its controller's color, with a chevron at its front."""
    return _body(state.setup.map, body, _nameplate(state, body), bool(why_break_up(state, body)))


@lru_cache(maxsize=256)
def _body(hexmap: HexMap, body: Body, nameplate: str, is_doomed: bool) -> Stamp:
    fill = "#16323f" if body.kind == PLATFORM else "#2b2a2e"
    shapes = _slab(hexmap, body.hexes, fill, COLORS[body.side])
    x, y = GRID.center(body.hex)
    if body.kind in (TWO_HEX, LONG):
        corners, side = GRID.corners(body.hex, 0.98), GRID.compass.index(body.facing)
        (ax, ay), (bx, by) = corners[side], corners[(side + 1) % 6]
        tip = x + ((ax + bx) / 2 - x) * 1.5, y + ((ay + by) / 2 - y) * 1.5
        shapes.append(Poly(((ax, ay), tip, (bx, by)), COLORS[body.side], "#15171b", 0.025))
    x, y = GRID.center(nameplate)
    shapes.append(Text(x, y + 0.05, letter(body), 0.38, COLORS[body.side], True))
    if is_doomed:
        shapes += [hatch(*GRID.center(h), "#ff5a3c") for h in body.hexes]
    return Stamp(tuple(shapes))


def _nameplate(state: State, body: Body) -> str:
    """Choose the hex that bears a body's letter and damage: an empty one, if it has any."""
    return min(reversed(body.hexes), key=lambda h: bool(state.height(h)))


def body_badges(state: State, body: Body) -> list[Shape]:
    """Draw what must show above the counters: its letter, damage, turns left and neutralizing."""
    h, shapes = _nameplate(state, body), list[Shape]()
    if state.heights[ZIEGLER].get(h) and state.heights[TECHNOCRAT].get(h):
        return shapes  # Two stacks and their odds fill the hex.
    x, y = GRID.center(h)
    damage = f"{body.damage}/{state.setup.counters[body.kind].rating}"
    if body.damage:
        shapes.append(tag(x, y + 0.42, damage, FIGHT, size=0.2))
    elif body.damage == 0 and not state.height(h):
        shapes.append(Text(x, y + 0.34, damage, 0.2, "#ffffffb0"))
    if state.height(h):
        shapes.append(tag(x, y - 0.48, letter(body), "#15171b", COLORS[body.side], 0.2))
    left = max(1, platform_turns_left(state) + 1)
    if body.kind == PLATFORM:
        # A clock face that empties turn by turn.
        share = min(1, left / state.setup.limit("platform-turns"))
        at = x + 0.42, y + 0.02
        hand = (turned([(0, -0.085)], math.tau * share * n / 12, *at)[0] for n in range(13))
        shapes.append(Circle(*at, 0.1, "#15171b", "#ffffff", 0.025))
        shapes.append(Poly((at, *hand), "#ff3b24" if left == 1 else "#3fc6f0"))
    if body.neutralized:
        shapes.append(tag(x + 0.42, y + 0.02, "N", "#ffffff", "#15171b", 0.2))
    return shapes


def brushes(setup: Setup) -> list[Brush]:
    """List the terrains that the editor can paint."""
    colors = {MOLTEN: _HEAT[2], CENTRAL: _ROCK, **{k: t.color for k, t in setup.terrains.items()}}
    return [terrain_brush(setup, terrain, color) for terrain, color in colors.items()]
