"""New terrains, which overrides add to a game's `tables.terrains`."""

import colorsys
import re
from collections.abc import Container, Mapping
from dataclasses import dataclass
from typing import Any

from hexnb.engine.dice import derive
from hexnb.engine.errors import HexnbError, whole_number

_MOST_COST, _MOST_SHIFT = 99, 9


@dataclass(frozen=True, slots=True)
class Terrain:
    """What it costs to enter, and the columns that it gives whoever attacks a unit in it."""

    name: str
    cost: int
    shift: int
    color: str


def read_terrains(table: Mapping[str, Any], shipped: Container[str]) -> dict[str, Terrain]:
    """Check each new terrain, and give a color to any that has none."""
    terrains = {}
    for key, values in table.items():
        entry = f"tables.terrains.{key}"
        if key in shipped:
            raise HexnbError(f"{entry}: the game has that terrain already. Choose another name.")
        color = values["color"] or _color_of(key)
        if not re.fullmatch("#[0-9a-fA-F]{6}", color):
            raise HexnbError(f"{entry}.color must be like '#7a9e5c', not {color!r}.")
        cost = whole_number(f"{entry}.cost", values["cost"], 1, _MOST_COST)
        shift = whole_number(f"{entry}.shift", values["shift"], -_MOST_SHIFT, _MOST_SHIFT)
        terrains[key] = Terrain(values["name"], cost, shift, color.lower())
    return terrains


def _color_of(key: str) -> str:
    """Pick a hue by the name, pale enough for dark lettering."""
    channels = colorsys.hls_to_rgb(derive(key) % 360 / 360, 0.7, 0.4)
    return "#" + "".join(f"{round(255 * c):02x}" for c in channels)
