"""Engineers (15.0) and victory (5.0)."""

import pytest

import hexnb
from tests.games.hot_spot.helpers import (
    TECHNOCRAT,
    ZIEGLER,
    A,
    B,
    D,
    E,
    F,
    H,
    at,
    dice,
    do,
    edit,
    field,
    full,
    hx,
    move,
    piece,
    refused,
    run_to,
)
from tests.inside import rules_of, state_of


def captured(extra="", phase=H):
    game = field(f"two 4,0 E; 2*engineer 4,0;{extra}", phase)
    edit(game, "F", side=TECHNOCRAT, damage=1)
    return game


@pytest.mark.checklist(86, 87)
def test_a_control_roll_is_optional_and_needs_an_engineer_in_the_control_phase():
    game = field("one 5,0; 3*engineer 5,0; one -5,0; crawler -5,0", F)
    with refused("8.0"):
        do(game, "take-control", target="A")
    game.end_phase()
    with refused("15.2"):
        do(game, "take-control", target="B")
    declined = game.fork()
    declined.end_phase()
    assert (declined.turn, dice(declined)) == (3, [])
    do(game, "take-control", target="5,0", dice=[3, 4, 6])
    assert (piece(game, "A").side, dice(game.view(ZIEGLER))) == (ZIEGLER, [3, 4, 6])
    with refused("HO-56"):
        do(game, "take-control", target="A")


@pytest.mark.checklist(92)
def test_no_neutralizing_before_capture_or_in_the_same_phase():
    game = field("one 5,0; engineer 5,0; one -5,0; engineer -5,0", H)
    with refused("15.4"):
        do(game, "neutralize", target="A")
    do(game, "take-control", target="A", dice=[2])
    with refused("HO-56"):
        do(game, "neutralize", target="A")
    game.end_phase()
    run_to(game, H)
    do(game, "neutralize", target="A", dice=[1])
    assert piece(game, "A").neutralized


@pytest.mark.checklist(89, 93, 94)
@pytest.mark.parametrize(
    ("forced", "neutralized"), [([6, 2], True), ([1, 3], True), ([3, 3], False)]
)
def test_boarders_neither_end_control_nor_prevent_neutralizing(forced, neutralized):
    game = captured("Z3 3,0")
    do(game, "neutralize", target="F", dice=forced)
    body = piece(game, "F")
    assert (game.turn, body.side, body.neutralized) == (3, TECHNOCRAT, neutralized)


@pytest.mark.checklist(89)
def test_a_crustal_that_lost_its_engineers_still_moves_and_a_replacement_keeps_it():
    game = captured("Z1 3,0; one 7,0; engineer 7,0", B)
    move(game, "z-1", "4,0")
    run_to(game, E)
    move(game, "F", "6,0", dice=[2, 2])
    game.end_phase()
    game.edit(full("z-1"), hex=hx("5,0"))
    move(game, "engineer-3", "6,0")
    run_to(game, A)
    assert (at(game, "engineer-1"), piece(game, "F").side) == (None, TECHNOCRAT)


@pytest.mark.checklist(95, 96)
def test_a_neutralized_crustal_never_moves_or_reverts_but_can_be_wrecked():
    game = field("one 5,0; one 7,0", F)
    edit(game, "A", neutralized=True, damage=1)
    for phase in (A, E):
        run_to(game, phase)
        with refused("15.4"):
            move(game, "A", "4,0")
    assert [piece(game.view(side), "A").damage for side in game.sides] == [None, 1]
    run_to(game, A)
    move(game, "B", "6,0", dice=[2, 1])
    run_to(game, A)
    assert list(game.bodies) == ["crustal-b"]


@pytest.mark.checklist(10)
def test_the_last_engineer_loses_the_game_at_once():
    game = field("hovercraft 0,0; engineer 1,0; crawler 0,1", D, victory=True)
    move(game, "hovercraft-1", "1,0")
    assert (game.result.winners, game.phase) == ((ZIEGLER,), D)


