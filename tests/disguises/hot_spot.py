from itertools import count

FACES = {
    "ziegler": [("hovercraft", 1), *(("ziegler-infantry", n) for n in (1, 2, 3))],
    "technocrat": [("crawler", 1), ("heavy-beamer", 1), ("technocrat-infantry", 2)],
}


def disguise(game, side, rng):
    """Give the enemy other damage, other counters under each top one, and other ids for all."""
    position, tops, numbers = game.position, set(), count(rng.randint(100, 9000))
    own_hexes = {unit["hex"] for unit in position["units"] if unit["side"] == side}
    for unit in (unit for unit in position["units"] if unit["side"] != side):
        if unit["hex"] in tops - own_hexes and unit["kind"] != "engineer":
            unit["kind"], unit["squads"] = rng.choice(FACES[unit["side"]])
        unit["id"] = f"{unit['kind']}-{next(numbers)}"
        tops.add(unit["hex"])
    for body in position["bodies"]:
        if body["side"] != side:
            body["damage"] = rng.randint(0, 4)
    return position
