"""For the conformance suite: battles that are ready to roll, fought for real with a given die."""


def ready(game):
    """Yield each battle that could be rolled now: its attackers, its target and how to roll it."""
    for action in game.actions():
        if action.kind == "fight":
            plan = game.position["stack"][-1]["plan"]
            battle = next(b for b in plan if action.target in b["defenders"])
            yield battle["attackers"], battle["defenders"], _fighter(game, action, battle)


def _fighter(game, action, battle):
    names = set(battle["attackers"] + battle["defenders"])
    names |= {unit.id for unit in game.units.values() if unit.carrier in names}
    start = len(game.log)

    def fewest_lost(twin):
        choices = [a for a in twin.actions() if a.kind == "retreat" and a.unit in names]
        if not choices:
            dead = {n for e in twin.log[start:] if e.kind == "destroyed" for n in e.units}
            return len(dead & names)
        branches = [twin.fork() for _ in choices]
        for branch, choice in zip(branches, choices, strict=True):
            branch.apply(choice)
        return min(map(fewest_lost, branches))

    def fight(die):
        twin = game.fork()
        twin.apply(action, dice=[die])
        report = next(e for e in twin.log[start:] if e.kind == "battle")
        return report.text.split("Result ")[1].split(":")[0], fewest_lost(twin)

    return fight
