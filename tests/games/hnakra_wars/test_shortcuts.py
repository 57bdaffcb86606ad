"""What is worked out in bulk, or kept between orders, agrees with the plain way."""

from random import Random

import pytest

import hexnb
from hexnb.games.hnakra_wars.rules.ranges import clearance, hex_number, ranges
from tests.games.hnakra_wars.helpers import do, field, swim


def test_ranges_in_bulk_are_the_maps_distances():
    hexmap = hexnb.new("hnakra-wars", "long", seed=1).map
    hexes = ["0101", "0230", "3001", "1515", "-3,104", "999999,-999999", "-999999,999999"]
    for h in hexes:
        assert ranges(h, map(hex_number, hexes)) == [hexmap.distance(h, other) for other in hexes]


@pytest.mark.parametrize("crowd", [1, 20, 200])
def test_clearance_is_the_distance_to_the_nearest(crowd):
    hexmap = hexnb.new("hnakra-wars", seed=1).map
    hexes = Random(crowd).sample(hexmap.hexes, crowd)
    for h in hexmap.hexes[::7]:
        nearest = min(hexmap.distance(h, other) for other in hexes)
        assert clearance(h, set(map(hex_number, hexes))) == nearest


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
