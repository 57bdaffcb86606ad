"""Games to and from files: saves as JSON, and scenarios as TOML."""

import os
from bisect import bisect_left
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Any

from hexnb.engine.errors import HexnbError, InvalidFile
from hexnb.engine.scenario import Scenario
from hexnb.files import saves, scenarios, text
from hexnb.files.checking import located
from hexnb.files.position import check_drawable, fitting
from hexnb.files.writing import write_whole
from hexnb.session.game import Game, Seats, checked_seed
from hexnb.session.starting import begin

FileName = str | os.PathLike[str]
_LONGEST_COMPLAINT = 600


def as_path(name: object) -> Path:
    """Read the name of a file or a folder."""
    if not isinstance(name, str | os.PathLike) or "\0" in str(name):
        raise HexnbError(f"Give a file's name, like 'lesson.json', not {name!r}.")
    with suppress(RuntimeError):  # A name may start with a tilde and be nobody's home.
        return Path(name).expanduser()
    return Path(name)


def to_json(game: Game) -> str:
    """Write a game with its whole history. A function's seat is saved as a person's."""
    named = {side: player for side, player in game.players.items() if isinstance(player, str)}
    saved = saves.Saved(game._rules, game.seed, named, game._tips, game.line, game._moment)
    return saves.write(saved)


def to_toml(game: Game) -> str:
    """Write a game's position as a scenario."""
    return scenarios.write(game._rules, game._state)


def save(game: Game, name: FileName) -> None:
    """Write a save or a scenario, as the name's ending says, whole or not at all."""
    path = as_path(name)
    writer = {".json": to_json, ".toml": to_toml}.get(path.suffix.lower())
    if writer is None:
        raise HexnbError(f"{path.name!r} must end in .json for a save, or .toml for a scenario.")
    data = writer(game).encode(errors="replace")
    with located(f"{path.name} is not written, since it could not be opened again"):
        if writer is to_json:
            text.check_size(len(data), text.MOST_JSON_BYTES)
            saves.check_length(game._tips)
        else:
            # A cell can set values past what a scenario file may hold.
            _opened(data, path.name, game.seed)
    write(path, data)


def write(path: Path, data: bytes) -> None:
    """Write a file whole, or say why not."""
    try:
        write_whole(path, data)
    except OSError as error:
        raise HexnbError(f"{path} cannot be written: {error.strerror}.") from None


def load(path: FileName, seed: int | None = None, players: Seats | None = None) -> Game:
    """Open a save or a scenario file. `seed` and `players` replace those that a save holds."""
    file = as_path(path)
    try:
        raw = _head(file)
    except OSError as error:
        raise InvalidFile(f"{file}: {error.strerror}.") from None
    game = from_bytes(raw, file.name, None if seed is None else checked_seed(seed))
    if players is not None:
        game.players = players
    return game


def load_save(file: Path) -> Game:
    """Open a save and nothing else. An error gives only the cause, without the file's name."""
    try:
        content = _content(_head(file))
        if not _is_save(content):
            scenario = " It is a scenario, with no record of play." * (file.suffix == ".toml")
            raise HexnbError(f"It is not a saved game.{scenario}")
        return _resumed(content, None)
    except OSError as error:
        raise InvalidFile(f"{error.strerror}.") from None
    except HexnbError as error:
        raise InvalidFile(_abridged(str(error))) from None


def _head(file: Path) -> bytes:
    """Read a file, or enough to tell that it is too large."""
    with file.open("rb") as stream:
        return stream.read(text.MOST_JSON_BYTES + 1)


def from_bytes(raw: bytes, name: str, seed: int | None = None) -> Game:
    """Open a file's contents, whether a save or a scenario."""
    name = name.encode(errors="replace").decode()
    try:
        return _opened(raw, name, seed)
    except HexnbError as error:
        raise InvalidFile(f"{name}: {_abridged(str(error))}") from None


def _content(raw: bytes) -> str:
    text.check_size(len(raw), text.MOST_JSON_BYTES)
    content = text.decoded(raw)
    if not content.strip():
        raise HexnbError("The file is empty.")
    return content


def _is_save(content: str) -> bool:
    """Know a save by how it starts, since names get changed."""
    return content.lstrip().startswith("{")


def _opened(raw: bytes, name: str, seed: int | None) -> Game:
    content = _content(raw)
    if _is_save(content) or name.lower().endswith(".json"):
        return _resumed(content, seed)
    text.check_size(len(raw), text.MOST_TOML_BYTES)
    scenarios.check_whole(content)
    scenario, overrides = scenarios.read(text.toml_table(content), Path(name).stem)
    game = _begun(scenario, seed, overrides)
    if overrides:
        with located("overrides"):
            check_drawable(game._rules, game._state)
    return game


def _begun(scenario: Scenario, seed: int | None, overrides: dict[str, Any]) -> Game:
    """Set a scenario up. The rules judge a position whole, so search for the part at fault."""

    def attempt(terms: Scenario) -> Game | str:
        try:
            with fitting("The scenario cannot be set up with these values"):
                return begin(terms, seed, None, overrides)
        except HexnbError as error:
            return str(error)

    def fails_alike(count: int) -> bool:
        return attempt(replace(scenario, units=scenario.units[:count], position={})) == outcome

    outcome = attempt(scenario)
    if isinstance(outcome, Game):
        return outcome
    if scenario.complete and not outcome.startswith("unit "):
        number = bisect_left(range(len(scenario.units) + 1), True, key=fails_alike)
        if 0 < number <= len(scenario.units):
            raise HexnbError(f"unit {number}: {outcome}")
    scores_only = replace(scenario, position={"score": scenario.position["score"]})
    if isinstance(attempt(scores_only), Game):
        raise HexnbError(f"state: {outcome}")
    raise HexnbError(outcome)


def _abridged(complaint: str) -> str:
    """Keep the place and the advice of a message that quotes a huge value."""
    half = _LONGEST_COMPLAINT // 2
    if len(complaint) <= _LONGEST_COMPLAINT:
        return complaint
    return f"{complaint[:half]} ... {complaint[-half:]}"


def _resumed(content: str, seed: int | None) -> Game:
    saved = saves.read(text.json_table(content))
    game = Game(saved.rules, saved.now, saved.seed if seed is None else seed)
    game._tips, game._line = saved.tips, saved.line
    with located("players"):
        game.players = saved.players
    return game
