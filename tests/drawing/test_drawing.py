"""Outlines of regions, and the commands that are written for ipycanvas."""

import json
from io import BytesIO
from random import Random

import numpy as np
import pytest
from ipycanvas import Canvas
from ipycanvas.canvas import COMMANDS, _CanvasManager
from PIL import Image

import hexnb
from hexnb.drawing.canvas import Layers
from hexnb.drawing.commands import Commands
from hexnb.drawing.figures import border, pennant, region
from hexnb.drawing.png import to_png
from hexnb.drawing.scene import Circle, Line, Picture, Poly, Rect, Stamp, Text


def test_a_region_with_islands_and_holes_tints_its_own_hexes_and_no_others():
    hexmap, rng = hexnb.new("hack-and-sack").map, Random(1)
    inside = {h for h in hexmap.hexes if rng.random() < 0.6}
    bounds = Rect.around(map(hexmap.grid.center, hexmap.hexes), 1)
    tint = region(hexmap, inside, "#000000")[:1]
    image = Image.open(BytesIO(to_png(Picture(bounds, "#ffffff", tuple(tint)), 30)))

    def is_tinted(h):
        x, y = hexmap.grid.center(h)
        x, y = round((x - bounds.left) * 30), round((y - bounds.top) * 30)
        return np.median(np.array(image.crop((x - 8, y - 8, x + 8, y + 8)))) < 240

    assert set(filter(is_tinted, hexmap.hexes)) == inside
    sides = sum(hexmap.toward(h, n) not in inside for h in inside for n in range(6))
    assert sum(len(loop.points) for loop in border(hexmap, inside, "#000000", 1)) == sides


def decoded(buffers):
    """Read a batch as the browser does, with each array in its place."""
    text, *arrays = buffers
    for name, arguments, *count in json.loads(bytes(text)):
        own, arrays = arrays[: sum(count)], arrays[sum(count) :]
        yield (
            name,
            [
                np.frombuffer(own[a["idx"]], a["dtype"]).tolist() if isinstance(a, dict) else a
                for a in arguments
            ],
        )


def test_the_commands_are_those_that_ipycanvas_would_write():
    manager, sent = _CanvasManager(), []
    manager.send = lambda _, buffers: sent.append(list(decoded(buffers)))
    canvas, commands = Canvas(_canvas_manager=manager), Commands()
    triangle, square = ((0, 0), (1, 0), (0, 1)), ((0, 0), (1, 0), (1, 1), (0, 9999))
    shapes = Poly(triangle, "#ff0000"), Poly(square, "#ff0000"), Circle(1, 1, -1, "#ff0000")
    with commands.on(canvas):
        commands.paint([*shapes, Stamp((Line(triangle, "#0000ff", 0.1),), 1, 1, 2)], 0, 0, 10)
    commands.send(manager)

    manager._caching = True
    canvas.save()
    canvas.line_cap, canvas.line_join, canvas.fill_style = "round", "round", "#ff0000"
    points = [(0, 0), (10, 0), (0, 10), (0, 0), (10, 0), (10, 10), (0, 32000)]
    canvas.fill_polygons(np.array(points), np.array([3, 4]))
    canvas.fill_circle(10, 10, 1)
    canvas.stroke_style, canvas.line_width = "#0000ff", 2
    canvas.stroke_line_segments(np.array([[(10, 10), (30, 10), (10, 30)]]))
    canvas.restore()
    manager.flush()
    assert sent[0] == sent[1]


def test_a_change_repaints_only_those_parts_of_a_neighbor_that_it_touches():
    def counter(x, y, name):
        ends = (Text(side, 0, name + end, 0.1, "#000000") for side, end in ((-1, "W"), (1, "E")))
        return Stamp((Stamp(tuple(ends), scale=0.5),), x, y, 2)

    layers, sent = Layers(1), []
    layers._manager.send = lambda _, buffers: sent.append(list(decoded(buffers)))
    still = [counter(2, 1, "a"), counter(6, 1, "c"), counter(4, 5, "d")]
    for name in "bB":
        layers.show(Rect(0, 0, 8, 8), 50, [[*still, counter(4, 1, name)]])
    written = [arguments[0] for name, arguments in sent[1] if name == COMMANDS["fillText"]]
    assert written == ["aE", "cW", "BW", "BE"]


@pytest.mark.parametrize("ground", ["#ffb020", "#e8531a", "#dcebc0", "#9cc8ec", "#ffffff"])
def test_a_flags_cloth_stands_out_on_lava_grass_water_and_ice(ground):
    def brightness(pixel):
        return sum(w * (c / 255) ** 2.2 for w, c in zip((0.21, 0.72, 0.07), pixel, strict=True))

    picture = Picture(Rect(-1, -1, 1, 1), ground, (pennant(0, 0),))
    image = Image.open(BytesIO(to_png(picture, 50))).convert("RGB")
    cloth, around = (brightness(image.getpixel(at)) + 0.05 for at in ((60, 19), (5, 5)))
    assert around / cloth > 1.8
