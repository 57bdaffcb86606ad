"""Stacked ipycanvas layers that repaint only what has changed."""

import math
from collections.abc import Container, Iterable, Sequence

from ipycanvas import Canvas
from ipycanvas.canvas import _CanvasManager

from hexnb.drawing.commands import Commands
from hexnb.drawing.scene import Rect, Shape, Stamp, extent

# Coordinates travel as 16-bit counts of quarter pixels, which also caps a canvas's side.
_FINE = 4
_LONGEST_SIDE = 6000
# Safari on a phone or a tablet draws nothing on a canvas much larger than this.
_MOST_PIXELS = 16e6


class Layers:
    """Canvases of one size, on a manager of their own so that no other canvas can break them."""

    def __init__(self, count: int) -> None:
        self._manager = _CanvasManager()
        self.canvases = [
            Canvas(width=1, height=1, _canvas_manager=self._manager) for _ in range(count)
        ]
        self._bounds, self._scale = Rect(0, 0, 1, 1), 0.0
        self._shown: list[Sequence[Shape] | None] = [None] * count

    def close(self) -> None:
        """Release the widgets."""
        for canvas in self.canvases:
            canvas.layout.close()
            canvas.close()
        self._manager.close()

    def forget(self) -> None:
        """Assume that the browser has lost the picture."""
        self._shown = [None] * len(self.canvases)

    def show(self, bounds: Rect, scale: float, layers: Sequence[Sequence[Shape]]) -> None:
        """Bring each canvas up to date with its shapes, in one message."""
        longest, area = max(bounds.width, bounds.height), bounds.width * bounds.height
        scale = min(scale, _LONGEST_SIDE / longest, math.sqrt(_MOST_PIXELS / area))
        if (bounds, scale) != (self._bounds, self._scale):
            self._bounds, self._scale = bounds, scale
            self.forget()
            for canvas in self.canvases:
                with canvas.hold_sync():
                    canvas.width = round(bounds.width * scale)
                    canvas.height = round(bounds.height * scale)
        commands = Commands()
        for canvas, old, new in zip(self.canvases, self._shown, layers, strict=True):
            if old is not new and old != new:
                with commands.on(canvas):
                    self._repaint(commands, old, new)
        commands.send(self._manager)
        self._shown = list(layers)

    def _repaint(
        self, commands: Commands, old: Sequence[Shape] | None, new: Sequence[Shape]
    ) -> None:
        box, scale = self._bounds, self._scale
        changed = set(old) ^ set(new) if old and new else set()
        if 0 < len(changed) < 60 and len(changed.intersection(new)) < 0.7 * len(new):
            dirty = dict.fromkeys(map(extent, changed))
            commands.add("beginPath")
            for rect in dirty:
                # Whole pixels, or the clip's soft edge would leave a seam.
                x, y = (math.floor((rect[i] - box[i]) * scale) - 1 for i in (0, 1))
                width, height = math.ceil(rect.width * scale), math.ceil(rect.height * scale)
                commands.add("rect", x, y, width + 3, height + 3)
            commands.add("clip")
            near = [Rect.around((rect[:2], rect[2:]), 3 / scale) for rect in dirty]
            new = _touching(new, near, changed)
        commands.add("clearRect", 0, 0, _LONGEST_SIDE, _LONGEST_SIDE)
        commands.add("scale", 1 / _FINE, 1 / _FINE)
        k = scale * _FINE
        commands.paint(new, -box.left * k, -box.top * k, k)


def _touching(
    shapes: Iterable[Shape], boxes: Sequence[Rect], whole: Container[Shape] = ()
) -> list[Shape]:
    """Keep what may show in some boxes. A neighbor that only grazes one is cut down to that."""
    kept: list[Shape] = []
    for shape in shapes:
        left, top, right, bottom = extent(shape)
        met = [b for b in boxes if left < b[2] and b[0] < right and top < b[3] and b[1] < bottom]
        if met and isinstance(shape, Stamp) and shape not in whole:
            x, y, k = shape.x, shape.y, shape.scale
            met = [Rect((a - x) / k, (b - y) / k, (c - x) / k, (d - y) / k) for a, b, c, d in met]
            kept.append(Stamp(tuple(_touching(shape.shapes, met)), x, y, k))
        elif met:
            kept.append(shape)
    return kept
