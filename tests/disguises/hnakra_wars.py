def disguise(game, side, rng):
    """Replace every rival's pending orders with others, as many as chance has it."""
    position = game.position
    orders = {n: o for n, o in position["orders"].items() if game.units[n].side == side}
    for rival in (s for s in game.sides if s != side):
        twin = game.fork()
        frames = [position["stack"][0], {**position["stack"][-1], "owner": rival}]
        twin.position = {"orders": {}, "stack": frames}
        for _ in range(rng.randint(1, 6)):
            if choices := [a for a in twin.actions() if a.kind not in ("end-phase", "stop")]:
                twin.apply(rng.choice(choices))
        orders |= twin.position["orders"]
    return {**position, "orders": orders}
