"""Section III: counters, stacking, loading and unloading."""

import pytest

import hexnb
from hexnb.games.hack_and_sack.rules.sequence import RULES

from .helpers import (
    AROUND,
    JERSEY_COMBAT,
    JERSEY_MOVE,
    KRYLON_COMBAT,
    VALUES,
    E,
    W,
    at,
    do,
    field,
    hx,
    listed,
    path,
    plan,
    plans,
    reach,
    refused,
    rolls,
    score,
    sites,
)

FRIGATE = "star-frigate-1"


@pytest.mark.checklist(8)
def test_counters_carry_three_numbers_and_a_type():
    counters = hexnb.new("hack-and-sack", "sandbox").counters
    assert set(counters) == set(VALUES)
    assert [c.side for c in counters.values()].count("krylon") == 10
    water = {"trireme", "longship", "uss-new-jersey"}
    space = {"star-frigate", "space-cruiser", "space-escort"}
    for kind, counter in counters.items():
        assert counter.type == ("water" if kind in water else "space" if kind in space else "land")
        assert all(type(n) is int for n in (counter.attack, counter.defend, counter.move))


@pytest.mark.checklist(8)
def test_exactly_the_numbers_in_the_rulebook_are_marked_printed():
    printed = {
        (kind, key): getattr(counter, key)
        for kind, counter in hexnb.new("hack-and-sack", "sandbox").counters.items()
        for key in ("attack", "defend", "move", "range", "capacity", "count")
        if counter.marks[key] == "printed"
    }
    assert printed == {
        ("samurai", "attack"): 2,
        ("bikers", "defend"): 1,
        ("guard-infantry", "defend"): 2,
        ("jersey-cow", "defend"): 1,
        ("senator", "attack"): 0,
        ("catapult", "range"): 2,
        ("uss-new-jersey", "range"): 3,
        ("star-frigate", "capacity"): 4,
        ("space-cruiser", "capacity"): 1,
        ("space-escort", "capacity"): 0,
    }


def test_counts_that_the_rulebook_only_implies_are_marked_derived():
    counters = hexnb.new("hack-and-sack", "sandbox").counters
    derived = {kind: c.count for kind, c in counters.items() if c.marks["count"] == "derived"}
    unique = ("bruce-springsteen", "senator", "jersey-cow", "uss-new-jersey")
    assert derived == {"hopat-cong": 2, **dict.fromkeys(unique, 1)}


def test_of_the_map_and_tables_only_the_limits_and_one_name_are_marked_printed():
    parts = RULES.components
    marks = {part: parts.marks_under(part) for part in ("map", "tables")}
    assert set(marks["map"].values()) == {"reconstructed"}
    limits = {"traffic": 3, "recovery": 3, "pad-room": 4, "guard-turn": 8}
    limits |= {"hopat-cong-every": 3, "fewest-frigates": 2}
    assert parts.values["tables"]["limits"] == limits
    assert {key for key, mark in marks["tables"].items() if mark != "reconstructed"} == {
        ("conditions", "no-change", "name"),
        *(("limits", name) for name in limits),
    }


@pytest.mark.checklist(9)
def test_hs5_attack_0_neither_attacks_nor_joins_nor_has_to():
    game = field("samurai 0,0; senator 1,0; bikers -1,0", JERSEY_COMBAT)
    with refused("III.B"):
        game.attack("senator-1", "samurai-1")
    with refused("III.B"):
        game.attack(["bikers-1", "senator-1"], "samurai-1")
    assert plans(game) == {plan("bikers-1 samurai-1")}


def test_hs6_a_defend_of_0_is_refused():
    with pytest.raises(hexnb.HexnbError, match="defend"):
        field(given={"lawyer": {"defend": 0}})


@pytest.mark.checklist(10)
@pytest.mark.parametrize(("result", "blockers"), [("Dx", ""), ("D-1", "; space-escort -1,0")])
def test_hs44_cargo_dies_with_its_ship_and_is_scored(result, blockers):
    units = f"star-frigate 0,0; samurai aboard; legion aboard; space-escort 1,0{blockers}"
    game = field(units, JERSEY_COMBAT, result=result)
    game.attack([u for u in game.units.values() if u.side == "jersey"], FRIGATE)
    assert {u.side for u in game.units.values()} == {"jersey"}
    assert score(game) == (0, 3 + 2 + 1)


def test_hs28_cargo_adds_no_strength_cannot_be_attacked_and_retreats_with_its_ship():
    units = "star-frigate 0,0; samurai aboard; space-escort 1,0; bikers 0,1"
    game = field(units, JERSEY_COMBAT, result="D-1", given={"space-escort": {"attack": 3}})
    assert game.odds("space-escort-1", FRIGATE).column == "1"
    with refused("HS-28"):
        game.attack("bikers-1", "samurai-1")
    game.attack("space-escort-1", FRIGATE)
    game.move(FRIGATE, hx("-1,0"))
    assert at(game, "samurai-1") == "-1,0"


