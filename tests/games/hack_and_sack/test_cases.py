"""Worked positions that rest on the printed rules alone."""

import pytest

from .helpers import (
    JERSEY_COMBAT,
    JERSEY_MOVE,
    KRYLON_COMBAT,
    KRYLON_MOVE,
    E,
    at,
    column,
    confused,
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
    score,
)

SAMURAI, BIKERS, GUARD, COW = "samurai-1", "bikers-1", "guard-infantry-1", "jersey-cow-1"


def test_1_rounding_around_even_odds():
    game = field("guard-infantry 0,0; jersey-cow 1,0; samurai 0,1; samurai 1,-1")
    assert column(game, SAMURAI, GUARD) == "1"
    assert column(game, SAMURAI, f"{GUARD} {COW}") == "-1"
    assert column(game, f"{SAMURAI} samurai-2", f"{GUARD} {COW}") == "1"


@pytest.mark.parametrize(
    ("attack", "defend", "extra", "expected"),
    [
        (11, 2, "", "5"),
        (12, 2, "", "Better"),
        (2, 7, "", "-3"),
        (2, 8, "", "Worse"),
        (9, 1, "; accountant -1,0", "5"),
    ],
)
def test_2_the_ends_of_the_table(attack, defend, extra, expected):
    given = {"legion": {"attack": attack}, "nra-unit": {"defend": defend}}
    game = field(f"legion 0,0; nra-unit 1,0{extra}", given=given)
    assert column(game, "legion-1", "nra-unit-1") == expected


@pytest.mark.parametrize(
    ("extras", "expected"),
    [
        ("centurion -1,0", "3"),
        ("accountant 0,1", "1"),
        ("bruce-springsteen 2,0", "1"),
        ("centurion -1,0; accountant 0,1", "2"),
        ("centurion -1,0; bruce-springsteen 2,0", "2"),
        ("centurion -1,0; accountant 0,1; bruce-springsteen 2,0", "1"),
    ],
)
def test_3_three_influences(extras, expected):
    assert column(field(f"samurai 0,0; bikers 1,0; {extras}"), SAMURAI, BIKERS) == expected


def test_4_a_leader_aboard():
    units = "star-frigate 0,0; centurion aboard; space-escort -1,0; accountant 0,-1"
    given = {"star-frigate": {"attack": 2}, "space-escort": {"defend": 1}}
    game = field(f"{units}; samurai 0,1; bikers 0,2", given=given)
    assert column(game, "star-frigate-1", "space-escort-1") == "3"
    assert column(game, SAMURAI, BIKERS) == "2"


@pytest.mark.parametrize(("result", "cow"), [("Dc", "1,0"), ("Dx", None)])
def test_5_cow_tipping(result, cow):
    game = field("samurai 0,0; jersey-cow 1,0; bruce-springsteen 2,0", KRYLON_COMBAT, result=result)
    assert column(game, SAMURAI, COW) == "2"
    # New Jersey's move follows at once. Her die points at Bruce, so a live cow stays put.
    game.attack(SAMURAI, COW, dice=[1, E] if cow else [1])
    assert (at(game, COW), confused(game), score(game)) == (cow, set(), (0, 0))


def test_6a_the_lawyer_comes_first():
    game = field("samurai 0,0; guard-infantry 1,0; lawyer -1,0", KRYLON_COMBAT)
    with refused("V.5"):
        game.attack(SAMURAI, GUARD)
    with refused("VI.4"):
        game.end_phase()
    assert plans(game) == {plan(f"{SAMURAI} lawyer-1")}


def test_6b_either_lawyer_will_do():
    game = field("samurai 0,0; guard-infantry 1,0; lawyer -1,0; lawyer 0,1", KRYLON_COMBAT)
    assert plans(game) == {plan(f"{SAMURAI} lawyer-1"), plan(f"{SAMURAI} lawyer-2")}


