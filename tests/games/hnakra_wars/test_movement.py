"""Hrossa, vehicles and terrain, and then the hnéraki."""

import pytest

import hexnb
from tests.games.hnakra_wars.helpers import (
    commit,
    do,
    drive,
    field,
    finish_turn,
    new,
    of,
    refused,
    rough,
    swim,
)

SEEDS = range(12)


@pytest.mark.checklist(10)
def test_points_are_a_ceiling_and_are_never_saved():
    game, hross = field("sword 1001")
    finish_turn(game)
    assert game.units[hross].hex == "1001"
    with refused("Movement"):
        game.move(hross, "1012")
    for to in ("1011", "1012"):
        game.move(hross, to)
        finish_turn(game)
        assert game.units[hross].hex == to


@pytest.mark.checklist(11)
@pytest.mark.parametrize("edition", [1, 2])
def test_facing_means_nothing_on_foot(edition):
    game, hross = field("sword 1515", edition=edition)
    assert set(game.reach(hross)) == {
        h for h in game.map.hexes if 0 < game.map.distance("1515", h) <= 10
    }
    with refused("Movement"):
        do(game, "turn", hross, choice="left")


@pytest.mark.checklist(12)
def test_distance_is_the_fewest_steps():
    hexmap = new().map
    assert set(hexmap.neighbors("2315")) == {"2314", "2414", "2415", "2316", "2215", "2214"}
    ring, seen, steps = {"2315"}, set(), 0
    while ring:
        assert {hexmap.distance("2315", h) for h in ring} == {steps}
        seen |= ring
        ring, steps = {n for h in ring for n in hexmap.neighbors(h)} - seen, steps + 1
    assert len(seen) == 900


@pytest.mark.checklist(13)
def test_counters_pass_through_and_share_hexes():
    game, hross, *_ = field("sword 1001", "blue sword 1002", "hnakra 1003", "blue sword 1004")
    game.move(hross, ["1002", "1003", "1004"])
    commit(game, 6)
    assert game.units[hross].hex == "1004"


@pytest.mark.checklist(14)
def test_the_edge_is_a_wall():
    game, hross, tank = field("sword 0101", "tank 1001")
    assert set(game.reach(hross)) | set(game.reach(tank)) <= set(game.map.hexes)
    with pytest.raises(hexnb.HexnbError, match="not on the map"):
        game.move(hross, "0100")


def test_a_plot_can_be_changed_until_it_is_committed():
    game, first, second = field("sword 1010", "sword 2010")
    game.move([first, second], "1510")
    game.move(first, "1012")
    do(game, "step", first, to="1013")
    do(game, "cancel", second)
    assert game.units[first].hex == "1010"
    commit(game)
    assert [unit.hex for unit in game.units.values()] == ["1013", "2010"]


@pytest.mark.checklist(52)
@pytest.mark.parametrize(("order", "progress"), {"": 3, "FFFFFFFT": 2, "FFFFFFFFFT": 0}.items())
def test_progress_toward_a_turn_carries_over(order, progress):
    game, tank = field("tank 1020")
    game = drive(game, tank, order)
    assert (game.turn, game.units[tank].progress) == (2, progress)
    drive(game, tank, "W" * (3 - progress) + "L")
    with refused("Turn Mode, HN-40"):
        drive(game, tank, "W" * (2 - progress) + "L" if progress < 3 else "LL")


@pytest.mark.parametrize("order", ["", "F", "FFFT", "FFFFFFFT"])
def test_points_left_over_earn_only_what_standing_still_would(order):
    game, tank = field("tank 1020")
    waits = "W" * (9 - order.count("F"))
    assert drive(game, tank, order).units == drive(game, tank, order + waits).units


def test_a_tank_with_no_points_to_spend_never_earns_a_turn():
    game, tank = field("tank 1020", movement=False)
    assert drive(game, tank, "").units[tank].progress == 0


def test_a_long_straight_run_earns_one_turn():
    game, tank = field("tank 1020")
    assert drive(game, tank, "FFFFFFT").units[tank].facing == "NE"
    with refused("Turn Mode, HN-40"):
        drive(game, tank, "FFFFFFTT")


def test_a_tank_finds_its_way_to_a_hex_and_a_facing():
    game, tank = field("tank 1010")
    assert "1001" in game.reach(tank) and "1710" not in game.reach(tank)
    do(game, "move", tank, to="1007", choice="NW")
    commit(game)
    assert (game.units[tank].hex, game.units[tank].facing) == ("1007", "NW")


def test_both_points_for_leaving_difficult_terrain_count_toward_a_turn():
    game, tank = field("tank 1011", overrides=rough("1011"))
    assert drive(game, tank, "FFT").units[tank].facing == "NE"


@pytest.mark.checklist(56)
def test_terrain_is_marked_in_the_open_before_play():
    game = new("great-hunt", terrain="marked")
    game.edit("red-sword-1", hex="1501")
    for h in ("1501", "1510", "1510"):
        do(game, "mark", to=h)
    assert game.view("blue").map.hexes_of("difficult") == ("1501",)
    assert len(of(game.view("blue").log, "terrain")) == 3
    game.end_phase()
    assert max(game.map.distance("1501", h) for h in game.reach("red-sword-1")) == 9
    with refused("HN-9"):
        do(game, "mark", to="1510")


