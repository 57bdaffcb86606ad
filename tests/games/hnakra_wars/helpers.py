"""Open ice on which every reconstructed value that a test needs is pinned.

Printed values are never pinned, except on a test weapon, which borrows the Tommy gun's counter.
Down a column, each row is one hex farther, so most positions are laid out in one.
"""

from contextlib import contextmanager
from fractions import Fraction

import pytest

import hexnb
from hexnb.games.hnakra_wars.rules.components import RESULTS
from hexnb.games.hnakra_wars.rules.yelling import YELLS

GUN = "tommy-gun"


def _counter(first, second, **values):
    return {"strength": {1: first, 2: second}, "armor": 3, "explosion": 0, "charges": 0, **values}


PINNED = {
    "counters": {
        "hnakra": {"strength": {2: 8}},
        "unarmed": {"strength": {2: 4}, "armor": 3},
        "sword": _counter(12, 12, move=10),
        "exploding-body": _counter(60, 19, move=10, charges=1, explosion=16),
        "grenades": _counter(20, 16, move=9, range=6, charges=3, penalty_distance=1, explosion=7),
        GUN: _counter(13, 13, move=8, range=12),
        "nuclear-warhead": _counter(99, 40, range=30, charges=1, penalty_distance=10, explosion=25),
        "tank": _counter(
            0, 21, move=9, range=18, charges=4, penalty_distance=3, explosion=10, armor=9
        )
        | {"turn_mode": 3},
    },
    "map": {"columns": 30, "rows": 30},
    "tables": {
        "thrown-armor": {"penalty_distance": 1},
        "limits": {"hnakra-detonates": 6},
        "terms": {"fine": 1},
    },
}


def merged(base, extra):
    both = {k: merged(base[k], v) for k, v in extra.items() if isinstance(base.get(k), dict)}
    return {**base, **extra, **both}


def weapon(strength, **values):
    """Give the overrides that turn the Tommy gun into a test weapon."""
    return {"counters": {GUN: {"strength": {1: strength, 2: strength}, **values}}}


def rough(*hexes):
    return {"map": {"terrain": dict.fromkeys(hexes, "difficult")}}


def new(scenario="sandbox", overrides=None, seed=1, **options):
    options = {"charge_chance": 3, "scare_chance": 4, **options}
    return hexnb.new(
        "hnakra-wars", scenario, seed, options=options, overrides=merged(PINNED, overrides or {})
    )


def field(*units, phase="movement", scenario="sandbox", **settings):
    """Clear the ice, place each "[side] kind hex", and give the game followed by the ids."""
    game = new(scenario, **settings)
    for name in list(game.units):
        game.remove(name)
    names = []
    for unit in units:
        *side, kind, h = unit.split()
        names.append(game.place(kind, h, **({"side": side[0]} if side else {})).id)
    game.jump(phase=phase)
    return game, *names


def fight(*units, **settings):
    return field(*units, phase="attack", **settings)


def do(game, kind, unit=None, **fields):
    game.apply(game.action(kind, unit=unit, **fields))


def commit(game, *dice):
    """Have every seat that is left commit, force the first dice, and give what then happened."""
    now = game.turn, game.phase
    while True:
        twin = game.fork()
        twin.end_phase()
        if twin.result or (twin.turn, twin.phase) != now:
            start = len(game.log)
            game.end_phase(dice=dice)
            return game.log[start:]
        game.end_phase()


def finish_turn(game):
    turn = game.turn
    while game.turn == turn and not game.result:
        game.end_phase()


def of(events, *kinds):
    return [event for event in events if event.kind in kinds]


def dead(events):
    return {name for event in of(events, "destroyed") for name in event.units}


def result_of(event):
    return next(key for key, words in RESULTS.items() if f"Result: {words}" in event.text)


def shoot(game, attacker, target, *dice, choice=None):
    """Make one attack on a copy of the game. Give the copy, and what happened."""
    twin = game.fork()
    do(twin, "attack", attacker, target=target, choice=choice)
    return twin, commit(twin, *dice)


def faces(game, attacker, target, choice=None):
    """Roll an attack with each face in turn, and spell the results, as in "---XXB"."""
    rolls = (shoot(game, attacker, target, die, choice=choice)[1] for die in range(1, 7))
    return "".join(result_of(of(events, "battle")[0]) for events in rolls).replace("miss", "-")


def kill(game, attacker, target):
    """Give the chance to kill with no blast, checking the odds against real rolls."""
    chance = Fraction(6 - faces(game, attacker, target).count("-"), 6)
    assert game.odds(attacker, target).losses.get(target, 0) == chance
    return chance


def kill_at(game, attacker, target, distance):
    """Put the target so far below an attacker in row 01, and give the chance to kill it."""
    game.edit(target, hex=f"{game.units[attacker].hex[:2]}{1 + distance:02}")
    return kill(game, attacker, target)


def drive(game, tank, order):
    """Plot on a copy: F forward and R back (facing north), W wait, T turn right, L turn left."""
    twin, row = game.fork(), int(game.units[tank].hex[2:])
    for letter in order:
        if letter in "FR":
            row += 1 if letter == "R" else -1
            do(twin, "step", tank, to=f"{game.units[tank].hex[:2]}{row:02}")
        elif letter == "W":
            do(twin, "wait", tank)
        else:
            do(twin, "turn", tank, choice="right" if letter == "T" else "left")
    commit(twin)
    return twin


def swim(game, hnakra, *dice, seed=None):
    """Commit the plots on a copy, and give the hex in which a hnakra ends its move."""
    events = commit(game.fork(seed), *dice)
    return next(event.path[-1] for event in of(events, "move") if event.units == (hnakra,))


def yells(events):
    said = (event.text for event in of(events, "joke"))
    return [k for text in said for k, lines in YELLS.items() if any(s in text for s in lines)]


@contextmanager
def refused(rule):
    with pytest.raises(hexnb.IllegalAction) as caught:
        yield
    assert caught.value.rule == rule
