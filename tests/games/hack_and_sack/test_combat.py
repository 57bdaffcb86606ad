"""Section VIII: the attack plan, the odds, the die and the results."""

from fractions import Fraction

import pytest

from .helpers import (
    JERSEY_COMBAT,
    KRYLON_COMBAT,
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
    refused,
    rolls,
    score,
    sites,
)

SAMURAI, BIKERS, CATAPULT = "samurai-1", "bikers-1", "catapult-1"
BATTLESHIP = "uss-new-jersey-1"
LINE = {"rest": "water", "land": "0,0 1,0 2,0 3,0"}


@pytest.mark.checklist(85)
@pytest.mark.parametrize("marker", ["", "confused"])
@pytest.mark.parametrize(("phase", "rule"), [(KRYLON_COMBAT, "VI.4"), (JERSEY_COMBAT, "VI.7")])
def test_hs45_a_unit_beside_an_enemy_must_attack_confused_or_not(phase, rule, marker):
    game = field(f"samurai 0,0 {marker}; bikers 1,0 {marker}", phase)
    with refused(rule):
        game.end_phase()
    assert plans(game) == {plan(f"{SAMURAI} {BIKERS}")}
    assert (column(game, SAMURAI, BIKERS), column(game, BIKERS, SAMURAI)) == ("2", "-2")


@pytest.mark.checklist(86)
def test_hs30_hs31_hs32_every_plan_of_two_against_two():
    game = field("samurai 0,0; legion 1,1; bikers 1,0; nra-unit 0,1", KRYLON_COMBAT)
    assert plans(game) == {
        plan("samurai-1 legion-1 bikers-1"),
        plan("samurai-1 legion-1 nra-unit-1"),
        plan("samurai-1 legion-1 bikers-1 nra-unit-1"),
        plan("samurai-1 bikers-1", "legion-1 nra-unit-1"),
        plan("samurai-1 nra-unit-1", "legion-1 bikers-1"),
    }


def test_hs31_an_attack_may_not_leave_a_friend_without_a_battle():
    game = field("samurai 0,0; legion 2,0; bikers 1,0; nra-unit -1,0", KRYLON_COMBAT)
    with refused("HS-31"):
        game.attack(SAMURAI, [BIKERS, "nra-unit-1"])
    with refused("VIII, HS-32"):
        game.attack([SAMURAI, "legion-1"], [BIKERS, "nra-unit-1"])


def test_hs32_types_may_mix_if_every_attacker_reaches_every_defender():
    units = "longship 0,0; samurai 1,1; bikers 1,0; uss-new-jersey 0,1"
    game = field(units, KRYLON_COMBAT, water="0,0 0,1")
    assert column(game, f"longship-1 {SAMURAI}", BIKERS) == "4"
    assert column(game, "longship-1", f"{BIKERS} {BATTLESHIP}") == "-2"
    with refused("VIII, HS-32"):
        game.attack(["longship-1", SAMURAI], [BIKERS, BATTLESHIP])


def test_hs33_nothing_is_rolled_until_every_duty_is_met():
    game = field("samurai 0,0; bikers 1,0; legion 0,3; bikers 1,3", KRYLON_COMBAT)
    with refused("VI.4"):
        game.attack(SAMURAI, BIKERS, dice=[6])
    game.attack(SAMURAI, BIKERS)
    assert rolls(game) == []
    game.attack("legion-1", "bikers-2", dice=[6, 5])
    assert [e.units for e in events(game, "battle")] == [
        (SAMURAI, BIKERS),
        ("legion-1", "bikers-2"),
    ]


def test_hs33_an_attack_can_be_withdrawn_only_until_the_first_roll():
    units = "samurai 0,0; bikers 1,0; legion 0,3; bikers 1,3; phalanx 0,-3; bikers 1,-3"
    game = field(units, KRYLON_COMBAT)
    for number, unit in enumerate([SAMURAI, "legion-1", "phalanx-1"], 1):
        do(game, "attack", unit, target=f"bikers-{number}")
    do(game, "withdraw", SAMURAI)
    with refused("VI.4"):
        game.end_phase()
    do(game, "attack", SAMURAI, target=BIKERS)
    do(game, "fight", target="bikers-2")
    with refused("HS-33"):
        do(game, "withdraw", SAMURAI)
    assert {a.target for a in listed(game, "fight")} == {BIKERS, "bikers-3"}


