"""The save format. It holds every step's changes, so it opens and replays without the rules."""

import json
import re
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping, Sequence
from dataclasses import MISSING, dataclass, field, fields, is_dataclass, replace
from typing import Any, NamedTuple, TypeVar

from hexnb.definition import Definition
from hexnb.engine.actions import Action
from hexnb.engine.components import MARKS, OVERRIDDEN, Components, KeyPath
from hexnb.engine.errors import HexnbError, HouseRuleFailed, one_of, whole_number
from hexnb.engine.events import Event
from hexnb.engine.hexes import column_row
from hexnb.engine.history import Moment
from hexnb.engine.house import Label
from hexnb.engine.plain import own_names, plain, position_of
from hexnb.engine.rules import SETUP_PHASE, Rules
from hexnb.engine.scenario import OptionValue, Scenario, settle_options
from hexnb.engine.state import Setup, State, differ
from hexnb.files import position
from hexnb.files.checking import check_count, located, parsed
from hexnb.kit.house_rules import HouseRule
from hexnb.version import VERSION

FORMAT = 1
MOST_STEPS = 100_000
MOST_LINES = 5_000
LONGEST_NAME = 40
WRITER = f"hexnb {VERSION}"
_PIECES = ("units", "bodies")
T = TypeVar("T", bound=Hashable)


class Saved(NamedTuple):
    """All that a file holds of a game: the last moment of each line, and the moment on show."""

    definition: Definition
    seed: int
    players: Mapping[str, str]
    tips: tuple[Moment, ...]
    line: int
    now: Moment
    undone: bool = False
    """Whether the steps after `now` were undone. Only an autosave keeps this."""
    names: Mapping[str, str] = {}


@dataclass(frozen=True)
class _Terms:
    name: str
    title: str
    about: str
    base: str | None
    turn_limit: int | None
    victory: bool
    arrivals: tuple[dict[str, Any], ...] = ()
    hints: bool = True


@dataclass(frozen=True, kw_only=True)
class _Step:
    drawn: int
    actions: tuple[Action, ...] = ()
    events: tuple[Event, ...] = ()
    barrier: str | None = None
    by: str = ""
    changes: dict[str, Any] = field(default_factory=dict)


@dataclass(frozen=True)
class _Line:
    # The line that this one leaves, and the number of its steps that they share.
    parent: int
    shared: int
    steps: list[dict[str, Any]]


@dataclass(frozen=True)
class _File:
    format: int
    written_by: str
    summary: str
    game: str
    scenario: _Terms
    options: dict[str, OptionValue]
    seed: int
    players: dict[str, str]
    line: int
    step: int
    components: dict[str, Any]
    marks: dict[str, str]
    lines: list[_Line]
    house_rules: tuple[Label, ...] = ()
    design: dict[str, Any] | None = None
    names: dict[str, str] = field(default_factory=dict)


def checked_names(names: object, sides: Sequence[str]) -> dict[str, str]:
    """Check what the people at some sides are called, and tidy the spaces."""
    if not isinstance(names, Mapping):
        raise HexnbError(f"names must be a dict from side to name, not {names!r}.")
    return {one_of("side", side, sides): checked_name(name) for side, name in names.items()}


def checked_name(name: object) -> str:
    """Check a person's name."""
    tidy = " ".join(name.split()) if isinstance(name, str) else ""
    # Some scripts need the two joiners, which Python does not count as printable.
    if not 0 < len(tidy) <= LONGEST_NAME or not re.sub("[\u200c\u200d]", "", tidy).isprintable():
        raise HexnbError(f"A name is 1 to {LONGEST_NAME} characters of plain text.")
    return tidy


def terse(record: Any) -> Any:
    """Write a record without the fields that are at their defaults."""
    if isinstance(record, tuple | list):
        return [terse(item) for item in record]
    if not is_dataclass(record):
        return plain(record)
    values = ((f, getattr(record, f.name)) for f in fields(record))
    return {
        f.name: terse(value) for f, value in values if f.default is MISSING or value != f.default
    }


