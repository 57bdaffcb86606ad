"""Scenario files: TOML that a teacher can type, and that any position can be written out as."""

from collections.abc import Mapping
from dataclasses import MISSING, dataclass, field, fields, replace
from typing import Any

from hexnb.definition import Definition
from hexnb.engine import spelling
from hexnb.engine.errors import HexnbError, whole_number
from hexnb.engine.plain import own_names, position_of
from hexnb.engine.rules import SETUP_PHASE, Rules
from hexnb.engine.scenario import Scenario, settle_options
from hexnb.engine.spelling import folded, spelled, word
from hexnb.engine.state import State
from hexnb.files.checking import check_count, located, parsed
from hexnb.files.overrides import check_bulk, kinds_of, read_overrides, read_terrain
from hexnb.files.position import MOST_PIECES
from hexnb.files.saves import check_format, shipped_values

FORMAT = 1
# A file that names no format is in the first, whatever the newest may be.
_UNSTATED = 1
# A file cut off between two lines is still good TOML, so those that we write say where they end.
_HEAD, _END = "# A hexnb scenario. Keep the line '# end' at the bottom.\n", "# end\n"


@dataclass(frozen=True)
class _File:
    game: str
    format: int = _UNSTATED
    title: str | None = None
    about: str = ""
    base: str | None = None
    turn: int | None = None
    phase: str | None = None
    turn_limit: int | None = None
    victory: bool | None = None
    options: dict[str, Any] = field(default_factory=dict)
    terrain: dict[str, str] = field(default_factory=dict)
    overrides: dict[str, Any] = field(default_factory=dict)
    score: dict[str, Any] = field(default_factory=dict)
    state: dict[str, Any] = field(default_factory=dict)
    units: list[dict[str, Any]] | None = None
    house_rules: tuple[str, ...] = ()


_TABLES = {f.name for f in fields(_File) if f.default_factory is not MISSING}
_SETTINGS = {folded(f.name) for f in fields(_File)} - {*_TABLES, "units"}
_COMPONENTS = {name: name for name in ("counters", "map", "tables")} | {
    "terrains": "tables.terrains"
}


def check_whole(text: str) -> None:
    """Refuse a file that we wrote and that has lost its end."""
    lines = [line.strip().lower() for line in text.strip().split("\n")]
    if lines[0] == _HEAD.strip().lower() and _END.strip() not in lines:
        raise HexnbError("The file is cut off: its last line, '# end', is missing.")


def read(
    data: Mapping[str, Any], name: str, games: Mapping[str, Definition]
) -> tuple[Definition, Scenario, dict[str, Any]]:
    """Read which of the games a file is for, its scenario, and the overrides to play it with."""
    check_format(next((v for key, v in data.items() if folded(key) == "format"), _UNSTATED), FORMAT)
    _check_places(data, games)
    file: _File = parsed(
        _File, spelling.table("setting", data, (f.name for f in fields(_File))), ""
    )
    with located("game"):
        titles = {key: game.rules.title for key, game in games.items()}
        definition = games[spelled("game", file.game, games, titles)]
    rules = definition.rules
    base = _base(rules, file)
    overrides = read_overrides(rules, file.overrides)
    with located("overrides"):
        check_bulk(overrides)
    with located("terrain"):
        _add_terrain(rules, file, overrides)
    with located("phase"):
        phase = file.phase and spelled(
            "phase", file.phase, (*rules.phases, SETUP_PHASE), rules.phases
        )
    limit = (
        base.turn_limit
        if file.turn_limit is None
        else whole_number("turn_limit", file.turn_limit, 1)
    )
    victory = base.victory if file.victory is None else file.victory
    turn = base.turn if file.turn is None else file.turn
    scenario = replace(
        base,
        name=name,
        title=file.title or name,
        about=file.about,
        turn=whole_number("turn", turn, 1, limit if victory else None),
        phase=phase or base.phase,
        turn_limit=limit,
        victory=victory,
        options={**base.options, **_options(rules, file.options)},
        position=_position(rules, file, base),
        house_rules=file.house_rules,
    )
    if file.units is not None:
        units = _units(rules, file.units, overrides)
        if file.base and units and all("arrives" in unit for unit in units):
            scenario = replace(scenario, units=(*base.units, *units))
        else:
            scenario = replace(scenario, units=units, complete=True)
    if overrides:
        _check_overrides(rules, scenario, overrides, file)
    return definition, scenario, overrides


