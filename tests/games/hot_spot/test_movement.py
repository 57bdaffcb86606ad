"""Unit movement (8.0), stacking (9.0), breakdowns (10.0), overruns (11.0) and 13.0."""

from fractions import Fraction

import pytest

from tests.games.hot_spot.helpers import (
    CENTRAL,
    TECHNOCRAT,
    ZIEGLER,
    A,
    B,
    D,
    F,
    at,
    dice,
    do,
    edit,
    field,
    hx,
    ids,
    kinds,
    move,
    piece,
    qr,
    reach,
    refused,
    rolls,
    run_to,
    stack,
)


@pytest.mark.checklist(42, 43)
def test_a_crawler_goes_three_over_any_bodies_and_saves_nothing():
    game = field("crawler -1,0; one 2,0; platform 3,0", F)
    run_to(game, F)
    assert reach(game, "crawler-1") == CENTRAL - {"-1,0"} | {"2,0"}
    for bad in ("0,0 1,0 2,0 3,0", "1,0 2,0", "3,0"):
        with refused("8.1"):
            move(game, "crawler-1", bad)
    move(game, "crawler-1", "0,0")
    move(game, "crawler-1", "2,0")
    with refused("8.1"):
        move(game, "crawler-1", "3,0")


@pytest.mark.checklist(42)
def test_a_group_fans_out_and_each_unit_keeps_what_it_has_left():
    game = field("3*crawler -1,0; one 2,0; one 3,0", F)
    move(game, "crawler-1 crawler-2", "0,0")
    move(game, "crawler-3", "0,-1")
    move(game, "crawler-1", "0,1")
    with refused("8.1"):
        move(game, "crawler-2", "3,0")
    move(game, "crawler-2", "2,0")
    assert reach(game, "crawler-1") == {"0,0", "1,0", "-1,1"}
    assert {qr(a.to) for a in game.actions() if a.unit == "crawler-1" and a.to} == {
        "0,0",
        "1,0",
        "-1,1",
    }


@pytest.mark.checklist(53)
def test_squads_that_split_on_the_way_each_go_on():
    game = field("Z3 -1,0", B)
    move(game, "z-1", "0,0")
    do(game, "split", "z-1")
    move(game, "z-2", "1,0")
    do(game, "split", "z-1")
    move(game, "z-1", "0,1")
    move(game, "z-3", "0,-1")
    assert [stack(game, h) for h in ("1,0", "0,1", "0,-1")] == [["Z1"]] * 3
    assert kinds(game) == {"end-phase"}


@pytest.mark.checklist(53)
def test_squads_that_meet_on_the_way_go_on_as_one():
    game = field("Z1 -1,0; Z2 0,1", B)
    move(game, "z-1", "0,0")
    move(game, "z-2", "0,0")
    do(game, "combine", "z-1 z-2")
    move(game, "z-1", "1,0")
    assert (stack(game, "1,0"), reach(game, "z-1")) == (["Z3"], set())


@pytest.mark.checklist(44)
def test_molten_rock_kills_even_hovercraft():
    game = field("hovercraft 1,0; one 3,0", B)
    assert reach(game, "hovercraft-1") == CENTRAL - {"1,0"}
    with refused("8.2"):
        move(game, "hovercraft-1", "2,0 3,0")
    move(game, "hovercraft-1", "2,0")
    assert not game.units


@pytest.mark.checklist(46, 50, 52)
@pytest.mark.parametrize("full_hex", ["1,0", "2,0"])
def test_nine_of_a_side_bar_stopping_and_splitting_but_not_passing(full_hex):
    game = field(f"long 4,0 E; 9*Z3 {full_hex}; hovercraft 0,0", B)
    with refused("9.1"):
        move(game, "hovercraft-1", full_hex)
    with refused("9.1"):
        do(game, "split", "z-1")
    move(game, "hovercraft-1", "3,0")
    assert at(game, "hovercraft-1") == "3,0"


@pytest.mark.checklist(48)
def test_nine_defenders_fill_a_platform():
    with refused("9.2"):
        move(field("platform 2,0; 9*T1 2,0; Z1 1,0", B), "z-1", "2,0")


