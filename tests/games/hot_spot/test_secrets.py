"""What each side may know (9.5, 14.2), rule by rule."""

from fractions import Fraction

import pytest

from tests.games.hot_spot.helpers import (
    TECHNOCRAT,
    ZIEGLER,
    F,
    H,
    at,
    do,
    edit,
    field,
    full,
    hx,
    move,
    refused,
    rolls,
    stack,
)


@pytest.mark.checklist(51)
def test_stacks_show_their_tops_until_a_combat_and_again_after_it():
    def seen(ziegler, technocrat):
        return stack(game.view(TECHNOCRAT), ziegler, ZIEGLER), stack(
            game.view(ZIEGLER), technocrat, TECHNOCRAT
        )

    game = field("Z3 0,0; hovercraft 0,0; T1 1,0; crawler 1,0", F)
    hidden = ["Z3", "unknown"], ["T1", "unknown"]
    assert seen("0,0", "1,0") == hidden
    move(game, "t-1 crawler-1", "0,0")
    assert seen("0,0", "0,0") == (["Z3", "hovercraft"], ["T1", "crawler"])
    with refused("undo"):
        game.undo()
    game.end_phase(dice=[1])
    assert seen("0,0", "1,0") == hidden


@pytest.mark.checklist(51)
def test_arrivals_go_under_and_a_group_shows_only_its_top_until_it_is_lost():
    game = field("T1 1,0; crawler 0,0; engineer 0,0", F)
    move(game, "engineer-1 crawler-1", "1,0")
    view = game.view(ZIEGLER)
    assert stack(view, "1,0") == ["T1", "unknown", "unknown"]
    assert "Crawler and 1 more" in view.log[-1].text
    assert "engineer" not in repr((view.position, [(e.text, e.units) for e in view.log])).lower()
    do(game, "restack", "crawler-1")
    assert stack(game.view(ZIEGLER), "1,0")[0] == "crawler"
    move(game, "crawler-1 engineer-1", "2,0")
    assert "Engineer" in game.view(ZIEGLER).log[-1].text


def test_an_overrun_shows_neither_stack_nor_the_route_beyond_the_next_step():
    game = field("crawler -1,0; beamer -1,0; Z1 0,0; Z3 0,0", F)
    move(game, "crawler-1 beamer-1", "0,0 1,0 1,-1")
    assert stack(game.view(TECHNOCRAT), "0,0", ZIEGLER) == ["Z1", "unknown"]
    assert stack(game.view(ZIEGLER), "0,0", TECHNOCRAT) == ["crawler", "unknown"]
    assert hx("1,-1") not in repr(game.view(ZIEGLER).position)


def test_a_group_driving_through_a_combat_shows_only_its_top():
    game = field("T1 -1,0; crawler -1,0; beamer -1,0; Z3 0,0", F)
    move(game, "t-1", "0,0")
    move(game, "crawler-1 beamer-1", "0,0 1,0")
    assert stack(game.view(ZIEGLER), "0,0", TECHNOCRAT) == ["T1", "crawler", "unknown"]


def test_dumping_an_enemy_stack_to_see_its_faces_cannot_be_undone():
    game = field("one 8,0; T1 8,0; engineer 8,0")
    move(game, "A", "9,0")
    with refused("undo"):
        game.undo()


def test_a_break_up_that_ends_the_game_cannot_be_undone():
    game = field("one 5,0; engineer 5,0", H, victory=True)
    edit(game, "A", damage=2)
    game.end_phase()
    with refused("undo"):
        game.undo()


@pytest.mark.parametrize("below", ["engineer", "T1"])
def test_the_control_phase_waits_whether_or_not_an_engineer_is_hidden(below):
    game = field(f"one 5,0; crawler 5,0; {below} 5,0", F)
    game.end_phase()
    assert (game.phase, game.to_act) == (H, TECHNOCRAT)


@pytest.mark.checklist(81)
def test_a_hit_and_a_miss_look_alike_even_to_those_aboard():
    views = []
    for die in (1, 2):
        game = field("one 3,0; crawler 3,0")
        move(game, "A", "2,0", dice=[die])
        view = game.view(TECHNOCRAT)
        views.append((view.position, view.log))
    assert views[0] == views[1] and rolls(view, "A") == [1]


def test_the_umpire_has_the_true_odds_and_a_view_says_what_it_lacks():
    game = field("beamer 1,0; Z1 0,0; Z3 0,0", F)
    true, seen = (g.odds(full("beamer-1"), hx("0,0")) for g in (game, game.view(TECHNOCRAT)))
    assert (true.column, seen.column) == ("1:1", "2:1")
    assert true.chances == dict.fromkeys(("NE", "C", "X"), Fraction(1, 3))
    assert ["Unknown" in " ".join(odds.assumptions) for odds in (true, seen)] == [False, True]


def test_a_bot_can_attack_a_counter_by_the_id_in_its_view():
    game = field("beamer 1,0; Z1 0,0", F)
    game.attack(full("beamer-1"), game.view(TECHNOCRAT).units["ziegler-0909-1"])
    assert at(game, "beamer-1") == "0,0"


def test_a_view_cannot_weigh_an_attack_by_counters_that_it_does_not_see():
    game = field("crawler -1,0; beamer -1,0; Z1 0,0", F)
    move(game, "crawler-1 beamer-1", "0,0 1,0")
    with refused("9.5"):
        game.view(ZIEGLER).odds("technocrat-0909-1", hx("0,0"))