@pytest.mark.parametrize(("first", "survives"), [(BIKERS, True), ("bruce-springsteen-1", False)])
def test_hs33_shifts_are_worked_out_as_each_battle_is_rolled(first, survives):
    units = "samurai 0,0; bikers 1,0; bruce-springsteen 2,0; chariot 3,0"
    game = field(units, KRYLON_COMBAT, cells={"1": {6: "Dx"}, "2": {1: "Dx"}})
    do(game, "attack", SAMURAI, target=BIKERS)
    do(game, "attack", "chariot-1", target="bruce-springsteen-1")
    do(game, "fight", target=first, dice=[1, 6] if first == BIKERS else [6, 1])
    assert (BIKERS in game.units) == survives


@pytest.mark.checklist(88)
def test_hs36_a_ranged_unit_may_hold_fire_beside_those_it_cannot_or_need_not_attack():
    game = field("catapult 0,0; bikers 2,0; space-escort -1,0; jersey-cow 0,-1", KRYLON_COMBAT)
    assert {plan(), plan(f"{CATAPULT} {BIKERS}")} <= plans(game)


@pytest.mark.parametrize(("target", "end"), [(BIKERS, None), ("bikers-2", "0,0")])
def test_hs36_an_engaged_ranged_unit_must_attack_but_is_at_risk_only_from_a_neighbor(target, end):
    game = field("catapult 0,0; bikers 1,0; bikers -2,0", KRYLON_COMBAT, result="Ax")
    assert plans(game) == {
        plan(f"{CATAPULT} {t}") for t in (BIKERS, "bikers-2", f"{BIKERS} bikers-2")
    }
    game.attack(CATAPULT, target)
    assert at(game, CATAPULT) == end


def test_hs36_a_lawyer_next_door_rules_out_distant_fire():
    game = field("catapult 0,0; lawyer 1,0; bikers -2,0", KRYLON_COMBAT)
    with refused("V.5"):
        game.attack(CATAPULT, BIKERS)


@pytest.mark.checklist(89)
@pytest.mark.parametrize("result", ["Ax", "A-2", "A-1", "Ac"])
def test_fire_from_a_distance_never_hurts_the_firer(result):
    game = field("uss-new-jersey 0,0; samurai 3,0", JERSEY_COMBAT, result=result, water="0,0")
    before = dict(game.units)
    assert game.odds(BATTLESHIP, SAMURAI).chances == {"nr": 1}
    game.attack(BATTLESHIP, SAMURAI)
    assert (game.turn, game.units, score(game)) == (2, before, (0, 0))


@pytest.mark.checklist(89, 90)
@pytest.mark.parametrize("result", ["Ax", "A-1", "Ac"])
def test_hs37_a_catapult_adds_its_strength_and_shields_nobody(result):
    units = "samurai 0,0; bikers 1,0; catapult 3,0"
    game = field(units, KRYLON_COMBAT, result=result, **LINE)
    assert column(game, f"{SAMURAI} {CATAPULT}", BIKERS) == "4"
    catapult, samurai = game.units[CATAPULT], game.units[SAMURAI]
    game.attack([SAMURAI, CATAPULT], BIKERS)
    assert game.units[CATAPULT] == catapult
    assert game.units.get(SAMURAI) != samurai


@pytest.mark.checklist(90)
def test_strengths_are_totaled_on_both_sides():
    game = field("chariot 0,0; chariot 1,1; bikers 1,0; nra-unit 0,1")
    assert column(game, "chariot-1 chariot-2", f"{BIKERS} nra-unit-1") == "2"


