"""A replay as an animated GIF: the page's sprites and slides, pasted by Pillow."""

import math
from collections.abc import Iterable, Iterator, Sequence
from functools import cache, lru_cache
from io import BytesIO
from textwrap import wrap
from typing import NamedTuple

from PIL import Image

from hexnb.drawing.figures import arrow
from hexnb.drawing.png import to_cutout, to_image
from hexnb.drawing.scene import Circle, Line, Picture, Rect, Shape, Stamp, Text, extent
from hexnb.export.recording import Recording, Stop
from hexnb.presenter.base import Sheet
from hexnb.presenter.common import FIGHT
from hexnb.presenter.motion import Json
from hexnb.presenter.pictures import Sprite

MOST_BYTES, MOST_FRAMES = 8_000_000, 400
_WIDTH, _TALLEST_MAP, _CAPTION, _LARGEST_HEX = 720, 620, 100, 64
_SLIDE_FRAMES, _LETTERS = 5, 78
_NIGHT, _WHITE, _GOLD = "#1b2433", "#ffffff", "#ffd84d"


class _Frame(NamedTuple):
    """`share` is how far the slides have gone. At 1, the stop has been reached."""

    stop: Stop
    cast: Sequence[Sprite]
    share: float
    seconds: float


def to_gif(recording: Recording) -> bytes:
    """Draw the game, in fewer frames if that is what it takes to keep within `MOST_BYTES`."""
    painter, most = _Painter(recording), MOST_FRAMES
    while len(data := painter.encode([*_frames(recording.stops, most)])) > MOST_BYTES and most > 2:
        most = max(2, most // 2)
    return data


def _frames(stops: Sequence[Stop], most: int) -> Iterator[_Frame]:
    """A long game first loses its slides, and then stops at even intervals."""
    last = len(stops) - 1
    wanted = [n for n, stop in enumerate(stops) if n in (0, last) or {*stop.motion} - {"seconds"}]
    sliding = sum("slides" in stop.motion for stop in stops)
    between = max(0, min(_SLIDE_FRAMES, (most - len(wanted)) // (sliding or 1)))
    kept = {wanted[round(n * (len(wanted) - 1) / (most - 1))] for n in range(most)}
    cast: list[Sprite] = []
    for n, stop in enumerate(stops):
        cast = _changed(cast, stop.motion.get("first", {}))
        for i in range(between if "slides" in stop.motion else 0):
            yield _Frame(stop, cast, (i + 1) / (between + 1), 0.08)
        cast = _changed(cast, stop.motion.get("last", {}))
        if n in kept:
            yield _Frame(stop, cast, 1, {0: 1.5, last: 4}.get(n) or stop.motion["seconds"] + 0.3)


def _changed(cast: Iterable[Sprite], change: Json) -> list[Sprite]:
    return [*(s for s in cast if s not in change.get("drop", ())), *change.get("add", ())]


class _Painter:
    """Paints each sheet and sprite once, and pastes frames together from them."""

    def __init__(self, recording: Recording) -> None:
        self._recording = recording
        areas = [*map(recording.area, {stop.sheet for stop in recording.stops})]
        width, height = max(a.width for a in areas), max(a.height for a in areas)
        self._scale = min(_LARGEST_HEX, _WIDTH / width, _TALLEST_MAP / height)
        self._height = round(height * self._scale)
        self._terrain = lru_cache(maxsize=1)(self._paint_terrain)
        self._sprite = cache(self._paint_sprite)

    def encode(self, frames: Sequence[_Frame]) -> bytes:
        # With one palette for all, a frame need store only the pixels that change.
        samples = [*frames[:: len(frames) // 8 + 1], frames[-1]]
        strip = Image.new("RGB", (_WIDTH * len(samples), self._height + _CAPTION))
        for n, frame in enumerate(samples):
            strip.paste(self._paint(frame), (_WIDTH * n, 0))
        strip.paste(FIGHT, (0, 0, 99, 99))
        palette = strip.quantize(255, Image.Quantize.FASTOCTREE)
        images = (
            self._paint(f).quantize(palette=palette, dither=Image.Dither.NONE) for f in frames
        )
        file, times = BytesIO(), [round(1000 * frame.seconds) for frame in frames]
        next(images).save(file, "GIF", save_all=True, append_images=images, duration=times, loop=0)
        return file.getvalue()

    def _paint_terrain(self, sheet: Sheet) -> tuple[Image.Image, Rect]:
        left, top, right, bottom = self._recording.area(sheet)
        x, y = (left + right) / 2, (top + bottom) / 2
        across, down = _WIDTH / self._scale / 2, self._height / self._scale / 2
        box = Rect(x - across, y - down, x + across, y + down)
        return to_image(Picture(box, sheet.background, sheet.shapes), self._scale), box

    def _paint_sprite(self, name: str, width: float) -> Image.Image:
        stamp = Stamp(self._recording.pictures.shapes[name])
        return to_cutout(stamp.shapes, extent(stamp), self._scale * width / extent(stamp).width)

    def _paint(self, frame: _Frame) -> Image.Image:
        terrain, box = self._terrain(frame.stop.sheet)
        image = Image.new("RGB", (_WIDTH, self._height + _CAPTION))
        image.paste(terrain)

        def paste(cutout: Image.Image, left: float, top: float) -> None:
            at = round((left - box.left) * self._scale), round((top - box.top) * self._scale)
            image.paste(cutout, at, cutout)

        slides = frame.stop.motion.get("slides", ()) if frame.share < 1 else ()
        sprites = [*frame.cast, *(_slid(slide, frame.share) for slide in slides)]
        for sprite in sorted(sprites, key=lambda sprite: sprite.level):
            if box.meets(
                Rect(*sprite[1:3], sprite.left + sprite.width, sprite.top + sprite.height)
            ):
                paste(self._sprite(sprite.name, sprite.width), sprite.left, sprite.top)
        for mark in _fighting(frame.stop.motion):
            if box.meets(extent(mark)):
                room = extent(mark).within(box)
                paste(to_cutout([mark], room, self._scale), room.left, room.top)
        image.paste(_caption(self._recording, frame.stop), (0, self._height))
        return image


def _slid(slide: Json, share: float) -> Sprite:
    """Move a sprite part of the way along its slide."""
    sprite: Sprite = slide["sprite"]
    way = slide["way"]
    part, leg = math.modf(share * (len(way) - 1))
    (x0, y0), (ax, ay), (bx, by) = way[0], way[int(leg)], way[int(leg) + 1]
    x, y = ax + (bx - ax) * part, ay + (by - ay) * part
    return sprite._replace(left=sprite.left + x - x0, top=sprite.top + y - y0)


def _fighting(motion: Json) -> Iterator[Shape]:
    """Draw a scene's shots as arrows and rings, and its losses as crosses."""
    for start, end in motion.get("shots", ()):
        yield Stamp(
            (Circle(0, 0, 0.6, None, _WHITE, 0.16), Circle(0, 0, 0.6, None, FIGHT, 0.1)), *end
        )
        if math.dist(start, end) > 1.5:
            yield arrow([tuple(start), tuple(end)], FIGHT, 0.1, 0.6)
    for at in motion.get("losses", ()):
        strokes = ((-0.28, -0.28), (0.28, 0.28)), ((-0.28, 0.28), (0.28, -0.28))
        pens = (_WHITE, 0.22), (FIGHT, 0.14)
        yield Stamp(tuple(Line(stroke, *pen) for pen in pens for stroke in strokes), *at)


def _caption(recording: Recording, stop: Stop) -> Image.Image:
    """Write the turn, the score and what happened. Lengths here are in pixels."""
    presenter = recording.presenter
    standings = zip(recording.sides, stop.score, strict=True)
    score = "   ".join(f"{presenter.side_labels[side]} {points}" for side, points in standings)
    kinds = (*presenter.fights, *presenter.losses, *presenter.moves)
    events = [e for e in stop.events if e.kind in kinds] or stop.events
    words = stop.result or " ".join(e.text for e in events) or recording.title
    size = min(16, 1050 / (len(stop.heading) + len(score)))
    shapes = (
        Text(12, 17, stop.heading, size, _WHITE, True, "left"),
        Text(_WIDTH - 12, 17, score, size, _GOLD, True, "right"),
        *(
            Text(12, 42 + 20 * n, line, 15, _GOLD if stop.result else _WHITE, align="left")
            for n, line in enumerate(wrap(words, _LETTERS, max_lines=3, placeholder=" ..."))
        ),
    )
    return to_image(Picture(Rect(0, 0, _WIDTH, _CAPTION), _NIGHT, shapes), 1)
