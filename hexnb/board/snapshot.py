"""The picture that stands in for a board where no kernel is running."""

from dataclasses import replace
from textwrap import wrap

from hexnb.board import coaching
from hexnb.board.session import Desk
from hexnb.drawing.png import to_png
from hexnb.drawing.scene import Poly, Rect, Shape, Text
from hexnb.engine.state import S

_LINE = 0.42
_LETTERS_TO_A_HEX = 5.6


def framing(desk: Desk, state: S, small: bool) -> Rect:
    """Frame the counters and an exercise's flags: closely, on a small board."""
    presenter = desk.presenter
    flags = [(flag.x, flag.y) for flag in coaching.flags(desk)]
    return presenter.home(state, flags, 1.9 if small else presenter.elbow_room)


def snapshot(desk: Desk, small: bool) -> bytes:
    """Draw the position with a caption. Being stored in the notebook, it shows no secrets."""
    presenter, public = desk.presenter, desk.game._rules.seen(desk.game._state, None)
    home = framing(desk, public, small)
    spare = max(0, 11 - home.width) / 2
    box = home._replace(left=home.left - spare, right=home.right + spare)
    goal = f"Goal: {desk.exercise.goal}" if desk.exercise else ""
    lines = [*wrap(goal, int(box.width * _LETTERS_TO_A_HEX)), "Run the notebook to play."]
    bottom = box.bottom + _LINE * len(lines) + 0.16
    band = (box.left, box.bottom), (box.right, box.bottom), (box.right, bottom), (box.left, bottom)
    caption: list[Shape] = [Poly(band, "#1b2433")]
    for n, line in enumerate(lines):
        ink = "#b4bfd0" if n == len(lines) - 1 else "#ffffff"
        y = box.bottom + 0.08 + _LINE * (n + 0.5)
        caption.append(Text(box.left + 0.2, y, line, 0.31, ink, align="left"))
    picture = presenter.picture(public, box._replace(bottom=bottom), coaching.flags(desk))
    shapes = (*picture.shapes, *caption)
    return to_png(replace(picture, shapes=shapes), 46 if small else 40, small=True)
