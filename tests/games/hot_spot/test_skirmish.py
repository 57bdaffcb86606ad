"""Our short scenario for beginners."""

import hexnb
from tests.games.hot_spot.helpers import TECHNOCRAT, ZIEGLER

NOVICES = {ZIEGLER: "novice", TECHNOCRAT: "novice"}


def test_it_is_marked_as_ours_and_leaves_the_printed_strengths_alone():
    game = hexnb.new("hot-spot", "skirmish")
    assert game.scenario.mark == "original"
    assert game.counters["engineer"].marks["count"] == "original"
    assert game.counters["heavy-beamer"].marks["attack"] == "printed"


def test_its_box_holds_just_what_is_on_the_map():
    game = hexnb.new("hot-spot", "skirmish")
    for kind in {unit.kind for unit in game.units.values()}:
        squads = sum(unit.squads for unit in game.units.values() if unit.kind == kind)
        assert squads == game.counters[kind].count


def test_it_is_short_and_either_side_can_win():
    winners = []
    for seed in range(12):
        game = hexnb.new("hot-spot", "skirmish", seed=seed, players=NOVICES)
        game.autoplay()
        assert game.turn <= 6
        assert game.step < 150
        winners += game.result.winners
    assert min(winners.count(ZIEGLER), winners.count(TECHNOCRAT)) >= 2


def test_ziegler_wins_by_holding_out_for_six_turns():
    game = hexnb.new("hot-spot", "skirmish", seed=1)
    game.edit("engineer-1", hex="0507")
    game.edit("crawler-1", hex="0507")
    while not game.result:
        game.end_phase()
    assert (game.turn, game.result.winners) == (6, (ZIEGLER,))


def test_free_set_up_deploys_its_own_forces():
    game = hexnb.new("hot-spot", "skirmish", seed=1, players=NOVICES, options={"setup": "free"})
    while game.phase == "setup":
        game.apply(game.hint().action)
    assert sum(len(body.hexes) for body in game.bodies.values()) == 3 + 2
    assert sum(unit.kind == "engineer" for unit in game.units.values()) == 2
