"""Highlights and panels that look the same in every game."""

from collections.abc import Callable, Container, Iterable, Mapping, Sequence
from functools import cache

from hexnb.drawing.figures import arrow, plate, tag
from hexnb.drawing.scene import Circle, Line, Poly, Shape, Stamp, Text, turned
from hexnb.engine.actions import END_PHASE
from hexnb.engine.components import Components, read_data
from hexnb.engine.events import Event
from hexnb.engine.hexes import Grid, Point
from hexnb.engine.state import Setup
from hexnb.engine.words import listed
from hexnb.presenter.controls import Block, Note, Offer

GO, RISK, FIGHT, CHOSEN = "#12a150", "#e08a00", "#d92d20", "#00c8ff"
JUST_END_PHASE = Offer("End phase", [END_PHASE], primary=True)


def lit(grid: Grid, hexes: Iterable[str], color: str) -> list[Shape]:
    """Light hexes up as places to click."""
    outlines = [grid.corners(h, 0.88) for h in hexes]
    return [
        *(Poly(o, color + "50") for o in outlines),
        *(Poly(o, None, color, 0.05) for o in outlines),
    ]


def ring(face: Stamp, color: str) -> Stamp:
    """Frame a counter."""
    outline = plate(1.14, 1.14, 0.2)
    frames = Poly(outline, None, "#10151c", 0.16), Poly(outline, None, color, 0.1)
    return Stamp(frames, face.x, face.y, face.scale)


def swatch(label: str, color: str, marks: Iterable[Shape] = ()) -> Stamp:
    """Draw a patch of ground above its name, as large as a counter."""
    ground = Stamp((Poly(plate(1.1, 0.8, 0.06), color), *marks), 0, -0.13, 0.9)
    name = Text(0, 0.39, label[:12], min(0.26, 1.75 / len(label[:12])), "#10151c", True)
    return Stamp((Poly(plate(1.12, 1.12, 0.1), "#ffffff", "#10151c", 0.03), ground, name))


def done_mark(outline: tuple[Point, ...]) -> tuple[Shape, ...]:
    """Gray and tick a counter's face, to show that it has acted."""
    tick = Line(((0.27, 0.0), (0.35, 0.08), (0.48, -0.1)), "#ffffff", 0.06)
    return Poly(outline, "#80808060"), Circle(0.37, 0, 0.18, "#10151c"), tick


def pile(
    top: Stamp, height: int, outline: tuple[Point, ...], paper: str, corner: Point
) -> tuple[Shape, ...]:
    """Draw a stack: the top counter, a few edges beneath it, and a count in a free corner."""
    depths = range(min(height - 1, 2), 0, -1)
    edges = [Poly(turned(outline, 0, 0.07 * n, 0.07 * n), paper, "#10151c", 0.035) for n in depths]
    count = [tag(*corner, str(height), "#ffd84d", "#10151c", 0.38)] if height > 1 else []
    return (*edges, *top.shapes, *count)


def regrouped(stack: Sequence[str], chosen: Sequence[str], clicked: str) -> tuple[str, ...]:
    """From a whole stack a click singles one counter out; after that, clicks add and drop."""
    if clicked not in stack or len(chosen) == len(stack):
        return (clicked,)
    return tuple(name for name in stack if (name in chosen) != (name == clicked)) or (clicked,)


def trails(
    recent: Sequence[Event],
    kinds: Container[str],
    side: str | None,
    locate: Callable[[str], Point],
    colors: Mapping[str, str],
) -> list[Shape]:
    """Draw arrows for the other sides' latest moves, which are events of these kinds."""
    moves = [e for e in recent if e.kind in kinds and e.side != side and len(set(e.path)) > 1]
    return [
        arrow([locate(h) for h in event.path], colors[event.side or ""] + "90", 0.06, 0.5)
        for event in moves
        if event.turn == moves[-1].turn
    ]


def provenance(parts: Components, *path: str) -> Note:
    """Say where the values of a table come from."""
    marks = dict.fromkeys(parts.marks_under(*path).values())
    return Note(f"Values: {listed(marks)}.", "faint")


def marks_line(marks: Mapping[str, str], keys: Iterable[str]) -> str:
    """Say where each value on a counter comes from: "Printed: attack. Reconstructed: move."."""
    by_mark: dict[str, list[str]] = {}
    for key in keys:
        by_mark.setdefault(marks[key], []).append(key.replace("_", " "))
    return " ".join(f"{mark.capitalize()}: {', '.join(keys)}." for mark, keys in by_mark.items())


@cache
def read_art(package: str) -> dict[str, list[str]]:
    """Read a game's silhouettes."""
    return read_data(package, "art.toml")


def house_notes(setup: Setup) -> list[Block]:
    """List a game's house rules, to go before its own."""
    labels = setup.house.labels if setup.house else ()
    return [
        block
        for label in labels
        for block in (
            Note(f"House rule: {label.name}", "title"),
            Note(label.about or "It has no description."),
        )
    ]
