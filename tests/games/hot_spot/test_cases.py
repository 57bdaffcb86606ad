"""Worked positions, each with its outcome taken from the rulebook."""

import pytest

from tests.games.hot_spot.helpers import (
    TECHNOCRAT,
    ZIEGLER,
    A,
    B,
    D,
    E,
    F,
    G,
    H,
    at,
    dice,
    do,
    edit,
    events,
    field,
    hx,
    ids,
    kinds,
    move,
    outcomes,
    piece,
    reach,
    refused,
    rolls,
    run_to,
    stack,
)


@pytest.mark.checklist(30, 33, 35)
def test_1_one_hex_beside_two_edges_is_one_collision():
    game = field("platform 7,-1; two 4,-1 NW", E)
    assert at(game, "F") == "4,-1 4,0"
    move(game, "platform-1", "6,-1 5,-1 5,-2 5,-3")
    assert (at(game, "platform-1"), rolls(game, "platform-1 F")) == ("5,-1", [1, 1])
    with refused("HO-6"):
        move(game, "platform-1", "6,-1")


@pytest.mark.checklist(16, 17, 18)
def test_2_all_moves_of_a_two_hex_crustal():
    game = field("two 4,0 E; Z1 4,0; Z2 3,0")
    results = set()
    for action in game.actions()[:-1]:
        twin = game.fork()
        twin.apply(action)
        assert f"{at(twin, 'z-1')} {at(twin, 'z-2')}" == at(twin, "F") and not dice(twin)
        results.add((at(twin, "F"), piece(twin, "F").facing, action.choice))
    assert results == {
        ("6,0 5,0", "E", None),
        ("5,0 4,1", "NE", "left"),
        ("5,0 5,-1", "SE", "right"),
    }
    with refused("6.4"):
        move(game, "F", "5,0")


@pytest.mark.checklist(23, 41)
def test_3_scraping_along():
    game = field("long 5,0 E; long 4,-1 W")
    move(game, "L", "7,0")
    assert (at(game, "L"), rolls(game, "L M")) == ("6,0 5,0 4,0", [1, 1])


@pytest.mark.checklist(25, 32)
@pytest.mark.parametrize(
    ("path", "end", "each"),
    [("", "5,0", 0), ("6,0 7,0", "7,0", 0), ("5,-1 6,-2", "5,-1", 1), ("6,0 5,0 5,1", "5,0", 1)],
)
def test_4_starting_in_contact(path, end, each):
    game = field("one 5,0; one 4,0")
    if path:
        move(game, "A", path)
    game.end_phase()
    assert (at(game, "A"), rolls(game, "A B")) == (end, [each, each])


@pytest.mark.checklist(14)
def test_4e_into_the_neighbor():
    with refused("6.2"):
        move(field("one 5,0; one 4,0"), "A", "4,0")


@pytest.mark.checklist(14, 30, 36, 37)
def test_5_past_a_platform_into_central():
    game = field("platform 6,-1; platform 4,0", E)
    with refused("6.2"):
        move(game, "platform-1", "5,-1 4,0")
    move(game, "platform-1", "5,-1 4,-1 3,-1 2,-1", dice=[2])
    assert (at(game, "platform-1"), rolls(game, "platform-1 platform-2")) == ("2,-1", [1, 0])
    assert dice(game) == [2]


@pytest.mark.checklist(29)
def test_6_first_turn():
    game = field("one 5,0; two -4,0 W; platform 0,8", turn=1)
    assert "6,0" in reach(game, "A") and "7,0" not in reach(game, "A")
    with refused("6.10"):
        move(game, "A", "6,0 7,0")
    move(game, "F", "-6,0")
    run_to(game, E)
    move(game, "platform-1", "0,4")
    run_to(game, A)
    move(game, "A", "6,0 7,0 7,-1")
    assert [at(game, n) for n in ("F", "platform-1", "A")] == ["-6,0 -5,0", "0,4", "7,-1"]


@pytest.mark.checklist(28, 84, 85)
def test_7_over_the_edge():
    game = field("two 7,0 E; crawler 7,0; Z1 6,0")
    move(game, "F", "9,0")
    run_to(game, F)
    assert (at(game, "F"), at(game, "crawler-1")) == ("9,0 8,0", "9,0")
    game.end_phase()
    assert not game.bodies and not game.units
    assert [(e.phase, e.rule) for e in events(game, "break-up")] == [(H, "14.4")]