def test_7a_exactly_three_plans():
    game = field("samurai 0,0; bikers 1,0; guard-infantry -1,0", KRYLON_COMBAT)
    columns = {BIKERS: "2", GUARD: "1", f"{BIKERS} {GUARD}": "-1"}
    assert plans(game) == {plan(f"{SAMURAI} {target}") for target in columns}
    assert {target: column(game, SAMURAI, target) for target in columns} == columns
    with refused("VI.4"):
        game.end_phase()


@pytest.mark.parametrize(
    ("units", "phase"),
    [
        ("senator 0,0; samurai 1,0", JERSEY_COMBAT),
        ("star-frigate 0,0; bikers 1,0", KRYLON_COMBAT),
        ("star-frigate 0,0; bikers 1,0", JERSEY_COMBAT),
    ],
)
def test_7bc_no_battle_is_possible(units, phase):
    assert plans(field(units, phase)) == {plan()}


def test_8a_a_catapult_may_fire_or_not():
    game = field("catapult 0,0; bikers 2,0", KRYLON_COMBAT)
    assert plans(game) == {plan(), plan(f"catapult-1 {BIKERS}")}


@pytest.mark.parametrize("result", ["Ax", "A-2", "A-1", "Ac"])
def test_8b_a_bad_result_changes_nothing(result):
    game = field("catapult 0,0; bikers 2,0", KRYLON_COMBAT, result=result)
    before = dict(game.units)
    game.attack("catapult-1", BIKERS, dice=[1])
    assert (game.phase, game.units, score(game)) == (JERSEY_MOVE, before, (0, 0))


def test_8c_three_hexes_is_out_of_range():
    game = field("catapult 0,0; bikers 3,0", KRYLON_COMBAT)
    with refused("VIII"):
        game.attack("catapult-1", BIKERS)


def test_8d_the_battleships_only_target():
    units = "uss-new-jersey 0,0; samurai 3,0; samurai 4,0; star-frigate 0,2"
    game = field(units, JERSEY_COMBAT, water="0,0")
    assert plans(game) == {plan(), plan(f"uss-new-jersey-1 {SAMURAI}")}


@pytest.mark.parametrize(
    ("ship", "phase", "battles"),
    [
        ("longship", KRYLON_COMBAT, [f"longship-1 {GUARD}"]),
        ("longship", JERSEY_COMBAT, []),
        ("trireme", KRYLON_COMBAT, []),
        ("trireme", JERSEY_COMBAT, []),
    ],
)
def test_9_one_way_coastal_combat(ship, phase, battles):
    assert plans(field(f"{ship} 0,0; guard-infantry 1,0", phase, water="0,0")) == {plan(*battles)}


def causeway(result, extra=""):
    units = f"samurai 0,0; bikers 1,0 confused; guard-infantry 2,0{extra}"
    game = field(units, KRYLON_COMBAT, result=result, rest="water", land="0,0 1,0 2,0 3,0")
    game.attack(SAMURAI, BIKERS)
    return game


def test_10a_retreat_through_a_friend():
    game = causeway("D-2")
    assert (at(game, BIKERS), at(game, GUARD), confused(game)) == ("3,0", "2,0", set())


def test_10b_no_vacant_hex_beyond_the_friend():
    assert at(causeway("D-2", "; guard-infantry 3,0"), BIKERS) is None


@pytest.mark.parametrize("result", ["Dc", "nr"])
def test_10c_exactly_one_marker(result):
    game = causeway(result)
    assert (at(game, BIKERS), confused(game)) == ("1,0", {BIKERS})
    game.end_phase(dice=[1])
    assert (len(events(game, "recovery")), confused(game)) == (1, set())


@pytest.fixture
def highway():
    terrain = {"road": "1,0 2,0 4,0 5,0 6,0", "city": "3,0"}
    return field("bikers 0,0", JERSEY_MOVE, given={"bikers": {"move": 3}}, **terrain)


def test_11a_one_roll_and_half_points(highway):
    assert "6,0" not in reach(highway, BIKERS)
    highway.move(BIKERS, path("1,0 2,0 3,0 4,0 5,0"), dice=[3])
    assert (at(highway, BIKERS), rolls(highway), reach(highway, BIKERS)) == ("5,0", [3], {})


