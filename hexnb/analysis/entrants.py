"""Who plays in a tournament: levels, functions and students' files."""

import sys
import traceback
from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass
from os import PathLike
from pathlib import Path
from types import ModuleType
from typing import Any

from hexnb.analysis.levels import bot
from hexnb.engine.errors import HexnbError, one_of
from hexnb.files.text import decoded
from hexnb.players.bots import Player

_LONGEST_CAUSE = 300


@dataclass(frozen=True)
class BotFile:
    """A file's code, which travels so that workers need no shared folder."""

    path: Path
    source: bytes = b""
    unreadable: str = ""

    @classmethod
    def read(cls, path: Path) -> "BotFile":
        """Read a file, and run none of it."""
        try:
            if not path.is_file():
                return cls(path, unreadable="There is no such file.")
            return cls(path.absolute(), path.read_bytes())
        except OSError as error:
            return cls(path, unreadable=f"It cannot be read: {error.strerror}.")

    def load(self) -> Player:
        """Run the code as a new module, and give its `bot`."""
        if self.unreadable:
            raise HexnbError(self.unreadable)
        # Under the file's own name, a random.py would take the place of Python's.
        module = ModuleType(f"_hexnb_bot_{self.path.stem}")
        module.__file__ = str(self.path)
        sys.modules[module.__name__] = module
        exec(compile(decoded(self.source), self.path.name, "exec", dont_inherit=True), vars(module))
        found: Callable[..., Any] | None = vars(module).get("bot")
        # That could be hexnb.bot, which the file only imported.
        if not callable(found) or found is bot:
            raise HexnbError("It must define a function bot(view, actions, rng).")
        return found


Entrant = str | Player | BotFile
Entries = Mapping[str, str | Player | PathLike[str]] | str | PathLike[str]


def files_in(folder: str | PathLike[str]) -> dict[str, Path]:
    """Find a folder's bots, each under its file's name."""
    path = Path(folder).expanduser()
    if not path.is_dir():
        raise HexnbError(f"There is no folder {path}. Give a folder of bots, or a dict of players.")
    files = {
        p.stem: p for p in sorted(path.glob("*.[pP][yY]")) if not p.name.startswith((".", "_"))
    }
    if not files:
        raise HexnbError(f"There are no bots in {path}. Each is a file like ann.py.")
    return files


def entrants_of(players: Entries, levels: Collection[str]) -> dict[str, Entrant]:
    """Check the players that a tournament is given, and read their files."""
    entries = files_in(players) if isinstance(players, str | PathLike) else players
    if not isinstance(entries, Mapping):
        raise HexnbError(f"players is a dict from name to player, or a folder, not {players!r}.")
    if len(entries) < 2:
        raise HexnbError(f"A tournament needs two players or more, not {len(entries)}.")
    return {name: _entrant(name, entry, levels) for name, entry in entries.items()}


def _entrant(name: object, entry: object, levels: Collection[str]) -> Entrant:
    if not isinstance(name, str) or not name:
        raise HexnbError(f"A player's name must be text, not {name!r}.")
    if isinstance(entry, PathLike) or (isinstance(entry, str) and entry.lower().endswith(".py")):
        return BotFile.read(Path(entry).expanduser())
    return entry if callable(entry) else one_of("level", entry, levels)


def cause(error: BaseException, entrant: Entrant) -> str:
    """Say in one line what an entrant's code raised, and where in its file."""
    if isinstance(error, SyntaxError):
        return f"SyntaxError: {error.msg} (line {error.lineno})"
    name = entrant.path.name if isinstance(entrant, BotFile) else None
    lines = [n for at, n in traceback.walk_tb(error.__traceback__) if at.f_code.co_filename == name]
    if type(error) is HexnbError and name and not lines:
        return str(error)
    # Unlike str, this copes with an exception that cannot be printed.
    text = shortened(traceback.format_exception_only(error)[0])
    return f"{text} (line {lines[-1]})" if lines else text


def shortened(text: str) -> str:
    """Fit a text that a bot had a hand in to a table's cell."""
    line = " ".join(text.split())
    return line if len(line) <= _LONGEST_CAUSE else f"{line[:_LONGEST_CAUSE]}..."