@pytest.mark.checklist(11)
@pytest.mark.parametrize(
    ("pieces", "over"),
    [
        ("one 5,0; engineer 5,0; Z1 0,0; one -5,0", True),
        ("one 5,0; engineer 5,0; Z1 0,0; one -5,0; T1 -5,0", False),
        ("one 5,0; engineer 5,0; one -5,0", True),
        ("one 5,0; engineer 5,0; one 6,0", False),
        ("one 2,0; engineer 2,0", False),
        ("one 5,0; engineer 5,0; platform -5,0", False),
    ],
)
def test_hopeless_positions(pieces, over):
    game = field(pieces, F, victory=True)
    edit(game, "A", neutralized="Z1" not in pieces)
    run_to(game, A)
    assert (game.result and game.result.winners) == ((ZIEGLER,) if over else None)


@pytest.mark.checklist(12)
@pytest.mark.parametrize("setup", ["default", "free"])
@pytest.mark.parametrize(("loser", "winner"), [(ZIEGLER, TECHNOCRAT), (TECHNOCRAT, ZIEGLER)])
def test_conceding(setup, loser, winner):
    game = hexnb.new("hot-spot", options={"setup": setup})
    game.concede(loser)
    assert game.result.winners == (winner,)


@pytest.mark.checklist(13)
@pytest.mark.parametrize(
    ("stalemate", "event", "last"),
    [(True, None, 16), (True, "loss", 19), (True, "roll", 17), (False, None, 25)],
)
def test_the_stalemate_rule(stalemate, event, last):
    game = field("engineer 0,0; 2*T1 1,0", turn=3, victory=True, stalemate=stalemate)
    while not game.result and game.turn < 25:
        if (game.turn, game.phase, event) == (7, F, "loss"):
            move(game, "t-1", "2,0")
        if (game.turn, game.phase, event) == (7, H, "roll"):
            do(game, "take-control", target="central", dice=[6])
        game.end_phase()
    assert game.turn == last
    assert (game.result and game.result.winners) == ((ZIEGLER,) if stalemate else None)


def last_turn_of(pieces, moves):
    """Play from turn 5, with no loss, making the moves that are given by turn."""
    game = field(f"{pieces}; T1 -1,0", turn=5, victory=True)
    while not game.result and game.turn < 60:
        if game.phase == F and game.turn in moves:
            move(game, *moves[game.turn])
        game.end_phase()
    assert game.log[-1].rule == "HO-60"
    return game.turn


PIER = "long 5,0 E; long 8,0 E; engineer 6,0"


@pytest.mark.parametrize(
    ("steps", "last"),
    [
        ({}, 16),
        # Each new best is good for twelve turns.
        ({5: "5,0"}, 17),
        ({16: "5,0", 27: "4,0"}, 39),
        # On its way back it gains a turn at a time, until it is nearer than it has ever been.
        ({5: "8,0", 16: "7,0", 17: "6,0"}, 18),
        ({5: "8,0", 16: "7,0", 17: "6,0", 18: "5,0"}, 30),
        ({turn: "7,0" if turn % 2 else "6,0" for turn in range(5, 60)}, 17),
    ],
)
def test_no_stalemate_while_an_engineer_is_getting_nearer(steps, last):
    assert last_turn_of(PIER, {turn: ("engineer-1", to) for turn, to in steps.items()}) == last


def test_an_engineer_behind_the_leader_also_puts_a_stalemate_off():
    assert last_turn_of(f"{PIER}; engineer 0,0", {16: ("engineer-1", "5,0")}) == 28


def test_two_engineers_cannot_put_a_stalemate_off_for_ever_by_taking_turns():
    pacing = {t: (f"engineer-{t % 2 + 1}", "6,0" if t % 4 < 2 else "7,0") for t in range(6, 60)}
    assert last_turn_of(f"{PIER}; engineer 6,0", pacing) < 20


def test_no_stalemate_in_a_turn_with_a_roll_for_central():
    game = field("engineer 0,0", H, turn=20, victory=True)
    game.position = {**game.position, "quiet_turns": 14}
    do(game, "take-control", target="central", dice=[6])
    assert (game.turn, game.result) == (21, None)


def test_ziegler_is_not_told_how_near_the_engineers_are(tmp_path):
    game = field(f"{PIER}; T1 -1,0", turn=5, victory=True)
    run_to(game, A)
    game.save(tmp_path / "game.json")
    assert hexnb.load(tmp_path / "game.json").position == game.position
    assert "engineer-1" in str(state_of(game).approaches)
    assert rules_of(game).redact(state_of(game), ZIEGLER).approaches == {}
