"""A class's hand-ins, as a grade book."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Sequence
from functools import partial
from typing import TYPE_CHECKING

from hexnb.analysis.workers import progress_bar
from hexnb.classroom.marking import Mark, Marker
from hexnb.classroom.uploads import Upload, handed_in
from hexnb.files.spreadsheet import as_frame
from hexnb.lessons.exercise import Exercise
from hexnb.session.storage import FileName

if TYPE_CHECKING:
    import pandas as pd

Exercises = Iterable[Exercise | FileName] | None
# Types that allow a gap, since a game has no verdict and a damaged file has nothing.
_COLUMNS = {
    **{"student": "string", "game": "string", "exercise": "string", "passed": "boolean"},
    **{"hints": "Int64", "solution_shown": "boolean", "problem": "string", "own_work": "boolean"},
    **{"attempts": "Int64", "edits": "Int64", "forced_dice": "Int64", "played_by": "string"},
    **{"same_as": "string", "notes": "string", "file": "string"},
}


def grade(
    folder: FileName, exercises: Exercises = None, *, progress: bool = True
) -> "pd.DataFrame":
    """Judge the hand-ins in a folder or a zip: a row for each student's exercises and games.

    `exercises` are your own, or assignments' files. By default they are the working folder's.
    """
    with_bar = partial(progress_bar, unit="file", disable=not progress)
    return frame_of(marked(folder, exercises, with_bar))


def marked(
    folder: FileName, exercises: Exercises, counting: Callable[[list[Upload]], Iterable[Upload]]
) -> list[Mark]:
    """Mark every file, and note which of them share work."""
    uploads, marker = sorted(handed_in(folder)), Marker(exercises)
    marks = [mark for upload in counting(uploads) for mark in marker.marks(upload)]
    holders: dict[Hashable, dict[str, str]] = defaultdict(dict)
    for mark in marks:
        for trace in mark.traces:
            holders[trace][mark.row["file"]] = mark.row["student"]
    for mark in marks:
        others = {file: who for trace in mark.traces for file, who in holders[trace].items()}
        others.pop(mark.row["file"], None)
        mark.row["same_as"] = ", ".join(f"{who} ({file})" for file, who in sorted(others.items()))
    return sorted(marks, key=lambda mark: mark.row["student"].casefold())


def frame_of(marks: Sequence[Mark]) -> "pd.DataFrame":
    """Give the marks' rows as a table."""
    return as_frame([mark.row for mark in marks], _COLUMNS)
