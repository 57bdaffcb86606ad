"""Every key of a design, with its default and its limits. `docs/classic.md` explains each."""

import re
from dataclasses import dataclass, field
from typing import Annotated, Any, Literal

from hexnb.engine.errors import HexnbError
from hexnb.kit.schema import Hex, Name, Within, as_name
from hexnb.kit.tables import heading

GAME = "classic"
MOST_UNITS, LONGEST_SIDE = 200, 40


def _color(typed: object) -> str:
    if not (isinstance(typed, str) and re.fullmatch("(#[0-9a-fA-F]{6})?", typed)):
        raise HexnbError(f'A color is written like "#3a7d44", not {repr(typed)[:40]}.')
    return typed.lower()


def _name_or_blank(typed: object) -> str:
    return as_name(typed) if typed != "" else ""


def _lines(typed: object) -> object:
    """Take a list of rows for text with a row to a line."""
    is_list = isinstance(typed, list | tuple) and all(isinstance(row, str) for row in typed)
    return "\n".join(typed) if is_list else typed  # type: ignore[arg-type]


Color = Annotated[str, _color]
NameOrBlank = Annotated[str, _name_or_blank]
Label = Annotated[str, Within(0, 60)]
Prose = Annotated[str, Within(0, 2000)]
Rows = Annotated[str, _lines, Within(0, 70_000)]
Strength = Annotated[int, Within(0, 99)]
Points = Annotated[int, Within(0, 999)]
Cost = Annotated[float, Within(0.1, 99)]
Extra = Annotated[float, Within(0, 99)]
Factor = Annotated[float, Within(0, 10)]
Shift = Annotated[int, Within(-9, 9)]
Hexes = Annotated[tuple[Hex, ...], Within(0, LONGEST_SIDE**2)]

TerrainLook = Literal[
    "auto", "clear", "woods", "town", "hills", "mountains", "water", "marsh", "sand", "fields",
    "rough", "fort",
]  # fmt: skip
Symbol = Literal[
    "infantry", "cavalry", "artillery", "armor", "mechanized", "airborne", "mountain", "engineer",
    "anti-tank", "headquarters", "supply", "naval", "air", "blank",
]  # fmt: skip


@dataclass(frozen=True)
class Switches:
    """`[rules]`."""

    zones: Literal["none", "stop", "locked", "cost"] = "none"
    zone_cost: Extra = 1.0
    zone_to_zone: bool = True
    stacking: Annotated[int, Within(1, 9)] = 1
    minimum_move: bool = False
    attacks: Literal["optional", "compulsory"] = "optional"
    advance: bool = False
    hidden: bool = False


@dataclass(frozen=True)
class Terrain:
    """An entry of `[terrains]`."""

    symbol: Annotated[str, Within(0, 3)] = ""
    cost: Cost = 1.0
    impassable: bool = False
    attack: Factor = 1.0
    defend: Factor = 1.0
    shift: Shift = 0
    die: Shift = 0
    look: TerrainLook = "auto"
    color: Color = ""


@dataclass(frozen=True)
class Hexside:
    """An entry of `[hexsides]`."""

    between: Annotated[tuple[Annotated[tuple[Hex, ...], Within(2, 2)], ...], Within(0, 2000)] = ()
    cost: Extra = 0.0
    impassable: bool = False
    attack: Factor = 1.0
    defend: Factor = 1.0
    shift: Shift = 0
    die: Shift = 0
    look: Literal["auto", "stream", "river", "wall", "ridge"] = "auto"


@dataclass(frozen=True)
class Map:
    """`[map]`."""

    rows: Rows
    pointy: bool = False
    terrain: dict[Hex, Name] = field(default_factory=dict)
    names: dict[Hex, Label] = field(default_factory=dict)
    roads: Annotated[tuple[Annotated[tuple[Hex, ...], Within(2, 200)], ...], Within(0, 100)] = ()
    road_cost: Cost = 1.0
    exits: dict[Name, Hexes] = field(default_factory=dict)