def _check_places(data: Mapping[str, Any], games: Mapping[str, Definition]) -> None:
    """Say where a name belongs, if it is spelled well but stands in the wrong place."""
    options = {folded(option.name) for game in games.values() for option in game.rules.options}
    for key, value in data.items():
        name, is_table = folded(key), isinstance(value, dict)
        if name in ("kind", "hex") or (name == "units" and is_table):
            raise HexnbError("Start each unit with the line [[units]], in double brackets.")
        if name in _TABLES and isinstance(value, list):
            raise HexnbError(f"Only units take double brackets. Write [{key}].")
        if name in _COMPONENTS and is_table:
            raise HexnbError(
                f"{key} belongs under overrides. Start its heading [overrides.{_COMPONENTS[name]}"
                "], with any further names after a dot."
            )
        if name in options and not is_table:
            raise HexnbError(f"{key} is an option. Move it to the end, under the line [options].")
        # Some of the components have a title or a description of their own.
        settings = _SETTINGS - {"title", "about"} if name == "overrides" else _SETTINGS
        for inner in spelling.keys_in(value):
            if folded(inner) in settings:
                raise HexnbError(
                    f"Move the setting {inner} to the top, above any line in brackets."
                )


def _check_overrides(
    rules: Rules[Any], scenario: Scenario, overrides: dict[str, Any], file: _File
) -> None:
    where = " or ".join(key for key in ("terrain", "overrides") if getattr(file, key))
    with located(where):
        setup = rules.setup_for(scenario, {}, overrides)
    for h in spelling.hex_table(file.terrain):
        if setup.map.terrain(h) != (terrain := setup.components.values["map"]["terrain"][h]):
            raise HexnbError(f"terrain: with these options, {h} cannot be {terrain}.")


def _base(rules: Rules[Any], file: _File) -> Scenario:
    """Give the shipped scenario to build on, or else an empty map with the usual turn limit."""
    if file.base is None:
        if file.units is None:
            raise HexnbError("It has no [[units]], and names no base scenario to take them from.")
        return Scenario(
            rules.name, "", "", turn_limit=rules.scenarios[rules.default_scenario].turn_limit
        )
    with located("base"):
        titles = {name: scenario.title for name, scenario in rules.scenarios.items()}
        base = rules.scenarios[spelled("scenario", file.base, rules.scenarios, titles)]
        if not base.playable:
            raise HexnbError(f"{base.title} cannot be played. {base.about}")
        return base


def _options(rules: Rules[Any], typed: object) -> dict[str, Any]:
    titles = {option.name: option.title for option in rules.options}
    with located("options"):
        given = spelling.table("option", typed, titles, titles)
        options = {k: folded(v) if isinstance(v, str) else v for k, v in given.items()}
        settle_options(rules.options, options)
    return options


def _add_terrain(rules: Rules[Any], file: _File, overrides: dict[str, Any]) -> None:
    if not file.terrain:
        return
    if "terrain" not in rules.components.values["map"]:
        raise HexnbError(f"{rules.title} has no terrain to change hex by hex.")
    if "terrain" in overrides.setdefault("map", {}):
        raise HexnbError("It is also given as overrides.map.terrain. Keep one of the two.")
    overrides["map"]["terrain"] = read_terrain(file.terrain)


def _position(rules: Rules[Any], file: _File, base: Scenario) -> dict[str, Any]:
    """Give the rest of the position. The base's goes with the base's units."""
    start = base.position if file.units is None else {}
    with located("state"):
        rest = spelling.table(
            "entry", file.state, (*own_names(rules.state_type), "stack", "result")
        )
        for key in rest.keys() - {"stack", "result"}:
            with located(key):
                rest[key] = _state_entry(rest[key])
    with located("score"):
        score = spelling.table("side", file.score, rules.side_titles, _sides(rules))
    return {**start, **rest, "score": {**start.get("score", {}), **score}}


def _sides(rules: Rules[Any]) -> dict[str, str]:
    return {side: title.removeprefix("the ") for side, title in rules.side_titles.items()}


