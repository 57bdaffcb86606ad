"""Judging one student's file again from its moves."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from pathlib import Path, PurePosixPath
from typing import Any, NamedTuple

from hexnb.classroom import audit
from hexnb.classroom.hand_ins import facts
from hexnb.classroom.uploads import Upload
from hexnb.engine.errors import HexnbError
from hexnb.engine.history import HINT, SOLUTION, Moment
from hexnb.engine.plain import position_of
from hexnb.engine.words import counted
from hexnb.files.homework import Entry, Step
from hexnb.files.saves import Saved
from hexnb.lessons import catalog, record
from hexnb.lessons.attempt import Attempt, steps_to
from hexnb.lessons.exercise import Exercise
from hexnb.lessons.judging import EDITED
from hexnb.lessons.record import Key
from hexnb.session import storage
from hexnb.session.own_files import own_files
from hexnb.session.starting import resume

OWN_COPY = "Judged by the student's own copy of the assignment."
_UNKNOWN = "This exercise is not one of hexnb's. Pass it to grade, in exercises=."


class Answer(NamedTuple):
    """Where some steps led, and what Check says of them."""

    passed: bool
    message: str
    end: Moment


@dataclass
class Mark:
    """A row of the grade book, with what lies behind it."""

    row: dict[str, Any]
    traces: set[Hashable] = field(default_factory=set)
    """What no other student's file should have too."""
    exercise: Exercise | None = None
    wrong: list[Answer] = field(default_factory=list)
    game: Saved | None = None


class Marker:
    """Marks files. Students often give the same answer, and it is judged only once."""

    def __init__(self, exercises: Iterable[Exercise | storage.FileName] | None) -> None:
        given = _in_working_folder() if exercises is None else _as_exercises(exercises)
        self._known: dict[Key, Exercise] = {task.key: task for task in given}
        self._copies: dict[str, Exercise | None] = {}
        self._answers: dict[tuple[Exercise, tuple[Step, ...]], Answer] = {}

    def marks(self, upload: Upload) -> list[Mark]:
        """Give a file's rows."""
        student = str(PurePosixPath(upload.name).with_suffix(""))
        try:
            if upload.problem:
                raise HexnbError(upload.problem)
            if (found := storage.read_hand_in(upload.raw)) is None:
                saved = storage.read_save(upload.raw, upload.name)
                marks = _for_each_player(self._lone_save(saved), saved)
            else:
                student, work = found.name, defaultdict[Key, list[Entry]](list)
                for entry in found.work:
                    work[entry.key].append(entry)
                marks = [*map(self._exercise, work.values()), *map(_enclosed_game, found.games)]
        except HexnbError as error:
            marks = [Mark({"problem": str(error)})]
        for mark in (marks := marks or [Mark({"problem": "It holds no work."})]):
            mark.row = {"student": student, "file": upload.name, "problem": "", **mark.row}
        return marks

    def _lone_save(self, saved: Saved) -> Mark:
        """Mark a board's Download, which may be of an exercise."""
        tip, game = saved.tips[saved.line], saved.definition.rules.name
        start = position_of(tip.story()[0].state)
        for name in catalog.exercises(game):
            self._find((game, name), [])
        for key, task in self._known.items():
            if key[0] == game and position_of(task.judge.terms.state) == start:
                return self._exercise([Entry(*key, "move", "", steps_to(tip))])
        return _game(saved)

    def _find(self, key: Key, entries: Sequence[Entry]) -> tuple[Exercise, str]:
        if key not in self._known:
            with suppress(HexnbError):
                self._known[key] = catalog.exercise(*key)
        if key in self._known:
            return self._known[key], ""
        text = next((entry.text for entry in reversed(entries) if entry.kind == "set"), "")
        if text and text not in self._copies:
            self._copies[text] = catalog.assigned(text.encode(errors="replace"), "Its assignment")
        if not (task := self._copies.get(text)):
            raise HexnbError(_UNKNOWN)
        return task, OWN_COPY

    def _exercise(self, entries: Sequence[Entry]) -> Mark:
        game, name = entries[0].key
        tries = [
            e for e in entries if e.is_play and record.is_own(e) and (e.steps or e.kind == "check")
        ]
        shown = [e for e in entries if e.kind == "solution" or not record.is_own(e)]
        attempts = list(dict.fromkeys(entry.steps for entry in tries))
        steps = [step for attempt in attempts for step in attempt]
        hints = len({e.text for e in entries if e.kind == "hint"})
        row: dict[str, Any] = {
            **{"game": game[:80], "exercise": name[:80], "solution_shown": bool(shown)},
            "hints": hints + sum(step.by == HINT for step in steps),
            "attempts": len(attempts),
            "edits": sum(not step.actions for step in steps),
            "forced_dice": sum(len(step.dice) for step in steps),
        }
        mark = Mark(row, set(entries))
        try:
            mark.exercise, note = self._find(entries[0].key, entries)
            answers = {
                e: self._answer(mark.exercise, e.steps)
                for e in entries
                if e in tries or (e.is_play and e.steps)
            }
        except HexnbError as error:
            row["problem"] = storage.abridged(str(error))
            return mark
        right = next((entry for entry, answer in answers.items() if answer.passed), None)
        unaided = entries[: entries.index(shown[0])] if shown else entries
        best = answers.get(right or next(reversed(answers), entries[0]))
        row |= {
            "passed": right is not None,
            "own_work": right in unaided,
            "played_by": audit.played_by(best.end) if best else "",
            "notes": " ".join(filter(None, (best.message if best and not right else "", note))),
        }
        # What was never checked may be only half an answer, unless it is all that there is.
        given = [e for e in tries if e.kind == "check"] or tries[-1:]
        mark.wrong = [answers[e] for e in given if e.steps and not answers[e].passed]
        return mark

    def _answer(self, task: Exercise, steps: tuple[Step, ...]) -> Answer:
        if (task, steps) not in self._answers:
            attempt = Attempt(task.judge.terms)
            is_legal, end = attempt.replay(steps), attempt.timeline.now
            if is_legal:
                verdict = task.judge.verdict(end)
                answer = Answer(verdict.passed, verdict.message, end)
            else:
                illegal = f"The rules do not allow step {end.index + 1} of this answer."
                answer = Answer(False, illegal if steps[end.index].actions else EDITED, end)
            self._answers[task, steps] = answer
        return self._answers[task, steps]