@dataclass(frozen=True)
class Kind:
    """An entry of `[counters]`."""

    side: Name
    attack: Strength
    defend: Strength
    move: Strength
    range: Annotated[int, Within(1, 20)] = 1
    steps: Annotated[int, Within(1, 4)] = 1
    points: Points = 0
    vital: bool = False
    symbol: Symbol = "infantry"
    name: Label = ""
    about: Prose = ""


@dataclass(frozen=True)
class Combat:
    """`[combat]`. The defaults are a plain table, for a design that has none of its own yet."""

    columns: Annotated[tuple[Annotated[str, heading], ...], Within(1, 16)] = (
        *("1:2", "1:1", "2:1", "3:1", "4:1"),
    )
    dice: Annotated[int, Within(1, 2)] = 1
    rows: Rows = (
        "AE AR NE NE DR\nAE AR NE DR DR\nAR NE DR DR DE\n"
        "AR NE DR DE DE\nNE DR DR DE DE\nNE DR DE DE DE\n"
    )


@dataclass(frozen=True)
class Supply:
    """`[supply]`. A side with no sources is always in supply."""

    sources: dict[Name, Hexes] = field(default_factory=dict)
    length: Points = 0
    attack: Factor = 0.5
    defend: Factor = 1.0
    move: Annotated[float, Within(0, 1)] = 0.5
    attrition: bool = False


@dataclass(frozen=True)
class Victory:
    """`[victory]`."""

    hexes: Annotated[dict[Hex, Points], Within(0, 50)] = field(default_factory=dict)
    owners: dict[Hex, Name] = field(default_factory=dict)
    every_turn: bool = False
    per_unit: Points = 0
    per_exit: Points = 0
    tie: NameOrBlank = ""
    sudden_hexes: dict[Name, Annotated[Hexes, Within(0, 50)]] = field(default_factory=dict)
    sudden_points: Points = 0
    last_standing: bool = False


@dataclass(frozen=True)
class Placement:
    """An entry of `[[units]]`."""

    kind: Name
    hex: Hex
    arrives: Points = 0
    losses: Annotated[int, Within(0, 3)] = 0
    id: Label = ""
    moved: bool = False
    fought: bool = False


@dataclass(frozen=True, kw_only=True)
class Box:
    """The tables of a design: all that overrides can change."""

    rules: Switches = Switches()
    terrains: Annotated[dict[Name, Terrain], Within(1, 24)] = field(
        default_factory=lambda: {"clear": Terrain(".")}
    )
    map: Map
    hexsides: Annotated[dict[Name, Hexside], Within(0, 8)] = field(default_factory=dict)
    counters: Annotated[dict[Name, Kind], Within(0, 100)] = field(default_factory=dict)
    combat: Combat = Combat()
    supply: Supply = field(default_factory=Supply)
    victory: Victory = field(default_factory=Victory)


@dataclass(frozen=True, kw_only=True)
class Design(Box):
    """A whole game: the box, who plays it for how long, and where they start."""

    format: int = 1
    game: str = GAME
    title: Annotated[str, Within(0, 200)] = ""
    about: Prose = ""
    author: Label = ""
    sides: Annotated[tuple[Name, ...], Within(2, 4)] = ("red", "blue")
    colors: dict[Name, Color] = field(default_factory=dict)
    turn_limit: Annotated[int, Within(1, 999)] = 10
    endless: bool = False
    turn: Annotated[int, Within(1, 10**6)] = 1
    phase: Annotated[str, Within(0, 60)] = ""
    house_rules: tuple[str, ...] = ()
    score: dict[Name, Any] = field(default_factory=dict)
    state: dict[str, Any] = field(default_factory=dict)
    units: Annotated[tuple[Placement, ...], Within(0, MOST_UNITS)] = ()


def titled(name: str) -> str:
    """Write a name for people: "old-guard" is "Old Guard"."""
    return name.replace("-", " ").title()
