"""The teacher's page: a grid of the class, what to look into, the hardest exercises, the games."""

from base64 import b64encode
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from html import escape
from pathlib import Path
from typing import Any

import anywidget
import ipywidgets as w

from hexnb.board.host import HomeCells, static
from hexnb.board.widget import Board
from hexnb.classroom import grading, overview
from hexnb.classroom.marking import OWN_COPY, Mark
from hexnb.classroom.overview import Difficulty, Grid, Mistake
from hexnb.classroom.uploads import Upload
from hexnb.engine.actions import several
from hexnb.engine.errors import HexnbError
from hexnb.engine.words import counted, listed
from hexnb.marks import Arrow, Ring
from hexnb.session import storage
from hexnb.session.game import Game
from hexnb.session.starting import resume

_SIGNS = dict(zip(overview.STANDINGS, ("", "?", "\u2717", "S", "h", "\u2713"), strict=True))
_HARDEST, _MISTAKES = 8, 5


class _AddFiles(anywidget.AnyWidget):
    _esm = static("dom.js", "add-files.js")
    _css = static("grade-book.css")


class GradeBook(w.VBox):  # type: ignore[misc]
    """What `hexnb.lessons.grade_book` shows."""

    def __init__(self, folder: storage.FileName, exercises: grading.Exercises) -> None:
        self._folder, self._exercises = storage.as_path(folder), exercises
        self._made: list[Any] = []
        self._cells = HomeCells(self.close)
        self._said = w.HTML()
        self._bar = w.IntProgress(description="Grading")
        self._add = _AddFiles()
        self._again = w.Button(description="Grade again")
        self._add.on_msg(lambda _, message, buffers: self._receive(message, buffers))
        self._arriving = bytearray()
        self._again.on_click(lambda _: self.grade())
        self._add.layout.display = "none" if self._folder.is_file() else None
        self._top = w.HBox([self._add, self._again, self._bar, self._said])
        super().__init__([self._top])
        self.add_class("hexnb-grade-book")
        self._cells.note()

    def __repr__(self) -> str:
        return "<grade book>"

    def close(self) -> None:
        """Release its widgets and its boards."""
        if self.comm is not None:
            self._cells.forget()
            self._made += [*self._top.children, self._top]
            self._clear()
        super().close()

    def _clear(self) -> None:
        while self._made:
            self._made.pop().close()

    def _receive(self, message: Mapping[str, Any], buffers: Sequence[Any]) -> None:
        """Take a piece of a file."""
        self._arriving[message["at"] :] = buffers[0]
        if len(self._arriving) < message["size"]:
            return
        # An assignment is the teacher's own, and answers are judged by it.
        folder = Path() if message["name"].lower().endswith(".toml") else self._folder
        try:
            _keep(folder, message["name"], bytes(self._arriving))
        except (HexnbError, OSError) as error:
            self._said.value = escape(str(error))
        else:
            if message["is_last"]:
                self.grade()
        self._arriving.clear()

    def _counting(self, uploads: list[Upload]) -> Iterator[Upload]:
        self._bar.max, self._bar.layout.display = max(1, len(uploads)), None
        for self._bar.value, upload in enumerate(uploads):
            yield upload

    def grade(self) -> None:
        """Read the folder again."""
        try:
            marks = grading.marked(self._folder, self._exercises, self._counting)
        except HexnbError as error:
            self._said.value = escape(str(error))
            return
        finally:
            self._bar.layout.display = "none"
        self._clear()
        files = counted(len({mark.row["file"] for mark in marks}), "file")
        self._said.value = escape(f"{files} in {self._folder}.")
        parts = [*self._parts(marks)] if marks else []
        self._made += parts
        self.children = [self._top, *parts]

    def _parts(self, marks: list[Mark]) -> Iterator[Any]:
        table = overview.grid(marks)
        details = grading.frame_of(marks).to_csv(index=False).encode("utf-8-sig")
        links = _link("grades.csv", table.as_csv()), _link("details.csv", details)
        yield w.HTML(f"<h3>Who solved what</h3>{_grid(table)}<p>{' &middot; '.join(links)}</p>")
        if worries := _worries(marks):
            yield w.HTML(f"<h3>To look into</h3>{worries}")
        if hard := overview.hardest(marks)[:_HARDEST]:
            yield w.HTML(f"<h3>The hardest exercises</h3>{_hardest(hard)}")
            wrong = {
                f"{h.exercise.name}, answer {n}: {counted(len(m.students), 'student')}": (h, m)
                for h in hard
                for n, m in enumerate(h.mistakes[:_MISTAKES], 1)
            }
            if wrong:
                yield self._chooser("Wrong answer", wrong, lambda pair: _mistake(*pair), 0)
        games = [mark for mark in marks if mark.game]
        if games:
            yield w.HTML(f"<h3>Games</h3>{_games(games)}")
            titles = {f"{n}. {mark.row['student']}": mark for n, mark in enumerate(games, 1)}
            yield self._chooser("Watch", titles, _game, None)

    def _chooser(self, label: str, choices: dict[str, Any], show: Any, first: int | None) -> Any:
        menu = w.Dropdown(options=list(choices), index=first, description=label)
        menu.layout.width, menu.style.description_width = "max-content", "initial"
        box = w.VBox([menu])

        def draw(change: object = None) -> None:
            old, new = box.children[1:], show(choices[menu.value]) if menu.value else ()
            box.children = [menu, *new]
            self._made += new
            for widget in old:
                widget.close()

        menu.observe(draw, "value")
        draw()
        self._made.append(menu)
        return box