def _changes(old: State[Any] | None, new: State[Any]) -> dict[str, Any]:
    """Give what differs between two positions; for pieces, those put or gone, and any order."""
    rest = position_of(new.evolve(units={}, bodies={}))
    names = ("turn", "phase", "score", *own_names(type(new)), "stack", "result")
    changes = {n: rest[n] for n in names if old is None or differ(getattr(old, n), getattr(new, n))}
    for key in _PIECES:
        before, after = getattr(old, key, {}), getattr(new, key)
        natural = [name for name in {**before, **after} if name in after]
        parts = {
            "put": [plain(piece) for name, piece in after.items() if before.get(name) != piece],
            "gone": [name for name in before if name not in after],
            "order": list(after) if natural != list(after) else [],
        }
        if any(parts.values()):
            changes[key] = {name: part for name, part in parts.items() if part}
    return changes


def step_of(moment: Moment) -> dict[str, Any]:
    """Write the step that led to a moment."""
    changes = _changes(moment.before.state if moment.before else None, moment.state)
    step = _Step(
        drawn=moment.drawn,
        actions=moment.actions,
        events=moment.events,
        barrier=moment.barrier,
        by=moment.by,
    )
    return {**terse(step), "changes": changes}


def branches(stories: Iterable[Sequence[T]]) -> Iterator[tuple[int, int, Sequence[T]]]:
    """Give for each line the earlier one that it leaves, the steps they share, and its own."""
    homes: dict[T, int] = {}
    for number, story in enumerate(stories):
        shared = [step for step in story if step in homes]
        own = story[len(shared) :]
        yield homes[shared[-1]] if shared else 0, len(shared), own
        homes.update(dict.fromkeys(own, number))


def summary(definition: Definition, state: State[Any]) -> str:
    """Describe a game in a line, for lists of saves."""
    status = "over" if state.result else f"turn {state.turn}"
    titles = dict.fromkeys((definition.title(state.setup), state.setup.scenario.title))
    return f"{': '.join(titles)}, {status}"


def head_of(saved: Saved) -> dict[str, Any]:
    """Write all of a save but its lines."""
    setup = saved.now.state.setup
    return {
        "format": FORMAT,
        "written_by": WRITER,
        "summary": summary(saved.definition, saved.now.state),
        "game": saved.definition.rules.name,
        "scenario": terse(
            _Terms(**{f.name: getattr(setup.scenario, f.name) for f in fields(_Terms)})
        ),
        **({"house_rules": plain(setup.house.labels)} if setup.house else {}),
        "options": dict(setup.options),
        "seed": saved.seed,
        "players": dict(saved.players),
        **({"names": dict(saved.names)} if saved.names else {}),
        "line": saved.line,
        "step": saved.now.index,
        "components": setup.components.values,
        "marks": {"/".join(path): mark for path, mark in setup.components.marks.items()},
        **({"design": saved.definition.design} if saved.definition.design else {}),
    }


def write(saved: Saved) -> str:
    """Write a game as JSON, with a step to a line."""
    entries = [f" {json.dumps(key)}: {json.dumps(value)}" for key, value in head_of(saved).items()]
    lines = []
    for parent, shared, own in branches(tip.story() for tip in saved.tips):
        steps = ",\n    ".join(json.dumps(step_of(moment)) for moment in own)
        lines.append(f'  {{"parent": {parent}, "shared": {shared}, "steps": [\n    {steps}\n  ]}}')
    entries.append(' "lines": [\n' + ",\n".join(lines) + "\n ]")
    return "{\n" + ",\n".join(entries) + "\n}\n"


def check_format(number: object, newest: int, written_by: object = "a later hexnb") -> None:
    """Refuse a format that this version does not know, naming both."""
    if whole_number("format", number, 1) > newest:
        raise HexnbError(
            f"It is in format {number}, from {str(written_by)[:40]}, and this is {WRITER}, which "
            f"reads formats up to {newest}. Upgrade hexnb to open it."
        )


