"""What a cell can draw on the map: in `board.marks`, `game.to_svg` and `game.to_png`."""

import math
from collections.abc import Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Any, SupportsFloat

from hexnb.drawing.figures import arrow, tag
from hexnb.drawing.scene import Circle, Picture, Poly, Rect, Shape, extent
from hexnb.engine.errors import HexnbError
from hexnb.engine.hexes import Point
from hexnb.engine.state import State
from hexnb.presenter.base import Presenter

__all__ = ["Arrow", "Heat", "Label", "Ring"]

_PINK, _INK, _PAPER = "#d6128c", "#10151c", "#ffffff"
_LONGEST_LABEL = 80


@dataclass(frozen=True)
class Arrow:
    """An arrow from one hex to another."""

    start: str
    end: str
    color: str = _PINK


@dataclass(frozen=True)
class Ring:
    """A ring around a hex."""

    hex: str
    color: str = _PINK


@dataclass(frozen=True)
class Label:
    """A few words, or a number, at a hex."""

    hex: str
    text: str | float
    color: str = _INK


@dataclass(frozen=True)
class Heat:
    """A tint that deepens with each hex's value, from 0 to 1 or as far as the values go.

    `values` is a dict or a pandas Series, and is kept as pairs.
    """

    values: Mapping[str, float] | tuple[tuple[str, float], ...]
    color: str = "#e0190f"

    def __post_init__(self) -> None:
        if hasattr(self.values, "items"):
            object.__setattr__(self, "values", tuple(self.values.items()))


Mark = Arrow | Heat | Label | Ring
Crop = str | Iterable[str] | None


def drawn(
    marks: object, presenter: Presenter[Any], state: State[Any], frame: Rect | None = None
) -> tuple[list[Shape], list[Shape]]:
    """Check marks, and draw what goes under the counters and what over. Labels keep in `frame`."""
    given = [marks] if isinstance(marks, Mark) else _listed(marks, "marks must be a list of marks")
    under: list[Shape] = []
    over: list[Shape] = []
    # Where a label would hide something, it stands above (-1) or below (1) instead.
    aside = {presenter.locate(state, piece.hex): -1 for piece in presenter.laid_out(state)}
    for mark in sorted(given, key=lambda mark: isinstance(mark, Label)):
        if not isinstance(mark, Mark):
            raise HexnbError(f"A mark is an Arrow, a Heat, a Label or a Ring, not {mark!r}.")
        color = _color(mark.color)
        if isinstance(mark, Heat):
            under += (_tint(presenter, state, h, color, share) for h, share in _shares(mark))
        elif isinstance(mark, Arrow):
            start, end = (_place(presenter, state, h) for h in (mark.start, mark.end))
            if start == end:
                raise HexnbError(f"An arrow needs two hexes, but both its ends are {mark.end}.")
            over += _arrow(start, end, color)
            aside[end] = 1 if start[1] < end[1] else -1
        elif isinstance(mark, Ring):
            x, y = _place(presenter, state, mark.hex)
            over += Circle(x, y, 0.58, None, _PAPER, 0.17), Circle(x, y, 0.58, None, color, 0.1)
        else:
            at, room = _place(presenter, state, mark.hex), frame or presenter.sheet(state).bounds
            over += _label(at, _words(mark.text), color, room, aside.get(at, 0))
    return under, over


def marked(presenter: Presenter[Any], state: State[Any], marks: object, crop: Crop) -> Picture:
    """Draw a position with marks on it, cut down to the units or to some hexes."""
    frame = _frame(presenter, state, crop)
    under, over = drawn(marks, presenter, state, frame)
    picture = presenter.picture(state, frame, under)
    return replace(picture, shapes=(*picture.shapes, *over))


def _frame(presenter: Presenter[Any], state: State[Any], crop: Crop) -> Rect:
    sheet = presenter.sheet(state).bounds
    if crop is None:
        return sheet
    if isinstance(crop, str) and crop == "units":
        points = [(piece.face.x, piece.face.y) for piece in presenter.laid_out(state)]
        points += (presenter.locate(state, h) for b in state.bodies.values() for h in b.hexes)
        # An endless map is drawn only in part.
        points = [point for point in points if sheet.meets(Rect(*point, *point))]
    else:
        hexes = _listed(crop, 'crop must be "units" or a list of hexes')
        points = [_place(presenter, state, h) for h in hexes]
    if not points:
        return sheet
    frame = Rect.around(points, 1.6)
    return frame if state.setup.map.endless else frame.within(sheet)


