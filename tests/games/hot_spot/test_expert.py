"""The expert has a legal answer, and a reason, wherever it is asked."""

from random import Random

import pytest

import hexnb
from tests.games.hot_spot.helpers import PHASES, F, edit, field, hx


def follow_hint(game):
    hint = game.hint()
    assert hint.reason.endswith(".")
    assert ". " not in hint.reason
    game.apply(hint.action)


@pytest.mark.parametrize("options", [{}, {"secrecy": False}, {"setup": "free"}])
def test_it_can_take_over_from_random_play_at_any_step(options):
    game, rng = hexnb.new("hot-spot", "skirmish", seed=1, options=options), Random(1)
    while not game.result:
        follow_hint(game.fork())
        game.apply(rng.choice(game.actions()))
    assert game.turn > 1


@pytest.mark.parametrize("phase", PHASES)
@pytest.mark.parametrize(
    "pieces",
    [
        "",
        "Z1 0,0; engineer 0,0; crawler 1,0; hovercraft 1,0; T3 0,1",
        "long 9,0 E; 2*Z3 8,0; 5*engineer 9,0; platform 6,0; 9*beamer 6,0; 9*hovercraft 0,0",
    ],
    ids=["empty", "placed in combat", "overhanging, with more than the box holds"],
)
def test_it_plays_out_a_turn_from_an_edited_position(pieces, phase):
    game = field(pieces, phase, turn=6)
    for _ in range(200):
        if game.turn == 6:
            follow_hint(game)
    assert game.turn == 7


def test_it_copes_with_an_attacker_that_came_from_molten_rock():
    game = field("Z3 1,0; crawler 1,0; crawler 0,0", F)
    edit(game, "crawler-1", came_from=hx("2,0"))
    assert game.hint().action in game.actions()
