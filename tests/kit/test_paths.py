"""The shared path search, against every path of small random maps."""

from random import Random

import pytest

from hexnb.kit.paths import costs_from, flood, search


def random_legs(rng):
    def leg(to):
        return to, rng.choice([0.5, 1, 2]), int(rng.random() < 0.3), rng.random() < 0.2

    # Whether a move ends depends on the place entered, as a zone of control does.
    ends = {place: rng.random() < 0.2 for place in range(7)}
    return {p: [(*leg(to)[:3], ends[to]) for to in rng.sample(range(7), 3)] for p in range(7)}


def every_route(legs, budget, route=(0, 0, ())):
    risks, cost, path = route
    for to, price, risk, ends in legs[path[-1] if path else 0]:
        if to not in (0, *path) and cost + price <= budget:
            longer = risks + risk, cost + price, (*path, to)
            yield longer
            if not ends:
                yield from every_route(legs, budget, longer)


@pytest.mark.parametrize("seed", range(40))
def test_each_route_is_the_safest_and_then_the_cheapest(seed):
    legs = random_legs(Random(seed))
    best = {route[2][-1]: route for route in sorted(every_route(legs, 4), reverse=True)}
    assert search(0, legs.get, 4, tie=tuple) == best
    found = search(0, legs.get, 4)
    assert {p: route[:2] for p, route in found.items()} == {p: r[:2] for p, r in best.items()}
    assert [*search(0, legs.get, 4, cheapest=0.5).items()] == [*found.items()]
    for goal, route in found.items():
        assert search(0, legs.get, 4, goal=goal)[goal] == route


@pytest.mark.parametrize("seed", range(20))
def test_a_flood_finds_the_same_routes_in_the_same_order_where_all_steps_are_alike(seed):
    legs = {
        p: [(to, 1, 0, ends) for to, *_, ends in v] for p, v in random_legs(Random(seed)).items()
    }
    for budget in (0, 1.5, 4):
        assert [*flood(0, legs.get, budget).items()] == [*search(0, legs.get, budget).items()]


def test_no_step_is_asked_for_where_the_cheapest_could_not_be_paid():
    legs = {"start": [("edge", 1.5, 0, False)]}
    assert search("start", legs.__getitem__, 2, cheapest=1) == {"edge": (0, 1.5, ("edge",))}


def test_a_risky_short_cut_still_reaches_what_the_safe_way_cannot():
    legs = {
        "start": [("bridge", 1, 1, False), ("ford", 1, 0, False)],
        "ford": [("bridge", 1, 0, False)],
        "bridge": [("town", 1, 0, False)],
        "town": [],
    }
    found = search("start", legs.get, 2)
    assert found["bridge"] == (0, 2, ("ford", "bridge"))
    assert found["town"] == (1, 2, ("bridge", "town"))


def test_between_equal_routes_the_first_found_wins():
    legs = {"a": "cb", "b": "d", "c": "d", "d": ""}
    found = search("a", lambda here: [(to, 1, 0, False) for to in legs[here]])
    assert list(found) == ["c", "b", "d"]
    assert found["d"][2] == ("c", "d")


def test_costs_are_counted_from_the_nearest_start():
    def legs(here):
        return [(to, 1, 0, False) for to in (here - 1, here + 1) if 0 <= to <= 5]

    assert costs_from({0: 0, 1: 7, 5: 1}, legs) == {0: 0, 1: 1, 2: 2, 3: 3, 4: 2, 5: 1}
    assert costs_from({}, legs) == {}


def test_a_free_step_takes_its_turn_among_routes_of_the_same_cost():
    legs = {"s": [("b", 1, 0, False), ("a", 1, 0, False)], "a": [("c", 0, 0, False)]}
    assert list(search("s", lambda here: legs.get(here, ()), tie=tuple)) == ["a", "c", "b"]