def read(
    data: Mapping[str, Any],
    find: Callable[[str], Definition],
    house_rules: Sequence[HouseRule] = (),
) -> Saved:
    """Rebuild a game from a save, checking every step's position. `find` looks its name up."""
    if "format" not in data:
        raise HexnbError("It is not a saved game: it has no 'format'.")
    writer = data.get("written_by")
    check_format(data["format"], FORMAT, writer or "a later hexnb")
    try:
        return _read(data, find, house_rules)
    except HexnbError as error:
        if isinstance(error, HouseRuleFailed) or not isinstance(writer, str) or writer == WRITER:
            raise
        # A later version may have added an option or a counter within the same format.
        raise HexnbError(f"{error} It is from {writer[:40]}, and this is {WRITER}.") from None


def _read(
    data: Mapping[str, Any], find: Callable[[str], Definition], house_rules: Sequence[HouseRule]
) -> Saved:
    file: _File = parsed(_File, data, "save")
    check_count("lines", len(file.lines), MOST_LINES)
    check_count("steps", sum(len(line.steps) for line in file.lines), MOST_STEPS)
    definition, blank = _terms(file, find, house_rules)
    rules = definition.rules
    tips: list[Moment] = []
    for number, line in enumerate(file.lines):
        with located(f"lines[{number}]"):
            tips.append(_read_line(definition, blank, line, tips))
    if not tips:
        raise HexnbError("lines: a save has at least one.")
    tip = tips[whole_number("line", file.line, 0, len(tips) - 1)]
    now = tip.at(whole_number("step", file.step, 0, tip.index))
    house = blank.setup.house
    if file.written_by == WRITER and not (house and house.missing):
        # No rule has been corrected since, so a position that breaks one has been tampered with.
        with located(f"step {now.index}"):
            position.check_playable(rules, now.state)
    with located("players"):
        for side, level in file.players.items():
            one_of("side", side, blank.setup.sides)
            one_of("player", level, definition.players)
    seed = whole_number("seed", file.seed, 0)
    with located("names"):
        names = checked_names(file.names, blank.setup.sides)
    return Saved(definition, seed, file.players, tuple(tips), file.line, now, names=names)


def read_head(
    head: Mapping[str, Any], find: Callable[[str], Definition], house_rules: Sequence[HouseRule]
) -> tuple[Definition, State[Any]]:
    """Give the game that `head_of` has described, and an empty position in it."""
    return _terms(parsed(_File, {**head, "lines": []}, "game"), find, house_rules)


def _terms(
    file: _File, find: Callable[[str], Definition], house_rules: Sequence[HouseRule]
) -> tuple[Definition, State[Any]]:
    definition = _defined(find(file.game), file)
    rules = definition.rules
    setup = position.with_arrivals(rules, _setup(rules, file))
    setup = position.with_house_rules(rules, setup, house_rules, file.house_rules)
    return definition, rules.empty(setup)


def _defined(named: Definition, file: _File) -> Definition:
    with located("design"):
        if named.designer and file.design:
            return named.designer.define(file.design, file.scenario.name, None)
        if named.designer:
            raise HexnbError("It is missing.")
        if file.design is not None:
            raise HexnbError(f"{named.rules.title} takes none.")
    return named


def shipped_values(rules: Rules[Any], base: str | None) -> Mapping[str, Any]:
    """Give the components' values as a shipped scenario has them."""
    return rules.components.overridden(rules.scenarios[base].overrides if base else {}).values


