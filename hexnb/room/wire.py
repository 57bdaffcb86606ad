"""A seat's view as JSON, for a program on another machine. Nothing that travels is code."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from hexnb.engine.dice import derive
from hexnb.engine.events import Event
from hexnb.engine.history import Moment
from hexnb.engine.past import public_start
from hexnb.engine.plain import position_of
from hexnb.engine.position import Position
from hexnb.engine.rules import Rules
from hexnb.engine.state import State
from hexnb.files import position, saves
from hexnb.files.checking import parsed
from hexnb.session.seat import Seat
from hexnb.version import VERSION


@dataclass(frozen=True)
class Known:
    """What a program has been told already: digests of the terms, and of so many events."""

    terms: str = ""
    events: int = 0
    log: str = ""


def digest(log: Sequence[Event]) -> str:
    """Name a log by its sentences."""
    return f"{derive(*(event.text for event in log)):x}"


def revision(seat: Seat) -> str:
    """Name the decision that a seat faces. It outlasts a restart, and a rival's committing."""
    now = seat.table.timeline.now
    seen = seat.observe(now.state)
    asked = json.dumps(position_of(seen.evolve(stack=seen.stack[-1:])))
    own = sum(event.side == seat.side for event in seat.visible(now.log()))
    return f"{derive(asked, own):x}"


def describe(seat: Seat, known: Known) -> dict[str, Any]:
    """Give what a seat knows, less what its program has already. It needs the table's lock."""
    table, now = seat.table, seat.table.timeline.now
    log, start = seat.visible(now.log()), Moment(public_start(table.definition.rules, now).state)
    kept = known.events if digest(log[: known.events]) == known.log else 0
    # As a save's, but with no seed and no step's number.
    head = saves.head_of(saves.Saved(table.definition, 0, {}, (start,), 0, start))
    terms = {"head": head, "start": position_of(start.state)}
    name = f"{derive(json.dumps(terms)):x}"
    return {
        **{"version": VERSION, "side": seat.side, "terms": name, "revision": revision(seat)},
        **({} if name == known.terms else terms),
        **{"kept": kept, "events": saves.terse(log[kept:])},
        "position": position_of(seat.observe(now.state)),
    }


def read_position(rules: Rules[Any], blank: State[Any], data: Mapping[str, Any]) -> Position[Any]:
    """Read a position as a side sees it. Unlike a file's, it can have counters of no known kind."""
    fields = position.fields_of(rules, blank, {**data, "units": [], "bodies": []})
    for key in ("units", "bodies"):
        shapes = ((rules.body_types.get(each["kind"], rules.unit_type), each) for each in data[key])
        fields[key] = {each["id"]: parsed(shape, each, key) for shape, each in shapes}
    return Position(rules, blank.evolve(**fields))