def _listed(items: object, rule: str) -> list[Any]:
    if isinstance(items, str) or not isinstance(items, Iterable):
        raise HexnbError(f"{rule}, not {items!r}.")
    return list(items)


def _place(presenter: Presenter[Any], state: State[Any], h: object) -> Point:
    hexmap = state.setup.map
    point = presenter.locate(state, hexmap.hex(h))
    # Some maps can name the hexes past their edge.
    if not hexmap.endless and not presenter.sheet(state).bounds.meets(Rect(*point, *point)):
        raise HexnbError(f"Hex {h} is not on the map ({hexmap.hexes[0]} to {hexmap.hexes[-1]}).")
    return point


def _color(color: object) -> str:
    from PIL.ImageColor import getrgb

    if isinstance(color, str):
        with suppress(ValueError):
            return "#" + bytes(getrgb(color)[:3]).hex()
    raise HexnbError(f"A color is a name like 'teal' or a code like '#d6128c', not {color!r}.")


def _shares(heat: Heat) -> list[tuple[str, float]]:
    """Put each hex's value on a scale from 0 to 1."""
    pairs = heat.values
    if not isinstance(pairs, tuple) or not all(isinstance(p, tuple) and len(p) == 2 for p in pairs):
        raise HexnbError(f"Heat takes a value for each hex, like {{'0812': 0.4}}, not {pairs!r}.")
    values = [(h, _number(h, value)) for h, value in pairs]
    low, high = min([0, *(v for _, v in values)]), max([1, *(v for _, v in values)])
    return [(h, (value / 2 - low / 2) / (high / 2 - low / 2)) for h, value in values]


def _number(h: object, value: object) -> float:
    with suppress(OverflowError, TypeError, ValueError):
        if not isinstance(value, str) and isinstance(value, SupportsFloat) and math.isfinite(value):
            return float(value)
    raise HexnbError(f"The heat of {h} must be a finite number, not {value!r}.")


def _tint(presenter: Presenter[Any], state: State[Any], h: str, color: str, share: float) -> Poly:
    grid, (x, y) = state.setup.map.grid, _place(presenter, state, h)
    # A box beside the map has no corners of its own, so every hex borrows those of the first.
    outline = tuple((x + dx, y + dy) for dx, dy in grid.corners("0000"))
    # The least value that is not nothing must still show.
    return Poly(outline, f"{color}{round(255 * (0.14 + 0.66 * share)) if share else 0:02x}")


def _words(text: object) -> str:
    if not isinstance(text, str | SupportsFloat):
        raise HexnbError(f"A label is text or a number, not {text!r}.")
    words = " ".join(str(text).split())
    if len(words) > _LONGEST_LABEL:
        raise HexnbError(f"A label has room for {_LONGEST_LABEL} characters, not {len(words)}.")
    return words


def _arrow(start: Point, end: Point, color: str) -> list[Shape]:
    """Draw an edged arrow that leaves the middle of each hex clear."""
    (ax, ay), (bx, by), gap = start, end, 0.3 / math.dist(start, end)
    ends = (ax + (bx - ax) * gap, ay + (by - ay) * gap), end
    return [arrow(ends, _PAPER, 0.17, 0.1), arrow(ends, color, 0.12, 0.18)]


def _label(at: Point, words: str, color: str, frame: Rect, aside: int) -> list[Shape]:
    """Write on a hex, or beside it with a pointer."""
    x, y = at
    red, green, blue = bytes.fromhex(color[1:])
    ink = _INK if 0.3 * red + 0.59 * green + 0.11 * blue > 150 else _PAPER
    pill = tag(x, y, words, color, ink, 0.32)
    half = extent(pill.shapes[0]).right
    if frame.meets(Rect(x, y, x, y)):
        pill = replace(pill, x=max(frame.left + half, min(x, frame.right - half)))
    if not aside:
        return [pill]
    if not frame.top < y + aside < frame.bottom:
        aside = -aside
    pointer = (x - 0.13, y + aside * 0.56), (x + 0.13, y + aside * 0.56), (x, y + aside * 0.3)
    return [replace(pill, y=y + aside * 0.74), Poly(pointer, color)]