def _setup(rules: Rules[Any], file: _File) -> Setup:
    terms = file.scenario
    with located("scenario"):
        # The base is kept for what a board suggests from it, such as the usual set-up.
        base = Scenario(rules.name, "", "")
        if terms.base is not None:
            base = rules.scenarios[one_of("scenario", terms.base, rules.scenarios)]
        if terms.turn_limit is not None:
            whole_number("turn_limit", terms.turn_limit, 1)
    with located("options"):
        options = settle_options(rules.options, file.options)
    with located("marks"):
        marks = {
            tuple(path.split("/")): one_of("mark", mark, (*MARKS, OVERRIDDEN))
            for path, mark in file.marks.items()
        }
    with located("components"):
        # Laid over today's, so that a value added since the save has today's default and mark.
        today = _emptied(rules.components.overridden(base.overrides, base.mark))
        parts = today.overridden(file.components)
        added = today.marks_under().keys() - replace(today, values=file.components).marks_under()
        marks = {(part,): today.mark(part) for part in parts.values} | marks
        marks |= {path: today.mark(*path) for path in sorted(added)}
        return rules.make_setup(replace(base, **vars(terms)), options, replace(parts, marks=marks))


def _emptied(parts: Components) -> Components:
    """Clear the tables that take any key, where a save's entries are all that there were."""

    def cleared(table: Mapping[str, Any], path: KeyPath) -> dict[str, Any]:
        return {
            key: cleared(value, (*path, key)) if isinstance(value, dict) else value
            for key, value in table.items()
            if path not in parts.open_tables
        }

    return replace(parts, values=cleared(parts.values, ()))


def _check_event(rules: Rules[Any], setup: Setup, event: Event) -> None:
    whole_number("turn", event.turn, 1)
    one_of("phase", event.phase, (*rules.phases, SETUP_PHASE))
    for side in event.audience or ():
        one_of("side", side, setup.sides)
    for roll in event.dice:
        whole_number("A die", roll.value, 1, 6)
    for h in event.path:
        if not setup.map.gates(h):
            column_row(h)
    if event.cover:
        _check_event(rules, setup, event.cover)


def _read_line(
    definition: Definition, blank: State[Any], line: _Line, tips: list[Moment]
) -> Moment:
    rules, moment = definition.rules, None
    if tips:
        parent = tips[whole_number("parent", line.parent, 0, len(tips) - 1)]
        moment = parent.at(whole_number("shared", line.shared, 1, parent.index + 1) - 1)
    for data in line.steps:
        index = moment.index + 1 if moment else 0
        step: _Step = parsed(_Step, data, f"step {index}")
        with located(f"step {index}"):
            state = _changed(rules, moment.state if moment else blank, step.changes)
            if step.changes or moment is None:
                position.check_recorded(definition, state)
            whole_number("drawn", step.drawn, moment.drawn if moment else 0)
            with located("events"):
                for event in step.events:
                    _check_event(rules, state.setup, event)
        moment = Moment(
            state, moment, index, step.drawn, step.actions, step.events, step.barrier, by=step.by
        )
    if moment is None:
        raise HexnbError("it has no steps.")
    return moment


@dataclass(frozen=True)
class _PieceChanges:
    put: list[dict[str, Any]] = field(default_factory=list)
    gone: tuple[str, ...] = ()
    order: tuple[str, ...] = ()


def _changed(rules: Rules[Any], state: State[Any], changes: Mapping[str, Any]) -> State[Any]:
    values = position.fields_of(
        rules, state, {k: v for k, v in changes.items() if k not in _PIECES}
    )
    for key in (key for key in _PIECES if key in changes):
        edits: _PieceChanges = parsed(_PieceChanges, changes[key], key)
        pieces = {**getattr(state, key), **position.fields_of(rules, state, {key: edits.put})[key]}
        gone = {one_of("piece in play called", name, pieces) for name in edits.gone}
        kept = [name for name in pieces if name not in gone]
        check_count(key, len(kept), position.MOST_PIECES)
        if edits.order and sorted(edits.order) != sorted(kept):
            raise HexnbError(f"{key}.order does not list the pieces in play.")
        values[key] = {name: pieces[name] for name in edits.order or kept}
    return state.evolve(**values)
