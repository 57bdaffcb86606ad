"""The short scenario for beginners."""

import hexnb

NOVICES = {"krylon": "novice", "jersey": "novice"}


def test_it_is_small_and_labeled_as_ours():
    game = hexnb.new("hack-and-sack", "skirmish", seed=1)
    assert game.scenario.mark == "original"
    assert game.map.hexes_of("city") == ("1004", "1107", "1205")
    assert sorted(u.side for u in game.units.values()) == ["jersey"] * 6 + ["krylon"] * 6
    assert sum(counter.count for counter in game.counters.values()) == 12


def test_krylons_who_only_sit_in_paterson_lose():
    game = hexnb.new("hack-and-sack", "skirmish", seed=1)
    game.end_phase()
    assert game.phase == "jersey-movement"
    while not game.result:
        game.end_phase()
    assert (game.turn, game.result.winners) == (4, ("jersey",))
    assert dict(game.score) == {"krylon": 4, "jersey": 8}


def test_novices_finish_quickly_and_either_side_can_win():
    winners = []
    for seed in range(10):
        game = hexnb.new("hack-and-sack", "skirmish", seed=seed, players=NOVICES)
        game.autoplay()
        assert game.step < 120
        winners += game.result.winners
    assert min(winners.count("krylon"), winners.count("jersey")) >= 2
