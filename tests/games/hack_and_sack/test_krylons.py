"""Section IV: the Krylon units."""

import pytest

from .helpers import JERSEY_COMBAT, KRYLON_COMBAT, column, field, plan, plans, refused


@pytest.mark.checklist(16)
def test_hs38_a_catapult_fires_two_hexes_over_anything():
    units = "catapult 0,0; star-frigate 1,0; bikers 2,0; bikers -3,0; bikers 0,2"
    game = field(units, KRYLON_COMBAT, water="0,1")
    assert {a.target for a in game.actions() if a.kind == "attack"} == {"bikers-1", "bikers-3"}
    with refused("VIII"):
        game.attack("catapult-1", "bikers-2")


@pytest.mark.checklist(17)
def test_hs4_a_centurion_helps_in_attack_and_in_defense():
    game = field("samurai 0,0; nra-unit 1,0; centurion -1,0")
    assert column(game, "samurai-1", "nra-unit-1") == "2"
    assert column(game, "nra-unit-1", "samurai-1") == "-1"


@pytest.mark.checklist(17)
def test_hs7_a_leader_need_touch_only_one_participant():
    game = field("samurai 0,0; samurai 2,0; nra-unit 1,0; centurion -1,0")
    assert column(game, "samurai-1 samurai-2", "nra-unit-1") == "3"
    assert column(game, "samurai-2", "nra-unit-1") == "1"


def test_hs9_a_centurion_helps_another_but_not_himself():
    assert column(field("centurion 0,0; bikers 1,0"), "centurion-1", "bikers-1") == "1"
    game = field("centurion 0,0; bikers 1,0; centurion -1,0")
    assert column(game, "centurion-1", "bikers-1") == "2"


@pytest.mark.checklist(18)
def test_hs10_a_centurion_aboard_helps_only_his_frigate():
    units = "star-frigate 0,0; centurion aboard; space-escort 1,0; star-frigate 0,1"
    game = field(f"{units}; samurai -1,0; bikers -2,0")
    assert column(game, "star-frigate-1", "space-escort-1") == "4"
    assert column(game, "space-escort-1", "star-frigate-1") == "-2"
    assert column(game, "star-frigate-2", "space-escort-1") == "3"
    assert column(game, "samurai-1", "bikers-1") == "2"


def test_hs10_a_centurion_on_the_ground_helps_no_ship():
    units = "centurion 0,0; star-frigate 1,0; space-escort 2,0; longship -1,0; bikers -2,0"
    game = field(units, water="-1,0")
    assert column(game, "star-frigate-1", "space-escort-1") == "3"
    assert column(game, "longship-1", "bikers-1") == "2"


def test_hs10_a_land_unit_keeps_its_shift_against_a_ship():
    game = field("uss-new-jersey 0,0; samurai 2,0; centurion 3,0", water="0,0")
    assert column(game, "uss-new-jersey-1", "samurai-1") == "1"


@pytest.mark.checklist(19)
def test_two_centurions_shift_one_column():
    game = field("samurai 0,0; bikers 1,0; centurion -1,0; centurion 0,-1")
    assert column(game, "samurai-1", "bikers-1") == "3"


@pytest.mark.checklist(20)
def test_a_confused_centurion_gives_nothing():
    game = field("samurai 0,0; bikers 1,0; centurion -1,0 confused")
    assert column(game, "samurai-1", "bikers-1") == "2"


@pytest.mark.checklist(21, 22, 24, 87)
@pytest.mark.parametrize(
    ("attacker", "victims"),
    [
        ("samurai", {"bikers-1"}),
        ("catapult", {"bikers-1"}),
        ("trireme", {"uss-new-jersey-1"}),
        ("longship", {"bikers-1", "uss-new-jersey-1"}),
        ("star-frigate", {"space-escort-1"}),
    ],
)
def test_hs29_whom_each_krylon_can_attack_even_in_port(attacker, victims):
    units = f"{attacker} 0,0; bikers 1,0; uss-new-jersey 0,1; space-escort -1,0"
    game = field(units, KRYLON_COMBAT, city="0,0 0,1", water="-1,1")
    assert {a.target for a in game.actions()} == victims
    for other in {"bikers-1", "uss-new-jersey-1", "space-escort-1"} - victims:
        with refused("VIII"):
            game.attack(f"{attacker}-1", other)


@pytest.mark.checklist(22)
def test_a_longship_reaches_only_adjacent_land():
    game = field("longship 0,0; bikers 2,0", KRYLON_COMBAT, water="0,0")
    assert plans(game) == {plan()}


@pytest.mark.checklist(24, 87)
@pytest.mark.parametrize(
    ("attacker", "victims"),
    [
        ("bikers", {"samurai-1"}),
        ("uss-new-jersey", {"samurai-1", "trireme-1"}),
        ("space-cruiser", {"star-frigate-1"}),
        ("space-escort", {"star-frigate-1"}),
    ],
)
def test_hs29_whom_each_jerseyite_can_attack_even_in_port(attacker, victims):
    units = f"{attacker} 0,0; samurai 1,0; trireme 0,1; star-frigate -1,0"
    game = field(units, JERSEY_COMBAT, city="0,0 0,1", water="-1,1")
    assert {a.target for a in game.actions()} == victims