def test_marking_passes_to_the_next_seat_if_the_first_concedes():
    game = new("great-hunt", terrain="marked", seats=3)
    game.concede("red")
    assert (game.phase, game.to_act) == ("setup", "blue")
    do(game, "mark", to="1510")
    assert game.map.terrain("1510") == "difficult"


def test_tanks_and_difficult_terrain_belong_to_the_second_edition():
    assert "tank" not in new(edition=1).counters
    for scenario, terrain in (("pressure-ridge", "scenario"), ("great-hunt", "marked")):
        with pytest.raises(hexnb.HexnbError, match="second edition"):
            new(scenario, edition=1, terrain=terrain)


@pytest.mark.checklist(16, 18)
@pytest.mark.parametrize("chance", range(7))
def test_a_hnakra_charges_at_the_agreed_chance(chance):
    game, _, hnakra = field("sword 1503", "hnakra 1515", charge_chance=chance)
    if chance in (0, 6):
        assert {swim(game, hnakra, seed=seed) == "1503" for seed in SEEDS} == {chance == 6}
    else:
        assert [die for die in range(1, 7) if swim(game, hnakra, die) == "1503"] == [
            *range(1, chance + 1)
        ]


@pytest.mark.checklist(16)
def test_each_hnakra_rolls_for_itself_even_in_a_hross_s_hex():
    game, _, first, second = field("sword 1515", "hnakra 1515", "hnakra 1515")
    assert swim(game, first, 1, 6) == "1515"
    assert game.map.distance("1515", swim(game, second, 1, 6)) == 12


@pytest.mark.checklist(8, 17)
def test_a_hnakra_reacts_to_whoever_is_nearest_once_the_hrossa_have_moved():
    game, hross, _, hnakra = field("sword 1512", "blue tank 1520", "hnakra 1515", charge_chance=6)
    assert swim(game, hnakra) == "1512"
    game.move(hross, "1509")
    assert swim(game, hnakra) == "1520"
    game.move(hross, "1510")
    assert {swim(game, hnakra, seed=seed) for seed in SEEDS} == {"1510", "1520"}


@pytest.mark.checklist(18)
def test_difficult_terrain_shortens_a_charge():
    game, _, hnakra = field("sword 1513", "hnakra 1501", charge_chance=6, overrides=rough("1501"))
    assert swim(game, hnakra) == "1512"


def test_a_short_charge_prefers_the_cheaper_way_on_and_then_chance():
    for difficult, ends in (((), {"1513", "1612"}), (("1513",), {"1612"})):
        game, _, hnakra = field(
            "sword 1613", "hnakra 1501", charge_chance=6, overrides=rough(*difficult)
        )
        assert {swim(game, hnakra, seed=seed) for seed in SEEDS} == ends


@pytest.mark.checklist(19)
@pytest.mark.parametrize(("hross", "start"), [("1514", "1515"), ("0303", "0101")])
def test_flight_is_from_the_nearest_hross_and_then_from_all(hross, start):
    game, *_, hnakra = field(f"sword {hross}", "sword 0526", f"hnakra {start}", charge_chance=0)
    distance = game.map.distance

    def safety(h):
        return distance(h, hross), min(distance(h, hross), distance(h, "0526"))

    best = max(safety(h) for h in game.map.hexes if distance(start, h) <= 12)
    assert {safety(swim(game, hnakra, seed=seed)) for seed in SEEDS} == {best}


def long_flights(start, *hexes, **settings):
    units = (f"sword {h}" for h in hexes)
    game, hnakra, *_ = field(f"hnakra {start}", *units, scenario="long", **settings)
    return game, hnakra, {swim(game, hnakra, seed=seed) for seed in SEEDS}


@pytest.mark.checklist(75)
@pytest.mark.parametrize(
    "hrossa",
    [
        ("1514", "1528"),
        ("1514", "1517"),
        ("1514", "0920", "2120"),
        ("1515", "1545"),
        ("1501", "2708", "2722", "1529", "0322", "0308"),
    ],
)
def test_in_the_long_scenario_a_hnakra_makes_a_full_move_away_from_all_the_hrossa(hrossa):
    game, hnakra, ends = long_flights("1515", *hrossa)
    distance = game.map.distance

    def room(h):
        return sorted(distance(h, other) for other in hrossa)

    full = [h for h in game.reach(hnakra) if distance("1515", h) == 12]
    assert ends <= {h for h in full if room(h) == max(map(room, full))}


def test_in_the_long_scenario_no_hnakra_runs_from_one_hross_toward_another():
    game, _, ends = long_flights("1515", "1514", "1528")
    assert min(game.map.distance(h, other) for h in ends for other in ("1514", "1528")) >= 13


def test_a_full_move_over_difficult_terrain_is_shorter():
    game, _, ends = long_flights("1515", "1514", overrides=rough("1515"))
    assert {(game.map.distance("1515", h), game.map.distance("1514", h)) for h in ends} == {
        (11, 12)
    }