def _for_each_player(mark: Mark, saved: Saved) -> list[Mark]:
    """Give a game that names its players a row for each of them."""
    if not (mark.game and saved.names):
        return [mark]
    labels, notes = saved.definition.presenter.side_labels, mark.row["notes"]
    hinted = Counter(d.side for d in saved.tips[saved.line].decisions() if d.by == HINT)
    rows = (
        {"student": name, "hints": hinted[side], "notes": f"As {labels[side]}. {notes}"}
        for side, name in saved.names.items()
    )
    return [replace(mark, row=mark.row | row) for row in rows]


def _as_exercises(given: Iterable[Exercise | storage.FileName]) -> Iterator[Exercise]:
    for item in [given] if isinstance(given, Exercise | str | Path) else given:
        task = item if isinstance(item, Exercise) else catalog.assignment(item)
        if not task.name:
            raise HexnbError(f"Give {task!r} a name=, or no work at it is recorded.")
        yield task


def _in_working_folder() -> Iterator[Exercise]:
    # Of two with one title, the newer is the one that counts.
    for path in sorted(own_files(), key=lambda path: path.stat().st_mtime):
        # A row says so if a student's copy had to stand in.
        with suppress(HexnbError):
            if task := catalog.assigned(storage.read_bytes(path), path.name, path.parent):
                yield task


def _enclosed_game(save: dict[str, Any]) -> Mark:
    try:
        return _game(storage.handed_in_game(save))
    except HexnbError as error:
        return Mark({"problem": f"One of its games cannot be read. {error}"})


def _game(saved: Saved) -> Mark:
    tip, known = saved.tips[saved.line], facts(resume(saved))
    ending = (
        tip.state.result.reason if tip.state.result else f"Unfinished, in turn {known['turn']}."
    )
    notes = [f"{known['scenario']}. {ending}"]
    if known["lines"] > 1:
        notes.append(f"It was played in {counted(known['lines'], 'line')}.")
    if known["changed_rules"]:
        notes.append(f"Changed: {known['changed_rules']}.")
    row = {key: known[key] for key in ("game", "edits", "forced_dice")}
    house = tip.state.setup.house
    if house and house.missing:
        notes.append("Without its house rules, its steps cannot be checked.")
    elif (step := audit.first_false_step(saved)) is not None:
        row["problem"] = (
            f"Step {step} does not follow from its moves and its seed. The file was changed, or "
            "the game was given another seed, or was played under other rules."
        )
    row |= {
        "hints": sum(moment.by == HINT for moment in tip.back()),
        "solution_shown": any(moment.by == SOLUTION for moment in tip.back()),
        "played_by": audit.played_by(tip),
        "notes": " ".join(notes),
    }
    moves = tuple(moment.actions for moment in tip.back())
    return Mark(row, {(known["game"], saved.seed, moves)}, game=saved)
