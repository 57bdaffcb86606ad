"""Section V: the Jerseyite units. The Guard's arrival is with section VI."""

import pytest

from .helpers import (
    JERSEY_COMBAT,
    JERSEY_MOVE,
    KRYLON_COMBAT,
    KRYLON_MOVE,
    E,
    W,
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
    qr,
    reach,
    refused,
    rolls,
    score,
    sites,
)

BRUCE, COW = "bruce-springsteen-1", "jersey-cow-1"


@pytest.mark.checklist(25)
def test_hs53_the_hopat_cong_come_after_movement_on_every_third_turn():
    game, turns = field(), []
    for turn in range(1, 16):
        game.jump(turn=turn, phase=JERSEY_MOVE)
        assert not listed(game, "deploy")
        game.end_phase()
        if listed(game, "deploy", "hopat-cong"):
            turns.append(turn)
    assert turns == [3, 6, 9, 12, 15]


@pytest.mark.checklist(25)
def test_hs53_up_to_two_hopat_cong_go_on_any_vacant_land_with_no_roll():
    terrain = {"land": "0,0 1,0 5,0", "road": "-1,0", "city": "0,1", "rest": "water"}
    game = field("samurai 0,0; bikers 5,0", JERSEY_MOVE, turn=3, **terrain)
    game.end_phase()
    assert sites(game, "deploy") == {"1,0", "-1,0", "0,1"}
    with refused("V.4"):
        game.move("bikers-1", hx("4,0"))
    do(game, "deploy", "hopat-cong", "-1,0")
    do(game, "deploy", "hopat-cong", "0,1")
    assert (game.phase, rolls(game)) == (JERSEY_COMBAT, [])
    assert plans(game) == {plan("hopat-cong-1 hopat-cong-2 samurai-1")}


@pytest.mark.checklist(26)
@pytest.mark.parametrize("spot", ["1,0", "4,0"], ids=["fought", "idle"])
def test_hs54_the_hopat_cong_leave_after_combat_and_nobody_scores(spot):
    game = field("samurai 0,0", JERSEY_MOVE, turn=3, result="Ac")
    game.end_phase()
    do(game, "deploy", "hopat-cong", spot)
    game.end_phase()
    if spot == "1,0":
        game.attack("hopat-cong-1", "samurai-1")
    assert (game.turn, list(game.units), score(game)) == (4, ["samurai-1"], (0, 0))


@pytest.mark.checklist(27)
def test_hs54_dead_hopat_cong_are_scored_and_both_return():
    units = "samurai 0,0; hopat-cong 1,0; hopat-cong 0,1"
    game = field(units, JERSEY_COMBAT, turn=3, result="Ax")
    game.attack(["hopat-cong-1", "hopat-cong-2"], "samurai-1")
    assert score(game) == (4, 0)
    game.jump(turn=6, phase=JERSEY_MOVE)
    game.end_phase()
    do(game, "deploy", "hopat-cong", "1,0")
    do(game, "deploy", "hopat-cong", "0,1")
    assert len(game.units) == 3


@pytest.mark.checklist(28)
@pytest.mark.parametrize("attacker", ["samurai", "catapult", "longship"])
@pytest.mark.parametrize("marker", ["", "confused"])
def test_hs11_hs34_hs35_a_lawyer_is_attacked_and_attacked_alone(attacker, marker):
    units = f"{attacker} 0,0; lawyer 1,0 {marker}; bikers -1,0"
    game = field(units, KRYLON_COMBAT, city="0,0", water="0,1")
    assert plans(game) == {plan(f"{attacker}-1 lawyer-1")}
    with refused("V.5"):
        game.attack(f"{attacker}-1", "bikers-1")
    with refused("V.5, HS-34"):
        game.attack(f"{attacker}-1", ["lawyer-1", "bikers-1"])


@pytest.mark.checklist(29)
def test_hs34_the_krylon_picks_one_of_several_lawyers():
    game = field("samurai 0,0; lawyer 1,0; lawyer -1,0", KRYLON_COMBAT)
    assert plans(game) == {plan("samurai-1 lawyer-1"), plan("samurai-1 lawyer-2")}


def test_hs34_a_friend_cannot_widen_the_battle_of_a_bound_unit():
    game = field("catapult 3,-1; samurai 0,0; lawyer 1,0; bikers 1,-1", KRYLON_COMBAT)
    do(game, "attack", "samurai-1", target="lawyer-1")
    with refused("V.5, HS-34"):
        do(game, "attack", "catapult-1", target="lawyer-1 bikers-1")


