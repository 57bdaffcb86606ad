"""Section VII: zones of control, terrain, roads and Confused units."""

from fractions import Fraction
from random import Random

import pytest

import hexnb

from .helpers import (
    AROUND,
    JERSEY_MOVE,
    KRYLON_COMBAT,
    NE,
    NW,
    SE,
    SW,
    E,
    W,
    at,
    do,
    events,
    field,
    hx,
    listed,
    path,
    plan,
    plans,
    reach,
    refused,
    rolls,
    sites,
)

SAMURAI, FRIGATE = "samurai-1", "star-frigate-1"


@pytest.mark.checklist(70)
@pytest.mark.parametrize(
    ("mover", "enemy", "terrain"),
    [
        ("samurai", "bikers 2,-1", {}),
        ("samurai", "bikers 2,-1 confused", {}),
        ("samurai", "jersey-cow 2,-1", {}),
        ("samurai", "lawyer 2,-1", {}),
        ("samurai", "bikers 2,-1; legion 1,-1", {}),
        ("trireme", "uss-new-jersey 2,-1", {"rest": "water"}),
        ("trireme", "uss-new-jersey 2,-1", {"rest": "water", "city": "2,-1"}),
        ("star-frigate", "space-escort 2,-1", {}),
    ],
)
def test_hs5_hs14_entering_a_zone_of_the_same_type_ends_the_move(mover, enemy, terrain):
    game, unit = field(f"{mover} 0,0; {enemy}", **terrain), f"{mover}-1"
    with refused("VII"):
        game.move(unit, path("1,0 1,1"))
    game.move(unit, hx("1,0"))
    assert reach(game, unit) == {}
    with refused("VII"):
        game.move(unit, hx("0,0"))


@pytest.mark.checklist(71)
@pytest.mark.parametrize(
    ("mover", "enemy", "terrain"),
    [
        ("samurai", "space-cruiser 2,-1; bikers aboard", {}),
        ("samurai", "uss-new-jersey 2,-1", {"city": "2,-1", "water": "3,-1"}),
        ("samurai", "legion 2,-1", {}),
        ("trireme", "bikers 2,-1", {"rest": "water", "land": "2,-1"}),
        ("star-frigate", "bikers 2,-1", {}),
    ],
)
def test_hs14_other_types_cargo_and_friends_stop_nobody(mover, enemy, terrain):
    game = field(f"{mover} 0,0; {enemy}", **terrain)
    game.move(f"{mover}-1", path("1,0 2,0 3,0"))
    assert at(game, f"{mover}-1") == "3,0"


def test_hs13_a_unit_may_leave_a_zone_even_into_another():
    game = field("samurai 0,0; bikers 1,0")
    assert "-3,0" in reach(game, SAMURAI)
    game.move(SAMURAI, hx("0,1"))
    assert (at(game, SAMURAI), reach(game, SAMURAI)) == ("0,1", {})


@pytest.mark.checklist(72)
def test_a_hex_costs_one_point_and_nothing_is_saved():
    game = field("samurai 0,0", given={"samurai": {"move": 2}})
    assert len(reach(game, SAMURAI)) == 6 + 12
    with refused("VII"):
        game.move(SAMURAI, hx("3,0"))
    game.move(SAMURAI, hx("1,0"))
    assert len(reach(game, SAMURAI)) == 6
    game.end_phase()
    game.end_phase()
    game.end_phase(dice=[3, 4])
    assert len(reach(game, SAMURAI)) == 6 + 12


@pytest.mark.checklist(73)
def test_land_units_stay_ashore_and_water_units_afloat():
    game = field("samurai 0,0; trireme 0,1", water="0,1 1,0", **{"out-of-state": "-1,0"})
    assert set(reach(game, "trireme-1")) == {"1,0"}
    for unit, spot in [(SAMURAI, "1,0"), ("trireme-1", "1,1")]:
        with refused("VII"):
            game.move(unit, hx(spot))
    with refused("VII, HS-68"):
        game.move(SAMURAI, hx("-1,0"))


