"""Crustal movement (6.0), collisions (7.0) and damage (14.0)."""

import pytest

from tests.games.hot_spot.helpers import (
    TECHNOCRAT,
    A,
    E,
    F,
    at,
    dice,
    do,
    edit,
    field,
    hx,
    move,
    outcomes,
    piece,
    refused,
    rolls,
    run_to,
)


@pytest.mark.checklist(15, 24)
@pytest.mark.parametrize(
    ("kind", "name", "phase", "path", "rule"),
    [
        ("one", "A", A, "6,0 6,1 5,2 4,2", "6.3"),
        ("platform", "platform-1", E, "6,0 6,1 5,2 4,2 4,3", "6.7"),
    ],
)
def test_single_hexes_turn_freely_up_to_their_allowance(kind, name, phase, path, rule):
    game, legal = field(f"{kind} 5,0", phase), path.rpartition(" ")[0]
    for bad in (path, "7,0 8,0"):
        with refused(rule):
            move(game, name, bad)
    move(game, name, legal)
    assert at(game, name) == legal.split()[-1]


@pytest.mark.checklist(19, 20)
def test_a_triangle_slides_or_spins_with_its_riders():
    game = field("triangle 4,0 E; Z1 4,0; Z2 5,0; Z3 4,1")
    steps = ((1, 0), (1, -1), (0, -1), (-1, 0), (-1, 1), (0, 1))
    slides = {f"{4 + q},{r} {5 + q},{r} {4 + q},{1 + r}" for q, r in steps}
    assert outcomes(game, "J") == slides | {"5,0 4,1 4,0", "4,1 4,0 5,0"}
    game.place("one-hex-crustal", hx("6,0"))
    do(game, "move", "J", choice="right")
    assert [at(game, f"z-{n}") for n in (1, 2, 3)] == ["5,0", "4,1", "4,0"] and not dice(game)


@pytest.mark.checklist(21, 22, 23)
def test_a_long_crustal_goes_two_ahead_or_pivots():
    game = field("long 5,0 E")
    assert outcomes(game, "L") == {"7,0 6,0 5,0", "5,-1 4,0 3,1", "4,1 4,0 4,-1"}
    for spot in ("6,0", "4,0"):
        with refused("6.6"):
            move(game, "L", spot)
    game.place("one-hex-crustal", hx("3,1"))
    assert outcomes(game, "L") == {"7,0 6,0 5,0", "4,1 4,0 4,-1"}


@pytest.mark.checklist(18, 26)
def test_a_body_dead_ahead_blocks_and_one_farther_on_is_hit():
    game = field("two 4,0 E; one 5,0")
    assert outcomes(game, "F") == set()
    edit(game, "A", hex=hx("6,0"))
    move(game, "F", "6,0")
    assert (at(game, "F"), rolls(game, "F A")) == ("5,0 4,0", [1, 1])
    move(game, "A", "7,0")
    assert at(game, "A") == "7,0"


@pytest.mark.checklist(1, 8)
def test_each_side_moves_its_own_bodies_whoever_rides_them():
    game = field("one 5,0; crawler 5,0; platform -5,0; Z1 -5,0")
    with refused("6.1"):
        move(game, "central", "2,0")
    with refused("4.0"):
        move(game, "platform-1", "-6,0")
    move(game, "A", "6,0")
    run_to(game, E)
    with refused("4.0"):
        move(game, "A", "7,0")
    move(game, "platform-1", "-6,0")
    assert (at(game, "crawler-1"), at(game, "z-1")) == ("6,0", "-6,0")


@pytest.mark.checklist(27)
def test_a_body_that_leaves_the_map_cannot_step_back_on():
    game = field("one 8,0; crawler 8,0")
    move(game, "A", "9,0 8,0")
    assert not game.bodies and not game.units


@pytest.mark.checklist(28)
def test_a_crustal_partly_off_the_map_works_until_it_breaks_up_even_if_captured():
    game = field("two 9,0 E; one 7,0; 2*engineer 9,0", F)
    move(game, "engineer-1", "7,0")
    game.end_phase()
    do(game, "take-control", target="F", dice=[1])
    game.end_phase()
    assert (list(game.bodies), list(game.units)) == (["crustal-a"], ["engineer-1"])


