"""Whatever value is overridden, the game is refused with a reason, or it can be played."""

import os
from random import Random

import pytest

import hexnb
from hexnb.registry import definition_of
from tests.playing import GAMES

pytestmark = pytest.mark.slow

# For a longer search: HEXNB_OVERRIDE_TRIES=10 HEXNB_OVERRIDE_SEED=2 pytest ...
TRIES = int(os.environ.get("HEXNB_OVERRIDE_TRIES", 1))
SEED = int(os.environ.get("HEXNB_OVERRIDE_SEED", 1))
DECISIONS = int(os.environ.get("HEXNB_OVERRIDE_DECISIONS", 60))
PARTS = [(name, part) for name in GAMES for part in definition_of(name).rules.components.values]


def leaves(table, path):
    for key, value in table.items():
        if isinstance(value, dict):
            yield from leaves(value, (*path, key))
        else:
            yield (*path, key), value


def changed(old, others, rng):
    """Give a value of the same sort: an extreme, a near miss, or one used elsewhere in the box."""
    if isinstance(old, bool):
        return not old
    if isinstance(old, int | float):
        return rng.choice([-1, 0, 1, old - 1, old + 1, old * 2, 9, 99, 10**6])
    if isinstance(old, str):
        return rng.choice(["", "x", old[:-1], *rng.choices(others, k=5)])
    lists = [[], old[:1], old[1:], old[:-1], old[::-1], old + old]
    if old:
        n = rng.randrange(len(old))
        lists += 4 * [[*old[:n], changed(old[n], others, rng), *old[n + 1 :]]]
    return rng.choice(lists)


def started(name, scenario, options, overrides):
    """Start a game, with free set-up if its refusal advises that."""
    try:
        return hexnb.new(name, scenario, 1, options=options, overrides=overrides)
    except hexnb.HexnbError as error:
        if "free set-up" in str(error) and options.get("setup") != "free":
            return started(name, scenario, options | {"setup": "free"}, overrides)
        return None


def play(game, rng):
    players = definition_of(game.scenario.game).players
    level = rng.choices(["random", "novice", "expert"], [4, 4, 1])[0]
    for _ in range(DECISIONS):
        if game.result:
            break
        actions = game.actions()
        assert actions, "the game is stuck"
        if level == "random":
            game.apply(rng.choice(actions))
        else:
            game.apply(players[level](game.view(game.to_act), actions, rng))
    assert "<svg" in game.to_svg()


@pytest.mark.parametrize(("name", "part"), PARTS)
def test_every_value_is_obeyed_or_refused(name, part):
    rng, rules = Random(f"{SEED} {name} {part}"), definition_of(name).rules
    scenarios = [s.name for s in hexnb.scenarios() if s.game == name and s.playable]
    values = dict(leaves(rules.components.values[part], (part,)))
    played, faults = 0, []
    for path, old in [*values.items()] * TRIES * max(1, 20 // len(values)):
        alike = [v for p, v in values.items() if isinstance(v, str) and p[-1] == path[-1]]
        words = [v for v in values.values() if isinstance(v, str)] or ["0101"]
        overrides = changed(old, alike if len(alike) > 1 else words, rng)
        for key in reversed(path):
            overrides = {key: overrides}
        scenario = rng.choice([s for s in scenarios if s != "sandbox"])
        options = {o.name: rng.choice(o.choices) for o in rules.options if rng.random() < 0.3}
        if (game := started(name, scenario, options, overrides)) is None:
            continue
        played += 1
        try:
            play(game, rng)
        except Exception as error:
            faults.append(f"{scenario} {options} {overrides}: {error!r}")
    assert not faults, "\n".join(faults)
    assert played
