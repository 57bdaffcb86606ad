"""A test field on which every reconstructed value is pinned.

Hexes are axial "q,r" around the middle of Central Crustal. East of "0,0" is "1,0"; then, clockwise,
come "0,1", "-1,1", "-1,0", "0,-1" and "1,-1". Printed values are never pinned.

Ids are shortened: "z-1" and "t-1" are each side's first infantry counter, and "F" is Crustal F.
Crustals are lettered from A (one hex), F (two hexes), J (triangles) and L (long).
"""

from contextlib import contextmanager
from functools import cache

import pytest

import hexnb

A, B, C, D, E, F, G, H = PHASES = (
    "ziegler-crustal-movement",
    "ziegler-movement",
    "ziegler-combat",
    "ziegler-second-movement",
    "technocrat-crustal-movement",
    "technocrat-movement",
    "technocrat-combat",
    "crustal-control",
)
ZIEGLER, TECHNOCRAT = "ziegler", "technocrat"
CENTRAL = {"0,0", "1,0", "0,1", "-1,1", "-1,0", "0,-1", "1,-1"}
KINDS = {
    "z": "ziegler-infantry",
    "t": "technocrat-infantry",
    "beamer": "heavy-beamer",
    "one": "one-hex-crustal",
    "two": "two-hex-crustal",
    "triangle": "triangular-crustal",
    "long": "long-crustal",
}
PINNED = {
    "counters": {
        "ziegler-infantry": {"move": 2},
        "hovercraft": {"attack": 2, "defense": 2, "move": 4},
        "technocrat-infantry": {"move": 1},
        "crawler": {"defense": 3},
        "heavy-beamer": {"defense": 2, "move": 3},
        "engineer": {"move": 3},
        "one-hex-crustal": {"rating": 2, "count": 5},
        "two-hex-crustal": {"rating": 3, "count": 4},
        "triangular-crustal": {"rating": 4, "count": 2},
        "long-crustal": {"rating": 4, "count": 2},
    },
    "map": {"radius": 8, "central-radius": 1},
    "tables": {
        "combat": {
            "1:3": {5: "NE", 6: "C"},
            "1:2": {5: "C", 6: "X"},
            "1:1": {5: "X", 6: "X"},
            **{column: {4: "X", 5: "X", 6: "X"} for column in ("2:1", "3:1", "4:1")},
        },
        "limits": {"stalemate-turns": 12},
    },
}


def hx(spot):
    """Turn "q,r" into a printed label."""
    q, r = map(int, spot.split(","))
    return f"{q + 5 + (r + 9) // 2:02}{r + 9:02}"


def qr(label):
    """Turn a printed label into "q,r"."""
    column, row = int(label[:2]), int(label[2:])
    return f"{column - row // 2 - 5},{row - 9}"


def full(name):
    """Turn a short id into the game's."""
    stem, _, number = name.rpartition("-")
    if stem:
        return f"{KINDS.get(stem, stem)}-{number}"
    return f"crustal-{name.lower()}" if len(name) == 1 else name


def ids(names):
    return [full(name) for name in names.split()]


def _emptied(victory, stalemate, overrides):
    scenario, options = "raid" if victory else "sandbox", {"stalemate": stalemate}
    game = hexnb.new("hot-spot", scenario, seed=1, options=options, overrides=overrides)
    game.position = {"units": [], "bodies": []}
    return game


@cache
def _blank(victory, stalemate):
    return _emptied(victory, stalemate, PINNED)


def merged(base, changes):
    both = {k: merged(base[k], v) for k, v in changes.items() if isinstance(base.get(k), dict)}
    return base | changes | both


def field(pieces="", phase=A, *, turn=2, victory=False, stalemate=True, overrides=None, rules=()):
    """Build a position from text like "two 4,0 E; Z3 4,0; 2*crawler 3,0". Stacks go top first.

    A body is given by its front and facing. With `victory`, the game can end.
    """
    game = _blank(victory, stalemate).fork()
    if overrides:
        game = _emptied(victory, stalemate, merged(PINNED, overrides))
    for what, spot, *facing in (entry.split() for entry in pieces.split(";") if entry):
        times, _, kind = what.rpartition("*")
        fields = {"facing": facing[0]} if facing else {}
        if kind[-1].isdigit():
            kind, fields = kind[0].lower(), {"squads": int(kind[1])}
        kind = "attack-platform" if kind == "platform" else KINDS.get(kind, kind)
        for _ in range(int(times or 1)):
            game.place(kind, hx(spot), **fields)
    game.jump(turn=turn, phase=phase)
    return game.fork(rules=rules) if rules else game


def piece(game, name):
    """Find a unit or a body, or None if it is out of play."""
    return game.units.get(full(name)) or game.bodies.get(full(name))


def at(game, name):
    """Say where a piece is, front first, or None if it is out of play."""
    found = piece(game, name)
    return found and " ".join(map(qr, getattr(found, "hexes", [found.hex])))


def stack(game, spot, side=None):
    """List the faces in a hex, top first, as `field` writes them."""
    short = {kind: name for name, kind in KINDS.items()}
    return [
        f"{u.kind[0].upper()}{u.squads}" if "infantry" in u.kind else short.get(u.kind, u.kind)
        for u in game.units.values()
        if u.hex == hx(spot) and side in (None, u.side)
    ]


def move(game, names, spots, dice=None):
    """Move to one hex, or along several."""
    path = [hx(spot) for spot in spots.split()]
    game.move(ids(names), path if path[1:] else path[0], dice=dice)


def do(game, kind, names="", *, target=None, choice=None, dice=None):
    target = target and (hx(target) if "," in target else full(target))
    game.apply(game.action(kind, unit=ids(names), target=target, choice=choice), dice=dice)


def edit(game, name, **fields):
    return game.edit(full(name), **fields)


def reach(game, name):
    return {qr(h) for h in game.reach(full(name))}


def outcomes(game, name):
    """Give every place where a body's listed moves leave it."""
    found = set()
    for action in game.actions():
        if action.unit == full(name):
            twin = game.fork()
            twin.apply(action)
            found.add(at(twin, name))
    return found


def rolls(game, names):
    """Count the damage dice that each of these bodies has had."""
    return [piece(game, name).rolls for name in names.split()]


def dice(game):
    return [roll.value for event in game.log for roll in event.dice]


def events(game, kind):
    return [event for event in game.log if event.kind == kind]


def kinds(game):
    return {action.kind for action in game.actions()}


def run_to(game, phase):
    """End phases, at least one, until this one waits or the game is over."""
    game.end_phase()
    while game.phase != phase and not game.result:
        game.end_phase()


@contextmanager
def refused(rule):
    """Expect a refusal that cites this section or ruling."""
    with pytest.raises(hexnb.IllegalAction) as caught:
        yield
    assert caught.value.rule == rule, caught.value