@pytest.mark.checklist(74)
def test_spaceships_pay_one_point_for_any_terrain():
    terrain = {"water": "1,0", "road": "2,0 5,0", "city": "3,0", "out-of-state": "4,0"}
    game = field("star-frigate 0,0", **terrain)
    game.move(FRIGATE, path("1,0 2,0 3,0 4,0"))
    assert (at(game, FRIGATE), reach(game, FRIGATE), rolls(game)) == ("4,0", {}, [])


@pytest.mark.checklist(75)
@pytest.mark.parametrize(("kind", "side"), [("samurai", "krylon"), ("space-escort", "jersey")])
def test_only_frigates_move_onto_a_pad(kind, side):
    game = field(f"{kind} -6,0", f"{side}-movement")
    with refused("VII"):
        game.move(f"{kind}-1", "pad-a")


@pytest.mark.checklist(75)
def test_a_pad_is_one_point_from_its_gate_and_holds_one_frigate():
    game = field("star-frigate -6,0; star-frigate -5,0", given={"star-frigate": {"move": 2}})
    assert "pad-a" in reach(game, "star-frigate-2")
    game.move(FRIGATE, "pad-a")
    assert set(reach(game, FRIGATE)) == {"-6,0"}
    with refused("III.C, HS-67"):
        game.move("star-frigate-2", "pad-a")


def test_hs14_no_zone_or_attack_crosses_to_a_pad():
    game = field("star-frigate pad-a; space-escort -5,0", JERSEY_MOVE)
    game.move("space-escort-1", hx("-6,0"))
    assert "-5,0" in reach(game, "space-escort-1")
    game.jump(phase=KRYLON_COMBAT)
    assert plans(game) == {plan()}


def test_a_frigate_that_leaves_its_pad_stops_in_a_zone_on_the_gate():
    assert set(reach(field("star-frigate pad-a; space-escort -5,0"), FRIGATE)) == {"-6,0"}


@pytest.mark.checklist(76, 77, 79, 80)
@pytest.mark.parametrize("die", range(1, 7))
@pytest.mark.parametrize("terrain", ["road", "city"])
def test_hs16_crossing_takes_1_to_3_and_failure_ends_the_move(terrain, die):
    game = field("samurai -1,0", **{terrain: "1,0"})
    game.move(SAMURAI, path("0,0 1,0 2,0"), dice=[die])
    assert at(game, SAMURAI) == ("2,0" if die <= 3 else "0,0")
    assert (reach(game, SAMURAI), rolls(game)) == ({}, [die])
    with refused("undo"):
        game.undo()


@pytest.mark.checklist(76)
def test_hs16_each_road_entered_takes_its_own_roll():
    game = field("samurai 0,0", rest="water", land="0,0 2,0", road="1,0 3,0")
    half = Fraction(1, 2)
    assert reach(game, SAMURAI) == {"1,0": half, "2,0": half, "3,0": half * half}
    game.move(SAMURAI, hx("3,0"), dice=[3, 4])
    assert at(game, SAMURAI) == "2,0"


def test_hs15_hs16_half_a_point_does_not_buy_a_traffic_roll():
    game = field("samurai 0,0", road="1,0")
    game.edit(SAMURAI, spent=2.5)
    with refused("VII"):
        game.move(SAMURAI, hx("1,0"))


@pytest.mark.checklist(78, 80)
def test_hs17_steps_between_roads_and_cities_cost_half_and_take_no_roll():
    game = field("samurai 0,0", road="0,0 1,0 3,0 4,0 5,0 7,0", city="2,0 6,0")
    game.move(SAMURAI, hx("6,0"))
    assert (at(game, SAMURAI), reach(game, SAMURAI), rolls(game)) == ("6,0", {}, [])


@pytest.mark.checklist(78, 79)
def test_hs15_hs17_leaving_costs_a_whole_point_and_a_last_half_buys_only_road():
    game = field("samurai -1,0", road="-1,0 0,0 1,0", given={"samurai": {"move": 1}})
    assert reach(game, SAMURAI)["-2,0"] == 1
    game.move(SAMURAI, hx("0,0"))
    assert set(reach(game, SAMURAI)) == sites(game, "move") == {"-1,0", "1,0"}


