"""What a file stores of a game's records, what it may name, and ways to open and spoil one."""

import re
from dataclasses import MISSING, fields, is_dataclass
from pathlib import Path
from typing import get_args, get_type_hints

import pytest
from hypothesis import HealthCheck, settings
from hypothesis import strategies as st

import hexnb
from hexnb.engine.actions import Action
from hexnb.engine.events import Event
from hexnb.engine.flow import Frame
from hexnb.engine.plain import own_names, plain
from hexnb.engine.state import Result
from hexnb.files import saves
from hexnb.registry import NAMES, definition_of
from hexnb.session import storage
from hexnb.session.game import table_of
from hexnb.session.starting import resume
from tests.inside import state_of, to_json

FIXTURES = Path(__file__).parent / "fixtures" / "format-1"
SEEDED = settings(
    derandomize=True, database=None, deadline=None, suppress_health_check=list(HealthCheck)
)
# Values of every type, some of them right for another field.
ODD_VALUES = st.sampled_from(
    [
        *(True, False, 0, 1, -1, 7, 999, 10**12, 0.5, 1e308, "", "x", "<b>", "5/2", "0812", "9999"),
        *("pad-a", "red", "setup", "movement", "hnakra", [], [0], ["x"], [[]], [{}], {}, {"x": 1}),
    ]
)


def opened(content, name, seed=1):
    """Open a file's contents, as an upload does."""
    raw = content.encode() if isinstance(content, str) else content
    return resume(storage.from_bytes(raw, name, storage.Given(seed)))


def complaint(content, name):
    with pytest.raises(hexnb.InvalidFile) as caught:
        opened(content, name)
    return str(caught.value)


def places(data):
    """List each value in nested data, as its container and its key there."""
    keys = data if isinstance(data, dict) else range(len(data)) if isinstance(data, list) else ()
    return [place for key in keys for place in ((data, key), *places(data[key]))]


def spoil(data, draw, values=ODD_VALUES):
    """Drop or replace one value."""
    found = places(data)
    holder, key = found[draw(st.randoms(use_true_random=True)).randrange(len(found))]
    if draw(st.integers(0, 4)) == 4:
        del holder[key]
    else:
        holder[key] = draw(values)


def refused_or_playable(content, name):
    """A file either gets InvalidFile, or gives a game that can be shown, played and saved."""
    try:
        game = opened(content, name)
    except hexnb.InvalidFile as error:
        assert str(error).startswith(f"{name}: ")
        return
    assert bool(game.actions()) != bool(game.result)
    presenter = table_of(game).definition.presenter
    presenter.picture(state_of(game))
    presenter.tables(state_of(game).setup)
    for _ in range(3):
        if not game.result:
            game.apply(game.actions()[-1])
    assert opened(to_json(game), "again.json").position == game.position


def _records_in(hint):
    if is_dataclass(hint):
        yield hint
    for inner in get_args(hint):
        yield from _records_in(inner)


def _describe(found, name, record, only=None):
    """Note each field's type and default, and do the same for the records within."""
    if name in found:
        return
    found[name], hints = {}, get_type_hints(record, localns={"Frame": Frame})
    for f in (f for f in fields(record) if only is None or f.name in only):
        hint = hints[f.name]
        text = re.sub(r"(\w+\.)+", "", hint.__name__ if type(hint) is type else str(hint))
        default = f.default if f.default_factory is MISSING else f.default_factory()
        found[name][f.name] = text if default is MISSING else f"{text} = {plain(default)!r}"
        for inner in _records_in(hint):
            _describe(found, inner.__name__, inner)


def stored_fields():
    found = {"all games": {}}
    for record in (saves._File, saves._Step, saves._PieceChanges, Action, Event, Result):
        _describe(found["all games"], record.__name__, record)
    for game in NAMES:
        rules, records = definition_of(game).rules, found.setdefault(game, {})
        _describe(records, "state", rules.state_type, own_names(rules.state_type))
        _describe(records, "unit", rules.unit_type)
        for body in rules.body_types.values():
            _describe(records, "body", body)
        for frame in rules.frames:
            _describe(records, f"frame {frame.name}", frame)
    return found


def stored_names(game):
    """List the names that a file may use. More can be added, but none may go."""
    rules = definition_of(game).rules
    return [
        *(f"scenario {name}" for name, s in rules.scenarios.items() if s.playable),
        *(f"phase {name}" for name in rules.phases),
        *(f"side {name}" for name in rules.side_titles),
        *(f"option {o.name}={choice!r}" for o in rules.options for choice in o.choices),
    ]
