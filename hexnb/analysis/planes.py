"""A side's view as an array, with a named plane for each thing that can be said of a hex."""

from collections.abc import Iterator, Mapping
from dataclasses import fields
from typing import Any

import numpy as np
from numpy.typing import NDArray

from hexnb.analysis.cells import Cells
from hexnb.analysis.menu import PARTS, Menu, Question
from hexnb.engine.plain import own_names, plain
from hexnb.engine.rules import SETUP_PHASE
from hexnb.engine.view import View, observed

LARGEST = 10_000
_EVERYWHERE = slice(None)
Entry = tuple[str, int | slice | None, float]
"""A plane's name, the cells to add to, if any, and the amount."""


class Planes:
    """Lays views out. It is given nothing else, so an array can hold no secret."""

    def __init__(self, view: View, cells: Cells, menu: Menu) -> None:
        rules, self._cells, self._menu = observed(view).rules, cells, menu
        records = (rules.unit_type, *rules.body_types.values())
        own = dict.fromkeys(field.name for record in records for field in fields(record)[4:])
        self._compass = [name for name in own if name in rules.compass_fields]
        self._fields = [name for name in own if name not in rules.compass_fields]
        self._state = own_names(rules.state_type)
        sides = (*view.sides, "other")
        groups = {
            "terrain": (*sorted({view.map.terrain(h) for h in view.map.hexes}), "other"),
            "units": sides,
            **({"bodies": sides} if rules.body_types else {}),
            "elsewhere": sides,
            "counter": (*view.counters, "other"),
            "field": self._fields,
            **dict.fromkeys(self._compass, view.map.grid.compass),
            "state": self._state,
            "game": ("turn", "turn_limit"),
            "score": view.sides,
            "observer": view.sides,
            "to_act": view.sides,
            "phase": (SETUP_PHASE, *rules.phases),
            "frame": (*(frame.name for frame in rules.frames), "about"),
            "asking": PARTS,
            "kind": rules.action_kinds,
            "chosen": ("unit", "place", "counter"),
        }
        names = (f"{group}:{name}" for group, members in groups.items() for name in members)
        self.names = tuple(dict.fromkeys(names))
        self._numbers = {name: number for number, name in enumerate(self.names)}
        self.shape = (*cells.shape, len(self.names))

    def of(self, view: View, question: Question | None) -> NDArray[np.float32]:
        """Lay out a view, and how far its side has come with a decision."""
        array = np.zeros((len(self._cells.hexes), len(self.names)), np.float32)
        entries = (*self._map(view), *self._game(view), *self._decision(view, question))
        for name, where, amount in entries:
            plane = self._numbers.get(name)
            if plane is None:
                plane = self._numbers[f"{name.partition(':')[0]}:other"]
            if where is not None:
                array[where, plane] += amount
        return array.clip(-LARGEST, LARGEST).reshape(self.shape)

    def _map(self, view: View) -> Iterator[Entry]:
        cells, hexmap = self._cells.numbers, view.map
        for h in hexmap.hexes:
            yield f"terrain:{hexmap.terrain(h)}", cells[h], 1
        for group, pieces in (("units", view.units), ("bodies", view.bodies)):
            for piece in pieces.values():
                for h in getattr(piece, "hexes", (piece.hex,)):
                    yield f"{group}:{piece.side}", cells.get(h), 1
                    yield f"counter:{piece.kind}", cells.get(h), 1
                if (cell := cells.get(piece.hex)) is None:
                    yield f"elsewhere:{piece.side}", _EVERYWHERE, 1
                values = {field.name: getattr(piece, field.name) for field in fields(piece)}
                for name in self._fields:
                    if value := values.get(name):
                        yield f"field:{name}", cell, 1 if isinstance(value, str) else float(value)
                for name in self._compass:
                    if value := values.get(name):
                        yield f"{name}:{value}", cell, 1

    def _game(self, view: View) -> Iterator[Entry]:
        state = observed(view).state
        yield "game:turn", _EVERYWHERE, view.turn
        yield "game:turn_limit", _EVERYWHERE, view.scenario.turn_limit or 0
        yield f"observer:{view.side}", _EVERYWHERE, 1
        yield f"phase:{view.phase}", _EVERYWHERE, 1
        for side, points in view.score.items():
            yield f"score:{side}", _EVERYWHERE, float(points)
        for name in self._state:
            value = plain(getattr(state, name))
            if isinstance(value, int | float):
                yield f"state:{name}", _EVERYWHERE, value
            else:
                yield from self._mentions(view, f"state:{name}", value)
        if state.stack:
            yield f"to_act:{view.to_act}", _EVERYWHERE, 1
            yield f"frame:{state.stack[-1].name}", _EVERYWHERE, 1
            yield from self._mentions(view, "frame:about", plain(state.stack[-1]))

    def _mentions(self, view: View, plane: str, data: Any) -> Iterator[Entry]:
        """Count the hexes and pieces that some data names. Those given to a rival count against."""
        if isinstance(data, str):
            yield plane, self._cells.find(view, data), 1
        elif isinstance(data, Mapping):
            for key, value in data.items():
                is_rivals = value != view.side and value in view.sides
                yield plane, self._cells.find(view, key), -1 if is_rivals else 1
                yield from self._mentions(view, plane, value)
        elif isinstance(data, list):
            for item in data:
                yield from self._mentions(view, plane, item)

    def _decision(self, view: View, question: Question | None) -> Iterator[Entry]:
        if question is None:
            return
        yield f"asking:{question.part}", _EVERYWHERE, 1
        for part, number in question.settled.items():
            group, _, name = self._menu.names[number].partition(":")
            if group == "kind":
                yield f"kind:{name}", _EVERYWHERE, 1
            elif group == "hex":
                yield f"chosen:{part}", self._cells.numbers[name], 1
            elif group == "counter":
                yield "chosen:counter", _EVERYWHERE, 1 + list(view.counters).index(name)
