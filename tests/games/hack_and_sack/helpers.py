"""A small test field on which every reconstructed value is pinned.

Hexes are written as axial "q,r" around the middle of the field. East of "0,0" is "1,0"; then,
clockwise, come "0,1", "-1,1", "-1,0", "0,-1" and "1,-1". Printed values are never pinned.
"""

from contextlib import contextmanager

import pytest

import hexnb

KRYLON_MOVE, KRYLON_COMBAT = "krylon-movement", "krylon-combat"
JERSEY_MOVE, JERSEY_COMBAT = "jersey-movement", "jersey-combat"
COLUMNS = ("Worse", "-3", "-2", "-1", "1", "2", "3", "4", "5", "Better")
AROUND = {"1,-1", "1,0", "0,1", "-1,1", "-1,0", "0,-1"}
# Faces of the die on the pinned Confused-Movement Table.
NE, E, SE, SW, W, NW = range(1, 7)
STATE_TABLE = {
    2: "devil",
    3: "storm",
    4: "tolls",
    5: "jams",
    6: "no-change",
    7: "usual",
    8: "no-change",
    9: "empty-roads",
    10: "refills",
    11: "haze",
    12: "casino",
}
# Attack, Defend, Move and count. None leaves a value that the rulebook gives as it is shipped.
VALUES = {
    "legion": (1, 2, 3, 4),
    "samurai": (None, 2, 3, 4),
    "phalanx": (1, 3, 2, 3),
    "cossacks": (1, 1, 5, 3),
    "chariot": (3, 1, 4, 2),
    "catapult": (2, 1, 2, 2),
    "centurion": (1, 1, 4, 2),
    "trireme": (3, 2, 4, 2),
    "longship": (2, 2, 4, 2),
    "star-frigate": (3, 3, 4, 4),
    "guard-infantry": (3, None, 3, 9),
    "nra-unit": (2, 2, 2, 5),
    "bikers": (1, None, 3, 4),
    "hopat-cong": (2, 1, 0, None),
    "lawyer": (0, 1, 3, 3),
    "accountant": (0, 1, 2, 2),
    "bruce-springsteen": (1, 2, 6, None),
    "senator": (None, 4, 2, None),
    "jersey-cow": (1, None, 1, None),
    "uss-new-jersey": (5, 4, 3, None),
    "space-cruiser": (1, 1, 4, 2),
    "space-escort": (2, 1, 4, 3),
}
GATES = {"pad-a": "-6,0", "pad-b": "7,0", "pad-c": "3,-6", "pad-d": "-3,6"}


def hx(spot):
    """Turn "q,r" into a printed label. A pad keeps its name."""
    if spot.startswith("pad"):
        return spot
    q, r = map(int, spot.split(","))
    return f"{q + 3 + (r + 6) // 2:02}{r + 6:02}"


def qr(label):
    """Turn a printed label into "q,r"."""
    if label.startswith("pad"):
        return label
    column, row = int(label[:2]), int(label[2:])
    return f"{column - row // 2 - 3},{row - 6}"


def path(spots):
    return [hx(spot) for spot in spots.split()]


def field(
    units="",
    phase=KRYLON_MOVE,
    *,
    turn=1,
    result="nr",
    cells=None,
    given=None,
    condition="usual",
    score=(0, 0),
    rest="land",
    victory=False,
    jokes=True,
    **terrain,
):
    """Build a position from text like "star-frigate 0,0; samurai aboard; bikers 1,0 confused".

    A unit that is `aboard` rides the last ship named. `result` fills the Combat Results Table,
    or gives its six rows, and `cells` sets single cells. `given` changes counters. Terrain is
    set like `road="1,0 2,0"`, and `rest` covers all other hexes. With `victory`, the game can end.
    """
    counters = {
        kind: {
            key: value
            for key, value in zip(("attack", "defend", "move", "count"), values, strict=True)
            if value is not None
        }
        | (given or {}).get(kind, {})
        for kind, values in VALUES.items()
    }
    rows = [result] * 6 if isinstance(result, str) else result
    # The full game first lays out its own units, so its sheet must be large enough for them.
    width, height = (24, 32) if victory else (14, 13)
    overrides = {
        "counters": counters,
        "map": {
            "rows": [" ".join({"land": ".", "water": "~"}[rest] * width)] * height,
            "terrain": {h: name for name, spots in terrain.items() for h in path(spots)},
            "pads": {pad: [hx(gate)] for pad, gate in GATES.items()},
        },
        "tables": {
            "combat": {c: dict(enumerate(rows, 1)) | (cells or {}).get(c, {}) for c in COLUMNS},
            "confused-movement": dict(enumerate(("NE", "E", "SE", "SW", "W", "NW"), 1)),
            "state": STATE_TABLE,
            "conditions": {
                "devil": {"hex": hx("0,0"), "radius": 2},
                "jams": {"traffic": 2},
                "empty-roads": {"traffic": 5},
                "casino": {"points": 2},
            },
        },
    }
    game = hexnb.new(
        "hack-and-sack",
        "invasion" if victory else "sandbox",
        seed=1,
        options={"jokes": jokes, "setup": "free" if victory else "default"},
        overrides=overrides,
    )
    points = dict(zip(("krylon", "jersey"), score, strict=True))
    game.position = {"units": [], "condition": condition, "score": points}
    ship = None
    for kind, spot, *flags in (entry.split() for entry in units.split(";") if entry):
        fields = dict.fromkeys(flags, True)
        if spot == "aboard":
            game.place(kind, ship.hex, carrier=ship, **fields)
        else:
            ship = game.place(kind, hx(spot), **fields)
    game.jump(turn=turn, phase=phase)
    return game


def at(game, unit):
    """Say where a unit is, or None if it is out of play."""
    return qr(game.units[unit].hex) if unit in game.units else None


def reach(game, unit):
    return {qr(h): chance for h, chance in game.reach(unit).items()}


def score(game):
    return game.score["krylon"], game.score["jersey"]


def column(game, attackers, target):
    return game.odds(attackers.split(), target.split()).column


def do(game, kind, unit=None, to=None, target=None, dice=None):
    """Apply an action. Several units or targets are written with spaces between."""
    action = game.action(
        kind, unit=unit and unit.split(), to=to and hx(to), target=target and target.split()
    )
    game.apply(action, dice=dice)


def listed(game, kind, unit=None):
    return [a for a in game.actions() if a.kind == kind and unit in (None, a.unit)]


def sites(game, kind, unit=None):
    """Give the hexes of the listed actions of a kind."""
    return {qr(a.to) for a in listed(game, kind, unit)}


def events(game, kind):
    return [event for event in game.log if event.kind == kind]


def rolls(game):
    return [roll.value for event in game.log for roll in event.dice]


def confused(game):
    return {unit.id for unit in game.units.values() if unit.confused}


def plans(game):
    """Find every legal plan that listed actions lead to: each a set of sets of unit ids."""
    found = set()
    if listed(game, "end-phase"):
        twin = game.fork()
        twin.end_phase()
        fought = (e for e in events(twin, "battle") if e.phase == game.phase)
        found.add(frozenset(frozenset(e.units) for e in fought))
    for action in listed(game, "attack"):
        twin = game.fork()
        twin.apply(action)
        found |= plans(twin)
    return found


def plan(*battles):
    """Write a plan as `plans` does, from the ids in each battle."""
    return frozenset(frozenset(battle.split()) for battle in battles)


@contextmanager
def refused(rule):
    """Expect a refusal that cites this section or ruling."""
    with pytest.raises(hexnb.IllegalAction) as caught:
        yield
    assert caught.value.rule == rule, caught.value
