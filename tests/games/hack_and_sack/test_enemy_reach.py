"""The expert's guess at the enemy's next move obeys house rules."""

import math

import pytest

import hexnb
from hexnb.games.hack_and_sack.players.expert.assessment import assess
from hexnb.games.hack_and_sack.players.expert.doctrine import EXPERT
from tests.games.hack_and_sack.helpers import JERSEY_MOVE, field, hx
from tests.games.hack_and_sack.test_house_rules import CAUSEWAY, costing, pits_in, potholes_in
from tests.inside import state_of


def guess(rules, units, **terrain):
    return assess(
        state_of(field(units, JERSEY_MOVE, **terrain).fork(rules=rules)), "jersey", EXPERT
    )


def threat(rules, units, spot, **terrain):
    return guess(rules, units, **terrain).threat["land"][hx(spot)]


@pytest.mark.parametrize(
    ("rule", "share"),
    [
        (costing(2, "1,0"), 0),
        (costing(math.inf, "2,0"), 0),
        (pits_in("3,0"), 0),
        (pits_in("3,0", 3), 1 / 2),
        (potholes_in("1,0 2,0"), 4 / 9),
        # Stopped there, it is already beside its target.
        (potholes_in("3,0"), 1),
        (costing(2, "6,0"), 1),
    ],
)
def test_a_threat_is_as_likely_as_the_march_that_it_needs(rule, share):
    usual = threat([], "samurai 0,0", "4,0", **CAUSEWAY)
    assert usual > 0
    assert threat([rule], "samurai 0,0", "4,0", **CAUSEWAY) == pytest.approx(share * usual)


def test_cheap_steps_carry_a_threat_farther():
    assert threat([], "samurai 0,0", "7,0", **CAUSEWAY) == 0
    assert threat([costing(0.5)], "samurai 0,0", "7,0", **CAUSEWAY) > 0


def test_a_passenger_is_no_threat_where_it_cannot_land():
    units = "star-frigate 0,2; samurai aboard"
    alone = threat([], "star-frigate 0,2", "3,0", **CAUSEWAY)

    @hexnb.rule("cost")
    def no_landing(step):
        if step.unit.kind == "samurai":
            step.cost = math.inf

    assert threat([], units, "3,0", **CAUSEWAY) > alone
    assert threat([no_landing], units, "3,0", **CAUSEWAY) == alone


@pytest.mark.parametrize("units", ["samurai 2,0", "samurai 1,0", "star-frigate -1,0"])
def test_a_city_is_safer_behind_a_rule_that_halts_everyone(units):
    usual, walled = (guess(rules, units, city="3,0") for rules in ([], [costing(math.inf)]))
    assert walled.pressure[hx("3,0")] < usual.pressure[hx("3,0")]
    assert walled.relief[hx("3,0")] == 0
    assert (usual.relief[hx("3,0")] > 0) == units.startswith("samurai")


def test_a_rule_that_needs_both_sides_is_shown_both():
    @hexnb.rule("cost")
    def awe(step):
        if step.game.map.distance(step.hex, step.game.units["bikers-1"].hex) <= 2:
            step.cost = math.inf

    assert threat([], "samurai 0,0; bikers 4,0", "4,0") > 0
    assert threat([awe], "samurai 0,0; bikers 4,0", "4,0") == 0
