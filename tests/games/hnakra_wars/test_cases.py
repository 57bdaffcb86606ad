"""Fourteen positions whose outcomes follow from the printed rules alone."""

from fractions import Fraction
from itertools import product

import pytest

from tests.games.hnakra_wars.helpers import (
    GUN,
    commit,
    dead,
    do,
    drive,
    faces,
    field,
    fight,
    finish_turn,
    kill,
    kill_at,
    merged,
    new,
    of,
    refused,
    result_of,
    rough,
    shoot,
    swim,
    weapon,
    yells,
)


def shooting_range(edition, strength, **values):
    return fight(
        f"{GUN} 1001", "hnakra 1001", edition=edition, overrides=weapon(strength, **values)
    )


@pytest.mark.checklist(21, 34)
@pytest.mark.parametrize(
    "sixths", ["4444333222", "44443332222", "432", "42"], ids=lambda s: f"range-{len(s) - 1}"
)
def test_1_and_2_thirds_of_the_range_are_strict_and_never_rounded(sixths):
    game, gun, hnakra = shooting_range(1, 13, range=len(sixths) - 1)
    assert [6 * kill_at(game, gun, hnakra, d) for d in range(len(sixths))] == [*map(int, sixths)]
    with refused("Combat"):
        kill_at(game, gun, hnakra, len(sixths))


@pytest.mark.parametrize(
    ("strength", "sixths"),
    {3: 0, 4: 1, 5: 1, 6: 2, 8: 2, 9: 3, 12: 3, 13: 4, 19: 4, 20: 5, 39: 5, 40: 6}.items(),
)
def test_3_column_borders(strength, sixths):
    assert kill(*shooting_range(1, strength)) == Fraction(sixths, 6)


@pytest.mark.parametrize(("strength", "row"), {40: "--XXXX", 55: "-XXXXB", 70: "XXXXBB"}.items())
def test_4_the_zero_and_minus_one_rows(strength, row):
    setting = fight(f"{GUN} 1001", "hnakra 1008", edition=1, overrides=weapon(strength, range=9))
    assert faces(*setting) == row
    assert kill(*setting) == Fraction(6 - row.count("-"), 6)


@pytest.mark.checklist(33, 35)
@pytest.mark.parametrize(
    ("target", "armored", "row"),
    [("hnakra", False, "---XXX"), ("blue sword", True, "----XX"), ("blue sword", False, "--XXXX")],
)
def test_5_range_and_armor_add_up(target, armored, row):
    game, gun, victim = fight(
        f"{GUN} 1001", f"{target} 1008", edition=1, unarmored=True, overrides=weapon(20, range=9)
    )
    game.edit(victim, armored=armored)
    assert faces(game, gun, victim) == row
    assert kill(game, gun, victim) == Fraction(row.count("X"), 6)


@pytest.mark.checklist(27, 28)
def test_6_saving_the_last_charge():
    game, gun, hnakra = shooting_range(1, 20, range=6, charges=1)
    assert faces(game, gun, hnakra) == "-XXXXB"
    assert faces(game, gun, hnakra, "unarmed") == "-----X"
    for die, (choice, left) in product((1, 6), {None: 0, "unarmed": 1}.items()):
        assert shoot(game, gun, hnakra, die, 1, choice=choice)[0].units[gun].charges == left
    game.edit(hnakra, hex="1002")
    with refused("Combat, HN-26"):
        do(game, "attack", gun, target=hnakra, choice="unarmed")
    assert game.units[gun].charges == 1


@pytest.mark.checklist(59, 60, 61, 62, 69)
@pytest.mark.parametrize(
    ("nerve", "kind", "h", "yell"), [(2, "unarmed", "1016", "shriek"), (3, GUN, "1015", "curse")]
)
def test_7_scared_but_still_shooting(nerve, kind, h, yell):
    game, gun, hnakra = field(
        f"{GUN} 1015",
        "hnakra 1002",
        edition=1,
        charge_chance=6,
        scare_chance=6,
        overrides=weapon(13, range=9),
    )
    commit(game)
    assert game.units[hnakra].hex == "1014"
    after, events = shoot(game, gun, hnakra, nerve, 2)
    assert [result_of(event) for event in of(events, "battle")] == ["miss"]
    hross = after.units[gun]
    assert (hross.kind, hross.hex, hross.armored, yells(events)) == (kind, h, True, [yell])
    assert dead(shoot(game, gun, hnakra, nerve, 3)[1]) == {hnakra}


@pytest.mark.checklist(8, 14, 75, 76)
def test_8_catching_up_is_not_catching():
    game, hross, hnakra = field("unarmed 1715", "hnakra 2015", scenario="long", charge_chance=6)
    for turn in range(1, 7):
        quarry = game.units[hnakra].hex
        game.move(hross, min(game.reach(hross), key=lambda h: game.map.distance(h, quarry)))
        commit(game)
        assert game.map.distance(game.units[hross].hex, game.units[hnakra].hex) == 11 + turn
    assert (of(game.log, "battle", "scare"), game.result) == ([], None)
    assert game.units[hross].hex not in game.map and game.units[hnakra].hex not in game.map


@pytest.mark.checklist(15, 65)
@pytest.mark.parametrize(("armored", "most"), [(True, 11), (False, 13)])
def test_9_shedding_armor_outruns_a_hnakra(armored, most):
    game, hross = field("unarmed 1001", unarmored=True)
    game.edit(hross, armored=armored)
    path = [f"10{row:02}" for row in range(2, most + 3)]
    with refused("Movement"):
        game.move(hross, path)
    game.move(hross, path[:-1])
    commit(game)
    assert game.map.distance("1001", game.units[hross].hex) == most