@pytest.mark.checklist(11)
def test_boarding_needs_adjacency():
    game = field("star-frigate 0,0; samurai 2,0")
    with refused("III.E"):
        do(game, "load", "samurai-1", target=FRIGATE)
    game.move("samurai-1", hx("1,0"))
    do(game, "load", "samurai-1", target=FRIGATE)
    assert (game.units["samurai-1"].carrier, at(game, "samurai-1")) == (FRIGATE, "0,0")


@pytest.mark.checklist(12)
@pytest.mark.parametrize(("spent", "allowed"), [(2, True), (2.5, False), (3, False)])
def test_boarding_needs_a_whole_movement_point(spent, allowed):
    game = field("star-frigate 0,0; samurai 1,0")
    game.edit("samurai-1", spent=spent)
    assert bool(listed(game, "load")) == allowed
    if not allowed:
        with refused("III.E"):
            do(game, "load", "samurai-1", target=FRIGATE)


@pytest.mark.checklist(13, 23)
def test_a_frigate_takes_four_of_land_or_water_and_no_fifth():
    units = "star-frigate 0,0; legion 1,0; legion 0,1; legion -1,1; trireme -1,0; samurai 0,-1"
    game = field(units, water="-1,0")
    for unit in ("legion-1", "legion-2", "legion-3", "trireme-1"):
        do(game, "load", unit, target=FRIGATE)
    with refused("III.E"):
        do(game, "load", "samurai-1", target=FRIGATE)


def test_a_frigate_carries_neither_a_spaceship_nor_an_enemy():
    game = field("star-frigate 0,0; star-frigate 1,0; bikers 0,1")
    assert not listed(game, "load")
    game.jump(phase=JERSEY_MOVE)
    with refused("III.E, HS-28"):
        do(game, "load", "bikers-1", target=FRIGATE)


@pytest.mark.checklist(14)
def test_unloading_needs_a_vacant_adjacent_hex():
    game = field("star-frigate 0,0; samurai aboard; legion 1,0; space-escort -1,0")
    assert sites(game, "unload") == AROUND - {"1,0", "-1,0"}
    for spot in ("1,0", "-1,0", "0,0", "0,2"):
        with refused("III.E"):
            do(game, "unload", "samurai-1", spot)


@pytest.mark.checklist(15)
def test_unloading_costs_one_point_and_the_rest_can_be_spent():
    game = field("star-frigate 0,0; samurai aboard")
    do(game, "unload", "samurai-1", "1,0")
    assert "3,0" in reach(game, "samurai-1")
    assert "4,0" not in reach(game, "samurai-1")


def test_hs22_hs23_the_passenger_pays_both_ways_and_the_ship_flies_on():
    game = field("star-frigate -1,0; samurai 0,1")
    game.move(FRIGATE, hx("0,0"))
    do(game, "load", "samurai-1", target=FRIGATE)
    game.move(FRIGATE, hx("2,0"))
    do(game, "unload", "samurai-1", "3,0")
    game.move(FRIGATE, hx("1,0"))
    game.move("samurai-1", hx("4,0"))
    assert (at(game, FRIGATE), at(game, "samurai-1")) == ("1,0", "4,0")
    assert reach(game, FRIGATE) == reach(game, "samurai-1") == {}


@pytest.mark.checklist(15)
def test_hs22_a_unit_that_boards_with_its_last_point_stays_aboard():
    game = field("star-frigate 0,0; samurai 1,0", given={"samurai": {"move": 1}})
    do(game, "load", "samurai-1", target=FRIGATE)
    with refused("III.E, HS-22"):
        do(game, "unload", "samurai-1", "1,0")


@pytest.mark.parametrize(("to", "dice"), [("1,-1", None), ("0,1", [4])], ids=["zone", "traffic"])
def test_hs24_a_stopped_unit_boards_and_lands_but_walks_no_farther(to, dice):
    units, given = "star-frigate 0,0; samurai 1,0; bikers 1,-2", {"samurai": {"move": 5}}
    game = field(units, road="0,1", given=given)
    game.move("samurai-1", hx(to), dice=dice)
    assert listed(game, "load", "samurai-1")
    do(game, "load", "samurai-1", target=FRIGATE)
    assert "-1,1" in sites(game, "unload", "samurai-1")
    do(game, "unload", "samurai-1", "-1,1")
    assert (at(game, "samurai-1"), reach(game, "samurai-1")) == ("-1,1", {})
    assert "zone" not in game.log[-1].text


def test_hs24_a_unit_that_began_in_a_zone_boards_a_ship_that_a_zone_stopped():
    game = field("star-frigate -1,1; samurai 1,0; bikers 2,0; space-escort 0,-1")
    game.move(FRIGATE, hx("0,0"))
    assert reach(game, FRIGATE) == {}
    do(game, "load", "samurai-1", target=FRIGATE)
    do(game, "unload", "samurai-1", "-1,0")
    assert at(game, "samurai-1") == "-1,0"


