"""The shapes that scenes are made of. Lengths are in hexes; colors are #rrggbb or #rrggbbaa."""

import math
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import lru_cache
from typing import Literal, NamedTuple, TypeVar

from hexnb.engine.hexes import Point

_T = TypeVar("_T")
_KEPT = 1024


@dataclass(frozen=True, slots=True)
class Poly:
    """A closed outline."""

    points: tuple[Point, ...]
    fill: str | None = None
    stroke: str | None = None
    width: float = 0.02


@dataclass(frozen=True, slots=True)
class Line:
    """An open path with round ends and joints."""

    points: tuple[Point, ...]
    stroke: str
    width: float


@dataclass(frozen=True, slots=True)
class Circle:
    """A disc or a ring."""

    x: float
    y: float
    radius: float
    fill: str | None = None
    stroke: str | None = None
    width: float = 0.02


@dataclass(frozen=True, slots=True)
class Text:
    """One line of text, centered on `y`. A `halo` keeps it legible over a busy map."""

    x: float
    y: float
    text: str
    size: float
    fill: str
    bold: bool = False
    align: Literal["left", "center", "right"] = "center"
    halo: str | None = None


@dataclass(frozen=True, slots=True)
class Stamp:
    """Shapes drawn around their own origin, then scaled and moved."""

    shapes: tuple["Shape", ...]
    x: float = 0
    y: float = 0
    scale: float = 1

    def __hash__(self) -> int:
        # Layers are compared as sets on every click, and a place tells most stamps apart.
        return hash((self.x, self.y, len(self.shapes)))


Plain = Poly | Line | Circle | Text
Shape = Plain | Stamp


class Rect(NamedTuple):
    """A box on the page."""

    left: float
    top: float
    right: float
    bottom: float

    @classmethod
    def around(cls, points: Iterable[Point], margin: float = 0) -> "Rect":
        """Find the smallest box that holds the points, with a margin."""
        xs, ys = zip(*points, strict=True)
        return cls(min(xs) - margin, min(ys) - margin, max(xs) + margin, max(ys) + margin)

    @property
    def width(self) -> float:
        return self.right - self.left

    @property
    def height(self) -> float:
        return self.bottom - self.top

    def meets(self, other: "Rect") -> bool:
        """Say whether two boxes overlap."""
        across = self.left < other.right and other.left < self.right
        return across and self.top < other.bottom and other.top < self.bottom

    def within(self, other: "Rect") -> "Rect":
        """Cut this box down to another."""
        return Rect(*map(max, self[:2], other[:2]), *map(min, self[2:], other[2:]))


@dataclass(frozen=True)
class Picture:
    """A whole image: shapes from back to front, and a sentence for those who cannot see it."""

    bounds: Rect
    background: str
    shapes: tuple[Shape, ...]
    title: str = ""


def flatten(shapes: Iterable[Shape], x: float = 0, y: float = 0, k: float = 1) -> Iterator[Plain]:
    """Resolve stamps, scaling all by `k` and then moving it by `x` and `y`."""
    for s in shapes:
        if isinstance(s, Stamp):
            yield from flatten(s.shapes, x + s.x * k, y + s.y * k, k * s.scale)
        elif isinstance(s, Text):
            yield Text(
                x + s.x * k, y + s.y * k, s.text, s.size * k, s.fill, s.bold, s.align, s.halo
            )
        elif isinstance(s, Circle):
            yield Circle(x + s.x * k, y + s.y * k, s.radius * k, s.fill, s.stroke, s.width * k)
        else:
            points = tuple([(x + px * k, y + py * k) for px, py in s.points])
            if isinstance(s, Poly):
                yield Poly(points, s.fill, s.stroke, s.width * k)
            else:
                yield Line(points, s.stroke, s.width * k)


def per_drawing(work: Callable[[tuple[Shape, ...]], _T]) -> Callable[[tuple[Shape, ...]], _T]:
    """Cache a function of a stamp's shapes, first by identity, since hashing them all is slow."""
    by_value = lru_cache(maxsize=_KEPT)(work)
    # An entry holds on to its shapes, so no others can get their id.
    by_id: dict[int, tuple[tuple[Shape, ...], _T]] = {}

    def cached(shapes: tuple[Shape, ...]) -> _T:
        if (known := by_id.get(id(shapes))) is None:
            if len(by_id) >= _KEPT:
                by_id.clear()
            known = by_id[id(shapes)] = shapes, by_value(shapes)
        return known[1]

    return cached


@per_drawing
def _span(shapes: tuple[Shape, ...]) -> Rect:
    return Rect.around([c for box in map(extent, shapes) for c in (box[:2], box[2:])] or [(0, 0)])


def extent(shape: Shape) -> Rect:
    """Find a box that surely holds a shape."""
    if isinstance(shape, Stamp):
        (left, top, right, bottom), x, y, k = _span(shape.shapes), shape.x, shape.y, shape.scale
        return Rect(x + left * k, y + top * k, x + right * k, y + bottom * k)
    if isinstance(shape, Circle):
        return Rect.around([(shape.x, shape.y)], shape.radius + shape.width)
    if isinstance(shape, Text):
        half = shape.size * (len(shape.text) * (0.4 if shape.align == "center" else 0.8) + 0.3)
        return Rect(shape.x - half, shape.y - shape.size, shape.x + half, shape.y + shape.size)
    return Rect.around(shape.points, shape.width)


def turned(points: Iterable[Point], angle: float, x: float = 0, y: float = 0) -> tuple[Point, ...]:
    """Rotate points clockwise about the origin, by radians, and then move them."""
    cos, sin = math.cos(angle), math.sin(angle)
    return tuple((x + px * cos - py * sin, y + px * sin + py * cos) for px, py in points)
