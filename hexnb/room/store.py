"""A room's folder, from which it is restored: its links, each game's journal, and any drafts."""

import json
import secrets
import shutil
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import datetime
from itertools import count
from pathlib import Path
from threading import Lock

from filelock import FileLock, Timeout
from jupyter_core.paths import jupyter_data_dir

from hexnb.engine.errors import HexnbError, InvalidFile
from hexnb.engine.plain import plain
from hexnb.files import journal, saves, text
from hexnb.files.checking import parsed
from hexnb.files.saves import Saved
from hexnb.files.writing import write_whole
from hexnb.kit.house_rules import HouseRule
from hexnb.room.mirror import Draft
from hexnb.session import storage

FORMAT = 1
KEPT_CLOSED = 20
WATCHER = ""
"""The key of the onlookers' chair."""
_SETTINGS = "room.json"


def new_token() -> str:
    """Draw the 128 secret bits of a link."""
    return secrets.token_urlsafe(16)


def _new_code() -> str:
    """Draw the class link's ending, which students may have to type: 59 bits, with no l or 0."""
    parts = (
        "".join(secrets.choice("abcdefghjkmnpqrstuvwxyz23456789") for _ in "1234") for _ in "123"
    )
    return "-".join(parts)


@dataclass
class Chair:
    """A seat's link, and whether anyone has it."""

    token: str = field(default_factory=new_token)
    taken: bool = False
    visitor: str = ""
    """The browser to which the class link gave it."""
    stand_in: bool = False
    """Whether the computer has it only until someone comes."""


@dataclass
class Settings:
    """All of a room but its games."""

    title: str
    chairs: list[dict[str, Chair]]
    format: int = FORMAT
    code: str = field(default_factory=_new_code)
    port: int = 0
    lan: bool = False
    url: str | None = None
    paused: bool = False
    own_side: str | None = None
    """For a room that Invite opened, the side that is played at the host's board."""


def _rooms() -> Path:
    return Path(jupyter_data_dir()) / "hexnb" / "rooms"


class Store:
    """One room's folder, which only one host at a time can hold."""

    def __init__(self, folder: Path) -> None:
        """Take the folder, or raise `Timeout` if it is being hosted."""
        self.folder, self._writing = folder, Lock()
        self.retired: Path | None = None
        # It holds every link and every secret.
        folder.parent.mkdir(0o700, parents=True, exist_ok=True)
        self._lock = FileLock(f"{folder}.lock", timeout=0, thread_local=False)
        self._lock.acquire()

    @classmethod
    def for_key(cls, key: str) -> "Store":
        """Take the first folder for some games that no running room holds."""
        for number in count(1):
            with suppress(Timeout):
                return cls(_rooms() / f"{key}-{number}")
        raise AssertionError

    def release(self) -> None:
        """Let another host take the folder."""
        self._lock.release()

    def retire(self) -> None:
        """Put the folder among the closed rooms, from which nothing is restored."""
        if self.folder.exists():
            (closed := _rooms() / "closed").mkdir(exist_ok=True)
            (self.folder / _SETTINGS).unlink(missing_ok=True)
            self.retired = self.folder.rename(closed / f"{_now()}-{self.folder.name}")
            for old in sorted(closed.iterdir())[:-KEPT_CLOSED]:
                shutil.rmtree(old, ignore_errors=True)

    def read(self) -> Settings | None:
        """Give the settings of the room that was here, if one was."""
        return _settings_in(self.folder)

    def write(self, settings: Settings) -> None:
        """Keep the settings."""
        with self._writing:
            storage.write(self.folder / _SETTINGS, json.dumps(plain(settings), indent=1).encode())

    def journal(self, table: int) -> Path:
        """Name the file of a table's game."""
        return self.folder / f"table-{table + 1}.jsonl"

    def game(self, table: int, house_rules: Sequence[HouseRule]) -> Saved:
        """Open a table's game."""
        return storage.read(self.journal(table), storage.Given(house_rules=house_rules))

    def earlier(self, table: int) -> list[Saved]:
        """Open the games that others have replaced at a table, oldest first."""
        pattern = f"{self.journal(table).stem}-until-*"
        return [*map(storage.read, sorted((self.retired or self.folder).glob(pattern)))]

    def seed(self, table: int) -> object:
        """Give the seed of a table's game."""
        with self.journal(table).open(encoding="utf-8") as file:
            return text.json_table(file.readline()).get("seed")

    def is_ahead_of(self, table: int, saved: Saved) -> bool:
        """Say whether a table's journal has all of a game, and has gone on from it."""
        content, writer = self.journal(table).read_text("utf-8", "replace"), journal.Writer(saved)
        ours = {writer.id_of(moment) for tip in saved.tips for moment in tip.back()}
        place = journal.last_place(content)
        return bool(place and place.at not in ours and ours <= journal.step_ids(content))

    def _draft_file(self, table: int, seat: int) -> Path:
        return self.folder / f"draft-{table + 1}-{seat + 1}.jsonl"

    def draft(self, table: int, seat: int) -> Draft:
        """Give the orders that a seat had given early: the last whole line of its file."""
        path = self._draft_file(table, seat)
        for line in reversed(path.read_text("utf-8").splitlines() if path.exists() else []):
            with suppress(HexnbError):
                draft: Draft = parsed(Draft, text.json_table(line), "draft")
                return draft
        return Draft()

    def keep_draft(self, table: int, seat: int, draft: Draft) -> None:
        """Keep the orders that a seat has given early."""
        path = self._draft_file(table, seat)
        try:
            if draft.orders:
                journal.append(path, f"\n{json.dumps(plain(draft))}".encode())
            else:
                path.unlink(missing_ok=True)
        except OSError as error:
            raise HexnbError(f"The host cannot store that order: {error.strerror}.") from None


