"""What is worked out in bulk, or kept between orders, agrees with the plain way."""

from random import Random

import pytest

import hexnb
from hexnb.games.hnakra_wars.rules.areas import areas_of
from hexnb.games.hnakra_wars.rules.ranges import hex_number, ranges, ring
from tests.games.hnakra_wars.helpers import do, field, swim


def test_ranges_in_bulk_are_the_maps_distances():
    hexmap = hexnb.new("hnakra-wars", "long", seed=1).map
    hexes = ["0101", "0230", "3001", "1515", "-3,104", "999999,-999999", "-999999,999999"]
    for h in hexes:
        assert ranges(h, [*map(hex_number, hexes)]) == [
            hexmap.distance(h, other) for other in hexes
        ]


@pytest.mark.parametrize("scenario", ["sandbox", "great-hunt"])
@pytest.mark.parametrize("move", [0, 1, 12, 50])
def test_areas_keep_every_tie_that_the_path_search_would(scenario, move):
    game = hexnb.new(
        "hnakra-wars", scenario, seed=1, overrides={"counters": {"hnakra": {"move": move}}}
    )
    hnakra, areas, rng = game.place("hnakra", "1515"), areas_of(game.map), Random(move)
    for _ in range(25):
        start, other = rng.choices(game.map.hexes, k=2)
        game.edit(hnakra, hex=start)
        gaps = {h: game.map.distance(h, other) for h in (start, *game.reach(hnakra))}
        for find, best in ((areas.nearest, min), (areas.farthest, max)):
            mark = best(gaps.values())
            assert sorted(find(start, move, other)) == sorted(h for h in gaps if gaps[h] == mark)


@pytest.mark.parametrize("radius", [0, 1, 2, 12])
@pytest.mark.parametrize("h", ["1515", "1614"])
def test_a_ring_is_every_hex_at_one_distance(h, radius):
    hexmap = hexnb.new("hnakra-wars", "long", seed=1).map
    assert sorted(ring(h, radius)) == [o for o in hexmap.hexes if hexmap.distance(h, o) == radius]


def test_those_who_share_a_search_keep_their_own_allowances():
    game, slow, fast = field("missiles 1515", "sword 1515")
    for hross, points in ((fast, 10), (slow, 6)):
        assert max(game.map.distance("1515", h) for h in game.reach(hross)) == points
    with pytest.raises(hexnb.IllegalAction, match="cannot get to 1522 on 6 MP"):
        game.move(slow, "1522")


@pytest.mark.parametrize("scenario", ["sandbox", "great-hunt"])
@pytest.mark.parametrize(("charge_chance", "best"), [(6, min), (0, max)])
def test_a_hnakra_ends_in_the_best_hex_of_its_whole_reach(scenario, charge_chance, best):
    units = "sword 1515", "hnakra 1516"
    game, sword, hnakra = field(*units, scenario=scenario, seats=1, charge_chance=charge_chance)
    rng, distance = Random(1), game.map.distance
    for _ in range(40):
        prey, start = rng.choices(game.map.hexes, k=2)
        game.edit(sword, hex=prey)
        game.edit(hnakra, hex=start)
        gaps = {h: distance(h, prey) for h in (start, *game.reach(hnakra))}
        assert gaps[swim(game, hnakra)] == best(gaps.values())


def test_the_listed_steps_follow_undo_forks_and_edits():
    def listed(game):
        return {action.to for action in game.actions() if action.kind == "step"}

    game, sword = field("sword 1010")
    twin, around = game.fork(), game.map.neighbors
    do(game, "step", sword, to="1011")
    do(twin, "step", sword, to="1009")
    assert (listed(game), listed(twin)) == (set(around("1011")), set(around("1009")))
    game.undo()
    assert listed(game) == set(around("1010"))
    game.edit(sword, hex="2020")
    assert listed(game) == set(around("2020"))