@pytest.mark.parametrize("terrain", ["road", "city"])
def test_hs25_landing_takes_no_traffic_roll(terrain):
    game = field("star-frigate 0,0; samurai aboard", **{terrain: "1,0"})
    do(game, "unload", "samurai-1", "1,0")
    assert (at(game, "samurai-1"), rolls(game)) == ("1,0", [])


def test_hs26_landing_in_a_zone_ends_the_move():
    game = field("star-frigate 0,0; samurai aboard; bikers 2,0")
    do(game, "unload", "samurai-1", "1,0")
    assert (at(game, "samurai-1"), reach(game, "samurai-1")) == ("1,0", {})


def test_hs26_terrain_must_suit_the_passenger_and_ships_do_not_swap_cargo():
    units = "star-frigate 0,0; samurai aboard; trireme aboard; star-frigate 0,-1"
    game = field(units, water="0,0 1,0", city="0,1")
    assert sites(game, "unload", "trireme-1") == {"1,0", "0,1"}
    assert sites(game, "unload", "samurai-1") == AROUND - {"1,0", "0,-1"}
    with refused("HS-26"):
        do(game, "unload", "samurai-1", "1,0")
    with refused("HS-26"):
        do(game, "load", "samurai-1", target="star-frigate-2")


def test_hs27_a_frigate_loads_from_its_own_pad_and_never_unloads_there():
    game = field("star-frigate pad-a; samurai pad-a; legion pad-b; phalanx -6,0")
    assert [a.unit for a in listed(game, "load")] == ["samurai-1"]
    do(game, "load", "samurai-1", target=FRIGATE)
    for spot in ("pad-a", "-6,0"):
        with refused("HS-27"):
            do(game, "unload", "samurai-1", spot)


def test_hs47_a_confused_unit_boards_after_its_random_step_and_takes_no_second():
    game = field("star-frigate 0,0; samurai -1,0 confused; legion -2,0 confused")
    with refused("HS-46"):
        do(game, "load", "samurai-1", target=FRIGATE)
    do(game, "wander", "samurai-1", dice=[E, W])
    do(game, "load", "samurai-1", target=FRIGATE)
    do(game, "unload", "samurai-1", "1,0")
    assert (at(game, "samurai-1"), reach(game, "samurai-1"), rolls(game)) == ("1,0", {}, [E, W])
    assert game.units["samurai-1"].confused


def test_hs47_a_confused_passenger_takes_its_random_step_once_it_has_landed():
    game = field("star-frigate 0,0; samurai aboard confused")
    do(game, "unload", "samurai-1", "1,0", dice=[E])
    assert at(game, "samurai-1") == "2,0"


def test_hs47_a_confused_ship_takes_its_cargo_along_and_still_loads_and_unloads():
    game = field("star-frigate 0,0 confused; samurai aboard; legion 2,0")
    do(game, "wander", FRIGATE, dice=[E])
    assert (at(game, "samurai-1"), game.units["samurai-1"].confused) == ("1,0", False)
    do(game, "load", "legion-1", target=FRIGATE)
    do(game, "unload", "samurai-1", "0,0")
    assert (at(game, "samurai-1"), game.units["legion-1"].carrier) == ("0,0", FRIGATE)


@pytest.mark.parametrize("other", ["legion", "star-frigate", "space-escort"])
def test_a_land_unit_never_enters_an_occupied_hex(other):
    game = field(f"samurai 0,0; {other} 1,0")
    for steps, ruling in [("1,0", "HS-65"), ("1,0 2,0", "HS-66")]:
        with refused(f"III.C, {ruling}"):
            game.move("samurai-1", path(steps))


@pytest.mark.parametrize("other", ["legion", "star-frigate", "bikers"])
def test_a_spaceship_overflies_but_stops_only_alone(other):
    game = field(f"star-frigate 0,0; {other} 1,0")
    with refused("III.C, HS-65"):
        game.move(FRIGATE, hx("1,0"))
    game.move(FRIGATE, path("1,0 2,0"))
    assert at(game, FRIGATE) == "2,0"


def test_hs66_a_way_that_only_a_friend_blocks_is_refused_as_our_ruling():
    game = field("samurai 0,0; legion 1,0", rest="water", land="0,0 1,0 2,0")
    with refused("III.C, HS-66"):
        game.move("samurai-1", hx("2,0"))


def test_a_spaceship_cannot_overfly_an_enemy_spaceship():
    game = field("star-frigate 0,0; space-escort 1,0")
    with refused("III.C, HS-66"):
        game.move(FRIGATE, path("1,0 2,0"))


def test_hs19_a_parked_ship_shuts_land_units_out_of_a_city():
    game = field("samurai 0,0; space-escort 1,0", city="1,0")
    assert "1,0" not in reach(game, "samurai-1")
    game.jump(phase=KRYLON_COMBAT)
    assert plans(game) == {plan()}