@pytest.mark.checklist(91, 92)
@pytest.mark.parametrize(
    ("attack", "defend", "expected"),
    [
        *[(2, 2, "1"), (3, 2, "1"), (4, 2, "2"), (7, 2, "3"), (4, 1, "4"), (5, 1, "5")],
        *[(6, 1, "Better"), (2, 3, "-1"), (2, 5, "-2"), (1, 3, "-3"), (1, 4, "Worse")],
    ],
)
def test_hs1_the_column(attack, defend, expected):
    given = {"legion": {"attack": attack}, "nra-unit": {"defend": defend}}
    game = field("legion 0,0; nra-unit 1,0", given=given)
    assert column(game, "legion-1", "nra-unit-1") == expected


@pytest.mark.checklist(93)
@pytest.mark.parametrize(
    ("attack", "defend", "influence", "expected"),
    [
        (9, 1, "accountant", "5"),
        (9, 1, "centurion", "Better"),
        (1, 9, "centurion", "-3"),
        (1, 9, "accountant", "Worse"),
        (2, 3, "centurion", "1"),
    ],
)
def test_hs2_hs3_shifts_follow_the_column_and_stop_at_the_ends(attack, defend, influence, expected):
    given = {"legion": {"attack": attack}, "nra-unit": {"defend": defend}}
    game = field(f"legion 0,0; nra-unit 1,0; {influence} -1,0", given=given)
    assert column(game, "legion-1", "nra-unit-1") == expected


ROWS = ["Ax", "Ac", "nr", "Dc", "D-1", "Dx"]


@pytest.mark.checklist(94)
@pytest.mark.parametrize(
    ("city", "die", "dead"),
    [("0,0", 6, BIKERS), ("0,0", 2, None), ("1,0", 6, None), ("1,0", 2, SAMURAI)],
)
def test_one_die_is_rolled_and_only_the_defenders_city_lowers_it(city, die, dead):
    game = field("samurai 0,0; bikers 1,0", KRYLON_COMBAT, result=ROWS, city=city)
    game.attack(SAMURAI, BIKERS, dice=[die])
    assert set(game.units) == {SAMURAI, BIKERS} - {dead}
    assert rolls(game) == [die]


@pytest.mark.checklist(94)
@pytest.mark.parametrize(
    ("units", "city"),
    [
        ("samurai 0,0; bikers 1,0", "1,0"),
        ("samurai 0,0; bikers 1,0; bikers 0,1", "0,1"),
        ("samurai 0,0; bikers 1,0; bikers 0,1", "1,0 0,1"),
        ("star-frigate 0,0; space-escort 1,0", "1,0"),
    ],
)
def test_hs12_any_defender_in_a_city_takes_one_off_once_and_never_below_1(units, city):
    game = field(units, result=ROWS, city=city)
    attacker, *defenders = game.units
    sixth = Fraction(1, 6)
    expected = {"Ax": 2 * sixth, **dict.fromkeys(ROWS[1:5], sixth)}
    assert game.odds(attacker, defenders).chances == expected


@pytest.mark.checklist(95)
@pytest.mark.parametrize(
    ("result", "left", "points"),
    [("Ax", {BIKERS, "nra-unit-1"}, (0, 5)), ("Dx", {SAMURAI, "chariot-1"}, (3, 0))],
)
def test_hs39_hs43_hs44_every_loser_is_destroyed_and_nobody_advances(result, left, points):
    units = "samurai 0,0; chariot 1,1; bikers 1,0; nra-unit 0,1"
    game = field(units, KRYLON_COMBAT, result=result)
    before = dict(game.units)
    game.attack([SAMURAI, "chariot-1"], [BIKERS, "nra-unit-1"])
    assert (game.units, score(game)) == ({name: before[name] for name in left}, points)


@pytest.mark.checklist(96)
@pytest.mark.parametrize("loser", ["A", "D"])
@pytest.mark.parametrize(
    ("length", "ends"),
    [(1, {"1,-1", "1,0", "0,1"}), (2, {"2,-2", "2,-1", "2,0", "1,1", "0,2"})],
)
def test_hs41_hs43_the_loser_picks_a_hex_exactly_so_far_away(loser, length, ends):
    phase = KRYLON_COMBAT if loser == "A" else JERSEY_COMBAT
    game = field("samurai 0,0; bikers -1,0", phase, result=f"{loser}-{length}")
    game.attack(*((SAMURAI, BIKERS) if loser == "A" else (BIKERS, SAMURAI)))
    assert (game.to_act, sites(game, "retreat")) == ("krylon", ends)
    for wrong in ("-1,1", f"{3 - length},0"):
        with refused("HS-41"):
            game.move(SAMURAI, hx(wrong))
    game.move(SAMURAI, hx(f"{length},0"))
    assert (at(game, SAMURAI), at(game, BIKERS)) == (f"{length},0", "-1,0")