@pytest.mark.parametrize(
    ("units", "battle"),
    [
        ("star-frigate 0,0; lawyer 1,0; space-escort -1,0", "star-frigate-1 space-escort-1"),
        ("trireme 0,0; lawyer 1,0; uss-new-jersey 0,1", "trireme-1 uss-new-jersey-1"),
        ("samurai 0,0; space-cruiser 1,0; lawyer aboard; bikers -1,0", "samurai-1 bikers-1"),
    ],
)
def test_hs11_hs35_whom_a_lawyer_does_not_bind(units, battle):
    assert plans(field(units, KRYLON_COMBAT, city="0,0", water="0,1")) == {plan(battle)}


def test_a_lawyer_two_hexes_off_does_not_bind_a_catapult():
    game = field("catapult 0,0; lawyer 2,0; bikers -1,0", KRYLON_COMBAT)
    assert plan("catapult-1 bikers-1") in plans(game)


def test_without_zones_a_stop_beside_the_senator_is_put_down_to_him():
    game = field("samurai 0,0; senator 2,-1", rest="water", land="0,0 1,0 2,0 3,0 2,-1")
    game = game.fork(options={"zones_of_control": False})
    for order in (path("1,0 2,0"), hx("2,0")):
        with refused("V.8, HS-20"):
            game.move("samurai-1", order)
    game.move("samurai-1", hx("1,0"))
    assert game.log[-1].text.endswith("stops beside the Senator.")
    assert game.log[-1].rule == "V.8, HS-20"


@pytest.mark.checklist(30, 32)
@pytest.mark.parametrize(
    "extras", ["accountant -1,0", "accountant -1,0 confused", "accountant -1,0; accountant 0,-1"]
)
def test_hs2_hs4_hs11_accountants_cost_one_column_either_way(extras):
    game = field(f"samurai 0,0; nra-unit 1,0; {extras}")
    assert column(game, "samurai-1", "nra-unit-1") == "-1"
    assert column(game, "nra-unit-1", "samurai-1") == "2"


@pytest.mark.checklist(30)
@pytest.mark.parametrize("extras", ["accountant 2,0", "space-cruiser -1,0; accountant aboard"])
def test_hs11_an_accountant_must_stand_beside_the_krylon(extras):
    game = field(f"samurai 0,0; nra-unit 1,0; {extras}")
    assert column(game, "samurai-1", "nra-unit-1") == "1"


@pytest.mark.checklist(31)
def test_accountants_do_not_affect_ships():
    units = "accountant 0,0; longship 1,0; bikers 2,0; star-frigate -1,0; space-escort -2,0"
    game = field(units, water="1,0")
    assert column(game, "longship-1", "bikers-1") == "2"
    assert column(game, "star-frigate-1", "space-escort-1") == "3"


@pytest.mark.checklist(33, 34, 36, 37, 38)
@pytest.mark.parametrize(
    ("extras", "attacking", "defending"),
    [
        ("centurion -1,0; accountant 0,-1", "1", "1"),
        ("bruce-springsteen 2,0", "-1", "2"),
        ("bruce-springsteen -1,0", "1", "1"),
        ("bruce-springsteen 2,0 confused", "1", "1"),
        ("bruce-springsteen 2,0; centurion -1,0", "1", "1"),
        ("bruce-springsteen 2,0; centurion -1,0; accountant 0,-1", "-1", "2"),
        ("bruce-springsteen 2,0; accountant 0,-1", "-2", "3"),
    ],
)
def test_hs8_influences_add_up(extras, attacking, defending):
    game = field(f"samurai 0,0; nra-unit 1,0; {extras}")
    assert column(game, "samurai-1", "nra-unit-1") == attacking
    assert column(game, "nra-unit-1", "samurai-1") == defending


def test_hs9_bruce_does_not_help_himself():
    assert column(field("samurai 0,0; bruce-springsteen 1,0"), "samurai-1", BRUCE) == "1"


@pytest.mark.checklist(35)
def test_hs10_bruce_aboard_helps_only_his_cruiser_and_cancels_a_centurion_aboard():
    units = "space-cruiser 0,0; bruce-springsteen aboard; star-frigate 1,0"
    game = field(f"{units}; nra-unit -1,0; samurai -2,0")
    assert column(game, "space-cruiser-1", "star-frigate-1") == "-2"
    assert column(game, "star-frigate-1", "space-cruiser-1") == "2"
    assert column(game, "nra-unit-1", "samurai-1") == "1"
    game.place("centurion", hx("1,0"), carrier="star-frigate-1")
    assert column(game, "star-frigate-1", "space-cruiser-1") == "3"


