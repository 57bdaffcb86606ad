"""For the conformance suite: attacks that take one die, each fought alone with a given face."""

from tests.games.hnakra_wars.helpers import dead, of, result_of, shoot


def ready(game):
    """Yield the attack that has just been ordered, unless it has a blast."""
    if game.phase != "attack" or game.log[-1].kind != "order":
        return
    (name,) = game.log[-1].units
    order, attacker = game.position["orders"][name], game.units[name]
    explodes = game.counters[attacker.kind].explosion and attacker.charges and not order["weapon"]
    if not explodes:
        yield name, order["target"], _fighter(game, attacker, order["target"], order["weapon"])


def _fighter(game, attacker, target, choice):
    staged = game.fork()
    for name in set(game.units) - {attacker.id, target}:
        staged.remove(name)
    staged.edit(target, prey=None)  # A scare would take the forced die.
    staged.jump(phase="attack")
    while staged.to_act != attacker.side:
        staged.end_phase()

    def fight(die):
        _, events = shoot(staged, attacker.id, target, die, choice=choice)
        return result_of(of(events, "battle")[0]), int(target in dead(events))

    return fight