def test_hs40_every_step_leads_away_from_the_nearest_adjacent_winner():
    units = "bikers 0,0; samurai -1,0; legion 0,-1; catapult 2,0"
    game = field(units, KRYLON_COMBAT, result="D-1")
    game.attack([SAMURAI, "legion-1", CATAPULT], BIKERS)
    assert sites(game, "retreat") == {"1,0", "0,1"}


def test_hs40_with_no_winner_adjacent_the_distant_ones_count():
    game = field("bikers 0,0; catapult -2,0", KRYLON_COMBAT, result="D-1")
    game.attack(CATAPULT, BIKERS)
    assert sites(game, "retreat") == {"1,-1", "1,0", "0,1"}


@pytest.mark.checklist(98)
def test_hs40_a_unit_beaten_from_opposite_sides_dies():
    game = field("bikers 0,0; samurai -1,0; legion 1,0", KRYLON_COMBAT, result="D-1")
    assert game.odds([SAMURAI, "legion-1"], BIKERS).losses == {BIKERS: 1}
    game.attack([SAMURAI, "legion-1"], BIKERS)
    assert (at(game, BIKERS), score(game)) == (None, (1, 0))


@pytest.mark.checklist(97, 98)
@pytest.mark.parametrize(
    ("result", "other", "end"),
    [
        ("A-2", "legion 2,0", "3,0"),
        ("A-2", "star-frigate 2,0", "3,0"),
        ("A-1", "legion 2,0", "3,0"),
        ("A-1", "legion 2,0; legion 3,0", None),
        ("A-1", "legion 2,0; space-escort 3,0", None),
        ("A-1", "space-escort 2,0", None),
        ("A-2", "legion 3,0", None),
        ("A-2", "lawyer 3,0", None),
        ("A-2", "space-escort 2,0", None),
    ],
)
def test_hs41_hs42_a_retreat_crosses_only_friends_and_ends_alone(result, other, end):
    game = field(f"bikers 0,0; samurai 1,0; {other}", KRYLON_COMBAT, result=result, **LINE)
    game.attack(SAMURAI, BIKERS)
    assert (at(game, SAMURAI), score(game)) == (end, (0, 0 if end else 2))


def test_hs41_a_retreat_of_one_hex_is_longer_only_through_a_friend():
    game = field("samurai 0,0; bikers -1,0; legion 1,0", KRYLON_COMBAT, result="A-1")
    game.attack(SAMURAI, BIKERS)
    assert sites(game, "retreat") == {"1,-1", "0,1", "2,-1", "2,0", "1,1"}
    with refused("HS-41"):
        game.move(SAMURAI, path("1,-1 2,-1"))
    game.move(SAMURAI, path("1,0 2,-1"))
    assert at(game, SAMURAI) == "2,-1"


@pytest.mark.checklist(98)
def test_hs42_the_map_edge_and_the_pads_block_a_retreat():
    units = "star-frigate -6,0; space-escort -5,0"
    game = field(units, KRYLON_COMBAT, result="A-1")
    game.attack("star-frigate-1", "space-escort-1")
    assert (at(game, "star-frigate-1"), score(game)) == (None, (0, 3))


def test_hs42_zones_traffic_move_and_the_senator_do_not_block_a_retreat():
    units = "bikers 0,0; samurai 1,0; senator 3,-1"
    given = {"samurai": {"move": 1}}
    game = field(units, KRYLON_COMBAT, result="A-2", road="2,0", given=given)
    game.attack(SAMURAI, BIKERS, dice=[1])
    game.move(SAMURAI, path("2,0 3,0"))
    assert (at(game, SAMURAI), rolls(game)) == ("3,0", [1])


