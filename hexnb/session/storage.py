"""Games to and from files: saves as JSON, scenarios as TOML, and autosaves."""

import os
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Any, NamedTuple

from hexnb.definition import Definition
from hexnb.engine.errors import HexnbError, HouseRuleFailed, InvalidFile
from hexnb.engine.scenario import OptionValue, settle_options
from hexnb.engine.spelling import folded
from hexnb.files import advice, assignments, designs, homework, journal, saves, scenarios, text
from hexnb.files.checking import located, parsed
from hexnb.files.saves import Saved
from hexnb.files.writing import write_whole
from hexnb.kit.house_rules import HouseRule
from hexnb.registry import NAMES, definition_of, definitions
from hexnb.session.setting_up import Changes, carried_over, set_up

FileName = str | os.PathLike[str]
_LONGEST_COMPLAINT = 600


class Given(NamedTuple):
    """What whoever opens a file adds to it, or puts in place of its own."""

    seed: int | None = None
    options: Mapping[str, OptionValue] = {}
    house_rules: Sequence[HouseRule] = ()
    folder: Path | None = None
    """Where to find the files that it names."""
    hints: bool = True


_NOTHING = Given()


def as_path(name: object) -> Path:
    """Read the name of a file or a folder."""
    if not isinstance(name, str | os.PathLike) or "\0" in str(name):
        raise HexnbError(f"Give a file's name, like 'lesson.json', not {name!r}.")
    with suppress(RuntimeError):  # A name may start with a tilde and be nobody's home.
        return Path(name).expanduser()
    return Path(name)


def check_storable(definition: Definition) -> None:
    """Refuse a game whose rules are not those that its name would bring back."""
    rules = definition.rules
    if rules.name not in NAMES or type(rules) is not type(definition_of(rules.name).rules):
        raise HexnbError(
            f"This game has rules of its own ({type(rules).__name__}), and a file holds no code."
        )


def to_bytes(saved: Saved, name: str) -> bytes:
    """Write a save or a scenario, as the name's ending says, unless it could not be opened."""
    ending = Path(name).suffix.lower()
    if ending not in (".json", ".toml"):
        raise HexnbError(f"{name!r} must end in .json for a save, or .toml for a scenario.")
    with located(f"{name} is not written, since it could not be opened again"):
        check_storable(saved.definition)
        if ending == ".json":
            data = saves.write(saved).encode()
        else:
            data = to_toml(saved).encode(errors="replace")
        # A cell can set values past what a file may hold.
        _opened(data, name, Given(saved.seed))
    return data


def to_toml(saved: Saved, **more: object) -> str:
    """Write the position on show as a scenario, or as a design that starts there."""
    definition, state = saved.definition, saved.now.state
    designer, hints = definition.designer, {} if state.setup.scenario.hints else {"hints": False}
    data = designer.describe(state) if designer else scenarios.describe(definition.rules, state)
    return scenarios.as_toml({**data, **hints, **more}, multiline=bool(designer))


def save(saved: Saved, name: FileName) -> None:
    """Write a save or a scenario, whole or not at all."""
    path = as_path(name)
    write(path, to_bytes(saved, path.name))


def write(path: Path, data: bytes) -> None:
    """Write a file whole, or say why not."""
    try:
        write_whole(path, data)
    except OSError as error:
        raise HexnbError(f"{path} cannot be written: {error.strerror}.") from None


def read(path: FileName, given: Given = _NOTHING) -> Saved:
    """Open a save or a scenario file."""
    file = as_path(path)
    return from_bytes(read_bytes(file), file.name, given._replace(folder=file.parent))


def read_bytes(file: Path) -> bytes:
    """Read a file, or say why not."""
    try:
        return head(file)
    except OSError as error:
        raise InvalidFile(f"{file}: {error.strerror}.") from None


def read_save(raw: bytes, name: str) -> Saved:
    """Open a save and nothing else. An error gives only the cause, without the file's name."""
    try:
        content = as_text(raw)
        if not _is_save(content):
            scenario = " It is a scenario, with no record of play."
            raise HexnbError(f"It is not a saved game.{scenario if name.endswith('.toml') else ''}")
        return _resumed(content, _NOTHING)
    except HexnbError as error:
        raise InvalidFile(abridged(str(error))) from None


