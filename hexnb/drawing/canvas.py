"""The ipycanvas painter: stacked layers that repaint only what has changed."""

import math
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from itertools import groupby
from typing import Any

import numpy as np
from ipycanvas import Canvas
from ipycanvas.canvas import _CanvasManager

from hexnb.drawing.scene import Circle, Line, Plain, Poly, Rect, Shape, Text, extent, flatten
from hexnb.drawing.svg import FONT

# Coordinates travel as 16-bit counts of quarter pixels, which also caps a canvas's side.
_FINE = 4
_LONGEST_SIDE = 6000
_MOST_PIXELS = 9e6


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
        with self._frame():
            for canvas, old, new in zip(self.canvases, self._shown, layers, strict=True):
                if old is not new and old != new:
                    self._repaint(canvas, old, new)
        self._shown = list(layers)

    @contextmanager
    def _frame(self) -> Iterator[None]:
        """Batch as `hold_canvas` does, but survive an exception and a page reload."""
        manager = self._manager
        # A reloaded page has no current canvas, so each frame must name its first one.
        manager._current_canvas, manager._caching = None, True
        try:
            yield
            manager.flush()
        finally:
            manager._caching, manager._commands_cache, manager._buffers_cache = False, [], []

    def _repaint(self, canvas: Any, old: Sequence[Shape] | None, new: Sequence[Shape]) -> None:
        box, scale = self._bounds, self._scale
        changed = set(old or ()) ^ set(new)
        canvas.save()
        if old is None or not 0 < len(changed) < min(60, 0.7 * len(new)):
            canvas.clear()
        else:
            dirty = [extent(shape) for shape in changed]
            canvas.begin_path()
            for rect in dirty:
                # Whole pixels, or the clip's soft edge would leave a seam.
                x, y = (math.floor((rect[i] - box[i]) * scale) - 1 for i in (0, 1))
                canvas.rect(
                    x, y, math.ceil(rect.width * scale) + 3, math.ceil(rect.height * scale) + 3
                )
            canvas.clip()
            canvas.clear()
            near = [Rect.around((rect[:2], rect[2:]), 3 / scale) for rect in dirty]
            new = [shape for shape in new if any(map(extent(shape).meets, near))]
        canvas.scale(1 / _FINE)
        k = scale * _FINE
        _Pen(canvas).paint(flatten(new, -box.left * k, -box.top * k, k))
        canvas.restore()


def _style(shape: Plain) -> object:
    """Group shapes that one command can draw without changing what covers what."""
    if isinstance(shape, Line):
        return Line, shape.stroke, shape.width
    if isinstance(shape, Poly) and not (shape.fill and shape.stroke):
        return Poly, shape.fill, shape.stroke, shape.width
    return id(shape)


class _Pen:
    """Draws on one canvas, and sends a setting only when it changes."""

    def __init__(self, canvas: Any) -> None:
        self.canvas = canvas
        self.settings: dict[str, object] = {}
        self.set(line_cap="round", line_join="round")

    def set(self, **settings: object) -> None:
        for name, value in settings.items():
            if self.settings.get(name) != value:
                self.settings[name] = value
                setattr(self.canvas, name, value)

    def stroke_with(self, color: str, width: float) -> None:
        self.set(stroke_style=color, line_width=max(1, round(width)))

    def paint(self, shapes: Iterable[Plain]) -> None:
        for _, group in groupby(list(shapes), _style):
            batch = list(group)
            first = batch[0]
            if isinstance(first, Text):
                self.text(first)
            elif isinstance(first, Circle):
                self.circle(first)
            else:
                self.outlines(first, [s.points for s in batch if isinstance(s, Poly | Line)])

    def text(self, shape: Text) -> None:
        self.set(font=f"{'bold ' * shape.bold}{round(shape.size)}px {FONT}", text_align=shape.align)
        at = round(shape.x), round(shape.y + shape.size * 0.36)
        if shape.halo:
            self.stroke_with(shape.halo, shape.size / 4)
            self.canvas.stroke_text(shape.text, *at)
        self.set(fill_style=shape.fill)
        self.canvas.fill_text(shape.text, *at)

    def circle(self, shape: Circle) -> None:
        # A negative radius would throw in the browser and stop this manager for good.
        circle = round(shape.x), round(shape.y), max(1, round(shape.radius))
        if shape.fill:
            self.set(fill_style=shape.fill)
            self.canvas.fill_circle(*circle)
        if shape.stroke:
            self.stroke_with(shape.stroke, shape.width)
            self.canvas.stroke_circle(*circle)

    def outlines(self, style: Poly | Line, paths: list[Any]) -> None:
        flat = np.array([point for path in paths for point in path])
        points = flat.round().clip(-32000, 32000).astype(np.int16)
        lengths = np.array([len(path) for path in paths], dtype=np.int16)
        if isinstance(style, Poly) and style.fill:
            self.set(fill_style=style.fill)
            self.canvas.fill_polygons(points, lengths)
        if style.stroke:
            self.stroke_with(style.stroke, style.width)
            closed = isinstance(style, Poly)
            (self.canvas.stroke_polygons if closed else self.canvas.stroke_line_segments)(
                points, lengths
            )
