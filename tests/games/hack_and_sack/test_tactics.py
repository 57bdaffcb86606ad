"""Positions with one plainly best idea, which the expert must find."""

from fractions import Fraction
from random import Random

import pytest

import hexnb
from tests.games.hack_and_sack.helpers import (
    AROUND,
    COLUMNS,
    JERSEY_MOVE,
    KRYLON_COMBAT,
    at,
    column,
    field,
    hx,
)

LADDER = ("Ax", "A-2", "A-1", "Ac", "nr", "Dc", "D-1", "D-2", "Dx")
TABLE = {
    name: {die: LADDER[max(0, min(8, index + die - 3))] for die in range(1, 7)}
    for index, name in enumerate(COLUMNS)
}


def follow(game):
    """Take the expert's advice until it would end the phase or roll a battle."""
    hints, phase = [], game.phase
    while game.phase == phase and (hint := game.hint()).action.kind not in ("end-phase", "fight"):
        game.apply(hint.action)
        hints.append(hint)
    return hints


def played(units, *phase, **terms):
    game = field(units, *phase, cells=TABLE, **terms)
    return game, follow(game)


def test_it_attacks_from_opposite_sides_to_cut_the_retreat():
    game, hints = played("samurai -2,0; samurai 2,0; nra-unit 0,0")
    odds = game.odds(["samurai-1", "samurai-2"], "nra-unit-1")
    # In column 2, a 4 or 5 is a retreat and only a 6 kills outright.
    assert odds.losses["nra-unit-1"] == Fraction(1, 2)
    assert "surround" in hints[0].reason


def test_it_airlifts_troops_from_the_pad_into_an_empty_city():
    game, _ = played("star-frigate pad-a; legion pad-a", city="-2,0")
    assert at(game, "legion-1") == "-2,0"


def test_it_airlifts_a_unit_that_the_senator_holds():
    game, _ = played("senator 0,0; legion 1,0; star-frigate 3,0", city="4,1")
    assert at(game, "legion-1") == "4,1"


def test_it_brings_up_a_leader():
    game, _ = played(
        "senator 0,0; chariot 1,0; chariot 0,1; centurion 4,0", given={"centurion": {"attack": 0}}
    )
    assert column(game, "chariot-1 chariot-2", "senator-1") == "2"


def test_it_screens_a_city_with_a_lawyer_on_the_side_of_the_attack():
    game, _ = played(
        "nra-unit 0,0; chariot 3,-1; samurai 3,-2; lawyer -1,1", JERSEY_MOVE, city="0,0"
    )
    assert at(game, "lawyer-1") in ("1,0", "1,-1")


def test_it_makes_a_weak_garrison_attack_the_senator():
    game, _ = played("legion 0,0; senator 3,0", JERSEY_MOVE, city="0,0")
    assert column(game, "legion-1", "senator-1") == "Worse"


def test_it_steps_away_from_an_attack_that_it_would_be_forced_to_lose():
    game, hints = played("phalanx 0,0; bikers 1,0", JERSEY_MOVE)
    assert at(game, "bikers-1") not in AROUND
    assert "bad odds" in hints[0].reason


def test_it_refills_a_city_before_the_krylons_walk_in():
    game, _ = played("cossacks 3,0; nra-unit -1,0", JERSEY_MOVE, city="0,0", road="-1,0 1,0 2,0")
    assert at(game, "nra-unit-1") == "0,0"


def test_it_shells_from_a_distance():
    game, _ = played("catapult -3,0; accountant 0,0")
    assert game.map.distance(game.units["catapult-1"].hex, hx("0,0")) == 2


def test_it_gangs_up_instead_of_making_two_weak_attacks():
    game, _ = played("samurai 0,0; samurai 1,0; nra-unit 1,-1; nra-unit 0,1", KRYLON_COMBAT)
    (battle,) = game.position["stack"][-1]["plan"]
    assert len(battle["attackers"]) == 2


def test_it_sends_the_hopat_cong_against_both_sides_of_a_garrison():
    game = field("samurai 0,0", JERSEY_MOVE, turn=3, cells=TABLE, city="0,0")
    game.end_phase()
    follow(game)
    ends = (game.units[name].hex for name in ("hopat-cong-1", "hopat-cong-2"))
    assert game.map.distance(*ends) == 2
    # In column 2 with 1 off the die, a 5 or 6 is a retreat.
    odds = game.odds(["hopat-cong-1", "hopat-cong-2"], "samurai-1")
    assert odds.losses["samurai-1"] == Fraction(1, 3)


def test_it_raises_the_guard_inside_a_threatened_city():
    game = field("samurai 2,0", "reinforcement", turn=8, cells=TABLE, city="0,0")
    game.end_phase()
    game.apply(game.hint().action)
    assert at(game, "guard-infantry-1") == "0,0"


def test_it_garrisons_every_city_in_a_free_set_up():
    game = hexnb.new("hack-and-sack", seed=1, options={"setup": "free"})
    follow(game)
    assert {u.hex for u in game.units.values()} >= set(game.map.hexes_of("city"))


@pytest.mark.parametrize("seed", range(4))
def test_it_advises_in_any_position_that_random_play_reaches(seed):
    units = (
        "star-frigate 3,-3; samurai aboard; longship aboard; centurion 1,0 confused; chariot 0,1;"
        "catapult 2,1; trireme -2,3; legion 1,-1; space-cruiser -3,0; bikers aboard; lawyer 2,-1;"
        "senator 0,0; jersey-cow -1,2; uss-new-jersey -1,3; space-escort 2,-3; nra-unit -1,1"
    )
    cities = {"city": "0,0 -1,-2"} if seed else {}
    game, rng = field(units, turn=7, cells=TABLE, water="-2,3 -1,3 0,3", **cities), Random(seed)
    for _ in range(120):
        hint = game.hint()
        assert hint.reason.endswith(".")
        game.fork().apply(hint.action)
        game.apply(rng.choice([hint.action, rng.choice(game.actions())]))
