"""For the conformance suite: battles that are ready to roll, fought for real with a given die."""

import re


def ready(game):
    """Yield each attack on offer: its attackers, its target and how to roll it."""
    for action in game.actions():
        if action.kind == "attack":
            yield action.unit, action.target, _fighter(game, action)


def _fighter(game, action):
    def fight(die):
        twin = game.fork()
        twin.apply(action, dice=[die])
        while len(twin.position["stack"]) > 1:
            twin.apply(twin.actions()[0])
        events = twin.log[len(game.log) :]
        code = re.search(r"\((\S+)\)\.$", events[0].text)[1]
        return code, sum(event.kind == "destroyed" for event in events)

    return fight
