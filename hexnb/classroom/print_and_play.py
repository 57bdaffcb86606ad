"""A design's map and counters at their real size, as pages to cut up."""

from collections.abc import Iterator
from dataclasses import replace
from html import escape
from math import ceil
from typing import Any

from hexnb.drawing.scene import Picture, Rect, Stamp, extent
from hexnb.drawing.svg import to_svg
from hexnb.engine.state import State
from hexnb.presenter.base import Presenter

# In millimeters. A tile and its heading fit both A4 and Letter.
HEX, COUNTER = 19, 15
_TILE_WIDTH, _TILE_HEIGHT = 184, 240
_LONGEST_TRACK = 60


def pages(presenter: Presenter[Any], state: State[Any]) -> str:
    """Lay out the counters, a turn track, and then the map."""
    cut_outs = "".join(
        f"<figure>{_counter(face)}<figcaption>{escape(caption)}</figcaption></figure>"
        for face, caption in presenter.cut_outs(state)
    )
    last = min(state.setup.scenario.turn_limit or 0, state.turn + _LONGEST_TRACK - 1)
    track = "".join(f"<span>{turn}</span>" for turn in range(state.turn, last + 1))
    empty = presenter.picture(state.evolve(units={}, bodies={}))
    return (
        f'<div class="page" style="--counter:{COUNTER}mm"><h2>Counters</h2><p class="faint">'
        "Print at 100%, glue to card and cut out. "
        "Under each counter is where it starts. A reduced counter takes the place of its "
        f'unit after a loss.</p><div class="cut-outs">{cut_outs}</div>'
        f'{"<h2>Turn track</h2>" if track else ""}<div class="track">{track}</div></div>'
        f"{''.join(_tiles(empty))}"
    )


def _counter(face: Stamp) -> str:
    return to_svg(Picture(Rect(-0.56, -0.56, 0.56, 0.56), "#ffffff", face.shapes), 100)


def _tiles(picture: Picture) -> Iterator[str]:
    """Cut the map into equal parts, upright or on their sides, whichever takes fewer pages."""
    box = picture.bounds
    upright, sideways = (
        (ceil(box.width * HEX / width), ceil(box.height * HEX / height))
        for width, height in ((_TILE_WIDTH, _TILE_HEIGHT), (_TILE_HEIGHT, _TILE_WIDTH))
    )
    is_turned = sideways[0] * sideways[1] < upright[0] * upright[1]
    across, down = sideways if is_turned else upright
    width, height = box.width / across, box.height / down
    shapes = [(shape, extent(shape)) for shape in picture.shapes]
    for row in range(down):
        for column in range(across):
            left, top = box.left + column * width, box.top + row * height
            part = Rect(left, top, left + width, top + height)
            seen = tuple(shape for shape, span in shapes if span.meets(part))
            where = f": row {row + 1}, column {column + 1}. Trim it, and join it edge to edge."
            size = f"--width:{width * HEX:.1f}mm;--height:{height * HEX:.1f}mm"
            yield (
                f'<div class="page"><h2>Map{where if across * down > 1 else ""}</h2>'
                f'<div class="tile{" turned" if is_turned else ""}" style="{size}">'
                f"{to_svg(replace(picture, bounds=part, shapes=seen), 100)}</div></div>"
            )