def _now() -> str:
    return datetime.now().strftime("%Y-%m-%d-%H%M%S-%f")


def _settings_in(folder: Path) -> Settings | None:
    if not (path := folder / _SETTINGS).exists():
        return None
    try:
        data = text.json_table(storage.as_text(storage.read_bytes(path)))
        saves.check_format(data.get("format"), FORMAT)
        settings: Settings = parsed(Settings, data, "room")
    except HexnbError as error:
        raise InvalidFile(f"{path}: {error} To start afresh, pass fresh=True or --fresh.") from None
    return settings


def left_open() -> Iterator[tuple[Path, Settings]]:
    """List the rooms whose host has gone without closing them, the latest first."""

    def last_change(path: Path) -> float:
        return max(file.stat().st_mtime for file in path.parent.iterdir())

    with suppress(OSError):
        for path in sorted(_rooms().glob(f"*/{_SETTINGS}"), key=last_change, reverse=True):
            with suppress(Timeout, HexnbError):
                Store(path.parent).release()
                if settings := _settings_in(path.parent):
                    yield path.parent, settings


class Journal:
    """A hosted table's recorder: an autosave, at a place of its own."""

    problem = ""

    def __init__(self, path: Path, saved: Saved, *, goes_on: bool = False) -> None:
        self.path = path
        self._begin(saved)
        if goes_on:
            self._writer.written = journal.step_ids(path.read_text("utf-8", "replace"))
            self._writer.take_over(saved.tips)

    def _begin(self, saved: Saved) -> None:
        self._writer, self._terms = journal.Writer(saved), (saved.now.state.setup, saved.seed)

    def record(self, saved: Saved) -> None:
        """Put a change on disk. If that fails, play goes on, and the next change tries again."""
        if self._terms != (saved.now.state.setup, saved.seed):
            self._begin(saved)
        try:
            self._writer.add(saved, self._append if self._writer.written else self._start)
        except OSError as error:
            self.problem = f"The host cannot store this game ({error.strerror})."
        else:
            self.problem = ""

    def _append(self, data: bytes) -> None:
        journal.append(self.path, data)

    def _start(self, data: bytes) -> None:
        if self.path.exists():  # The table's last game.
            shutil.copy(self.path, self.path.with_stem(f"{self.path.stem}-until-{_now()}"))
        write_whole(self.path, data)
