"""What a file stores of a game's records, and what it may name."""

import re
from dataclasses import MISSING, fields, is_dataclass
from typing import get_args, get_type_hints

from hexnb.engine.actions import Action
from hexnb.engine.events import Event
from hexnb.engine.flow import Frame
from hexnb.engine.plain import own_names, plain
from hexnb.engine.state import Result
from hexnb.files import saves
from hexnb.games import NAMES, rules_of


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
        rules, records = rules_of(game), found.setdefault(game, {})
        _describe(records, "state", rules.state_type, own_names(rules.state_type))
        _describe(records, "unit", rules.unit_type)
        for body in rules.body_types.values():
            _describe(records, "body", body)
        for frame in rules.frames:
            _describe(records, f"frame {frame.name}", frame)
    return found


def stored_names(game):
    """List the names that a file may use. More can be added, but none may go."""
    rules = rules_of(game)
    return [
        *(f"scenario {name}" for name, s in rules.scenarios.items() if s.playable),
        *(f"phase {name}" for name in rules.phases),
        *(f"side {name}" for name in rules.side_titles),
        *(f"option {o.name}={choice!r}" for o in rules.options for choice in o.choices),
    ]