@pytest.mark.checklist(39)
@pytest.mark.parametrize("marker", ["", "confused"])
def test_hs11_hs20_the_senator_pins_land_units_only(marker):
    units = f"senator 0,0 {marker}; samurai 1,0; longship -1,0; star-frigate 0,1"
    game = field(units, water="-1,0 -2,0")
    with refused("V.8"):
        game.move("samurai-1", hx("2,0"))
    assert {a.unit for a in listed(game, "move")} == {"longship-1", "star-frigate-1"}


@pytest.mark.checklist(39)
def test_hs20_the_senator_holds_the_confused_and_those_who_arrive():
    game = field("senator 0,0; samurai 1,0 confused; star-frigate -2,0; legion aboard")
    do(game, "wander", "samurai-1", dice=[E])
    do(game, "unload", "legion-1", "-1,0")
    assert (at(game, "samurai-1"), reach(game, "legion-1")) == ("1,0", {})


def test_hs11_a_senator_aboard_pins_nobody():
    game = field("space-cruiser 0,0; senator aboard; samurai 1,0")
    assert "4,0" in reach(game, "samurai-1")


@pytest.mark.checklist(40)
def test_the_pin_ends_when_the_senator_dies():
    game = field("senator 0,0; samurai 1,0", KRYLON_COMBAT, result="Dx")
    game.attack("samurai-1", "senator-1")
    game.jump(phase=KRYLON_MOVE)
    assert "2,0" in reach(game, "samurai-1")


@pytest.mark.checklist(40)
def test_the_pin_ends_when_the_senator_leaves():
    game = field("senator 0,0; samurai 1,0", JERSEY_MOVE)
    game.move("senator-1", hx("-1,0"))
    game.jump(phase=KRYLON_MOVE)
    assert "2,0" in reach(game, "samurai-1")


@pytest.mark.checklist(41)
def test_a_pinned_unit_fights_and_retreats():
    game = field("senator 0,0; samurai 1,0", KRYLON_COMBAT, result="A-1")
    game.attack("samurai-1", "senator-1")
    game.move("samurai-1", hx("2,0"))
    assert at(game, "samurai-1") == "2,0"


@pytest.mark.checklist(42)
def test_a_pinned_unit_can_be_airlifted():
    game = field("senator 0,0; samurai 1,0; star-frigate 2,0")
    do(game, "load", "samurai-1", target="star-frigate-1")
    game.move("samurai-1", [hx("3,0"), hx("4,0")])
    assert at(game, "samurai-1") == "4,0"


@pytest.mark.checklist(43)
def test_hs49_the_cow_wanders_takes_no_orders_and_never_recovers():
    game = field("jersey-cow 0,0", JERSEY_MOVE)
    with refused("V.9"):
        game.move(COW, hx("1,0"))
    game.end_phase(dice=[W])
    assert (at(game, COW), rolls(game), confused(game)) == ("-1,0", [W], set())


@pytest.mark.checklist(43)
@pytest.mark.parametrize(("traffic", "end"), [(3, "1,0"), (4, "0,0")])
def test_hs49_the_cow_rolls_for_traffic_and_may_enter_a_city(traffic, end):
    game = field("jersey-cow 0,0", JERSEY_MOVE, city="1,0")
    do(game, "wander", COW, dice=[E, traffic])
    assert at(game, COW) == end


@pytest.mark.checklist(44)
@pytest.mark.parametrize(
    ("others", "victim"),
    [
        ("legion 1,0; chariot -1,0", "chariot-1"),
        ("chariot 1,0; cossacks -1,0", "cossacks-1"),
        ("phalanx 1,0; longship 0,1; star-frigate -1,0", "phalanx-1"),
    ],
)
def test_hs50_the_cow_attacks_the_lowest_defend_then_attack_and_scores(others, victim):
    game = field(f"jersey-cow 0,0; {others}", JERSEY_COMBAT, result="Dx", water="0,1")
    points = game.counters[game.units[victim].kind].attack
    game.end_phase()
    assert [e.units for e in events(game, "battle")] == [(COW, victim)]
    assert score(game) == (0, points)


@pytest.mark.checklist(44)
def test_hs50_chance_breaks_the_cows_ties():
    game, victims = field("jersey-cow 0,0; legion 1,0; legion -1,0", JERSEY_COMBAT), set()
    with refused("HS-50"):
        game.attack(COW, "legion-1")
    for seed in range(16):
        twin = game.fork(seed)
        twin.end_phase()
        victims.add(events(twin, "battle")[0].units[1:])
    assert victims == {("legion-1",), ("legion-2",)}


