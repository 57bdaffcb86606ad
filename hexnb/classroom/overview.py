"""What a teacher reads in a class's marks: who solved what, and what was hard."""

import csv
from collections import defaultdict
from collections.abc import Hashable, Sequence
from io import StringIO
from itertools import takewhile
from typing import NamedTuple

from hexnb.classroom.marking import Answer, Mark
from hexnb.engine.actions import Action, several
from hexnb.engine.history import Moment
from hexnb.files.spreadsheet import inert
from hexnb.lessons import courses
from hexnb.lessons.exercise import Exercise
from hexnb.lessons.record import Key

# From worst to best.
STANDINGS = (
    "not tried",
    "cannot be judged",
    "not solved",
    "solution shown",
    "with hints",
    "solved",
)


class Grid(NamedTuple):
    """Each student's standing at each exercise that anyone tried, in the order of the courses."""

    exercises: list[Key]
    students: dict[str, dict[Key, str]]

    def solved(self, student: str) -> int:
        """Count what a student solved before seeing any solution."""
        return sum(standing in STANDINGS[-2:] for standing in self.students[student].values())

    def as_csv(self) -> bytes:
        """Write a row for each student, in a form that spreadsheets open."""
        out = StringIO()
        rows = [["student", "solved", *(f"{game}: {name}" for game, name in self.exercises)]]
        for student, standings in self.students.items():
            cells = (standings.get(key, STANDINGS[0]) for key in self.exercises)
            rows.append([student, str(self.solved(student)), *cells])
        csv.writer(out).writerows(map(inert, row) for row in rows)
        return out.getvalue().encode("utf-8-sig")


def _key(mark: Mark) -> Key:
    return mark.row["game"], mark.row["exercise"]


def _standing(mark: Mark) -> str:
    row = mark.row
    if row.get("own_work"):
        return "with hints" if row["hints"] else "solved"
    if row["problem"]:
        return "cannot be judged"
    return "solution shown" if row["solution_shown"] else "not solved"


def _spellings(marks: Sequence[Mark]) -> dict[str, str]:
    """Map each name to one way of writing it, since a student may hand in twice."""
    names = [mark.row["student"] for mark in marks]
    first = {name.casefold(): name for name in reversed(names)}
    return {name: first[name.casefold()] for name in names}


def grid(marks: Sequence[Mark]) -> Grid:
    """Lay the marks out. Of two files with one name, the better counts."""
    read = [mark for mark in marks if "game" in mark.row]
    names = _spellings(read)
    students: dict[str, dict[Key, str]] = {name: {} for name in names.values()}
    for mark in (mark for mark in read if "exercise" in mark.row):
        own = students[names[mark.row["student"]]]
        own[_key(mark)] = max(
            _standing(mark), own.get(_key(mark), STANDINGS[0]), key=STANDINGS.index
        )
    tried = {key for own in students.values() for key in own}
    in_order = [key for lesson in courses.lessons() for key in lesson.exercises if key in tried]
    return Grid([*in_order, *sorted(tried - {*in_order})], students)


class Mistake(NamedTuple):
    """A wrong answer, and who gave it."""

    answer: Answer
    students: list[str]


class Difficulty(NamedTuple):
    """How a class fared at an exercise. Its mistakes come commonest first."""

    exercise: Exercise
    tried: int
    stumbled: int
    """How many gave a wrong answer, took a hint, or never solved it by themselves."""
    unsolved: int
    mistakes: list[Mistake]


def until_the_roll(end: Moment) -> list[Moment]:
    """List an answer's steps up to its first roll. What follows depends on the dice."""
    steps = end.story()[1:]
    unrolled = [*takewhile(lambda moment: not any(e.dice for e in moment.events), steps)]
    return steps[: len(unrolled) + 1]


def _likeness(answer: Answer) -> Hashable:
    """Tell answers apart by where units went and what they did, in any order and by any way."""

    def gist(action: Action) -> Hashable:
        to = action.to or action.path[-1:]
        return action.kind, several(to), frozenset(several(action.target)), action.choice

    actions = [action for moment in until_the_roll(answer.end) for action in moment.actions]
    return frozenset((unit, gist(a)) for a in actions for unit in several(a.unit))


def hardest(marks: Sequence[Mark]) -> list[Difficulty]:
    """List the exercises at which anyone stumbled, with the most unsolved first."""
    names, table, groups = _spellings(marks), grid(marks), defaultdict[Key, list[Mark]](list)
    for mark in marks:
        if mark.exercise:
            groups[_key(mark)].append(mark)
    found = []
    for key, group in groups.items():
        mistakes: dict[Hashable, Mistake] = {}
        for mark in group:
            for answer in mark.wrong:
                mistake = mistakes.setdefault(_likeness(answer), Mistake(answer, []))
                if (name := names[mark.row["student"]]) not in mistake.students:
                    mistake.students.append(name)
        standings = {name: own[key] for name, own in table.students.items() if key in own}
        erred = {name for mistake in mistakes.values() for name in mistake.students}
        stumbled = sum(s != "solved" or name in erred for name, s in standings.items())
        unsolved = sum(s not in STANDINGS[-2:] for s in standings.values())
        ranked = sorted(mistakes.values(), key=lambda mistake: -len(mistake.students))
        if stumbled and (task := group[0].exercise):
            found.append(Difficulty(task, len(standings), stumbled, unsolved, ranked))
    return sorted(found, key=lambda hard: (-hard.unsolved, -hard.stumbled))
