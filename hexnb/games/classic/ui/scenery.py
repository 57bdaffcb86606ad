"""The looks that terrain can have. Each has its own marks, so that none relies on color."""

import math
from collections.abc import Callable, Iterator, Mapping
from random import Random
from typing import NamedTuple

from hexnb.drawing.figures import smooth
from hexnb.drawing.scene import Circle, Line, Poly, Shape, turned
from hexnb.engine.hexes import Point
from hexnb.games.classic.rules.design import Terrain

Marks = Iterator[Shape]


def _spots(rng: Random, count: int, radius: float) -> list[Point]:
    """Scatter places about a ring, from back to front."""
    turn = rng.uniform(0, math.tau)
    angles = (turn + math.tau * n / count for n in range(count))
    ring = ((a, radius * rng.uniform(0.8, 1.1)) for a in angles)
    return sorted(((r * math.cos(a), r * math.sin(a) + 0.03) for a, r in ring), key=lambda p: p[1])


def _grass(rng: Random) -> Marks:
    for x, y in _spots(rng, 3, 0.27)[1 : rng.choice((1, 2, 3))]:
        yield Line(((x - 0.04, y - 0.05), (x, y), (x + 0.005, y - 0.07)), "#c4c592", 0.016)
        yield Line(((x, y), (x + 0.05, y - 0.045)), "#c4c592", 0.016)


def _trees(rng: Random) -> Marks:
    for x, y in sorted([*_spots(rng, 7, 0.31), (0, 0.04)], key=lambda p: p[1]):
        r = rng.uniform(0.105, 0.14)
        yield Circle(x + 0.025, y + 0.035, r, "#56784a")
        yield Circle(x, y, r, rng.choice(("#5f9450", "#6ba05a", "#568a4c")), "#3d6638", 0.014)
        yield Circle(x - r * 0.3, y - r * 0.3, r * 0.4, "#8bb873")


def _houses(rng: Random) -> Marks:
    for x, y in _spots(rng, 6, 0.29):
        w = rng.uniform(0.075, 0.1)
        wall = (-w, -0.02), (w, -0.02), (w, 0.09), (-w, 0.09)
        roof = (-w - 0.02, 0), (-w + 0.03, -0.1), (w - 0.03, -0.1), (w + 0.02, 0)
        yield Poly(turned(wall, 0, x, y), "#fbf5e6", "#54402f", 0.014)
        yield Poly(turned(roof, 0, x, y), rng.choice(("#a8442f", "#8d3b2c")), "#54402f", 0.014)


def _hills(rng: Random) -> Marks:
    hump = smooth([(-0.22, 0.08), (-0.1, -0.13), (0.06, -0.16), (0.22, 0.08)])
    for x, y in _spots(rng, 3, 0.2):
        yield Poly(turned(hump, 0, x, y), "#e3cb98")
        yield Line(turned(hump, 0, x, y), "#7d5f32", 0.026)
        for dx, dy in ((0.03, -0.07), (0.08, -0.03), (0.125, 0.02)):
            yield Line(((x + dx, y + dy), (x + dx - 0.035, y + dy + 0.06)), "#9a7b48", 0.016)


def _peaks(rng: Random) -> Marks:
    for x, y in _spots(rng, 3, 0.17):
        top = -rng.uniform(0.2, 0.27)
        yield Poly(turned([(-0.22, 0.15), (0, top), (0.22, 0.15)], 0, x, y), "#cfc7bb", "#463f39")
        yield Poly(turned([(0.04, 0.15), (-0.02, 0), (0, top), (0.22, 0.15)], 0, x, y), "#665d55")


def _waves(rng: Random) -> Marks:
    ripple = smooth([(-0.15, 0.03), (-0.075, -0.04), (0, 0.05), (0.075, -0.04), (0.15, 0.03)], 1)
    for x, y in _spots(rng, 2, 0.2):
        yield Line(turned(ripple, 0, x, y), "#e4f3fb", 0.026)


def _reeds(rng: Random) -> Marks:
    for x, y in _spots(rng, 4, 0.26):
        yield Line(((x - 0.12, y + 0.04), (x + 0.12, y + 0.04)), "#4d8ba0", 0.024)
        for dx in (-0.06, 0, 0.06):
            yield Line(
                ((x + dx / 2, y + 0.02), (x + dx * 1.3, y - 0.11 + abs(dx) / 2)), "#3f6146", 0.02
            )


def _dunes(rng: Random) -> Marks:
    for x, y in (*_spots(rng, 9, 0.34), *_spots(rng, 5, 0.16)):
        yield Circle(x, y, 0.02, "#a3803c")


def _furrows(rng: Random) -> Marks:
    angle = rng.choice((0.3, 1.2, 2.2))
    for n in range(-3, 4):
        half = math.sqrt(0.17 - (n * 0.11) ** 2)
        yield Line(turned([(-half, n * 0.11), (half, n * 0.11)], angle), "#b39a45", 0.022)


def _rocks(rng: Random) -> Marks:
    rock = (-0.08, 0.05), (-0.05, -0.04), (0.02, -0.07), (0.08, 0), (0.06, 0.05)
    for x, y in _spots(rng, 5, 0.27):
        yield Poly(turned(rock, rng.uniform(-0.5, 0.5), x, y), "#9b917d", "#544c3e", 0.018)


def _ramparts(rng: Random) -> Marks:
    corners = ((math.tau * n / 12, 0.33 if n % 2 else 0.5) for n in range(12))
    yield Poly(
        tuple((r * math.cos(a), r * math.sin(a)) for a, r in corners), "#e9e2d0", "#4a443b", 0.05
    )
    yield Circle(0, 0, 0.13, "#8b8274", "#4a443b", 0.025)


class Look(NamedTuple):
    """A ground color, the marks on it, and words in a terrain's name that suggest them."""

    fill: str
    marks: Callable[[Random], Marks]
    words: str


LOOKS = {
    "clear": Look("#eeeccb", _grass, "open plain plains grass meadow land steppe"),
    "rough": Look("#d5cdb2", _rocks, "rocks broken rubble scrub badlands ruins crater"),
    "marsh": Look("#c3dac5", _reeds, "swamp bog fen mud"),
    "sand": Look("#f3e0a8", _dunes, "desert beach dunes salt"),
    "fields": Look("#e9dd9c", _furrows, "field farm crops vineyard"),
    "hills": Look("#d8bd86", _hills, "hill ridge heights slope"),
    "woods": Look("#a9c68b", _trees, "wood forest jungle orchard trees"),
    "town": Look("#e4d2b4", _houses, "city village hamlet port"),
    "fort": Look("#cfc8b4", _ramparts, "fortress castle redoubt bunker trench"),
    "mountains": Look("#a89f93", _peaks, "mountain peak peaks cliffs crags"),
    "water": Look("#86bbdc", _waves, "lake sea ocean river pond"),
}


def looks_of(terrains: Mapping[str, Terrain]) -> dict[str, str]:
    """Choose each terrain's look: its own, one that its name suggests, or one not yet taken."""
    found: dict[str, str] = {name: t.look for name, t in terrains.items() if t.look != "auto"}
    for name in (name for name in terrains if name not in found):
        words = set(name.split("-"))
        for key, look in LOOKS.items():
            if words & {key, *look.words.split()}:
                found[name] = key
    for name in (name for name in terrains if name not in found):
        order = list(LOOKS)[:: -1 if terrains[name].impassable else 1]
        found[name] = next((key for key in order if key not in found.values()), order[1])
    return found