def _keep(folder: Path, name: str, data: bytes) -> None:
    """Store an upload. Two students' files may have one name, and both are kept."""
    folder.mkdir(parents=True, exist_ok=True)
    first = path = folder / Path(name.replace("\\", "/")).name
    for number in range(2, 1000):
        if not path.exists() or path.read_bytes() == data:
            break
        path = first.with_stem(f"{first.stem}-{number}")
    storage.write(path, data)


def _link(name: str, data: bytes) -> str:
    href = f"data:text/csv;base64,{b64encode(data).decode()}"
    return f'<a download="{name}" href="{href}">Download {name}</a>'


def _table(head: Iterable[str], rows: Iterable[Iterable[object]]) -> str:
    def line(tag: str, cells: Iterable[object]) -> str:
        return f"<tr>{''.join(f'<{tag}>{escape(str(cell))}</{tag}>' for cell in cells)}</tr>"

    return f"<table>{line('th', head)}{''.join(line('td', row) for row in rows)}</table>"


def _grid(table: Grid) -> str:
    def cell(student: str, name: str, standing: str) -> str:
        tip, kind = escape(f"{student}, {name}: {standing}"), standing.replace(" ", "-")
        return f'<td class="hexnb-is-{kind}" title="{tip}">{_SIGNS[standing]}</td>'

    head = "".join(f"<th><span>{escape(name)}</span></th>" for _, name in table.exercises)
    rows = "".join(
        f"<tr><th>{escape(student)}</th><td>{table.solved(student)}</td>"
        + "".join(cell(student, key[1], own.get(key, "not tried")) for key in table.exercises)
        + "</tr>"
        for student, own in table.students.items()
    )
    key = " &nbsp; ".join(
        f"<b>{sign}</b> {words}" for words, sign in reversed(_SIGNS.items()) if sign
    )
    top = f"<tr><th></th><th><span>Solved, of {len(table.exercises)}</span></th>{head}</tr>"
    return f'<div class="hexnb-grid"><table>{top}{rows}</table></div><p>{key}</p>'


def _worries(marks: list[Mark]) -> str:
    found: dict[tuple[str, str], list[str]] = defaultdict(list)
    for row in (mark.row for mark in marks):
        who = row["student"] if "game" in row else row["file"]
        worries = {
            row["problem"]: row["problem"],
            f"The same work is in the file of {row['same_as']}.": row["same_as"],
            "The position was edited.": row.get("edits"),
            "Dice were forced.": row.get("forced_dice"),
            OWN_COPY: OWN_COPY in row.get("notes", ""),
        }
        for worry in (worry for worry, is_so in worries.items() if is_so):
            found[who, worry].append(row.get("exercise", "a game" if "game" in row else ""))
    rows = (
        (who, worry, listed(where) if len(where) <= 3 else f"{len(where)} of its rows")
        for (who, worry), where in found.items()
    )
    return _table(("Student", "What", "Where"), rows) if found else ""


def _hardest(hard: list[Difficulty]) -> str:
    head = "Exercise", "Tried it", "Not solved", "Erred or needed help", "Goal"
    return _table(
        head, ((h.exercise.name, h.tried, h.unsolved, h.stumbled, h.exercise.goal) for h in hard)
    )


def _games(games: list[Mark]) -> str:
    def players(mark: Mark) -> str:
        assert mark.game
        steps: dict[str, dict[str, int]] = defaultdict(lambda: defaultdict(int))
        for decision in mark.game.tips[mark.game.line].decisions():
            steps[decision.side][decision.by[:20] or "unknown"] += 1
        return "; ".join(
            f"{side}: {listed(f'{n} by {by}' for by, n in counts.items() if by != 'pass')}"
            for side, counts in steps.items()
        )

    rows = (
        (f"{n}. {m.row['student']}", m.row["notes"], players(m)) for n, m in enumerate(games, 1)
    )
    return _table(("Student", "Game", "Who took its decisions"), rows)


def _mistake(hard: Difficulty, mistake: Mistake) -> list[Any]:
    """Show an answer as it stood before its dice, with an arrow for each order."""
    terms, steps = hard.exercise.judge.terms, overview.until_the_roll(mistake.answer.end)
    still = next((m for m in reversed(steps) if not any(e.dice for e in m.events)), None)
    game = Game(terms.start.fork(still or terms.start.timeline.now, terms.start.seed))
    marks: list[Arrow | Ring] = [Ring(h) for h in hard.exercise.flags]
    for step in terms.orders(steps):
        assert step.before
        state = step.before.state
        where = {name: piece.hex for name, piece in (*state.units.items(), *state.bodies.items())}
        for action in step.actions:
            ends = [*several(action.to or action.path[-1:]), *several(action.target)]
            color = {"color": "#d92d20"} if action.target else {}
            pairs = ((where.get(u), where.get(e, e)) for u in several(action.unit) for e in ends)
            on_map = (p for p in pairs if p[0] != p[1] and all(h in state.map for h in p))
            marks += [Arrow(str(start), end, **color) for start, end in on_map]
    board: Board = game.board(terms.side, small=True)
    board.marks = marks
    given, said = listed(mistake.students), mistake.answer.message
    return [w.HTML(f"<p><b>{escape(given)}.</b> Check says: {escape(said)}</p>"), board]


def _game(mark: Mark) -> list[Any]:
    assert mark.game
    return [resume(mark.game).board("umpire")]
