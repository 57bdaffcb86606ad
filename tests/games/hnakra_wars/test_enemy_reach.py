"""Both levels obey house rules when they guess which hnéraki can reach them."""

import math

import pytest

import hexnb
from hexnb.games.hnakra_wars.players.expert.baiting import _Hunt
from tests.games.hnakra_wars.test_house_rules import ROW_12, costing, pits_in, potholes_in, ruled
from tests.inside import state_of


def charge(rules, hnakra):
    game, sword, _ = ruled(rules, "sword 1010", f"hnakra {hnakra}")
    state = state_of(game)
    hross = state.units[sword]
    return sum(chance for chance, _ in _Hunt(state, hross, []).chargers("1010"))


@pytest.mark.parametrize(
    ("rule", "share"),
    [
        (costing(math.inf, ROW_12), 0),
        (costing(9), 0),
        (pits_in(ROW_12), 0),
        (potholes_in(ROW_12), 2 / 3),
        (potholes_in({"1010"}), 1),
    ],
)
def test_the_expert_counts_a_charge_by_its_chance_of_arriving(rule, share):
    assert charge([], "1014") == 1 / 2
    assert charge([rule], "1014") == pytest.approx(share / 2)


def test_the_expert_expects_a_longer_charge_over_cheap_steps():
    assert charge([], "1028") == 0
    assert charge([costing(0.5)], "1028") == 1 / 2


@pytest.mark.parametrize("hook", ["cost", "enter"])
def test_the_novice_baits_the_hnakra_that_can_come(hook):
    @hexnb.rule(hook)
    def frozen_south(step):
        if step.unit.kind == "hnakra" and int(step.hex[2:]) > 15:
            step.stop() if hook == "enter" else setattr(step, "cost", math.inf)

    for rules, goes_south in (([], True), ([frozen_south], False)):
        game, sword, *_ = ruled(rules, "sword 1015", "hnakra 1002", "hnakra 1028", "hnakra 1128")
        game.players = {"red": "novice"}
        game.autoplay(1)
        moved = next(e for e in game.log if e.kind == "move" and sword in e.units)
        assert (int(moved.path[-1][2:]) > 15) == goes_south
