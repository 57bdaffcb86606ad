def disguise(game, side, rng):
    """Put other counters, with other ids, under the top of each enemy stack."""
    position, tops = game.position, set()
    for number, unit in enumerate(position["units"], rng.randint(100, 9000)):
        if unit["side"] != side and unit["hex"] in tops and not unit["fought"]:
            own = [kind for kind, c in game.counters.items() if c.side == unit["side"]]
            kind = rng.choice(own)
            losses = rng.randrange(game.counters[kind].steps)
            unit.update(kind=kind, id=f"{kind}-{number}", losses=losses)
        tops.add(unit["hex"])
    return position