def test_hs43_the_owner_chooses_who_gets_the_only_way_out():
    units = "samurai 0,0; bikers 1,0; nra-unit 0,1"
    game = field(units, KRYLON_COMBAT, result="D-1", rest="water", land="0,0 1,0 0,1 1,1")
    game.attack(SAMURAI, [BIKERS, "nra-unit-1"])
    assert (game.to_act, {a.unit for a in game.actions()}) == ("jersey", {BIKERS, "nra-unit-1"})
    game.move("nra-unit-1", hx("1,1"))
    assert (at(game, BIKERS), at(game, "nra-unit-1"), score(game)) == (None, "1,1", (1, 0))


@pytest.mark.parametrize("targets", [[SAMURAI, "legion-1"], ["legion-1", SAMURAI]])
@pytest.mark.parametrize(("land", "legion"), [("2,0 3,0 4,0", "4,0"), ("2,0 3,0", None)])
def test_hs43_a_friend_who_retreats_or_dies_first_clears_the_way(targets, land, legion):
    units = "uss-new-jersey 0,0; samurai 2,0; legion 3,0"
    game = field(units, JERSEY_COMBAT, result="D-1", rest="water", land=land)
    assert game.odds(BATTLESHIP, targets).losses == ({} if legion else {"legion-1": 1})
    game.attack(BATTLESHIP, targets)
    if legion:
        game.move("legion-1", hx(legion))
    assert (at(game, SAMURAI), at(game, "legion-1")) == ("3,0", legion)


def test_hs43_the_owner_may_give_up_a_trapped_unit_first_and_take_its_hex():
    units = "uss-new-jersey 0,0; samurai 2,0; legion 3,0"
    game = field(units, JERSEY_COMBAT, result="D-1", rest="water", land="2,0 3,0 2,1")
    game.attack(BATTLESHIP, [SAMURAI, "legion-1"])
    with refused("HS-41"):
        do(game, "retreat", SAMURAI)
    do(game, "retreat", "legion-1")
    assert (at(game, "legion-1"), sites(game, "retreat")) == (None, {"3,0", "2,1"})


def test_the_odds_of_a_crowded_retreat_do_not_try_every_order():
    crowd = ";".join(f"samurai {s}" for s in ("2,0", "3,0", "1,1", "2,1", "0,2", "0,3", "1,2"))
    units, water = f"uss-new-jersey 0,0; legion -2,0; {crowd}", "0,0 -3,0 -3,1 -2,-1"
    game = field(units, JERSEY_COMBAT, result="D-1", water=water)
    targets = [name for name in game.units if name != BATTLESHIP]
    assert game.odds(BATTLESHIP, targets).losses == {"legion-1": 1}


@pytest.mark.checklist(99)
def test_retreating_clears_confusion():
    game = field("bikers 0,0; samurai 1,0 confused", KRYLON_COMBAT, result="A-1", **LINE)
    game.attack(SAMURAI, BIKERS)
    assert (at(game, SAMURAI), confused(game)) == ("2,0", set())


@pytest.mark.checklist(100)
@pytest.mark.parametrize(
    ("result", "marked"),
    [("Ac", {BIKERS, "bikers-2", SAMURAI}), ("Dc", {SAMURAI, "legion-1", BIKERS})],
)
def test_hs39_every_loser_is_confused_and_one_recovery_undoes_it(result, marked):
    units = "samurai 0,0 confused; legion 1,1; bikers 1,0 confused; bikers 0,1"
    game = field(units, JERSEY_COMBAT, result=result)
    game.attack([BIKERS, "bikers-2"], [SAMURAI, "legion-1"])
    assert confused(game) == marked
    game.jump(phase="jersey-recovery" if result == "Ac" else "krylon-recovery")
    game.end_phase(dice=[1, 1])
    assert confused(game) == {SAMURAI if result == "Ac" else BIKERS}


@pytest.mark.checklist(101)
def test_no_result_changes_nothing():
    game = field("samurai 0,0 confused; bikers 1,0", KRYLON_COMBAT, result="nr")
    before = dict(game.units)
    game.attack(SAMURAI, BIKERS)
    assert (len(events(game, "battle")), game.units, score(game)) == (1, before, (0, 0))
