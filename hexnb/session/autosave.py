"""Keeps the games played by clicks, each in one file, so that they outlive their kernel."""

import json
import re
import secrets
from collections.abc import Iterator
from contextlib import suppress
from datetime import datetime
from functools import partial
from pathlib import Path
from typing import NamedTuple

from jupyter_core.paths import jupyter_data_dir

from hexnb.engine.errors import HexnbError
from hexnb.files import journal, saves
from hexnb.files.saves import Saved
from hexnb.session import storage
from hexnb.session.table import Table
from hexnb.session.timeline import Timeline

# The two are counted apart, so that finished games never push out one that is still going on.
KEPT_UNFINISHED, KEPT_FINISHED = 50, 10
# Enough of a file's end to hold its last place, and of a release's save to hold its summary.
_GLANCE = 200_000


class Entry(NamedTuple):
    """An autosave, as a list of them shows it."""

    label: str
    path: Path
    over: bool


def keep(table: Table) -> None:
    """Autosave a table's game from its next change on."""
    with table.lock:
        table.recorder = table.recorder or Autosave(table.saved())


def keep_now(table: Table) -> None:
    """Autosave a table's game as it stands, too."""
    with table.lock:
        keep(table)
        assert table.recorder
        table.recorder.record(table.saved())


class Autosave:
    """A table's recorder. It adds to the file that already holds its game, if there is one."""

    def __init__(self, opened: Saved) -> None:
        self._begin(opened)
        self.problem = ""

    def _begin(self, opened: Saved) -> None:
        self._opened = self._last = opened
        self._writer = journal.Writer(opened)
        self._path: Path | None = None

    def record(self, saved: Saved) -> None:
        """Put a change on disk. If that fails, play goes on, and the next change tries again."""
        try:
            storage.check_storable(saved.definition)
            if saved.now.state.setup is self._opened.now.state.setup:
                self._write(saved)
            else:
                self._start_over(saved)
        except OSError as error:
            self.problem = f"The autosave failed ({error.strerror}). Use Download in the Save tab."
        except HexnbError as error:
            self.problem = f"There is no autosave. {error}"
        else:
            self.problem = ""

    def _start_over(self, saved: Saved) -> None:
        """Follow the editor to a new history. The old one stays only if it has been played."""
        last = self._last
        if self._path is None:
            self._write(last)
        draft = None if Timeline(last.tips, last.line, last.now).is_played else self._path
        self._begin(saved)
        self._write(saved)
        if draft and draft != self._path:
            draft.unlink(missing_ok=True)

    def _write(self, saved: Saved) -> None:
        self._last = saved
        is_first = self._path is None
        if self._path is None or not self._path.exists():  # Another kernel may have cleared it out.
            _folder().mkdir(parents=True, exist_ok=True)
            self._path = self._find_file(saved)
        try:
            self._writer.add(saved, partial(journal.append, self._path))
        except BaseException:
            if not self._writer.written:  # A file without its whole first line is of no use.
                self._path.unlink(missing_ok=True)
            raise
        if is_first:
            self._tidy()

    def _find_file(self, saved: Saved) -> Path:
        """Join the file of a game that this one was opened from, or that it has gone on from."""
        writer, opened = self._writer, self._opened
        story = [writer.id_of(moment) for moment in opened.tips[opened.line].story()]
        stem = f"{saved.definition.rules.name}-{story[0][:8]}"
        fits = []
        for when, path in _newest_first(f"{stem}-*.jsonl"):
            with suppress(OSError, HexnbError):
                content = path.read_text(encoding="utf-8", errors="replace")
                place, ids = journal.last_place(content), journal.step_ids(content)
                # Games that only share a seed and a start are different games.
                holds_ours = story[1:] and story[-1] in ids
                if place and (holds_ours or not set(place.tips).isdisjoint(story)):
                    fits.append((story[-1] in place.tips, when, path, ids))
        if not fits:
            writer.written = set()
            return _folder() / f"{stem}-{secrets.token_hex(4)}.jsonl"
        _, _, path, writer.written = max(fits, key=lambda fit: fit[:2])
        writer.take_over(opened.tips)
        return path

    def _tidy(self) -> None:
        """Clear out what earlier versions left of this game, and the oldest of the rest."""
        opened = self._opened
        files = _newest_first(f"{opened.definition.rules.name}-*.json*")
        for _, path in files if any(tip.before for tip in opened.tips) else ():
            with suppress(OSError, HexnbError):
                if path != self._path and self._supersedes(path):
                    path.unlink()
        entries = recent()
        unfinished = [entry.path for entry in entries if not entry.over][KEPT_UNFINISHED:]
        finished = [entry.path for entry in entries if entry.over][KEPT_FINISHED:]
        for path in (*unfinished, *finished, *_folder().glob(".*.partial")):
            with suppress(OSError):
                path.unlink()

    def _supersedes(self, path: Path) -> bool:
        """Say whether a file is an earlier version's, and all of it is in ours."""
        with path.open("rb") as file:
            head = file.read(_GLANCE).decode(errors="replace")
        is_current = journal.is_journal(head) and f'"written_by": "{saves.WRITER}"' in head
        if is_current or f'"seed": {self._opened.seed},' not in head:
            return False
        # Its own ids would differ from ours, if a value or a field has been added since.
        old = storage.read(path)
        return self._writer.written.issuperset(map(journal.Writer(old).id_of, old.tips))


def _folder() -> Path:
    return Path(jupyter_data_dir()) / "hexnb" / "autosaves"


def _newest_first(pattern: str) -> list[tuple[float, Path]]:
    found = []
    for path in _folder().glob(pattern):
        # Another kernel may be clearing old files out just now.
        with suppress(OSError):
            found.append((path.stat().st_mtime, path))
    return sorted(found, reverse=True)


def recent() -> list[Entry]:
    """List the autosaves: the unfinished games and then the others, each newest first."""
    return sorted(_entries(), key=lambda entry: entry.over)


def _entries() -> Iterator[Entry]:
    for when, path in _newest_first("[!.]*.json*"):
        with suppress(OSError, ValueError, HexnbError):
            if described := _described(path):
                time = datetime.fromtimestamp(when).strftime("%b %d, %H:%M:%S")
                yield Entry(f"{described[0]} ({time})", path, described[1])


def _described(path: Path) -> tuple[str, bool] | None:
    """Give a file's summary, and whether its game is over."""
    with path.open("rb") as file:
        if path.suffix == ".jsonl":
            file.seek(max(0, path.stat().st_size - _GLANCE))
            place = journal.last_place(file.read().decode(errors="replace"))
            return (place.summary, place.over) if place else None
        # The first release kept whole saves.
        match = re.search(rb'"summary": ("(?:[^"\\]|\\.)*")', file.read(_GLANCE))
        return (json.loads(match[1]), match[1].endswith(b', over"')) if match else None
