"""The State of the State roll (VI.1), and each condition of our table."""

from fractions import Fraction

import pytest

from .helpers import (
    JERSEY_COMBAT,
    JERSEY_MOVE,
    KRYLON_COMBAT,
    STATE_TABLE,
    at,
    confused,
    events,
    field,
    hx,
    listed,
    reach,
    refused,
    score,
)

HIGHWAY = "0,0 1,0 2,0 3,0 4,0 5,0 6,0"


def roll_state(game, total, *more):
    game.jump(phase="reinforcement")
    game.end_phase(dice=[total // 2, total - total // 2, *more])


@pytest.mark.checklist(65, 66)
@pytest.mark.parametrize("total", range(2, 13))
def test_hs60_two_dice_replace_the_condition_unless_nothing_changes(total):
    game = field(condition="tolls" if total != 4 else "haze")
    roll_state(game, total)
    assert game.position["condition"] == ("tolls" if total in (6, 8) else STATE_TABLE[total])


@pytest.mark.checklist(65)
def test_hs59_there_is_one_roll_every_turn_from_the_first():
    game = field("", "reinforcement")
    while game.turn < 4:
        game.end_phase()
    assert [(e.turn, len(e.dice)) for e in events(game, "condition")] == [(1, 2), (2, 2), (3, 2)]


@pytest.mark.checklist(66)
def test_hs60_an_action_ends_a_lasting_condition():
    game = field("samurai 0,0", road=HIGHWAY)
    for total, arrives in [(4, False), (6, False), (10, True), (4, False), (7, True)]:
        roll_state(game, total)
        assert ("6,0" in reach(game, "samurai-1")) == arrives


@pytest.mark.checklist(67)
def test_hs60_an_action_repeats_only_if_rolled_again():
    game = field()
    roll_state(game, 12, 6, 1)
    assert score(game) == (2, 0)
    roll_state(game, 12, 6, 1)
    assert score(game) == (4, 0)
    roll_state(game, 8)
    assert score(game) == (4, 0)


@pytest.mark.parametrize(("wagers", "points"), [((2, 5), (0, 2)), ((4, 4), (0, 0))])
def test_casino_night_pays_the_higher_die(wagers, points):
    game = field()
    roll_state(game, 12, *wagers)
    assert score(game) == points


def test_the_jersey_devil_confuses_land_units_near_his_lair():
    near = "samurai 0,0; bikers 2,0; jersey-cow 0,2; trireme -2,0; star-frigate 0,-2; legion aboard"
    game = field(f"{near}; nra-unit 3,0", water="-2,0")
    roll_state(game, 2)
    assert confused(game) == {"samurai-1", "bikers-1"}


def test_a_noreaster_halves_the_move_of_ships_rounding_up():
    given = {"trireme": {"move": 3}, "space-escort": {"move": 5}}
    units = "trireme 0,0; space-escort 0,3; samurai 0,-3"
    game = field(units, water="0,0 1,0 2,0 3,0", given=given)
    roll_state(game, 3)
    assert set(reach(game, "trireme-1")) == {"1,0", "2,0"}
    assert "3,-3" in reach(game, "samurai-1")
    game.jump(phase=JERSEY_MOVE)
    assert {"3,3", "4,3"} & set(reach(game, "space-escort-1")) == {"3,3"}


def test_a_toll_increase_makes_road_steps_cost_a_whole_point():
    game = field("samurai 0,0", road=HIGHWAY)
    roll_state(game, 4)
    game.move("samurai-1", hx("3,0"))
    assert (at(game, "samurai-1"), reach(game, "samurai-1")) == ("3,0", {})


@pytest.mark.parametrize(("total", "highest"), [(5, 2), (7, 3), (9, 5)])
def test_the_shore_and_the_day_off_change_the_traffic_roll(total, highest):
    game = field("samurai 0,0", road="1,0")
    roll_state(game, total)
    assert reach(game, "samurai-1")["1,0"] == Fraction(highest, 6)
    for die, end in [(highest, "1,0"), (highest + 1, "0,0")]:
        twin = game.fork()
        twin.move("samurai-1", hx("1,0"), dice=[die])
        assert at(twin, "samurai-1") == end


def test_free_refills_clear_every_marker_and_the_cow_wanders_on():
    game = field("samurai 0,0 confused; space-escort 3,0 confused; jersey-cow -4,2")
    roll_state(game, 10)
    assert confused(game) == set()
    game.end_phase()
    assert [e.units for e in events(game, "wander")] == [("jersey-cow-1",)]


def test_refinery_haze_stops_fire_beyond_one_hex():
    game = field("catapult 0,0; bikers 2,0; uss-new-jersey -1,0; legion -3,0", water="-1,0")
    roll_state(game, 11)
    game.jump(phase=KRYLON_COMBAT)
    with refused("VIII"):
        game.attack("catapult-1", "bikers-1")
    game.remove("catapult-1")
    game.jump(phase=JERSEY_COMBAT)
    assert not listed(game, "attack")
