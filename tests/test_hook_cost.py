"""The benchmark of unused hooks counts what it says, so its figure can be trusted."""

from functools import partial

import hexnb
from benchmarks.house_rules import bytecodes, is_for_hooks


def share_of_hooks(rules):
    game = hexnb.new("classic", "pocket", seed=1, rules=rules)
    game.players = dict.fromkeys(game.sides, "novice")
    counts = bytecodes(partial(game.autoplay, 1))
    return sum(n for line, n in counts.items() if is_for_hooks(*line)) / counts.total()


def test_the_count_sees_idle_guards_and_far_more_of_a_rule_at_work():
    idle, busy = share_of_hooks([]), share_of_hooks([hexnb.rule("cost")(lambda step: None)])
    assert 0 < 5 * idle < busy
