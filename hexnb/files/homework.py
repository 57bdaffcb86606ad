"""A student's work at exercises: the lines of the progress file, and the file that is handed in."""

import json
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import Any, Literal

from hexnb.engine.actions import Action
from hexnb.engine.errors import HexnbError
from hexnb.files import text
from hexnb.files.checking import check_count, parsed
from hexnb.files.saves import WRITER, check_format, terse

FORMAT = 1
KEY = "hand_in"
MOST_ENTRIES, MOST_STEPS, MOST_GAMES, LONGEST_NAME = 5000, 2000, 20, 80


@dataclass(frozen=True)
class Step:
    """Some actions, who chose them, and the dice that were forced. An edit has no actions."""

    actions: tuple[Action, ...] = ()
    by: str = ""
    dice: tuple[int, ...] = ()


@dataclass(frozen=True)
class Entry:
    """One thing that a student did at an exercise.

    A "move" or a "check" has all the steps since the start, and "set" has an assignment's `text`.
    `passed` only ticks the student's own list. No grade rests on it.
    """

    game: str
    exercise: str
    kind: Literal["move", "check", "hint", "solution", "set"]
    time: str
    steps: tuple[Step, ...] = ()
    passed: bool = False
    text: str = ""

    @property
    def key(self) -> tuple[str, str]:
        """Which exercise it is about."""
        return self.game, self.exercise

    @property
    def is_play(self) -> bool:
        """Whether it says how the board stood."""
        return self.kind in ("move", "check")


@dataclass(frozen=True)
class HandIn:
    """A student's name, work and chosen games. Each game is a save."""

    name: str
    work: tuple[Entry, ...] = ()
    games: tuple[dict[str, Any], ...] = ()


def as_lines(entries: Iterable[Entry]) -> bytes:
    """Write lines of the progress file. Each begins with its break, in case a kill cut the last."""
    return "".join(f"\n{json.dumps({'progress': FORMAT, **terse(e)})}" for e in entries).encode()


def from_lines(raw: bytes) -> Iterator[Entry]:
    """Read the progress file, but not a line that was cut short or is from a later format."""
    for line in raw.decode(errors="replace").split("\n"):
        with suppress(HexnbError):
            data = text.json_table(line)
            check_format(data.pop("progress", None), FORMAT)
            yield parsed(Entry, data, "entry")


def checked_name(name: object) -> str:
    """Tidy a student's name, or refuse it."""
    tidy = " ".join(name.split()) if isinstance(name, str) else ""
    if not (0 < len(tidy) <= LONGEST_NAME and any(map(str.isalnum, tidy))):
        raise HexnbError(f"A hand-in needs your name, in up to {LONGEST_NAME} characters.")
    return tidy


def write(name: str, work: Sequence[Entry], saves: Sequence[str]) -> bytes:
    """Write a hand-in, with an entry to a line."""
    head = json.dumps({KEY: FORMAT, "written_by": WRITER, "name": checked_name(name)})
    entries = ",\n".join(json.dumps(terse(entry)) for entry in work)
    games = ",".join(saves)
    return f'{head[:-1]},\n"work": [\n{entries}\n],\n"games": [\n{games}]}}\n'.encode()


def read(data: Mapping[str, Any]) -> HandIn:
    """Read a hand-in. Its games are left for `saves.read`."""
    rest = dict(data)
    check_format(rest.pop(KEY), FORMAT, rest.pop("written_by", "a later hexnb"))
    for key, most in (("work", MOST_ENTRIES), ("games", MOST_GAMES)):
        if isinstance(items := rest.get(key), list):
            check_count(f"entries under {key!r}", len(items), most)
    found: HandIn = parsed(HandIn, rest, "hand-in")
    longest = max((len(entry.steps) for entry in found.work), default=0)
    check_count("steps in one answer", longest, MOST_STEPS)
    return HandIn(checked_name(found.name), found.work, found.games)
