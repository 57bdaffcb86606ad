"""Routes are cached under the enemies near a unit, and must be what a plain search would find."""

from random import Random

import pytest

import hexnb
from benchmarks.invented import invent
from hexnb.games.classic.rules import movement
from hexnb.kit.paths import search
from hexnb.registry import definition_of
from hexnb.session.game import table_of


def plain_search(state, unit):
    def legs(here):
        priced = (movement.price(state, unit, here, to) for to in state.map.neighbors(here))
        return [leg for leg in priced if len(leg) == 4]

    return search(unit.hex, legs, movement.allowance(state, unit))


@pytest.mark.parametrize("seed", range(8))
def test_every_route_in_a_random_game_is_that_of_a_plain_search(seed):
    plan = invent(seed)
    plan["rules"] |= {"zones": ["none", "stop", "cost", "locked"][seed % 4]}
    plan["rules"] |= {"zone_to_zone": seed < 4}
    game = hexnb.new(definition_of("classic").designer.define(plan, "invented", None), seed=seed)
    rng, compared = Random(seed), 0
    while actions := game.actions():
        state = table_of(game).position().state
        for unit in state.of(state.phasing):
            if not movement.why_immobile(state, unit):
                found = movement.passable(state, unit)
                assert list(found.items()) == list(plain_search(state, unit).items())
                compared += 1
        game.apply(rng.choice(actions))
    assert compared > 50
