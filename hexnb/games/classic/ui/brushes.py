"""What the editor paints on a design's map: its terrains, and its objectives."""

from collections.abc import Mapping, Sequence
from functools import partial
from random import Random
from typing import Any

from hexnb.engine.hexes import column_row
from hexnb.games.classic.rules.components import Setup, split_rows
from hexnb.games.classic.ui.map_sheet import GOLD, PAPER, star
from hexnb.games.classic.ui.scenery import LOOKS, looks_of
from hexnb.presenter.base import Brush, terrain_brush
from hexnb.presenter.common import swatch

_MOST_POINTS = 5


def brushes(setup: Setup) -> list[Brush]:
    """List the brushes."""
    terrains, found = setup.box.terrains, []
    looks = looks_of(terrains)
    for name, terrain in terrains.items():
        look = LOOKS[looks[name]]
        brush = terrain_brush(setup, name, terrain.color or look.fill, look.marks(Random(1)))
        found.append(brush._replace(paint=partial(_terrain, setup, name)))
    face = swatch("Objective", PAPER, [star(0, 0, 0.36, GOLD)])
    about = f"each click makes a hex worth one more point, and after {_MOST_POINTS} none"
    return [*found, Brush("Objective", face, partial(_objective, setup), about)]


def _terrain(setup: Setup, name: str, hexes: Sequence[str]) -> Mapping[str, Any]:
    """Write into the rows, so that the file's map looks like the board's."""
    box, painted = setup.box, [h for h in hexes if setup.map.terrain(h) != name]
    rows = split_rows(box.map.rows)
    for column, row in map(column_row, painted):
        rows[row - 1][column - 1] = box.terrains[name].symbol or name
    text = "".join(f"{' '.join(row)}\n" for row in rows)
    singled_out = {h: name for h in painted if h in box.map.terrain}
    return {"map": {"rows": text, "terrain": singled_out}} if painted else {}


def _objective(setup: Setup, hexes: Sequence[str]) -> Mapping[str, Any]:
    worth = {h: setup.box.victory.hexes.get(h, 0) for h in hexes}
    return {"victory": {"hexes": {h: n + 1 if n < _MOST_POINTS else 0 for h, n in worth.items()}}}
