"""The PNG painter, for pictures that must show where no widget can."""

from collections.abc import Iterable
from functools import lru_cache
from io import BytesIO

from PIL import Image, ImageChops, ImageDraw, ImageFont

from hexnb.drawing.scene import Circle, Line, Picture, Plain, Rect, Shape, Text, extent, flatten

# Pillow does not smooth edges, so paint large and shrink.
_OVERSAMPLE = 2
_LONGEST_SIDE = 2400
_ANCHORS = {"left": "lm", "center": "mm", "right": "rm"}


def to_png(picture: Picture, scale: float = 44, *, small: bool = False) -> bytes:
    """Paint a picture at so many pixels to a hex. `small` trades colors for a shorter file."""
    image, file = to_image(picture, scale), BytesIO()
    (image.quantize(96, Image.Quantize.FASTOCTREE) if small else image).save(file, "PNG")
    return file.getvalue()


def to_image(picture: Picture, scale: float) -> Image.Image:
    """Paint a picture for Pillow to work on."""
    box = picture.bounds
    k = min(scale, _LONGEST_SIDE / max(box.width, box.height)) * _OVERSAMPLE
    size = max(1, round(box.width * k)), max(1, round(box.height * k))
    image = Image.new("RGB", size, picture.background)
    pen = ImageDraw.Draw(image, "RGBA")
    visible = (shape for shape in picture.shapes if extent(shape).meets(box))
    for shape in flatten(visible, -box.left * k, -box.top * k, k):
        _paint(pen, shape)
    return image.reduce(_OVERSAMPLE)


def to_cutout(shapes: Iterable[Shape], box: Rect, scale: float) -> Image.Image:
    """Paint shapes on a clear background."""
    # Pillow blends only onto what is opaque. What shows through differs on black and on white.
    shapes = tuple(shapes)
    black, white = (to_image(Picture(box, ground, shapes), scale) for ground in ("black", "white"))
    alpha = ImageChops.invert(ImageChops.subtract(white, black).convert("L"))
    return Image.merge("RGBa", (*black.split(), alpha)).convert("RGBA")


@lru_cache(maxsize=64)
def _font(size: int, bold: bool) -> ImageFont.FreeTypeFont:
    """Ask matplotlib for the font that it ships, since Pillow's own has no accented letters."""
    from matplotlib.font_manager import FontProperties, findfont

    path = findfont(FontProperties(family="DejaVu Sans", weight="bold" if bold else "normal"))
    return ImageFont.truetype(str(path), max(size, 1))


def _paint(pen: ImageDraw.ImageDraw, shape: Plain) -> None:
    if isinstance(shape, Text):
        at, font, anchor = (
            (shape.x, shape.y),
            _font(round(shape.size), shape.bold),
            _ANCHORS[shape.align],
        )
        text = " ".join(shape.text.splitlines())
        if shape.halo:
            pen.text(at, text, shape.halo, font, anchor, stroke_width=round(shape.size / 7))
        pen.text(at, text, shape.fill, font, anchor)
        return
    width = max(1, round(shape.width))
    if isinstance(shape, Circle):
        r = shape.radius + (shape.width / 2 if shape.stroke else 0)
        square = (shape.x - r, shape.y - r, shape.x + r, shape.y + r)
        pen.ellipse(square, shape.fill, shape.stroke, width if shape.stroke else 0)
    elif isinstance(shape, Line):
        pen.line(shape.points, shape.stroke, width, "curve")
        if width > 3 and len(shape.stroke) == 7:
            for x, y in (shape.points[0], shape.points[-1]):
                r = width / 2 - 0.5
                pen.ellipse((x - r, y - r, x + r, y + r), shape.stroke)
    else:
        if shape.fill:
            pen.polygon(shape.points, shape.fill)
        if shape.stroke:
            pen.line((*shape.points, shape.points[0]), shape.stroke, width, "curve")