@pytest.mark.checklist(79, 80, 81, 83, 84, 85)
def test_8_secret_fatal_damage():
    game = field("platform 2,0; crawler 2,0; engineer 2,0; one 4,0")
    edit(game, "platform-1", damage=1)
    move(game, "A", "3,0", dice=[4, 1])
    ziegler, technocrat = game.view(ZIEGLER), game.view(TECHNOCRAT)
    assert (piece(ziegler, "platform-1").damage, dice(ziegler)) == (None, [4])
    assert (piece(technocrat, "platform-1").damage, dice(technocrat)) == (2, [1])
    run_to(game, F)
    move(game, "crawler-1", "1,0")
    run_to(game, A)
    assert (list(game.bodies), list(game.units)) == (["crustal-a"], ["crawler-1"])


@pytest.mark.checklist(45, 59, 63, 67, 69, 70, 71)
@pytest.mark.parametrize(
    ("die", "stacks"),
    [
        (2, [["Z2"], ["beamer", "crawler"], ["T2"]]),
        (3, [["beamer", "crawler", "T2"], [], []]),
    ],
)
def test_9_attack_from_two_platforms(die, stacks):
    game = field("platform 2,0; platform 2,-1; Z3 1,0; beamer 2,0; crawler 2,0; T2 2,-1", F)
    game.attack(ids("beamer-1 crawler-1 t-1"), hx("1,0"))
    assert game.odds("crawler-1", hx("1,0")).column == "3:1"
    game.end_phase(dice=[die])
    assert [stack(game, h) for h in ("1,0", "2,0", "2,-1")] == stacks
    assert [event.phase for event in events(game, "battle")] == [G]


@pytest.mark.checklist(48, 49, 52, 53)
def test_10a_no_room_on_a_platform():
    game = field("platform 2,0; 7*T1 2,0; 4*Z1 1,0", B)
    with refused("9.2"):
        move(game, "z-1 z-2 z-3", "2,0")
    do(game, "combine", "z-1 z-2 z-3")
    move(game, "z-1 z-4", "2,0")
    assert stack(game, "2,0", ZIEGLER) == ["Z3", "Z1"]
    game.end_phase(dice=[2, 1])
    assert [(e.phase, e.side, len(e.dice)) for e in events(game, "damage")] == [(B, TECHNOCRAT, 1)]


@pytest.mark.checklist(47, 50)
def test_10b_no_room_on_central():
    game = field("platform 2,0; 4*crawler 2,0; 9*Z1 1,0", F)
    move(game, "crawler-1 crawler-2 crawler-3", "1,0")
    with refused("9.1"):
        move(game, "crawler-4", "1,0")
    game.end_phase(dice=[1])
    assert dice(game) == [1] and not events(game, "damage")


OVERRUN = "long 5,0 E; Z2 4,0; 3*crawler 3,0; T1 3,0; engineer 3,0"


@pytest.mark.checklist(54, 55, 56, 57, 58)
def test_11a_close_assaults():
    game = field(OVERRUN, F)
    for number, die in enumerate((5, 1, 3), 1):
        move(game, f"crawler-{number}", "4,0 5,0")
        assert (game.to_act, game.phase) == (ZIEGLER, F)
        do(game, "assault", dice=[die])
    assert [at(game, f"crawler-{n}") for n in (1, 2, 3)] == [None, "5,0", "5,0"]
    run_to(game, A)
    assert (stack(game, "4,0"), dice(game)) == (["Z1"], [5, 1, 3])


@pytest.mark.checklist(55, 56)
def test_11b_ziegler_declines():
    game = field(OVERRUN, F)
    for number in (1, 2, 3):
        move(game, f"crawler-{number}", "4,0 5,0")
        do(game, "decline")
    assert (stack(game, "5,0"), stack(game, "4,0"), dice(game)) == (["crawler"] * 3, ["Z2"], [])


@pytest.mark.checklist(54)
def test_11c_a_hovercraft_stops_the_overrun():
    game = field(f"{OVERRUN}; hovercraft 4,0", F)
    move(game, "crawler-1", "4,0 5,0")
    assert (at(game, "crawler-1"), game.to_act) == ("4,0", TECHNOCRAT)
    with refused("11.1"):
        move(game, "crawler-2", "4,0 5,0")
    game.end_phase(dice=[1])
    assert [event.phase for event in events(game, "battle")] == [G]


