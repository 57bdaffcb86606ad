"""Small designs for tests, as plain data."""

from contextlib import contextmanager

import pytest
import tomli_w

import hexnb
from hexnb.kit.schema import merged
from tests.stored import opened

# Seven by seven, all clear. The neighbors of 0404 are 0403, 0504, 0505, 0405, 0305 and 0304.
PLAIN = {
    "game": "classic",
    "turn_limit": 3,
    "terrains": {
        "clear": {"symbol": "."},
        "woods": {"cost": 2, "shift": -1},
        "town": {"defend": 2},
        "marsh": {"cost": 5, "attack": 0.5, "die": 1},
        "lake": {"impassable": True},
    },
    "map": {"rows": ". . . . . . .\n" * 7},
    "counters": {
        "foot": {"side": "red", "attack": 4, "defend": 4, "move": 3},
        "horse": {"side": "red", "attack": 2, "defend": 2, "move": 6},
        "guns": {"side": "red", "attack": 3, "defend": 1, "move": 2, "range": 2},
        "militia": {"side": "blue", "attack": 2, "defend": 3, "move": 3},
        "guards": {"side": "blue", "attack": 5, "defend": 6, "move": 3, "steps": 3},
    },
}


def text(*units, **changes):
    """Write the plain design with changes. A unit is "kind hex", perhaps with a turn after it."""
    entries = [dict(zip(("kind", "hex", "arrives"), unit.split(), strict=False)) for unit in units]
    return tomli_w.dumps(merged(PLAIN, {**changes, "units": entries}))


def design(*units, **changes):
    return opened(text(*units, **changes), "test.toml")


def battle(code, *units, **changes):
    """Start in Red's combat phase, with a table that gives one result whatever the roll."""
    table = {"columns": ["1:1"], "rows": f"{code}\n" * 6}
    return design(*units, phase="red-combat", combat=table, **changes)


def where(game):
    return {unit.id: unit.hex for unit in game.units.values()}


def pass_to(game, turn):
    while game.turn < turn and not game.result:
        game.end_phase()


@contextmanager
def refused(rule, words=""):
    with pytest.raises(hexnb.IllegalAction, match=words or None) as caught:
        yield
    assert caught.value.rule == rule