def test_11b_no_break_in_traffic(highway):
    highway.move(BIKERS, hx("5,0"), dice=[4])
    assert at(highway, BIKERS) == "0,0"
    with refused("VII"):
        highway.move(BIKERS, hx("-1,0"))


def test_11c_half_a_point_is_left(highway):
    highway.move(BIKERS, path("1,0 2,0 2,1"), dice=[1])
    assert highway.units[BIKERS].spent == 2.5
    with refused("VII"):
        highway.move(BIKERS, hx("2,2"))


@pytest.mark.parametrize(("recovery", "marked"), [(3, set()), (4, {SAMURAI})])
@pytest.mark.parametrize(
    ("terrain", "traffic", "end"),
    [
        ({"water": "1,0"}, [], "0,0"),
        ({"road": "1,0"}, [4], "0,0"),
        ({"road": "1,0"}, [3], "1,0"),
        ({"road": "0,0 1,0 2,0"}, [], "1,0"),
    ],
)
def test_12_a_confused_turn(terrain, traffic, end, recovery, marked):
    game = field("samurai 0,0 confused", given={"samurai": {"move": 3}}, **terrain)
    do(game, "wander", SAMURAI, dice=[E, *traffic])
    assert (at(game, SAMURAI), listed(game, "move")) == (end, [])
    game.end_phase(dice=[recovery])
    assert (game.phase, at(game, SAMURAI), confused(game)) == (JERSEY_MOVE, end, marked)


THREE = "star-frigate 0,0; legion aboard; legion aboard; legion aboard"


@pytest.mark.parametrize(
    ("ship", "kind", "refusal"),
    [
        ("space-cruiser 0,0", "bikers", None),
        ("space-cruiser 0,0", "guard-infantry", "V.11"),
        ("space-cruiser 0,0", "jersey-cow", "V.11"),
        ("space-cruiser 0,0; bruce-springsteen aboard", "bikers", "III.E"),
        ("space-escort 0,0", "bikers", "V.12"),
        (THREE, "samurai", None),
        (f"{THREE}; legion aboard", "samurai", "III.E"),
    ],
)
def test_13abc_berths(ship, kind, refusal):
    phase = KRYLON_MOVE if kind == "samurai" else JERSEY_MOVE
    game = field(f"{ship}; {kind} 1,0", phase, given={kind: {"move": 3}})
    carrier = next(iter(game.units))
    if refusal:
        with refused(refusal):
            do(game, "load", f"{kind}-1", target=carrier)
    else:
        do(game, "load", f"{kind}-1", target=carrier)
        assert game.units[f"{kind}-1"].carrier == carrier


def test_13d_the_passengers_die_too():
    units = "star-frigate 0,0; samurai aboard; samurai aboard; space-escort 1,0"
    game = field(units, JERSEY_COMBAT, result="Dx")
    game.attack("space-escort-1", "star-frigate-1")
    assert list(game.units) == ["space-escort-1"]


def last_turn(units, points, **more):
    cities = "-4,0 -2,0 0,0 2,0 4,0"
    return field(units, JERSEY_COMBAT, turn=15, city=cities, score=points, victory=True, **more)


ALL_FIVE = "samurai -4,0; samurai -2,0; samurai 0,0; samurai 2,0; samurai 4,0"


def test_14a_the_last_tally_makes_a_tie():
    units = "samurai -4,0; samurai -2,0; longship 0,0; guard-infantry 2,0"
    game = last_turn(units, (40, 39), water="0,1")
    game.end_phase()
    assert (score(game), game.result.winners) == ((42, 42), ("jersey",))


def test_14b_an_overwhelming_victory():
    game = last_turn(ALL_FIVE, (10, 90))
    game.end_phase()
    assert game.result.winners == ("krylon",)
    assert events(game, "result")[0].rule == "II.6"


def test_14c_driven_out_at_the_last_moment():
    game = last_turn(f"{ALL_FIVE}; guard-infantry 5,0", (10, 90), result="D-1")
    game.attack(GUARD, "samurai-5")
    game.move("samurai-5", hx("3,0"))
    assert (score(game), game.result.winners) == ((14, 91), ("jersey",))
