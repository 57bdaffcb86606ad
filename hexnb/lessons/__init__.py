"""Exercises that are solved by clicks or by code, and handed in. See `docs/teaching.md`."""

from typing import TYPE_CHECKING

from hexnb.lessons.catalog import assignment, exercise, exercises
from hexnb.lessons.exercise import Exercise
from hexnb.lessons.handing_in import hand_in

if TYPE_CHECKING:
    from hexnb.board.progress import Progress

__all__ = ["Exercise", "assignment", "exercise", "exercises", "hand_in", "progress"]


def progress() -> "Progress":
    """Show what is solved and what comes next, with Hand in and Upload."""
    from hexnb.board.progress import Progress

    return Progress()