def read_hand_in(raw: bytes) -> homework.HandIn | None:
    """Open a hand-in. For another kind of file, give None. An error gives only the cause."""
    try:
        content = as_text(raw)
        if not _is_save(content) or journal.is_journal(content):
            return None
        data = text.json_table(content)
        return homework.read(data) if homework.KEY in data else None
    except HexnbError as error:
        raise InvalidFile(abridged(str(error))) from None


def handed_in_game(data: Mapping[str, Any]) -> Saved:
    """Open one of a hand-in's games."""
    try:
        return saves.read(data, definition_of)
    except HexnbError as error:
        raise InvalidFile(abridged(str(error))) from None


def read_assignment(raw: bytes, name: str, folder: Path | None = None) -> assignments.Read | None:
    """Open an assignment. For a save or a plain scenario, give None."""
    try:
        content = as_text(raw)
        table = None if _is_save(content) else _taken(_toml(content), assignments.TABLE, None)
        if table is None:
            return None
        terms = assignments.read(table)
        return assignments.Read(terms, _opened(raw, name, Given(terms.seed, folder=folder)))
    except HexnbError as error:
        raise InvalidFile(f"{name}: {abridged(str(error))}") from None


def head(file: Path) -> bytes:
    """Read a file, or enough to tell that it is too large."""
    with file.open("rb") as stream:
        return stream.read(text.MOST_JSON_BYTES + 1)


def from_bytes(raw: bytes, name: str, given: Given = _NOTHING) -> Saved:
    """Open a file's contents, whether a save or a scenario."""
    name = name.encode(errors="replace").decode()
    try:
        return _opened(raw, name, given)
    except HouseRuleFailed:
        raise
    except HexnbError as error:
        raise InvalidFile(f"{name}: {abridged(str(error))}") from None


def as_text(raw: bytes) -> str:
    """Decode one of our files, or say what it is instead."""
    text.check_size(len(raw), text.MOST_JSON_BYTES)
    if kind := advice.other_kind(raw):
        raise HexnbError(kind)
    content = text.decoded(raw)
    if not content.strip():
        raise HexnbError("The file is empty.")
    return content


def _is_save(content: str) -> bool:
    """Know a save by how it starts, since names get changed."""
    return content.lstrip().startswith("{")


def _opened(raw: bytes, name: str, given: Given) -> Saved:
    content = as_text(raw)
    if _is_save(content) or name.lower().endswith(".json"):
        return _resumed(content, given)
    data = _toml(content)
    # Both are the same for a scenario and a design. An assignment opens as its position.
    hints, _ = (_taken(data, key, True) for key in ("hints", assignments.TABLE))
    stem, games = Path(name).stem, definitions()
    if made := designs.read(data, stem, games, given.folder):
        definition, scenario, overrides = made, made.rules.scenarios[stem], dict[str, Any]()
    else:
        definition, scenario, overrides = scenarios.read(data, stem, games)
    scenario = replace(scenario, hints=parsed(bool, hints, "hints") and given.hints)
    return set_up(definition, scenario, given.seed, given.options, overrides, given.house_rules)


def _toml(content: str) -> dict[str, Any]:
    text.check_size(len(content), text.MOST_TOML_BYTES)
    scenarios.check_whole(content)
    return text.toml_table(content)


def _taken(data: dict[str, Any], name: str, default: object) -> object:
    """Take a setting out of a file, however it is spelled."""
    return next((data.pop(key) for key in [*data] if folded(key) == name), default)


def abridged(complaint: str) -> str:
    """Keep the place and the advice of a message that quotes a huge value."""
    half = _LONGEST_COMPLAINT // 2
    if len(complaint) <= _LONGEST_COMPLAINT:
        return complaint
    return f"{complaint[:half]} ... {complaint[-half:]}"


def _resumed(content: str, given: Given) -> Saved:
    if journal.is_journal(content):
        saved = journal.read(content, definition_of, given.house_rules)
    else:
        data = text.json_table(content)
        if homework.KEY in data:
            raise HexnbError(
                "It is a hand-in. Open it in the launcher to carry on, or give it to hexnb.grade."
            )
        saved = saves.read(data, definition_of, given.house_rules)
    rules, own = saved.definition.rules, saved.now.state.setup.options
    if settle_options(rules.options, own, given.options) != own:
        start = carried_over(rules, saved.now, Changes(given.options))
        saved = saved._replace(tips=(start,), line=0, now=start, undone=False)
    return saved if given.seed is None else saved._replace(seed=given.seed)
