"""Reading a position from plain JSON data, all of it or none."""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from fractions import Fraction
from functools import cache, partial
from typing import Any, get_type_hints

from hexnb.definition import Definition
from hexnb.engine.errors import HexnbError, IllegalAction, one_of, unknown, whole_number
from hexnb.engine.flow import Frame
from hexnb.engine.house import Label
from hexnb.engine.plain import SHARED, own_names
from hexnb.engine.rules import SETUP_PHASE, Rules, prompt
from hexnb.engine.state import Result, Score, Setup, State, Unit, as_score
from hexnb.files.checking import check_count, located, parsed
from hexnb.kit.house_rules import MOST_RULES, HouseRule, HouseRules

MOST_PIECES = 1000
MOST_FRAMES = 200
_ID = re.compile(r"[a-z][a-z0-9-]{0,59}")


@cache
def own_fields(state_type: Any) -> dict[str, Any]:
    """Give the fields that a game adds to the engine's state, with their types."""
    hints = get_type_hints(state_type, localns={"Frame": Frame})
    return {name: hints[name] for name in own_names(state_type)}


def read_unit(rules: Rules[Any], state: State[Any], data: object, where: str) -> Unit:
    """Read one unit or body, checking all that does not depend on the others."""
    kind = data.get("kind") if isinstance(data, Mapping) else None
    unit: Unit = parsed(rules.body_types.get(str(kind), rules.unit_type), data, where)
    if not _ID.fullmatch(unit.id):
        raise HexnbError(f"{where}: an id is lower case with hyphens, not {unit.id!r}.")
    one_of("kind of counter", unit.kind, state.setup.counters)
    return replace(unit, hex=state.setup.map.hex(unit.hex))


def by_id(fields: Mapping[str, Any]) -> dict[str, Any]:
    """Name the records among some fields by their ids."""
    return {key: value.id if isinstance(value, Unit) else value for key, value in fields.items()}


def added(
    rules: Rules[Any], state: State[Any], kind: object, at: object, fields: Mapping[str, Any]
) -> tuple[State[Any], Unit]:
    """Add a counter, leaving the position as a whole unchecked so that more can follow."""
    name = one_of("kind of counter", kind, state.setup.counters)
    data = rules.new_unit(state, name, state.setup.map.hex(at), by_id(fields))
    unit = read_unit(rules, state, data, name)
    if unit.id in state.units or unit.id in state.bodies:
        raise HexnbError(f"There is already a unit called {unit.id!r}.")
    return rules.edited(state, None, unit), unit


def with_arrivals(rules: Rules[Any], setup: Setup) -> Setup:
    """Check the units that come later, and put their fields as a record holds them."""
    if not setup.scenario.arrivals:
        return setup
    blank = rules.empty(setup)
    arrivals = []
    for number, entry in enumerate(setup.scenario.arrivals, 1):
        check_count("arrivals", number, MOST_PIECES)
        given = dict(entry)
        with located(f"arrival {number}"):
            turn = whole_number("arrives", given.pop("arrives", None), 1)
            kind, at = given.pop("kind", None), given.pop("hex", None)
            _, unit = added(rules, blank, kind, at, given)
        arrivals.append(
            {key: getattr(unit, key) for key in ("kind", "hex", *given)} | {"arrives": turn}
        )
    return replace(setup, scenario=replace(setup.scenario, arrivals=tuple(arrivals)))


def with_house_rules(
    rules: Rules[Any], setup: Setup, given: Sequence[HouseRule], named: Sequence[Label] = ()
) -> Setup:
    """Add the house rules that are given, and stand-ins for any others that a file names."""
    check_count("house rules", len(named), MOST_RULES)
    return replace(setup, house=HouseRules(rules, given, named, added)) if given or named else setup


def fields_of(rules: Rules[Any], base: State[Any], data: object) -> dict[str, Any]:
    """Read the entries of a position as fields of a state, each checked by itself."""
    if not isinstance(data, Mapping):
        raise HexnbError(f"A position is a dict, as game.position gives, not {repr(data)[:60]}.")
    state_type: Any = type(base)
    own = own_fields(state_type)
    known = ["game", *sorted(SHARED - {"setup"}), *own]
    changes: dict[str, Any] = {}
    for key, value in data.items():
        if key not in known:
            raise unknown("entry in a position called", key, known)
        if key == "game" and value != rules.name:
            raise HexnbError(f"This position is for {value!r}, and the game is {rules.name!r}.")
        if key in own:
            changes[key] = parsed(own[key], value, key)
        elif key != "game":
            changes[key] = _READERS[key](rules, base, value)
    return changes