@pytest.mark.checklist(49)
def test_stress_is_one_roll_a_hex_over_six_after_each_regular_movement():
    game, counts = field("long 5,0 E; 6*Z1 5,0; 7*Z1 4,0; 9*T1 3,0"), []
    for phase in (B, D, F, A):
        run_to(game, phase)
        counts += rolls(game, "L")
    assert counts == [0, 2, 2, 4]


@pytest.mark.checklist(52, 53)
def test_parts_and_wholes_keep_the_points_spent():
    game = field("Z3 -1,0; Z1 0,0; hovercraft 0,0; Z1 1,0", B)
    move(game, "z-1", "0,0")
    for names in ("z-1 z-2", "z-2 hovercraft-1", "z-2 z-3"):
        with refused("10.0"):
            do(game, "combine", names)
    for name, squads in (("z-1", 3), ("z-1", 0), ("z-2", 1), ("hovercraft-1", 1)):
        with refused("10.0"):
            do(game, "split", name, choice=squads)
    do(game, "split", "z-1", choice=2)
    assert [(piece(game, n).squads, piece(game, n).spent) for n in ("z-1", "z-4")] == [
        (1, 1),
        (2, 1),
    ]
    do(game, "combine", "z-2 z-4")
    assert (piece(game, "z-2").squads, piece(game, "z-2").spent, at(game, "z-4")) == (3, 1, None)


@pytest.mark.checklist(53)
@pytest.mark.parametrize(("phase", "rule"), [(A, "6.0"), (D, "10.0"), (F, "4.0")])
def test_infantry_splits_only_in_its_own_regular_movement(phase, rule):
    with refused(rule):
        do(field("Z3 0,0", phase), "split", "z-1")


@pytest.mark.checklist(53)
@pytest.mark.parametrize(("names", "back"), [("z-1 z-2", "1,0"), ("z-2 z-1", "0,1")])
def test_attackers_that_combine_retreat_as_the_first_would(names, back):
    game = field("T1 0,0; Z1 1,0; Z1 0,1", B)
    game.attack(ids("z-1 z-2"), "technocrat-infantry-1")
    do(game, "combine", names)
    with refused("8.3"):
        move(game, names[:3], "-1,0")
    game.end_phase(dice=[1])
    assert stack(game, back) == ["Z2"]


@pytest.mark.checklist(55, 56)
@pytest.mark.parametrize(("die", "end"), [(2, "1,0"), (5, None)])
def test_a_vehicle_that_leaves_later_in_the_phase_has_made_an_overrun(die, end):
    game = field("crawler -1,0; beamer 0,1; Z2 0,0", F)
    move(game, "crawler-1", "0,0")
    move(game, "beamer-1", "-1,1")
    assert game.reach("crawler-1")[hx("1,0")] == Fraction(4, 6)
    move(game, "crawler-1", "1,0")
    assert game.to_act == ZIEGLER
    do(game, "assault", dice=[die])
    run_to(game, A)
    assert (at(game, "crawler-1"), stack(game, "0,0"), dice(game)) == (end, ["Z2"], [die])


@pytest.mark.checklist(45, 54)
def test_only_vehicles_drive_on_and_only_from_infantry():
    game = field("2*crawler -1,0; T1 -1,0; Z3 0,0; Z1 0,-1; hovercraft 0,-1", F)
    move(game, "crawler-1 t-1", "0,0")
    move(game, "crawler-2", "0,-1")
    for name in ("t-1", "crawler-2"):
        with refused("8.3"):
            move(game, name, "-1,0")
    late = game.fork()
    late.end_phase()
    assert reach(late, "crawler-1") == set()
    move(game, "crawler-1", "1,0")
    do(game, "decline")
    assert (stack(game, "0,0", TECHNOCRAT), piece(game, "crawler-1").came_from) == (["T1"], None)


def test_a_unit_that_has_entered_an_enemy_hex_reaches_nothing_once_the_enemy_is_gone():
    game = field("Z1 0,0", B)
    edit(game, "z-1", came_from=hx("1,0"))
    assert reach(game, "z-1") == set()
    with refused("8.3"):
        move(game, "z-1", "1,0")


@pytest.mark.checklist(54)
def test_only_technocrat_vehicles_overrun():
    with refused("8.3"):
        move(field("hovercraft -1,0; T1 0,0", B), "hovercraft-1", "0,0 1,0")


