"""The picture that stands in for a board where no kernel is running."""

from dataclasses import replace
from textwrap import wrap

from hexnb.board import coaching
from hexnb.board.session import BoardSession
from hexnb.drawing.png import to_png
from hexnb.drawing.scene import Poly, Rect, Shape, Text
from hexnb.engine.state import S

NO_KERNEL = "Run the notebook to play."
_LINE = 0.42
_LETTERS_TO_A_HEX = 5.6


def framing(session: BoardSession, state: S, small: bool) -> Rect:
    """Frame the counters and an exercise's flags: closely, on a small board."""
    presenter = session.presenter
    flags = [(flag.x, flag.y) for flag in coaching.flags(session)]
    return presenter.home(state, flags, 1.9 if small else presenter.elbow_room)


def snapshot(session: BoardSession, small: bool, note: str) -> bytes:
    """Draw the position with a caption. Being stored in the notebook, it shows no secrets."""
    presenter, exercise = session.presenter, session.table.exercise
    public = session.table.position().observe(None).state
    home = framing(session, public, small)
    spare = max(0, 11 - home.width) / 2
    frame = home._replace(left=home.left - spare, right=home.right + spare)
    goal = f"Goal: {exercise.goal}" if exercise else ""
    lines = [*wrap(goal, int(frame.width * _LETTERS_TO_A_HEX)), note]
    bottom = frame.bottom + _LINE * len(lines) + 0.16
    band = (
        (frame.left, frame.bottom),
        (frame.right, frame.bottom),
        (frame.right, bottom),
        (frame.left, bottom),
    )
    caption: list[Shape] = [Poly(band, "#1b2433")]
    for n, line in enumerate(lines):
        ink = "#b4bfd0" if n == len(lines) - 1 else "#ffffff"
        y = frame.bottom + 0.08 + _LINE * (n + 0.5)
        caption.append(Text(frame.left + 0.2, y, line, 0.31, ink, align="left"))
    picture = presenter.picture(public, frame._replace(bottom=bottom), coaching.flags(session))
    shapes = (*picture.shapes, *caption)
    return to_png(replace(picture, shapes=shapes), 46 if small else 40, small=True)
