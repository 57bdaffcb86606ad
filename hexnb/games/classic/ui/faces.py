"""Counters, with the standard military symbols. Sides differ in tone and shape as well as color."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import lru_cache

from hexnb.drawing.figures import plate, smooth, tag
from hexnb.drawing.scene import Circle, Line, Poly, Shape, Stamp, Text, turned
from hexnb.engine.hexes import Point
from hexnb.games.classic.rules.aftermath import Question
from hexnb.games.classic.rules.components import UNKNOWN, Counter
from hexnb.games.classic.rules.state import State, Unit, number_of, reduced
from hexnb.games.classic.ui.map_sheet import GOLD, SMALL, star
from hexnb.presenter.common import done_mark

_DARK = "#14181f"
_NAMED = {
    "red": "#b8322a",
    "blue": "#2f6db5",
    "green": "#3a7d44",
    "gold": "#b98a10",
    "yellow": "#b98a10",
    "gray": "#646b73",
    "grey": "#646b73",
    "orange": "#c8641b",
    "purple": "#7448a8",
    "brown": "#7a5230",
    "black": "#2b2e33",
}
# The frame of a symbol reaches this far from its middle.
_X, _Y = 0.27, 0.175
# How much of a hex a counter fills, and its smallest print.
SIZE = 0.76
_SMALL = SMALL / SIZE + 0.001


@dataclass(frozen=True)
class Livery:
    """How one side's counters look."""

    color: str
    paper: str
    ink: str
    outline: tuple[Point, ...]
    barred: bool


def liveries(sides: tuple[str, ...], given: Mapping[str, str]) -> dict[str, Livery]:
    """Dress each side in the color that the design gives it or names it after, or in a free one."""
    colors = {side: given.get(side) or _NAMED.get(side) for side in sides}
    spare = (color for color in dict.fromkeys(_NAMED.values()) if color not in colors.values())
    found = {}
    for n, side in enumerate(sides):
        color = colors[side] or next(spare)
        rgb = [int(color[i : i + 2], 16) for i in (1, 3, 5)]
        # Every other side is pale, and the rest dark enough for white ink.
        dim = min(1, 105 / max(0.3 * rgb[0] + 0.59 * rgb[1] + 0.11 * rgb[2], 1))
        tone = (round(c + (255 - c) * 0.62 if n % 2 else c * dim) for c in rgb)
        paper = "#" + "".join(f"{c:02x}" for c in tone)
        outline = plate(1, 1, 0.1) if n < 2 else plate(1, 1, 0.22, 1)
        found[side] = Livery(color, paper, _DARK if n % 2 else "#ffffff", outline, n > 1)
    return found


def _symbol(name: str) -> list[Shape]:
    def line(*points: Point) -> Line:
        return Line(points, _DARK, 0.035)

    slash, back = line((-_X, _Y), (_X, -_Y)), line((-_X, -_Y), (_X, _Y))
    track = Poly(plate(0.38, 0.19, 0.095), None, _DARK, 0.035)
    wing = smooth([(0, 0.15), (0.03, 0.06), (0.09, 0.06), (0.12, 0.15)], 1)
    prongs = (line((x, -0.06), (x, 0.07)) for x in (-0.15, 0, 0.15))
    hook = smooth([(-0.13, 0.02), (-0.08, 0.13), (0.08, 0.13), (0.13, 0.02)], 1)
    marks: dict[str, list[Shape]] = {
        "infantry": [slash, back],
        "cavalry": [slash],
        "artillery": [Circle(0, 0, 0.075, _DARK)],
        "armor": [track],
        "mechanized": [slash, back, track],
        "airborne": [slash, back, line(*wing), line(*turned(wing, 0, -0.12, 0))],
        "mountain": [slash, back, Poly(((-0.09, _Y), (0, 0.05), (0.09, _Y)), _DARK)],
        "engineer": [line((-0.15, -0.06), (0.15, -0.06)), *prongs],
        "anti-tank": [line((-_X, _Y), (0, -_Y), (_X, _Y))],
        "headquarters": [Text(0, 0, "HQ", _SMALL, _DARK, True)],
        "supply": [line((-_X, 0.08), (_X, 0.08))],
        "naval": [line((0, -0.12), (0, 0.12)), line((-0.07, -0.06), (0.07, -0.06)), line(*hook)],
        "air": [Poly(((-0.17, -0.08), (0.17, 0.08), (0.17, -0.08), (-0.17, 0.08)), _DARK)],
        "blank": [],
    }
    frame = (-_X, -_Y), (_X, -_Y), (_X, _Y), (-_X, _Y)
    return [Poly(frame, "#fbf7ea"), *marks[name], Poly(frame, None, _DARK, 0.04)]


def face(livery: Livery, counter: Counter, losses: int = 0, number: str = "") -> Stamp:
    """Draw a counter: its symbol, then attack, defense and move. Range and steps go beside it."""
    attack, defend = (reduced(n, counter.steps, losses) for n in (counter.attack, counter.defend))
    values = f"{attack}-{defend}-{counter.move}"
    steps = counter.steps, losses
    return _face(livery, counter.symbol, values, counter.range, steps, counter.vital, number)


@lru_cache(maxsize=1024)
def _face(
    livery: Livery,
    symbol: str,
    values: str,
    reach: int,
    steps: tuple[int, int],
    vital: bool,
    number: str,
) -> Stamp:
    ink, (total, losses) = livery.ink, steps
    shapes: list[Shape] = [
        Poly(turned(livery.outline, 0, 0.04, 0.06), "#00000055"),
        Poly(livery.outline, livery.paper, _DARK, 0.03),
        Stamp(tuple(_symbol(symbol)), 0.08 if number[1:] and reach < 2 else 0, -0.17),
        Text(0, 0.27, values, max(_SMALL, min(0.33, 1.65 / len(values))), ink, True),
    ]
    if livery.barred:
        shapes.append(Line(((-0.42, 0.07), (0.42, 0.07)), ink, 0.05))
    if number:
        shapes.append(Text(-0.345 if number[1:] else -0.385, -0.17, number, _SMALL, ink, True))
    if reach > 1:
        shapes.append(Text(0.385, -0.17, str(reach), _SMALL, ink, True))
        shapes.append(Line(((0.32, -0.32), (0.385, -0.38), (0.45, -0.32)), ink, 0.03))
    for n in range(total if total > 1 else 0):
        x = (n - (total - 1) / 2) * 0.14
        shapes.append(Circle(x, -0.425, 0.048, ink if n < total - losses else None, ink, 0.02))
    if vital:
        shapes.append(star(0.3, -0.36, 0.15, GOLD))
    return Stamp(tuple(shapes))


def face_of(state: State, livery: Livery, unit: Unit) -> Stamp:
    """Draw a unit as it stands."""
    if unit.kind == UNKNOWN:
        return Stamp(
            (
                Poly(livery.outline, livery.paper, _DARK, 0.03),
                Text(0, 0, "?", 0.6, livery.ink, True),
            )
        )
    shapes = face(livery, state.counter(unit), unit.losses, number_of(unit)).shapes
    frame = state.stack[-1] if state.stack else None
    is_asked = isinstance(frame, Question) and unit.id in frame.units
    if unit.side == state.phasing and (unit.moved or unit.fought) and not is_asked:
        shapes += done_mark(livery.outline)
    if not state.in_supply(unit):
        strike = Line(((-0.56, 0.1), (-0.3, -0.14)), "#c4161c", 0.05)
        shapes += (Stamp((tag(-0.43, -0.02, "S", "#ffffff", "#14181f", 0.3), strike), 0, -0.4),)
    return Stamp(shapes)
