"""Exercises that are solved by clicks or by code, and handed in. See `docs/teaching.md`."""

from typing import TYPE_CHECKING

from hexnb.lessons.catalog import assignment, exercise, exercises
from hexnb.lessons.exercise import Exercise
from hexnb.lessons.handing_in import hand_in

if TYPE_CHECKING:
    from hexnb.board.progress import Progress
    from hexnb.classroom.grading import Exercises
    from hexnb.session.storage import FileName

__all__ = ["Exercise", "assignment", "exercise", "exercises", "grade_book", "hand_in", "progress"]


def progress() -> "Progress":
    """Show what is solved and what comes next, with Hand in and Upload."""
    from hexnb.board.progress import Progress

    return Progress()


def grade_book(folder: "FileName", exercises: "Exercises" = None) -> None:
    """Show a class's grid, its hardest exercises and its games, from what `hexnb.grade` finds."""
    from IPython.display import display

    from hexnb.board.grade_book import GradeBook

    # Shown first, so that its progress bar is seen.
    display(book := GradeBook(folder, exercises))  # type: ignore[no-untyped-call]
    book.grade()