@pytest.mark.checklist(15)
def test_9_a_hnakra_goes_12_and_never_13():
    game, _, hnakra = field("unarmed 1014", "hnakra 1001", charge_chance=6)
    assert swim(game, hnakra) == "1013"
    assert max(game.map.distance("1001", h) for h in game.reach(hnakra)) == 12


@pytest.mark.checklist(74)
def test_9_the_long_scenario_refuses_ranged_weapons_and_bare_hrossa():
    game = new("long", setup="free", unarmored=True, seats=1)
    for kind, choice in ((GUN, None), ("sword", "unarmored")):
        with refused("Scenario 2"):
            do(game, "deploy", kind, to="1010", choice=choice)
    do(game, "deploy", "sword", to="1010")
    game.end_phase()
    with refused("Scenario 2, HN-44"):
        do(game, "shed-armor", "red-sword-1")


@pytest.mark.checklist(3, 4, 5, 72)
@pytest.mark.parametrize("die", range(1, 7))
def test_10_the_short_scenario(die):
    game = new("short", setup="free")
    assert [(unit.kind, unit.hex) for unit in game.units.values()] == [("hnakra", "2315")]
    for _ in game.sides:
        with refused("Scenario 1, HN-8"):
            do(game, "deploy", GUN, to="1815")
        do(game, "deploy", GUN, to="1715")
        do(game, "deploy", "sword", to="0101")
        game.end_phase()
    game.move("red-tommy-gun-1", "2015")
    do(game, "suicide", "red-sword-1")
    events = commit(game, die)
    assert (game.turn, game.phase, game.result.winners) == (1, "nuclear-warfare", ())
    assert game.score == {"red": 0, "blue": 0}
    assert [(e.kind, e.phase) for e in of(events, "destroyed", "fallout", "move", "battle")] == [
        ("destroyed", "suicide"),
        ("fallout", "nuclear-warfare"),
    ]
    assert "red-sword-1" not in game.units and game.units["red-tommy-gun-1"].hex == "1715"


@pytest.mark.checklist(39, 40)
def test_11_the_range_penalty_changes_the_strength():
    game, gun, hnakra = fight(f"{GUN} 1001", "hnakra 1001")
    assert [6 * kill_at(game, gun, hnakra, d) for d in range(13)] == [4] * 3 + [3] * 9 + [2]
    with refused("Combat"):
        kill_at(game, gun, hnakra, 13)


@pytest.mark.checklist(43, 45, 46)
def test_12_hit_twice():
    game, gun, target, beside, _ = fight(
        f"{GUN} 1001",
        "hnakra 1007",
        "hnakra 1008",
        "hnakra 1009",
        overrides=weapon(13, penalty_distance=2, range=8, explosion=7),
    )
    odds = game.odds(gun, target)
    assert (odds.column, odds.chances["X"]) == ("10-12", Fraction(1, 2))
    assert odds.losses == {target: Fraction(2, 3), beside: Fraction(1, 3)}
    for dice, killed in {
        (4, 4): {target},
        (4, 5): {target, beside},
        (3, 5, 4): {target},
        (3, 4, 5): {beside},
        (3, 4, 4): set(),
    }.items():
        _, events = shoot(game, gun, target, *dice)
        assert (dead(events), len(of(events, "battle", "blast"))) == (killed, len(dice))


@pytest.mark.checklist(50, 51)
@pytest.mark.parametrize(
    ("order", "end"),
    {
        "FFT": None,
        "FFFT": ("1007", "NE"),
        "RRRT": ("1013", "NE"),
        "FRWT": ("1010", "NE"),
        "WWWTT": None,
        "WWWTWWWTWWWT": ("1010", "S"),
    }.items(),
)
def test_13_turn_mode(order, end):
    game, tank = field("tank 1010")
    if end:
        moved = drive(game, tank, order).units[tank]
        assert (moved.hex, moved.facing) == end
    else:
        with refused("Turn Mode, HN-40"):
            drive(game, tank, order)


@pytest.mark.checklist(49)
@pytest.mark.parametrize("flank", ["0910", "0911", "1110", "1111"])
def test_13_no_step_to_a_flank(flank):
    game, tank = field("tank 1010")
    with refused("Turn Mode"):
        game.move(tank, [flank])


def on_foot(move):
    return field(f"{GUN} 1010", overrides=merged(rough("1011", "1012"), weapon(13, move=move)))


@pytest.mark.checklist(53, 54)
def test_14_difficult_terrain_charges_on_the_way_out():
    game, hross = on_foot(5)
    game.move(hross, ["1011", "1012", "1013"])
    commit(game)
    assert game.units[hross].hex == "1013"

    game, hross = on_foot(4)
    game.move(hross, ["1011", "1012"])
    with refused("Difficult Terrain"):
        game.move(hross, ["1011", "1012", "1013"])

    game, hross = on_foot(1)
    game.move(hross, "1011")
    for _ in range(2):
        finish_turn(game)
        assert (game.units[hross].hex, game.reach(hross)) == ("1011", {})
        with refused("Difficult Terrain"):
            game.move(hross, ["1010"])


@pytest.mark.checklist(55)
def test_14_turning_in_difficult_terrain_costs_nothing_extra():
    game, tank = field("tank 1011", overrides=rough("1011", "1012"))
    assert drive(game, tank, "WWWT" * 3).units[tank].facing == "S"
    with refused("Turn Mode, HN-40"):
        drive(game, tank, "WWT")
