"""Designs drawn at random from classic's whole vocabulary, which no player can be tuned on."""

from random import Random
from typing import Any

_TERRAINS = {
    "clear": {"symbol": "."},
    "woods": {"symbol": "w", "cost": 2, "shift": -1},
    "hills": {"symbol": "h", "cost": 2, "defend": 2},
    "marsh": {"symbol": "m", "cost": 3, "attack": 0.5},
    "town": {"symbol": "T", "die": -1},
    "lake": {"symbol": "~", "impassable": True},
}
# Results from the attacker's worst to best.
_LADDERS = (
    "AE AR AR NE DR DR EX DE DE",
    "AE AR AR NE NE DR DR DR2 DE",
    "AL2 AL AL+AR NE AL+DL DR DL DL+DR DL2",
)
_COLUMNS = (["1:2", "1:1", "3:2", "2:1", "3:1"], ["-3", "0", "+2", "+4", "+7"])
_SIDES = ("red", "blue")


def invent(seed: int) -> dict[str, Any]:
    """Make a design. Each side is the other turned half round, so either seat can win."""
    rng = Random(seed)
    width, height = rng.choice([8, 10, 12]), rng.randint(6, 9)

    def pair(x: int, y: int) -> tuple[str, str]:
        return f"{x:02}{y:02}", f"{width + 1 - x:02}{height + 1 - y:02}"

    def hexes(first: int, last: int) -> list[tuple[str, str]]:
        return [pair(x, y) for x in range(first, last + 1) for y in range(1, height + 1)]

    starts = rng.sample(hexes(1, 2), rng.randint(4, 8))
    prizes = rng.sample(hexes(3, width // 2), rng.randint(1, 2))
    terrain = {}
    for both in hexes(2, width // 2):
        name = rng.choices(list(_TERRAINS), [12, 3, 2, 1, 1, both not in (*starts, *prizes)])[0]
        terrain |= dict.fromkeys(both, name)
    kinds = {kind: _counter(rng, kind) for kind in ("foot", "horse", "guns")}
    army = rng.choices(list(kinds), [3, 2, 1], k=len(starts))
    arrives = [0] * (len(starts) - 1) + [rng.choice([0, 3])]
    edges = dict(zip(_SIDES, zip(*hexes(1, 1), strict=True), strict=True))
    goal = rng.choice(["hexes", "every-turn", "losses", "exits", "sudden-death"])
    exits = {"red": edges["blue"][2:4], "blue": edges["red"][2:4]} if goal == "exits" else {}
    return {
        "game": "classic",
        "title": goal,
        "turn_limit": rng.randint(6, 10),
        "rules": {
            "zones": rng.choice(["none", "stop", "locked", "cost"]),
            "stacking": rng.choice([1, 1, 2, 3]),
            "attacks": rng.choice(["optional", "optional", "compulsory"]),
            "advance": rng.random() < 0.7,
            "hidden": rng.random() < 0.3,
        },
        "terrains": _TERRAINS,
        "map": {"rows": [". " * width] * height, "terrain": terrain, "exits": exits},
        "counters": {f"{s}-{k}": {"side": s, **kinds[k]} for s in _SIDES for k in kinds},
        "units": [
            {"kind": f"{side}-{kind}", "hex": h, "arrives": turn}
            for kind, both, turn in zip(army, starts, arrives, strict=True)
            for side, h in zip(_SIDES, both, strict=True)
        ],
        "combat": _table(rng),
        "supply": {"sources": edges, "attrition": rng.random() < 0.5} if rng.random() < 0.3 else {},
        "victory": _victory(rng, goal, prizes),
    }


def _counter(rng: Random, kind: str) -> dict[str, int]:
    return {
        "attack": rng.randint(2, 6),
        "defend": rng.randint(1, 2) if kind == "guns" else rng.randint(2, 5),
        "move": rng.randint(4, 6) if kind == "horse" else rng.randint(2, 4),
        "range": 2 if kind == "guns" else 1,
        "steps": rng.randint(1, 2),
    }


def _table(rng: Random) -> dict[str, Any]:
    ladder, dice = rng.choice(_LADDERS).split(), rng.choice([1, 1, 2])
    rows = (
        " ".join(ladder[round(roll / (5 * dice) * 4) + column] for column in range(5))
        for roll in range(5 * dice + 1)
    )
    return {"columns": rng.choice(_COLUMNS), "dice": dice, "rows": list(rows)}


def _victory(rng: Random, goal: str, prizes: list[tuple[str, str]]) -> dict[str, Any]:
    if goal in ("losses", "exits"):
        return {"per_unit": 1, "per_exit": 2 * (goal == "exits")}
    points = {h: n for both in prizes for n in [rng.randint(1, 4)] for h in both}
    terms = {"hexes": points, "per_unit": rng.randint(0, 1), "every_turn": goal == "every-turn"}
    if goal == "sudden-death":
        return {**terms, "sudden_hexes": {side: list(points) for side in _SIDES}}
    return terms
