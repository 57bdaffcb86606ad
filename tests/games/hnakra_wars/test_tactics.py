"""Positions with one plainly best idea, which the expert must find."""

import pytest

import hexnb

GRENADES = {"strength": {"2": 16}, "range": 6, "penalty_distance": 1, "explosion": 7, "charges": 3}
MISSILES = {
    "strength": {"2": 19},
    "range": 24,
    "penalty_distance": 4,
    "explosion": 10,
    "charges": 2,
}
VALUES = {"counters": {"grenades": GRENADES, "missiles": MISSILES}}
pytestmark = pytest.mark.parametrize("seed", [1, 2, 3])


def orders(seed, phase, *units, turn=1, score=None):
    """Let the expert give Red's orders in a hunt, and return them with the game."""
    game = hexnb.new("hnakra-wars", seed=seed, overrides=VALUES)
    game.position = {"units": [], "score": score or {"red": 0, "blue": 0}}
    for kind, h, *fields in units:
        game.place(kind, h, **dict(*fields))
    game.jump(turn=turn, phase=phase)
    while (hint := game.hint()).action.kind != "end-phase":
        game.apply(hint.action)
    return game, game.position["orders"]


def test_it_keeps_out_of_its_own_blast(seed):
    squad = [("sword", "1515")] * 3
    _, given = orders(
        seed, "attack", ("missiles", "1515"), *squad, ("hnakra", "1515"), ("hnakra", "1505")
    )
    order = given["red-missiles-1"]
    assert order["target"] != "hnakra-1" or order["weapon"] == "unarmed"


def test_it_places_a_blast_between_hneraki(seed):
    # Each pair is two hexes from the others, so only 1510 touches them all.
    pack = [("hnakra", h) for h in ("1509", "1610", "1410") for _ in range(2)]
    _, given = orders(seed, "attack", ("missiles", "1520"), *pack)
    assert given["red-missiles-1"]["target"] == "1510"


def test_it_saves_its_last_charge_for_a_better_shot_but_not_past_the_end(seed):
    units = ("grenades", "1515", {"charges": 1}), ("hnakra", "1509")
    assert not orders(seed, "attack", *units)[1]
    assert orders(seed, "attack", *units, turn=8)[1]["red-grenades-1"]["target"] == "hnakra-1"


def test_it_spreads_its_blows(seed):
    _, given = orders(seed, "attack", *[("sword", "1515")] * 2, *[("hnakra", "1515")] * 2)
    assert {order["target"] for order in given.values()} == {"hnakra-1", "hnakra-2"}


def test_it_pays_no_fine_on_the_last_turn(seed):
    rivals = [("sword", "1510", {"side": "blue"})] * 4
    assert not orders(seed, "attack", ("missiles", "1515"), *rivals, turn=8)[1]


def test_it_moves_in_to_be_the_bait(seed):
    pack = [("hnakra", "1522")] * 4
    game, given = orders(seed, "movement", ("sword", "1505"), *pack)
    assert game.map.distance(given["red-sword-1"]["steps"][-1], "1522") <= 12


def test_it_blasts_a_pack_that_is_just_out_of_range(seed):
    _, given = orders(seed, "attack", ("grenades", "1515"), *[("hnakra", "1508")] * 4)
    assert given["red-grenades-1"]["target"] == "1509"


@pytest.mark.parametrize(("blue", "goes_off"), [(1, True), (3, False)])
def test_it_sets_off_a_bomb_only_when_ahead(seed, blue, goes_off):
    units = ("stupid-hross", "1515"), ("hnakra", "1510")
    _, given = orders(seed, "movement", *units, score={"red": 2, "blue": blue})
    assert any(order["detonate"] for order in given.values()) == goes_off


def test_it_sets_up_toward_the_hneraki(seed):
    game = hexnb.new("hnakra-wars", "short", seed, options={"setup": "free"})
    # The hnakra is in 2315, and hrossa may come no nearer than column 17.
    assert game.map.distance(game.hint().action.to, "2315") == 6