@pytest.mark.checklist(81)
def test_hs18_a_ship_enters_a_port_for_one_point_and_goes_on_to_water_or_a_port():
    terrain = {"water": "0,0 2,-1", "city": "1,0 2,0", "road": "1,1"}
    game = field("trireme 0,0", given={"trireme": {"move": 2}}, **terrain)
    game.move("trireme-1", hx("1,0"))
    assert (set(reach(game, "trireme-1")), rolls(game)) == ({"0,0", "2,-1", "2,0"}, [])


@pytest.mark.checklist(82)
@pytest.mark.parametrize(
    ("die", "end"),
    [(NE, "1,-1"), (E, "1,0"), (SE, "0,1"), (SW, "-1,1"), (W, "-1,0"), (NW, "0,-1")],
)
def test_a_confused_unit_goes_one_hex_where_the_die_says_even_on_a_road(die, end):
    game = field("samurai 0,0 confused", road=" ".join(["0,0", "2,0", *AROUND]))
    do(game, "wander", SAMURAI, dice=[die])
    assert (at(game, SAMURAI), reach(game, SAMURAI), rolls(game)) == (end, {}, [die])


@pytest.mark.checklist(83)
@pytest.mark.parametrize(
    ("units", "die"),
    [
        ("samurai 0,0 confused", W),
        ("samurai 0,0 confused; legion 1,0", E),
        ("samurai 0,0 confused; space-escort 1,0", E),
        ("star-frigate 0,0 confused; legion 1,0", E),
        ("star-frigate -6,0 confused", W),
        ("trireme -1,0 confused", E),
    ],
)
def test_hs46_a_blocked_unit_stays_and_does_not_try_again(units, die):
    game = field(units, water="-1,0")
    unit = next(iter(game.units.values()))
    do(game, "wander", unit.id, dice=[die])
    assert game.units[unit.id].hex == unit.hex
    with refused("HS-46"):
        do(game, "wander", unit.id)


@pytest.mark.checklist(83)
def test_hs46_the_random_step_comes_first_and_cannot_be_waived():
    game = field("samurai 0,0 confused; legion 4,0")
    with refused("HS-46"):
        game.move("legion-1", hx("5,0"))
    with refused("VII"):
        game.move(SAMURAI, hx("1,0"))
    game.end_phase(dice=[E, 6])
    assert at(game, SAMURAI) == "1,0"


def test_hs46_the_cow_wanders_first_and_the_owner_orders_the_rest():
    game = field("bikers 0,0 confused; bikers 1,0 confused; jersey-cow -4,0", JERSEY_MOVE)
    assert [a.unit for a in game.actions()] == ["jersey-cow-1"]
    do(game, "wander", "jersey-cow-1")
    assert {a.unit for a in listed(game, "wander")} == {"bikers-1", "bikers-2"}
    do(game, "wander", "bikers-2", dice=[E, E])
    assert (at(game, "bikers-1"), at(game, "bikers-2")) == ("1,0", "2,0")
    assert len(events(game, "wander")) == 3


@pytest.mark.checklist(84)
@pytest.mark.parametrize(("traffic", "end"), [(3, "1,0"), (4, "0,0")])
def test_a_confused_unit_rolls_for_traffic(traffic, end):
    game = field("samurai 0,0 confused", city="1,0")
    do(game, "wander", SAMURAI, dice=[E, traffic])
    assert at(game, SAMURAI) == end


def test_moves_listed_after_other_moves_are_those_of_the_same_position_loaded_afresh():
    game, rng = hexnb.new("hack-and-sack", seed=3), Random(3)
    fresh = game.fork()
    for step in range(400):
        game.apply(rng.choice(game.actions()))
        if step % 4 == 0:
            fresh.position = game.position
            assert game.actions() == fresh.actions()
