"""Figures that every game draws: plates, arrows, tags, outlines and silhouettes."""

import math
from collections.abc import Collection, Iterable, Sequence
from functools import lru_cache
from itertools import pairwise

from hexnb.drawing.scene import Circle, Line, Poly, Shape, Stamp, Text, turned
from hexnb.engine.hexes import HexMap, Point


@lru_cache(maxsize=256)
def plate(width: float, height: float, corner: float, steps: int = 3) -> tuple[Point, ...]:
    """Outline a box about the origin. Its corners are round, or cut off if `steps` is 1."""
    points = []
    for quarter, (sx, sy) in enumerate(((1, 1), (-1, 1), (-1, -1), (1, -1))):
        x, y = sx * (width / 2 - corner), sy * (height / 2 - corner)
        for step in range(steps + 1):
            angle = math.pi / 2 * (quarter + step / steps)
            points.append((x + corner * math.cos(angle), y + corner * math.sin(angle)))
    return tuple(points)


def smooth(points: Sequence[Point], rounds: int = 2) -> tuple[Point, ...]:
    """Round a path's corners by cutting them (Chaikin), keeping its ends."""
    for _ in range(rounds):
        cuts = [
            (ax + (bx - ax) * t, ay + (by - ay) * t)
            for (ax, ay), (bx, by) in pairwise(points)
            for t in (0.25, 0.75)
        ]
        points = [points[0], *cuts, points[-1]]
    return tuple(points)


def arrow(points: Sequence[Point], color: str, width: float = 0.08, short: float = 0.36) -> Stamp:
    """Draw an arrow along two or more points, stopping `short` of the last."""
    return _arrow(tuple(points), color, width, short)


@lru_cache(maxsize=256)
def _arrow(points: tuple[Point, ...], color: str, width: float, short: float) -> Stamp:
    (ax, ay), (bx, by) = points[-2:]
    angle, head = math.atan2(by - ay, bx - ax), width * 2.8
    tip, neck = turned([(-short, 0), (-short - head * 0.8, 0)], angle, bx, by)
    barbs = turned([(0, 0), (-head, head * 0.6), (-head, -head * 0.6)], angle, *tip)
    return Stamp((Line(smooth([*points[:-1], neck], 1), color, width), Poly(barbs, color)))


def tag(
    x: float, y: float, text: str, fill: str, ink: str = "#ffffff", size: float = 0.28
) -> Stamp:
    """Draw a few characters on a pill."""
    height = size * 1.3
    outline = plate(max(height, size * (0.62 * len(text) + 0.5)), height, height / 2)
    return Stamp((Poly(outline, fill, ink, size / 12), Text(0, 0, text, size, ink, True)), x, y)


def border(hexmap: HexMap, hexes: Collection[str], color: str, width: float) -> list[Poly]:
    """Trace the edge of a region."""
    return [Poly(loop, None, color, width) for loop in _loops(hexmap, hexes)]


def region(hexmap: HexMap, hexes: Collection[str], color: str) -> list[Poly]:
    """Tint and outline a large area, more lightly than hex by hex."""
    loops = _loops(hexmap, hexes)
    # One polygon visits each loop and comes back the same way. Holes wind backward, so stay clear.
    tour = tuple(point for loop in loops for point in (*loop, loop[0], loops[0][0]))
    tint = [Poly(tour, color + "22")] if tour else []
    return [*tint, *(Poly(loop, None, color, 0.09) for loop in loops)]


def _loops(hexmap: HexMap, hexes: Collection[str]) -> list[tuple[Point, ...]]:
    """Walk around each part of a region and each hole in it, keeping the region on one hand."""
    inside = set(hexes)
    rim = (h for h in inside if not inside.issuperset(_beyond(hexmap, h)))
    sides = {(h, n) for h in rim for n in range(6) if _beyond(hexmap, h)[n] not in inside}
    loops = []
    for h, n in sorted(sides):
        loop = []
        while (h, n) in sides:
            sides.remove((h, n))
            loop.append(hexmap.grid.corners(h)[n])
            ahead = _beyond(hexmap, h)[(n + 1) % 6]
            h, n = (ahead, (n - 1) % 6) if ahead in inside else (h, (n + 1) % 6)
        if loop:
            loops.append(tuple(loop))
    return loops


@lru_cache(maxsize=1 << 12)
def _beyond(hexmap: HexMap, h: str) -> tuple[str, ...]:
    return tuple(hexmap.toward(h, n) for n in range(6))


@lru_cache(maxsize=1 << 10)
def hatch(x: float, y: float, color: str) -> Stamp:
    """Stripe a hex, so that it stands out without relying on color."""
    stripes = (
        ((-0.36, 0.08), (0.08, -0.36)),
        ((-0.3, 0.3), (0.3, -0.3)),
        ((-0.08, 0.36), (0.36, -0.08)),
    )
    return Stamp(tuple(Line(stripe, color, 0.045) for stripe in stripes), x, y)


def silhouette(strokes: Iterable[str], ink: str, paper: str) -> tuple[Shape, ...]:
    """Read a drawing on a 100 by 100 square into shapes on a unit square about the origin.

    "P x,y ..." is a polygon, "C radius x,y" a disc and "L width x,y ..." a line.
    A small letter draws in the paper's color, to cut a detail out.
    """
    shapes: list[Shape] = []
    for stroke in strokes:
        letter, *words = stroke.split()
        color = ink if letter.isupper() else paper
        pairs = (word.split(",") for word in words if "," in word)
        points = tuple((float(x) / 100 - 0.5, float(y) / 100 - 0.5) for x, y in pairs)
        if letter in "Pp":
            shapes.append(Poly(points, color))
        elif letter in "Cc":
            shapes.append(Circle(*points[0], float(words[0]) / 100, color))
        else:
            shapes.append(Line(points, color, float(words[0]) / 100))
    return tuple(shapes)


def pennant(x: float, y: float) -> Stamp:
    """Plant a flag in a hex, tall enough to show from behind a counter."""
    # Blue within white within black shows on lava, grass, water and ice alike.
    dark, light, blue = "#10151c", "#ffffff", "#1447e6"
    pole, cloth = ((0.0, 0.0), (0.0, -0.85)), ((0.0, -0.88), (0.54, -0.66), (0.0, -0.44))
    shapes = (
        Circle(0, 0, 0.15, light, dark, 0.03),
        Line(pole, light, 0.14),
        Poly(cloth, light, dark, 0.13),
        Poly(cloth, blue, light, 0.07),
        Line(pole, dark, 0.06),
        Circle(0, 0, 0.09, blue),
    )
    return Stamp(shapes, x, y + 0.05)