@pytest.mark.checklist(31, 33, 35, 36, 38, 39, 40, 41)
@pytest.mark.parametrize(
    ("pieces", "names", "order", "end", "expected"),
    [
        ("platform 7,0; two 4,0 SE", "platform-1 F", "6,0 5,0 5,1 5,2", "5,0", [1, 1]),
        ("triangle 5,0 E; long 3,0 NW", "J L", "4,0", "4,0 5,0 4,1", [2, 2]),
        ("two 4,0 E; one 4,2", "F A", "left", "5,0 4,1", [1, 1]),
        ("platform 7,-1; platform 5,0", "platform-1 platform-2", "3,-1", "3,-1", [0, 0]),
        ("one 7,-1; platform 5,0", "A platform-1", "6,-1 5,-1 4,-1", "6,-1", [1, 1]),
        ("one 6,0; two 5,-1 SE; two 4,1 NW", "A F G", "5,0", "5,0", [2, 1, 1]),
        ("two 4,0 E; two 5,-1 W", "F G", "6,0", "5,0 4,0", [1, 1]),
        ("two 4,0 E; two 5,-1 W", "F G", "left", "5,0 4,0", [1, 1]),
    ],
    ids=["1", "2", "3", "4", "4-crustal", "5", "6-ahead", "6-turning"],
)
def test_the_collision_examples_of_7_6(pieces, names, order, end, expected):
    mover = names.split()[0]
    game = field(pieces, E if "platform" in mover else A)
    if order == "left":
        do(game, "move", mover, choice=order)
    else:
        move(game, mover, order)
    assert (at(game, mover), rolls(game, names)) == (end, expected)
    assert len(dice(game)) == sum(expected)


@pytest.mark.checklist(34, 39)
def test_a_two_hex_crustal_may_swing_after_a_fresh_collision():
    game = field("two 4,0 E; one 6,-1")
    assert outcomes(game, "F") == {"5,0 4,0", "5,0 4,1", "5,0 5,-1"}
    do(game, "move", "F", choice="right")
    assert rolls(game, "F A") == [2, 2]


@pytest.mark.checklist(31, 38)
def test_a_pivot_is_completed_and_both_ends_collide():
    game = field("long 5,0 E; one 6,-2; one 2,2")
    do(game, "move", "L", choice="left")
    assert (at(game, "L"), rolls(game, "L A B")) == ("5,-1 4,0 3,1", [2, 1, 1])


@pytest.mark.checklist(38)
def test_a_platform_collides_with_a_captured_crustal():
    game = field("platform 7,0; one 5,0", E)
    edit(game, "A", side=TECHNOCRAT)
    move(game, "platform-1", "6,0")
    assert rolls(game, "platform-1 A") == [1, 1]


@pytest.mark.checklist(80)
@pytest.mark.parametrize("die", range(1, 7))
def test_only_a_one_does_damage(die):
    game = field("one 3,0")
    move(game, "A", "2,0", dice=[die])
    assert piece(game, "A").damage == (die == 1)


@pytest.mark.checklist(83, 84)
@pytest.mark.parametrize(("damage", "survives"), [(2, True), (3, False), (4, False)])
def test_a_wreck_sails_on_until_the_control_phase(damage, survives):
    game = field("two 4,0 E")
    edit(game, "F", damage=damage)
    move(game, "F", "6,0")
    run_to(game, F)
    assert at(game, "F") == "6,0 5,0"
    game.end_phase()
    assert bool(game.bodies) == survives


@pytest.mark.checklist(82, 85)
def test_platforms_last_through_turn_four_and_take_boarders_with_them():
    game = field("platform 5,0; Z1 5,0", F, turn=3)
    run_to(game, E)
    move(game, "platform-1", "6,0")
    assert (game.turn, at(game, "z-1")) == (4, "6,0")
    run_to(game, A)
    assert not game.bodies and not game.units