@pytest.mark.checklist(45, 60)
def test_11d_infantry_stops_and_engineers_stay_out():
    game = field(OVERRUN, F)
    for names in ("engineer-1", "t-1 engineer-1"):
        with refused("12.2"):
            move(game, names, "4,0")
    move(game, "t-1", "4,0")
    with refused("8.3"):
        move(game, "t-1", "5,0")


@pytest.mark.checklist(76, 77, 78)
def test_12_hovercraft_second_move():
    game = field(
        "two -3,0 W; 7*Z1 -2,0; 6*Z1 -3,0; 3*hovercraft 0,0; engineer 1,0; T1 0,1; engineer 0,1", B
    )
    game.end_phase(dice=[2])
    assert (game.phase, rolls(game, "F")) == (D, [1])
    with refused("13.3"):
        move(game, "hovercraft-1", "0,1")
    with refused("13.1"):
        move(game, "hovercraft-1", "-1,1 -1,0 -2,0 -3,0")
    with refused("13.1"):
        move(game, "z-1", "-1,0")
    move(game, "hovercraft-1", "-3,0")
    move(game, "hovercraft-2", "-2,0")
    move(game, "hovercraft-3", "1,0")
    assert (stack(game, "1,0"), dice(game)) == (["hovercraft"], [2])
    game.end_phase()
    assert rolls(game, "F") == [2] and hx("-3,0") in events(game, "damage")[-1].text


CAPTURE = "long 5,0 E; 2*engineer 3,0; platform 2,0"


@pytest.mark.checklist(86)
def test_13a_a_defender_anywhere_aboard_prevents_capture():
    game = field(f"{CAPTURE}; Z1 5,0", H)
    assert kinds(game) == {"end-phase"}
    with refused("15.2"):
        do(game, "take-control", target="L")


@pytest.mark.checklist(8, 87, 88, 90, 91)
def test_13bc_capture_and_reversion():
    def known():
        return [piece(game.view(side), "L").damage for side in (ZIEGLER, TECHNOCRAT)]

    game = field(CAPTURE, H)
    edit(game, "L", damage=1)
    assert known() == [1, None]
    do(game, "take-control", target="L", dice=[5, 2])
    assert (known(), game.turn, game.phase) == ([None, 1], 3, A)
    with refused("4.0"):
        move(game, "L", "7,0")
    run_to(game, E)
    assert "7,0 6,0 5,0" in outcomes(game, "L")
    game.end_phase()
    move(game, "engineer-1 engineer-2", "2,0")
    assert piece(game, "L").side == TECHNOCRAT
    run_to(game, F)
    assert (piece(game, "L").side, known()) == (ZIEGLER, [1, None])
    move(game, "engineer-1", "3,0")
    game.end_phase()
    do(game, "take-control", target="L", dice=[1])
    assert piece(game, "L").side == TECHNOCRAT


def last_platform_turn(extra=""):
    return field(f"platform 2,0; crawler 2,0; 2*engineer 2,0;{extra}", F, turn=4, victory=True)


@pytest.mark.checklist(82, 97)
def test_14a_central_is_still_defended():
    game = last_platform_turn("Z1 -1,0")
    move(game, "crawler-1 engineer-1", "1,0")
    game.end_phase()
    assert (game.turn, game.result, dice(game), dict(game.bodies)) == (5, None, [], {})
    assert (at(game, "engineer-1"), at(game, "engineer-2")) == ("1,0", None)


@pytest.mark.checklist(9, 87, 97)
@pytest.mark.parametrize("die", range(1, 7))
def test_14b_one_die_for_central(die):
    game = last_platform_turn()
    move(game, "crawler-1 engineer-1", "1,0")
    game.end_phase()
    do(game, "take-control", target="central", dice=[die])
    assert dice(game) == [die]
    if die <= 2:
        assert (game.result.winners, at(game, "platform-1")) == ((TECHNOCRAT,), "2,0")
    else:
        assert (game.result, game.turn, at(game, "engineer-2")) == (None, 5, None)


@pytest.mark.checklist(10, 82)
def test_14c_nobody_leaves_the_platform():
    game = last_platform_turn()
    game.end_phase()
    assert game.result.winners == (ZIEGLER,)
