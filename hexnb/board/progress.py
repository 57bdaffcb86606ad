"""A student's page: what is solved, what comes next, and handing it in."""

import re
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from itertools import groupby
from typing import Any

import anywidget
from traitlets import Dict

from hexnb.board.buttons import Json
from hexnb.board.host import HomeCells, static
from hexnb.engine.errors import HexnbError, InvalidFile
from hexnb.engine.words import counted
from hexnb.files import homework
from hexnb.files.homework import Entry
from hexnb.lessons import courses, handing_in, record
from hexnb.lessons.courses import Lesson
from hexnb.lessons.record import Key
from hexnb.session import autosave, storage

_GAMES_OFFERED = 8
# A course, a number and a subject, as in "Design a wargame 2: the rules".
_TITLE = re.compile(r"(.*?),? (\d+)[:.] (.*)")


class ProgressPage:
    """Describes the page and does what its buttons ask, for its own widget and for the launcher."""

    def __init__(self, download: Callable[[str, bytes], None]) -> None:
        self._download, self._name, self._said = download, "", ("", "")

    def take(self, message: Mapping[str, Any], buffers: Sequence[Any] = ()) -> None:
        """Handle one message."""
        try:
            if buffers:
                self.upload(bytes(buffers[0]), str(message["name"]))
            elif message["t"] == "hand in":
                self._hand_in(homework.checked_name(message["student"]), message["games"])
            elif message["t"] == "start afresh":
                record.set_aside()
                self._name, self._said = "", ("done", "The list is clear for the next student.")
        except (HexnbError, OSError) as error:
            self._said = "problem", str(error)

    def upload(self, raw: bytes, name: str) -> None:
        """Carry on from a hand-in."""
        try:
            if (found := storage.read_hand_in(raw)) is None:
                raise InvalidFile("It is not a file that Hand in made.")
            handing_in.carry_on(found)
        except InvalidFile as error:
            raise InvalidFile(f"{name}: {error}") from None
        self._name = found.name
        exercises = counted(len({entry.key for entry in found.work}), "exercise")
        games = f" and {counted(len(found.games), 'game')}" if found.games else ""
        again = "Start a lesson, or start it again, to get its boards back."
        self._said = "done", f"Welcome back, {found.name}. That had {exercises}{games}. {again}"

    def _hand_in(self, student: str, chosen: Sequence[str]) -> None:
        games = [storage.read(save.path) for save in autosave.recent() if save.path.name in chosen]
        if not (games or record.read()):
            raise HexnbError("There is nothing to hand in yet. Try an exercise, or tick a game.")
        name = handing_in.file_name(student)
        self._download(name, handing_in.packed(student, games))
        self._name = student
        self._said = "done", f"Your browser has downloaded {name}. Send that file to your teacher."

    def describe(self) -> Json:
        """Give the page as it now stands."""
        tone, text = self._said
        saves = autosave.recent()[:_GAMES_OFFERED]
        games = [{"key": save.path.name, "label": save.label} for save in saves]
        return {
            **ticks(),
            "form": {"student": self._name, "games": games},
            "said": {"tone": tone, "text": text},
        }


def ticks() -> Json:
    """Describe each course's lessons and exercises, and the lesson to carry on with."""
    entries = list[Entry]()
    with suppress(HexnbError):  # Hand in says why.
        entries = record.read()
    solved, tried = record.solved(entries), dict.fromkeys(entry.key for entry in reversed(entries))

    def tick(key: Key) -> Json:
        return {
            "name": key[1],
            "is": "solved" if key in solved else "tried" if key in tried else "new",
        }

    def row(lesson: Lesson) -> Json:
        parts = _TITLE.fullmatch(lesson.title)
        title = f"{parts[2]}. {parts[3][:1].upper()}{parts[3][1:]}" if parts else lesson.title
        return {"title": title, "link": lesson.link, "ticks": [*map(tick, lesson.exercises)]}

    listed = []
    for folder, group in groupby(courses.lessons(), lambda lesson: lesson.path.parent.name):
        lessons = list(group)
        parts = _TITLE.fullmatch(lessons[0].title)
        title = parts[1] if parts else folder.capitalize()
        listed.append({"title": title, "lessons": [*map(row, lessons)]})
    if others := [key for key in tried if not courses.lesson_of(key)]:
        rows = [{"title": key[1], "link": None, "ticks": [tick(key)]} for key in others]
        listed.append({"title": "From your teacher", "lessons": rows})
    begun = filter(None, map(courses.lesson_of, tried))
    then = next(filter(None, (courses.unfinished_from(lesson, solved) for lesson in begun)), None)
    return {
        "summary": f"{counted(len(solved), 'exercise')} solved",
        "courses": listed,
        "next": then and {"title": then.title, "link": then.link},
    }


class Progress(anywidget.AnyWidget):
    """What `hexnb.lessons.progress` shows."""

    _esm = static("dom.js", "notebook.js", "progress.js", "progress-widget.js")
    _css = static("board.css", "progress.css")
    _page = Dict().tag(sync=True)

    def __init__(self) -> None:
        self._own = ProgressPage(lambda name, data: self.send({"name": name}, [data]))
        self._cells = HomeCells(self.close)
        super().__init__(_page=self._own.describe())
        self.on_msg(lambda _, message, buffers: self._receive(message, buffers))
        self._cells.note()

    def __repr__(self) -> str:
        return f"<progress: {self._page['summary']}>"

    def close(self) -> None:
        """Release the widget."""
        if self.comm is not None:
            self._cells.forget()
            self.layout.close()
        super().close()

    def _receive(self, message: Mapping[str, Any], buffers: Sequence[Any] = ()) -> None:
        self._own.take(message, buffers)
        self._page = self._own.describe()
