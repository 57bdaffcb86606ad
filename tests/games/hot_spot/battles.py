"""For the conformance suite: battles that are ready to roll, fought for real with a given die."""

COMBAT_AFTER = {"ziegler-movement": "ziegler-combat", "technocrat-movement": "technocrat-combat"}


def ready(game):
    """Yield the battle that a move has just joined: attackers, target and how to roll it."""
    if game.phase not in COMBAT_AFTER or not game.log or game.log[-1].rule != "8.3":
        return
    move = game.log[-1]
    here = [unit for unit in game.units.values() if unit.hex == move.path[-1]]
    attackers = [unit.id for unit in here if unit.side == move.side]
    yield attackers, move.path[-1], _fighter(game, move.path[-1], here, move.side)


def _fighter(game, h, here, side):
    # A lone combat is rolled as soon as movement ends; a jump stops short of that.
    staged = game.fork()
    staged.jump(phase=COMBAT_AFTER[game.phase])
    start, names = len(staged.log), {unit.id for unit in here}
    rolled = any(unit.side != side and unit.kind != "engineer" for unit in here)

    def fight(die):
        twin = staged.fork()
        twin.apply(twin.action("attack", target=h), dice=[die] * rolled)
        while losses := [a for a in twin.actions() if a.kind == "lose" and a.unit in names]:
            twin.apply(max(losses, key=lambda a: twin.units[a.unit].squads))
        report, *rest = twin.log[start:]
        dead = set()
        for event in rest:
            if event.kind == "battle" or event.phase != report.phase:
                break
            dead.update(event.units if event.kind == "destroyed" else ())
        return report.text.split("Result ")[1].split(":")[0], len(dead)

    return fight
