"""Small SVG pictures for a browser. They go by name, so that each is sent only once."""

from typing import NamedTuple

from hexnb.drawing.scene import Picture, Rect, Shape, Stamp, extent, per_drawing
from hexnb.drawing.svg import to_svg
from hexnb.engine.dice import derive

_FACE = Rect(-0.66, -0.66, 0.66, 0.66)


class Sprite(NamedTuple):
    """A picture in its place on the map. Those on a higher `level` cover the others."""

    name: str
    left: float
    top: float
    width: float
    height: float
    level: int


def _painted(shapes: tuple[Shape, ...], box: Rect) -> tuple[str, str, Rect]:
    svg = to_svg(Picture(box, "#00000000", shapes), 100)
    return f"{derive(svg) >> 16:x}", svg, box


_as_face = per_drawing(lambda shapes: _painted(shapes, _FACE))
_as_sprite = per_drawing(lambda shapes: _painted(shapes, extent(Stamp(shapes))))


class Pictures(dict[str, str]):
    """The SVG of each picture that has been named."""

    def face(self, face: Stamp) -> str:
        """Name a picture of a counter by itself."""
        name, self[name], _ = _as_face(face.shapes)
        return name

    def sprite(self, stamp: Stamp, level: int) -> Sprite:
        """Name a picture of something on the map, and say where it goes."""
        name, self[name], box = _as_sprite(stamp.shapes)
        k = stamp.scale
        left, top = round(stamp.x + box.left * k, 2), round(stamp.y + box.top * k, 2)
        return Sprite(name, left, top, round(box.width * k, 2), round(box.height * k, 2), level)
