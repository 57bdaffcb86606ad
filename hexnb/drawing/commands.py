"""Writes shapes as a batch of ipycanvas's drawing commands.

`Canvas`'s own methods write the same, but check and convert so much that a click felt slow.
"""

import json
from array import array
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import Any

from ipycanvas import Canvas
from ipycanvas.canvas import COMMANDS

from hexnb.drawing.scene import Circle, Line, Poly, Shape, Stamp, Text
from hexnb.drawing.svg import FONT

_FARTHEST = 32000
_POINTS, _LENGTHS = ({"dtype": "int16", "idx": n} for n in (0, 1))


class Commands:
    """One message in the making. Outlines in a row that look alike share a command."""

    def __init__(self) -> None:
        self._commands: list[Any] = []
        self._buffers: list[array[int]] = []
        self._settings: dict[str, object] = {}
        self._run: tuple[bool, str | None, str | None, int] | None = None
        self._points: list[int] = []
        self._lengths: list[int] = []

    def add(self, name: str, *arguments: object) -> None:
        """Call a method of the canvas."""
        self._commands.append((COMMANDS[name], arguments))

    @contextmanager
    def on(self, canvas: Canvas) -> Iterator[None]:
        """Draw on a canvas. It is always named, since a reloaded page has no current one."""
        self.add("switchCanvas", f"IPY_MODEL_{canvas.model_id}")
        self.add("save")
        self._settings = {}
        self._set(line_cap="round", line_join="round")
        yield
        self._end_run()
        self.add("restore")

    def send(self, manager: Any) -> None:
        """Hand the batch to the canvases' manager, unless it is empty."""
        if self._commands:
            text = json.dumps(self._commands, separators=(",", ":")).encode()
            manager.send({"dtype": "uint8"}, [text, *(b.tobytes() for b in self._buffers)])

    def paint(self, shapes: Iterable[Shape], x: float, y: float, k: float) -> None:
        """Draw shapes, scaled by `k` and then moved by `x` and `y`."""
        for s in shapes:
            if isinstance(s, Poly | Line):
                self._outline(s, x, y, k)
            elif isinstance(s, Stamp):
                self.paint(s.shapes, x + s.x * k, y + s.y * k, k * s.scale)
            else:
                self._end_run()
                if isinstance(s, Text):
                    self._text(s, x + s.x * k, y + s.y * k, s.size * k)
                else:
                    self._circle(s, x + s.x * k, y + s.y * k, k)

    def _set(self, **settings: object) -> None:
        for name, value in settings.items():
            if self._settings.get(name) != value:
                self._settings[name] = value
                self.add("set", Canvas.ATTRS[name], value)

    def _text(self, shape: Text, x: float, y: float, size: float) -> None:
        weight = "bold " if shape.bold else ""
        self._set(font=f"{weight}{round(size)}px {FONT}", text_align=shape.align)
        at = round(x), round(y + size * 0.36)
        if shape.halo:
            self._set(stroke_style=shape.halo, line_width=_whole(size / 4))
            self.add("strokeText", shape.text, *at)
        self._set(fill_style=shape.fill)
        self.add("fillText", shape.text, *at)

    def _circle(self, shape: Circle, x: float, y: float, k: float) -> None:
        # A negative radius would throw in the browser and stop this manager for good.
        circle = round(x), round(y), _whole(shape.radius * k)
        if shape.fill:
            self._set(fill_style=shape.fill)
            self.add("fillCircle", *circle)
        if shape.stroke:
            self._set(stroke_style=shape.stroke, line_width=_whole(shape.width * k))
            self.add("strokeCircle", *circle)

    def _outline(self, shape: Poly | Line, x: float, y: float, k: float) -> None:
        fill = shape.fill if isinstance(shape, Poly) else None
        style = isinstance(shape, Poly), fill, shape.stroke, _whole(shape.width * k)
        # A run is filled before it is stroked, which could change what covers what.
        if style != self._run or (fill and shape.stroke):
            self._end_run()
            self._run = style
        points = self._points
        for px, py in shape.points:
            points += round(x + px * k), round(y + py * k)
        self._lengths.append(len(shape.points))

    def _end_run(self) -> None:
        if not self._run:
            return
        closed, fill, stroke, width = self._run
        if fill:
            self._set(fill_style=fill)
            self._draw_run("fillPolygons")
        if stroke:
            self._set(stroke_style=stroke, line_width=width)
            self._draw_run("strokePolygons" if closed else "strokeLineSegments")
        self._run, self._points, self._lengths = None, [], []

    def _draw_run(self, name: str) -> None:
        try:
            buffers = [array("h", self._points)]
        except OverflowError:  # Far out on an endless map.
            buffers = [array("h", (max(-_FARTHEST, min(_FARTHEST, n)) for n in self._points))]
        lengths: object = self._lengths[0]
        if len(set(self._lengths)) > 1:
            lengths = _LENGTHS
            buffers.append(array("h", self._lengths))
        arguments = len(self._lengths), _POINTS, lengths
        self._commands.append((COMMANDS[name], arguments, len(buffers)))
        self._buffers += buffers


def _whole(length: float) -> int:
    return max(1, round(length))
