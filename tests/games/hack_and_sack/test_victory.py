"""Section II: victory points and the end of the game."""

import pytest

from .helpers import JERSEY_COMBAT, KRYLON_COMBAT, at, field, hx, refused, score

CITIES = "0,0 3,0"


@pytest.mark.checklist(1, 95)
@pytest.mark.parametrize(("victim", "points"), [("guard-infantry", 3), ("senator", 0)])
def test_a_kill_scores_the_victims_attack(victim, points):
    game = field(f"samurai 0,0; {victim} 1,0", KRYLON_COMBAT, result="Dx")
    game.attack("samurai-1", hx("1,0"))
    assert list(game.units) == ["samurai-1"]
    assert score(game) == (points, 0)


@pytest.mark.checklist(2, 3, 4)
@pytest.mark.parametrize(
    ("units", "points"),
    [
        ("", (0, 2)),
        ("bikers 0,0", (0, 2)),
        ("samurai 0,0", (1, 1)),
        ("samurai 0,0 confused; legion 3,0", (2, 0)),
        ("samurai 1,0", (0, 2)),
        ("longship 0,0", (0, 2)),
        ("star-frigate 0,0; samurai aboard", (0, 2)),
    ],
)
def test_hs28_hs62_only_a_krylon_land_unit_in_a_city_holds_it(units, points):
    game = field(units, JERSEY_COMBAT, city=CITIES, water="0,1")
    game.end_phase()
    assert score(game) == points
    assert game.view("krylon").score == game.view("jersey").score == game.score


@pytest.mark.checklist(2, 3)
def test_hs62_a_city_that_the_krylons_leave_scores_for_new_jersey_again():
    game = field("samurai 0,0", "tally", city=CITIES)
    game.end_phase()
    game.end_phase(dice=[3, 4])
    game.move("samurai-1", hx("0,1"))
    game.end_phase()
    game.end_phase()
    assert (game.turn, score(game)) == (3, (1, 3))


@pytest.mark.checklist(5, 6)
@pytest.mark.parametrize(
    ("before", "winner"), [((23, 20), "krylon"), ((22, 20), "jersey"), ((21, 20), "jersey")]
)
def test_hs63_the_last_tally_counts_and_a_tie_goes_to_new_jersey(before, winner):
    game = field("", JERSEY_COMBAT, turn=15, city=CITIES, score=before, victory=True)
    game.end_phase()
    assert score(game) == (before[0], 22)
    assert game.result.winners == (winner,)
    assert ("tie-break" in game.result.reason) == (before[0] == 22)
    with refused("II"):
        game.end_phase()


@pytest.mark.checklist(5)
def test_hs64_a_side_with_no_units_plays_on_until_turn_15():
    game = field("", JERSEY_COMBAT, turn=14, city=CITIES, victory=True)
    game.end_phase()
    assert (game.turn, game.result) == (15, None)


@pytest.mark.checklist(7)
def test_hs64_conquest_wins_only_after_jerseyite_combat_and_whatever_the_score():
    game = field("samurai 0,0; legion 2,0", city=CITIES, score=(0, 50), victory=True)
    game.move("legion-1", hx("3,0"), dice=[1])
    game.end_phase()
    assert (game.phase, game.result) == ("jersey-movement", None)
    game.end_phase()
    assert game.result.winners == ("krylon",)


@pytest.mark.checklist(7)
def test_hs63_a_city_lost_in_jerseyite_combat_denies_the_conquest():
    units = "samurai 0,0; legion 3,0; bikers 4,0"
    game = field(units, JERSEY_COMBAT, result="Dx", city=CITIES, victory=True)
    game.attack("bikers-1", "legion-1")
    assert at(game, "legion-1") is None
    assert (game.result, score(game)) == (None, (1, 2))


@pytest.mark.checklist(7)
def test_hs62_a_ship_does_not_complete_a_conquest():
    game = field("samurai 0,0; star-frigate 3,0", "tally", city=CITIES, victory=True)
    game.end_phase()
    assert (game.result, score(game)) == (None, (1, 1))


def test_hs44_a_recycled_unit_scores_each_time():
    game = field("bikers 0,0", result="Dx")
    for total in (2, 4):
        samurai = game.place("samurai", hx("1,0"))
        game.jump(phase=JERSEY_COMBAT)
        game.attack("bikers-1", samurai)
        assert score(game) == (0, total)
