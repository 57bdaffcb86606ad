"""Small SVG pictures for a browser. They go by name, so that each is sent only once."""

from functools import lru_cache
from typing import NamedTuple

from hexnb.drawing.scene import Picture, Rect, Shape, Stamp, extent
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


@lru_cache(maxsize=1024)
def _painted(shapes: tuple[Shape, ...], box: Rect | None) -> tuple[str, str, Rect]:
    box = box or extent(Stamp(shapes))
    svg = to_svg(Picture(box, "#00000000", shapes), 100)
    return f"{derive(svg) >> 16:x}", svg, box


class Pictures(dict[str, str]):
    """The SVG of each picture that has been named."""

    def face(self, face: Stamp) -> str:
        """Name a picture of a counter by itself."""
        name, self[name], _ = _painted(face.shapes, _FACE)
        return name

    def sprite(self, stamp: Stamp, level: int) -> Sprite:
        """Name a picture of something on the map, and say where it goes."""
        name, self[name], box = _painted(stamp.shapes, None)
        k = stamp.scale
        place = stamp.x + box.left * k, stamp.y + box.top * k, box.width * k, box.height * k
        left, top, width, height = (round(length, 2) for length in place)
        return Sprite(name, left, top, width, height, level)
