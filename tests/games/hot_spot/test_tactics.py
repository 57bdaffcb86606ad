"""Positions with one plainly best idea, which the expert must find."""

import pytest

from tests.games.hot_spot.helpers import (
    CENTRAL,
    ZIEGLER,
    A,
    B,
    D,
    E,
    F,
    H,
    at,
    edit,
    field,
    move,
    piece,
    qr,
    rolls,
    stack,
)

pytestmark = pytest.mark.parametrize("seed", [1, 2, 3])


def advised(game, seed):
    """Follow the expert's hints up to the end of the phase, which is left open."""
    game, phase = game.fork(seed), game.phase
    while game.phase == phase and (hint := game.hint()).action.kind != "end-phase":
        game.apply(hint.action)
    return game


def test_it_gets_the_engineer_off_the_platform_under_escort(seed):
    game = field("platform 2,-1; T3 2,-1; crawler 2,-1; engineer 2,-1; Z3 -1,0; Z3 0,0", F, turn=4)
    game = advised(game, seed)
    assert at(game, "engineer-1") in CENTRAL
    assert len(stack(game, at(game, "engineer-1"))) > 1


def test_it_lands_a_platform_on_its_last_turn(seed):
    game = advised(field("platform 6,-3; T3 6,-3; engineer 6,-3; Z1 -1,0", E, turn=4), seed)
    assert CENTRAL & set(map(qr, game.map.neighbors(piece(game, "platform-1").hex)))


def test_it_steers_around_a_crustal_that_would_stop_it(seed):
    game = advised(field("one 3,1; platform 5,-1; T3 5,-1; engineer 5,-1; Z1 -1,0", E), seed)
    assert rolls(game, "platform-1 A") == [1, 0]


def test_it_overruns_infantry_to_save_a_vehicle_from_a_sinking_platform(seed):
    # The crawler cannot beat the stack in its way, and has no other way ashore.
    game = field("platform 2,0; crawler 2,0; 3*Z3 1,0", F, turn=4).fork(seed)
    game.apply(game.hint().action)
    assert piece(game, "crawler-1").overrunning


def test_it_rams_a_loaded_platform(seed):
    game = advised(field("one 3,2; platform 5,-1; 2*T3 5,-1; engineer 5,-1; Z3 0,0", A), seed)
    assert rolls(game, "platform-1") == [1]


def test_it_dumps_boarders_over_the_edge(seed):
    game = advised(field("one 7,0; T3 7,0; engineer 7,0; Z3 0,0", A), seed)
    assert [unit.side for unit in game.units.values()] == [ZIEGLER]


def test_it_goes_for_the_engineer_rather_than_a_lone_squad(seed):
    game = field("Z1 0,0; Z1 0,0; Z1 -1,0; T1 0,1; engineer 1,0; T1 1,0", B)
    assert stack(advised(game, seed), "1,0", ZIEGLER).count("Z2") == 1


def test_its_hovercraft_catches_an_engineer_in_the_second_move(seed):
    game = advised(field("platform 2,0; engineer 2,0; hovercraft -1,0; Z3 0,0", D), seed)
    assert piece(game, "engineer-1") is None


def test_it_puts_a_guard_back_on_central(seed):
    game = advised(field("two 2,0 W; Z1 3,0; 2*T3 -1,0; engineer -1,0", B), seed)
    assert at(game, "z-1") in CENTRAL


def test_it_does_not_risk_the_last_guard_on_an_assault(seed):
    game = field("Z1 0,0; crawler 1,0", F).fork(seed)
    move(game, "crawler-1", "0,0 -1,0")
    assert game.hint().action.kind == "decline"


def test_it_neutralizes_a_bridge_but_not_its_own_ferry(seed):
    choices = []
    for spot in ("2,0", "5,0"):
        game = field(f"one {spot}; engineer {spot}; Z3 0,0", H).fork(seed)
        edit(game, "A", side="technocrat")
        choices.append(game.hint().action.kind)
    assert choices == ["neutralize", "end-phase"]