def _state_entry(value: object) -> object:
    """Respell a name, a table by name, or a list of names or hexes."""
    if isinstance(value, dict):
        return {
            k: word(v) if isinstance(v, str) else v for k, v in spelling.word_table(value).items()
        }
    if isinstance(value, list):
        return [
            word(v) if str(v)[:1].isalpha() and isinstance(v, str) else spelling.hex_label(v)
            for v in value
        ]
    return word(value) if isinstance(value, str) else value


def _units(
    rules: Rules[Any], entries: list[dict[str, Any]], overrides: Mapping[str, Any]
) -> tuple[dict[str, Any], ...]:
    check_count("units", len(entries), MOST_PIECES)
    kinds, sides = kinds_of(rules), {folded(title): side for side, title in _sides(rules).items()}
    kinds = {k: v.get("name", k) for k, v in overrides.get("counters", {}).items()} | kinds
    known = {f.name: None for t in (rules.unit_type, *rules.body_types.values()) for f in fields(t)}
    known["arrives"] = None
    units = []
    for number, entry in enumerate(entries, 1):
        with located(f"unit {number}"):
            unit = spelling.table("field", entry, known)
            if missing := [key for key in ("kind", "hex") if key not in unit]:
                raise HexnbError(f"It needs a {missing[0]}.")
            unit["kind"] = spelled("kind of counter", unit["kind"], kinds, kinds)
            if isinstance(unit.get("side"), str):
                unit["side"] = sides.get(folded(unit["side"]), unit["side"])
            units.append({key: _respelled(rules, key, value) for key, value in unit.items()})
    return tuple(units)


def _respelled(rules: Rules[Any], key: str, value: object) -> object:
    if key in rules.hex_fields:
        return spelling.hex_label(value)
    if isinstance(value, str):
        return value.strip().upper() if key in rules.compass_fields else word(value)
    return value


def _without_none(value: Any) -> Any:
    """TOML has no null, and every field that can be null is so by default."""
    if isinstance(value, dict):
        return {key: _without_none(item) for key, item in value.items() if item is not None}
    return [_without_none(item) for item in value] if isinstance(value, list) else value


def _differences(old: Mapping[str, Any], new: Mapping[str, Any]) -> dict[str, Any]:
    return {
        key: _differences(old.get(key, {}), value) if isinstance(value, dict) else value
        for key, value in new.items()
        if old.get(key) != value
    }


def describe(rules: Rules[Any], state: State[Any]) -> dict[str, Any]:
    """Write a position as a scenario file, leaving out what goes without saying."""
    setup, position, blank = state.setup, position_of(state), position_of(rules.empty(state.setup))
    scenario = setup.scenario
    shipped = shipped_values(rules, scenario.base)
    due = [dict(entry) for entry in scenario.arrivals if entry["arrives"] > state.turn]
    if due and not (state.units or state.bodies):
        raise HexnbError("Place a unit first. Arrivals alone would be added to the base's units.")
    rest = {
        name: position[name]
        for name in (*own_names(type(state)), "result")
        if position[name] != blank[name]
    }
    # A stack also says that the house rules have been told of this phase.
    if state.stack and (setup.house or rules.opening(state) != state):
        rest["stack"] = position["stack"]
    return {
        **{"format": FORMAT, "game": rules.name, "title": scenario.title, "about": scenario.about},
        **{"base": scenario.base, "turn": state.turn, "phase": state.phase},
        **{"turn_limit": scenario.turn_limit, "victory": scenario.victory},
        "house_rules": [label.name for label in setup.house.labels] if setup.house else None,
        "options": dict(setup.options),
        "overrides": _differences(shipped, setup.components.values) or None,
        "score": position["score"],
        "state": rest or None,
        "units": [
            *(_entry(piece) for piece in (*state.bodies.values(), *state.units.values())),
            *due,
        ],
    }


def as_toml(data: Mapping[str, Any], *, multiline: bool = False) -> str:
    """Write a file that can tell when it has been cut off."""
    import tomli_w

    return f"{_HEAD}{tomli_w.dumps(_without_none(data), multiline_strings=multiline)}{_END}"


def _entry(piece: Any) -> dict[str, Any]:
    values = ((f, getattr(piece, f.name)) for f in fields(piece))
    # A new counter's truths depend on its kind, so they are never left to a default.
    return {
        f.name: v
        for f, v in values
        if f.default is MISSING or v != f.default or isinstance(v, bool)
    }