@pytest.mark.checklist(58)
@pytest.mark.parametrize(
    ("die", "left", "end"),
    [(1, "Z2", "1,0"), *((n, "Z3", "1,0") for n in (2, 3, 4)), (5, "Z3", None), (6, "Z3", None)],
)
def test_the_close_assault_table(die, left, end):
    game = field("beamer -1,0; Z3 0,0", F)
    move(game, "beamer-1", "0,0 1,0")
    do(game, "assault", dice=[die])
    assert (stack(game, "0,0"), at(game, "beamer-1")) == ([left], end)


@pytest.mark.checklist(57)
def test_each_counter_of_a_group_can_be_assaulted_once_in_each_hex():
    game = field("2*crawler -1,0; 3*Z3 0,0; Z1 1,0", F)
    move(game, "crawler-1 crawler-2", "0,0 1,0 1,-1")
    for _ in range(4):
        do(game, "assault", dice=[2])
    assert (game.to_act, stack(game, "1,-1")) == (TECHNOCRAT, ["crawler"] * 2)


def test_ziegler_picks_the_squad_lost_to_a_close_assault():
    game = field("crawler -1,0; Z3 0,0; Z2 0,0", F)
    move(game, "crawler-1", "0,0 -1,0")
    do(game, "assault", dice=[1])
    do(game, "lose", "z-2")
    assert (stack(game, "0,0"), at(game, "crawler-1")) == (["Z3", "Z1"], "-1,0")


def test_an_attacker_faces_no_assault_and_can_stay_if_one_clears_its_hex():
    game = field("2*crawler -1,0; Z1 0,0", F)
    move(game, "crawler-1", "0,0")
    move(game, "crawler-2", "0,0 1,0")
    do(game, "assault", dice=[1])
    assert game.reach("crawler-1")[hx("1,0")] == 1
    run_to(game, A)
    assert (stack(game, "0,0"), dice(game)) == (["crawler"], [1])


def test_an_overrun_needs_room_to_fall_back_only_if_counters_are_unseen():
    pieces = "4*crawler 0,1; 9*T1 -1,0; crawler -1,1; 9*Z1 0,0"
    game = field(pieces, F)
    move(game, "crawler-1 crawler-2 crawler-3", "0,0")
    move(game, "crawler-5", "-1,0 0,0 1,0")
    do(game, "decline")
    assert at(game, "crawler-5") == "1,0"
    with refused("HO-34"):
        move(
            field(f"{pieces}; 3*crawler -1,1", F),
            "crawler-5 crawler-6 crawler-7 crawler-8",
            "-1,0 0,0 1,0",
        )


@pytest.mark.checklist(76, 77)
def test_a_hovercraft_that_attacked_moves_again_and_retreat_stress_exempts_nothing():
    game = field("long 4,0 E; 6*Z1 2,0; hovercraft 2,0; T3 1,0", B)
    move(game, "hovercraft-1", "1,0")
    game.end_phase(dice=[1, 2])
    assert (at(game, "hovercraft-1"), rolls(game, "L")) == ("2,0", [1])
    move(game, "hovercraft-1", "3,0 2,0")
    game.end_phase()
    assert rolls(game, "L") == [2]


@pytest.mark.checklist(78)
def test_a_hidden_escort_turns_a_hovercraft_back_and_stays_hidden():
    game = field("hovercraft 0,0; Z1 0,0; engineer 1,0; T1 1,0", D)
    move(game, "hovercraft-1", "1,0")
    assert (stack(game, "0,0"), reach(game, "hovercraft-1")) == (["hovercraft", "Z1"], set())
    assert stack(game.view(ZIEGLER), "1,0") == ["engineer", "unknown"]


@pytest.mark.checklist(78)
def test_a_hovercraft_needs_room_to_wait_only_if_an_escort_could_be_hidden():
    pieces = "hovercraft -1,0; 9*Z1 0,0; engineer 1,0"
    with refused("HO-52"):
        move(field(f"{pieces}; engineer 1,0", D), "hovercraft-1", "0,0 1,0")
    game = field(pieces, D)
    move(game, "hovercraft-1", "0,0 1,0")
    assert (stack(game, "1,0"), reach(game, "hovercraft-1")) == (["hovercraft"], set())
