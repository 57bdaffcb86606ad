"""Both levels obey house rules when they guess at the enemy's next move."""

import math
from random import Random

import pytest

import hexnb
from hexnb.engine.position import Position
from hexnb.games.hot_spot.players.expert.assessment import Assessment
from hexnb.games.hot_spot.players.expert.stack_values import stack_values
from hexnb.games.hot_spot.players.novice import _Novice
from tests.games.hot_spot.helpers import TECHNOCRAT, F, field, hx
from tests.games.hot_spot.test_house_rules import MIDDLE, costing, pits_in, potholes_in
from tests.inside import rules_of, state_of


def seen(pieces, rules):
    game = field(pieces, F, rules=rules)
    return Position(rules_of(game), state_of(game)).observe(TECHNOCRAT).state


def threat(pieces, rules, spot="1,0"):
    return stack_values(Assessment(seen(pieces, rules), TECHNOCRAT))._threat(hx(spot))[-1]


@pytest.mark.parametrize(
    ("rule", "share"),
    [
        (costing(2), 0),
        (costing(math.inf, MIDDLE), 0),
        (pits_in(MIDDLE), 0),
        (pits_in("1,0", 3), 1 / 2),
        (potholes_in(MIDDLE), 2 / 3),
        (potholes_in("1,0"), 1),
        (costing(9, kind="hovercraft"), 1),
    ],
)
def test_a_threat_is_as_likely_as_the_walk_that_it_needs(rule, share):
    usual = threat("Z3 -1,0", [])
    assert usual > 0
    assert threat("Z3 -1,0", [rule]) == pytest.approx(share * usual)


def test_cheap_steps_carry_a_threat_farther():
    pieces = "Z3 -1,0; one 2,0"
    assert threat(pieces, [], "2,0") == 0
    assert threat(pieces, [costing(0.5)], "2,0") > 0


@pytest.mark.parametrize(
    ("rule", "share"), [(costing(math.inf, "1,0"), 0), (pits_in("1,0", 3), 1 / 2), (costing(1), 1)]
)
def test_riders_must_still_step_ashore(rule, share):
    usual = threat("one 4,0 W; Z3 4,0", [])
    assert usual > 0
    assert threat("one 4,0 W; Z3 4,0", [rule]) == pytest.approx(share * usual)


def test_a_hidden_counter_is_asked_about_as_infantry():
    @hexnb.rule("cost")
    def by_kind(step):
        step.cost = {"ziegler-infantry": 2, "hovercraft": 1}[step.unit.kind]

    pieces = "Z3 -1,0; hovercraft -1,0"
    assert "unknown" in {unit.kind for unit in seen(pieces, []).units.values()}
    assert threat(pieces, [by_kind]) == 0 < threat(pieces, [])


@pytest.mark.parametrize(
    ("pieces", "rules", "feared"),
    [
        ("hovercraft -1,0", [], True),
        ("hovercraft -1,0", [costing(math.inf, MIDDLE)], False),
        ("hovercraft -1,0", [pits_in(MIDDLE, 4)], False),
        ("hovercraft -1,0", [potholes_in(MIDDLE)], True),
        ("one -2,0; one -3,0; one -4,0; hovercraft -4,0", [], False),
        ("one -2,0; one -3,0; one -4,0; hovercraft -4,0", [costing(0.25)], True),
    ],
)
def test_the_novice_fears_for_an_engineer_only_where_hovercraft_can_come(pieces, rules, feared):
    state = seen(f"{pieces}; engineer 1,0", rules)
    worth = _Novice(state, TECHNOCRAT, Random(1)).worth_of_hex(state.units["engineer-1"], hx("1,0"))
    assert (worth < 0) == feared