@pytest.mark.checklist(44)
def test_hs50_others_may_join_the_cow_but_not_redirect_her():
    game = field("jersey-cow 0,0; chariot 1,0; legion 0,1; bikers 1,1", JERSEY_COMBAT)
    assert plans(game) == {
        plan(f"{COW} bikers-1 chariot-1"),
        plan(f"{COW} chariot-1", "bikers-1 legion-1"),
    }
    with refused("V.9, HS-50"):
        game.attack(COW, "legion-1")


@pytest.mark.checklist(45)
def test_hs51_the_cow_creates_no_duty_but_discharges_one():
    tipping = plan(f"samurai-1 {COW}")
    assert plans(field("samurai 0,0; jersey-cow 1,0", KRYLON_COMBAT)) == {plan(), tipping}
    both = plans(field("samurai 0,0; jersey-cow 1,0; bikers -1,0", KRYLON_COMBAT))
    assert both == {tipping, plan("samurai-1 bikers-1"), plan(f"samurai-1 bikers-1 {COW}")}


@pytest.mark.checklist(46)
@pytest.mark.parametrize(("phase", "result"), [(KRYLON_COMBAT, "Dc"), (JERSEY_COMBAT, "Ac")])
def test_hs49_confusion_skips_the_cow_but_not_her_companion(phase, result):
    game = field("samurai 0,0; jersey-cow 1,0; bikers 0,1", phase, result=result)
    forces = ["samurai-1", [COW, "bikers-1"]]
    game.attack(*(forces if phase == KRYLON_COMBAT else reversed(forces)))
    assert confused(game) == {"bikers-1"}


@pytest.mark.checklist(47)
def test_hs52_the_cow_neither_earns_nor_spoils_bruces_shift():
    game = field("legion 0,0; jersey-cow 1,0; bikers 0,1; bruce-springsteen 2,0")
    assert column(game, COW, "legion-1") == "-2"
    assert column(game, f"{COW} bikers-1", "legion-1") == "1"
    game.edit(BRUCE, hex=hx("1,1"))
    assert column(game, f"{COW} bikers-1", "legion-1") == "2"


@pytest.mark.checklist(48)
@pytest.mark.parametrize("result", ["Ax", "A-1"])
def test_hs52_the_cow_is_worth_nothing_however_she_dies(result):
    units = "samurai 0,0; jersey-cow 1,0"
    game = field(units, JERSEY_COMBAT, result=result, land="0,0 1,0", rest="water")
    game.end_phase()
    assert (at(game, COW), score(game)) == (None, (0, 0))


def test_hs52_the_cow_retreats_by_a_random_legal_path():
    game, ends = field("samurai -1,0; jersey-cow 0,0", JERSEY_COMBAT, result="A-1"), set()
    for seed in range(32):
        twin = game.fork(seed)
        twin.end_phase()
        ends.add(qr(twin.units[COW].hex))
    assert ends == {"1,-1", "1,0", "0,1"}


@pytest.mark.checklist(49)
def test_the_battleship_hits_land_and_water_within_three_hexes():
    units = "uss-new-jersey 0,0; samurai 3,0; trireme -3,0; legion 0,4; star-frigate 0,-2"
    game = field(units, JERSEY_COMBAT, water="0,0 -3,0")
    assert {a.target for a in listed(game, "attack")} == {"samurai-1", "trireme-1"}


@pytest.mark.checklist(50)
def test_a_cruiser_carries_one_land_unit_but_no_guard_cow_or_battleship():
    others = "guard-infantry 1,0; jersey-cow -1,0; uss-new-jersey 0,1; bikers 1,-1; senator 0,-1"
    game = field(f"space-cruiser 0,0; {others}", JERSEY_MOVE, water="0,1")
    do(game, "wander", COW, dice=[E])
    assert {a.unit for a in listed(game, "load")} == {"bikers-1", "senator-1"}
    do(game, "load", "bikers-1", target="space-cruiser-1")
    with refused("III.E"):
        do(game, "load", "senator-1", target="space-cruiser-1")


@pytest.mark.checklist(51)
def test_an_escort_carries_nothing():
    game = field("space-escort 0,0; bikers 1,0", JERSEY_MOVE)
    with refused("V.12"):
        do(game, "load", "bikers-1", target="space-escort-1")
