"""The SVG painter."""

import re
from html import escape

from hexnb.drawing.scene import Circle, Line, Picture, Plain, Text, extent, flatten

FONT = "Helvetica, Arial, 'Liberation Sans', sans-serif"
_ANCHORS = {"left": "start", "center": "middle", "right": "end"}
_NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


def to_svg(picture: Picture, scale: float = 44) -> str:
    """Paint a picture at so many pixels to a hex."""
    box = picture.bounds
    width, height = round(box.width * scale), round(box.height * scale)
    visible = (shape for shape in picture.shapes if extent(shape).meets(box))
    shapes = flatten(visible, -box.left * scale, -box.top * scale, scale)
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" '
        f'viewBox="0 0 {width} {height}" font-family="{FONT}" stroke-linecap="round" '
        f'stroke-linejoin="round" role="img"><title>{_text(picture.title)}</title>'
        f'<rect width="100%" height="100%" fill="{picture.background}"/>'
        f"{''.join(map(_element, shapes))}</svg>"
    )


def _text(text: str) -> str:
    return escape(_NOT_XML.sub("", text))


def _paint(name: str, color: str | None) -> str:
    # Many viewers outside a browser do not read eight-digit colors.
    if color and len(color) == 9:
        return f' {name}="{color[:7]}" {name}-opacity="{int(color[7:], 16) / 255:.2f}"'
    return f' {name}="{color or "none"}"'


def _element(shape: Plain) -> str:
    if isinstance(shape, Text):
        start = (
            f'<text x="{shape.x:.1f}" y="{shape.y + shape.size * 0.36:.1f}" '
            f'font-size="{shape.size:.1f}" text-anchor="{_ANCHORS[shape.align]}"'
        ) + (' font-weight="bold"' if shape.bold else "")
        end = f">{_text(shape.text)}</text>"
        halo = f'{start}{_paint("stroke", shape.halo)} stroke-width="{shape.size / 4:.1f}"{end}'
        return f"{halo if shape.halo else ''}{start}{_paint('fill', shape.fill)}{end}"
    style = _paint("fill", None if isinstance(shape, Line) else shape.fill)
    if shape.stroke:
        style += f'{_paint("stroke", shape.stroke)} stroke-width="{shape.width:.1f}"'
    if isinstance(shape, Circle):
        return f'<circle cx="{shape.x:.1f}" cy="{shape.y:.1f}" r="{shape.radius:.1f}"{style}/>'
    points = " ".join(f"{x:.1f},{y:.1f}" for x, y in shape.points).replace(".0", "")
    return f'<{"polyline" if isinstance(shape, Line) else "polygon"} points="{points}"{style}/>'
