"""The progress file: all that this user has done at exercises, in any notebook."""

from collections.abc import Iterable, Sequence
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

from jupyter_core.paths import jupyter_data_dir

from hexnb.engine.errors import HexnbError
from hexnb.engine.history import SOLUTION
from hexnb.files import homework
from hexnb.files.homework import Entry

Key = tuple[str, str]
"""A game's name, and an exercise's."""


def _path() -> Path:
    return Path(jupyter_data_dir()) / "hexnb" / "progress.jsonl"


def note(key: Key, kind: Any, **details: Any) -> None:
    """Record something that has just been done."""
    add([Entry(*key, kind, datetime.now(UTC).isoformat(timespec="microseconds"), **details)])


def add(entries: Iterable[Entry]) -> None:
    """Add to the file. It is never rewritten, so several kernels can share it."""
    try:
        _path().parent.mkdir(parents=True, exist_ok=True)
        with _path().open("ab") as file:
            file.write(homework.as_lines(entries))
    except OSError as error:
        raise HexnbError(f"Your work cannot be recorded in {_path()}: {error.strerror}.") from None


def read() -> list[Entry]:
    """Give the work so far, oldest first."""
    try:
        raw = _path().read_bytes()
    except (FileNotFoundError, NotADirectoryError):
        return []
    except OSError as error:
        raise HexnbError(f"Your work cannot be read from {_path()}: {error.strerror}.") from None
    return _compacted(sorted(dict.fromkeys(homework.from_lines(raw)), key=lambda e: e.time))


def set_aside() -> None:
    """Start an empty file, for the next student at this machine. The old one is only renamed."""
    if _path().exists():
        _path().rename(_path().with_stem(f"progress-{datetime.now():%Y-%m-%d-%H%M%S-%f}"))


def _compacted(entries: Sequence[Entry]) -> list[Entry]:
    """Drop each move that the next one went on from or undid. What is left are the attempts."""
    kept, later = [], dict[Key, Entry]()
    for entry in reversed(entries):
        after = later.get(entry.key)
        if entry.is_play:
            later[entry.key] = entry
        if entry.kind == "move" and after:
            shared = min(len(entry.steps), len(after.steps))
            if entry.steps[:shared] == after.steps[:shared] and (shared or not entry.steps):
                continue
        kept.append(entry)
    return kept[::-1]


def is_own(entry: Entry) -> bool:
    """Say whether an answer is the student's, and not the solution playing itself."""
    return all(step.by != SOLUTION for step in entry.steps)


def solved(entries: Iterable[Entry]) -> set[Key]:
    """Name the exercises that have earned a tick."""
    return {entry.key for entry in entries if entry.passed and is_own(entry)}