def check_playable(rules: Rules[Any], state: State[Any]) -> None:
    """Refuse a position that play could not go on from, changing nothing in it."""
    rules.check(state)
    _check_stack(state)


def check_recorded(definition: Definition, state: State[Any]) -> None:
    """Refuse a past position that makes no sense. It may break a rule since corrected.

    A game's `check` therefore raises all its other errors before any `IllegalAction`.
    """
    try:
        definition.rules.check(state)
    except IllegalAction as broken:
        try:
            _check_stack(state)
            definition.presenter.picture(state)
        except (LookupError, ValueError):
            raise broken from None  # The game cannot do without that rule.
    else:
        _check_stack(state)


def _check_stack(state: State[Any]) -> None:
    if bool(state.stack) == bool(state.result):
        raise HexnbError("A position has either a question on its stack or a result.")
    for depth, frame in enumerate(state.stack, 1):
        if state.phase not in frame.phases:
            raise HexnbError(f"stack: {frame.name!r} does not belong in {state.phase}.")
        with located(f"stack: {frame.name}"):
            frame.check(state)
        frame.side(state)
        frame.actions(state.evolve(stack=state.stack[:depth]))
    prompt(state)


def read(rules: Rules[Any], base: State[Any], data: object) -> State[Any]:
    """Read a position for the box of `base`. What `data` leaves out stays as in `base`."""
    changes = fields_of(rules, base, data)
    state: State[Any] = rules.mend(base.evolve(**changes))
    check_playable(rules, state)
    return state


def _turn(rules: Rules[Any], base: State[Any], value: object) -> int:
    scenario = base.setup.scenario
    return whole_number("turn", value, 1, scenario.turn_limit if scenario.victory else None)


def _phase(rules: Rules[Any], base: State[Any], value: object) -> str:
    return one_of("phase", value, (*rules.phases, SETUP_PHASE))


def _score(rules: Rules[Any], base: State[Any], value: object) -> dict[str, Score]:
    score = dict(base.score)
    for side, points in parsed(dict[str, Any], value, "score").items():
        if not re.fullmatch(r"-?[0-9]{1,9}(/[1-9][0-9]{0,8})?", str(points)):
            raise HexnbError(f"score.{side} must be like 7 or '5/2', not {points!r}.")
        score[one_of("side", side, score)] = as_score(Fraction(points))
    return score


def _pieces(key: str, rules: Rules[Any], base: State[Any], value: object) -> dict[str, Unit]:
    pieces: dict[str, Unit] = {}
    entries = parsed(list[dict[str, Any]], value, key)
    check_count(key, len(entries), MOST_PIECES)
    for index, entry in enumerate(entries):
        where = f"{key}[{index}]"
        try:
            piece = read_unit(rules, base, entry, where)
        except HexnbError as error:
            named = str(error).startswith(where)
            raise HexnbError(str(error) if named else f"{where}: {error}") from None
        if piece.id in pieces:
            raise HexnbError(f"{where}: the id {piece.id!r} is used twice.")
        if (piece.kind in rules.body_types) != (key == "bodies"):
            raise HexnbError(f"{where}: a {piece.kind} does not belong among the {key}.")
        pieces[piece.id] = piece
    return pieces


def _stack(rules: Rules[Any], base: State[Any], value: object) -> tuple[Frame[Any], ...]:
    types = {frame.name: frame for frame in rules.frames}
    frames = []
    entries = parsed(list[dict[str, Any]], value, "stack")
    check_count("frames on the stack", len(entries), MOST_FRAMES)
    for index, entry in enumerate(entries):
        with located(f"stack[{index}]"):
            frame_type = types[one_of("frame", entry.pop("frame", None), types)]
        frames.append(parsed(frame_type, entry, f"stack[{index}]"))
    return tuple(frames)


def _result(rules: Rules[Any], base: State[Any], value: object) -> Result | None:
    if value is None:
        return None
    result: Result = parsed(Result, value, "result")
    for side in result.winners:
        one_of("side", side, base.setup.sides)
    return result


_READERS: dict[str, Callable[[Rules[Any], State[Any], object], object]] = {
    "turn": _turn,
    "phase": _phase,
    "score": _score,
    "units": partial(_pieces, "units"),
    "bodies": partial(_pieces, "bodies"),
    "stack": _stack,
    "result": _result,
}
