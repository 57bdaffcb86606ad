"""Which lesson sets which exercises, as the shipped notebooks themselves say."""

import json
import os
import re
from collections.abc import Collection
from functools import cache
from pathlib import Path
from typing import NamedTuple

from hexnb.files.shipped import bundled
from hexnb.lessons.record import Key

_SETS = re.compile(r'''exercise\(\s*"([\w-]+)",\s*"([\w-]+)"''')
_HEADING = re.compile(r"^# (.+)", re.MULTILINE)


class Lesson(NamedTuple):
    """A notebook that has exercises. Its course is its folder."""

    path: Path
    title: str
    exercises: tuple[Key, ...]

    @property
    def link(self) -> str | None:
        """The way from this kernel's folder to the user's copy, if there is one nearby."""
        here = Path.cwd()
        roots = (root for root in (here, *here.parents[:2]) if (root / self.path).is_file())
        root = next(roots, None)
        return Path(os.path.relpath(root / self.path, here)).as_posix() if root else None


@cache
def lessons() -> tuple[Lesson, ...]:
    """List them, course by course. An exercise belongs to the first that sets it."""
    found, taken = [], set[Key]()
    for path in sorted(bundled().glob("tutorials/[!.]*/*.ipynb")):
        cells = json.loads(path.read_bytes())["cells"]
        code, prose = (
            "\n".join("".join(cell["source"]) for cell in cells if cell["cell_type"] == kind)
            for kind in ("code", "markdown")
        )
        keys = tuple(key for key in dict.fromkeys(_SETS.findall(code)) if key not in taken)
        taken.update(keys)
        if keys:
            found.append(Lesson(path.relative_to(bundled()), _HEADING.findall(prose)[0], keys))
    return tuple(found)


def lesson_of(key: Key) -> Lesson | None:
    """Find the lesson that sets an exercise."""
    return next((lesson for lesson in lessons() if key in lesson.exercises), None)


def unfinished_from(lesson: Lesson, solved: Collection[Key]) -> Lesson | None:
    """Give this lesson if it has work left, or else the next of its course that has."""
    course = [other for other in lessons() if other.path.parent == lesson.path.parent]
    at = course.index(lesson)
    left = (other for other in (*course[at:], *course[:at]) if set(other.exercises) - {*solved})
    return next(left, None)
