"""Keeps the games last played by clicks, so that they outlive their kernel."""

import asyncio
import atexit
import json
import re
import secrets
from collections.abc import Callable
from contextlib import suppress
from datetime import datetime
from pathlib import Path
from weakref import WeakKeyDictionary

from jupyter_core.paths import jupyter_data_dir

from hexnb.engine.errors import HexnbError
from hexnb.files.writing import write_whole
from hexnb.session import storage
from hexnb.session.game import Game

KEPT = 10
_WAIT = 0.15
_owed: dict[Game, Callable[[Exception], None]] = {}
_files: "WeakKeyDictionary[Game, Path]" = WeakKeyDictionary()


def _folder() -> Path:
    return Path(jupyter_data_dir()) / "hexnb" / "autosaves"


def _newest_first() -> list[tuple[float, Path]]:
    found = []
    for path in _folder().glob("*.json"):
        # Another kernel may be clearing old files out just now.
        with suppress(OSError):
            found.append((path.stat().st_mtime, path))
    return sorted(found, reverse=True)


def is_kept(game: Game) -> bool:
    """Say whether a game has an autosave."""
    return game in _files


def forget(game: Game) -> None:
    """Leave a game's autosave as it is, and start another the next time."""
    _files.pop(game, None)


def keep(game: Game) -> None:
    """Bring a game's autosave up to date."""
    is_new = game not in _files
    path = _files.setdefault(game, _folder() / f"{game.scenario.game}-{secrets.token_hex(4)}.json")
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        write_whole(path, storage.to_json(game).encode(), durable=False)
        for _, old in _newest_first()[KEPT:] if is_new else ():
            old.unlink(missing_ok=True)
    except OSError as error:
        raise HexnbError(
            f"The autosave failed ({error.strerror}). Use Download in the Save tab."
        ) from None


def keep_soon(game: Game, on_error: Callable[[Exception], None]) -> None:
    """Save once the picture has gone out, since the thread that sends it would wait for this."""
    try:
        asyncio.get_running_loop().call_later(_WAIT, _catch_up, game)
    except RuntimeError:
        keep(game)
    else:
        _owed[game] = on_error


def _catch_up(game: Game) -> None:
    if on_error := _owed.pop(game, None):
        try:
            keep(game)
        except Exception as error:
            on_error(error)


@atexit.register
def _settle() -> None:
    """Lose nothing to a restart that comes in the meantime."""
    for game in _owed:
        with suppress(HexnbError):
            keep(game)


def recent() -> list[tuple[str, Path]]:
    """List the autosaves, newest first, each with a line that describes it."""
    described = []
    for when, path in _newest_first():
        with suppress(OSError, ValueError), path.open(encoding="utf-8") as file:
            if match := re.search(r'"summary": ("(?:[^"\\]|\\.)*")', file.read(4000)):
                time = datetime.fromtimestamp(when).strftime("%b %d, %H:%M:%S")
                described.append((f"{json.loads(match[1])} ({time})", path))
    return described
