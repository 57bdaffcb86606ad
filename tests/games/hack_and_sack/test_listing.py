"""What is kept from one position to the next never shows in the answers."""

from concurrent.futures import ThreadPoolExecutor
from random import Random

import pytest

import hexnb
from hexnb.engine.position import Position
from hexnb.engine.view import observed
from hexnb.games.hack_and_sack.rules.routes import flight_to, routes
from tests.inside import state_of

from .helpers import listed


def from_scratch(game):
    position = observed(game.view(game.to_act))
    return Position(position.rules, position.state.evolve(units=dict(position.state.units)))


def wander_on(game, seed, steps=150):
    rng, lists = Random(seed), []
    for _ in range(steps):
        lists.append(game.actions())
        game.apply(rng.choice(lists[-1]))
    return lists


@pytest.mark.parametrize("zones", [True, False])
def test_the_actions_after_a_move_are_those_of_the_same_position_made_afresh(zones):
    game, rng = hexnb.new("hack-and-sack", seed=3, options={"zones_of_control": zones}), Random(3)
    for _ in range(600):
        actions = game.actions()
        assert actions == from_scratch(game).actions() == game.actions()
        game.apply(rng.choice(actions))


def test_a_ship_flies_by_the_route_that_the_board_shows():
    game, rng, hops = hexnb.new("hack-and-sack", seed=5), Random(5), 0
    for _ in range(300):
        state, action = state_of(game), rng.choice(game.actions())
        if (
            action.kind == "move"
            and state.counter(ship := state.units[action.unit]).type == "space"
        ):
            shown = routes(state, ship)
            assert {a.to for a in listed(game, "move", ship.id)} <= shown.keys()
            for to, (_, _, path) in shown.items():
                if 1 < len(path) < 5:
                    assert flight_to(state, ship, to) == path
                    hops += 1
        game.apply(action)
    assert hops


def test_forks_played_from_several_threads_list_what_they_would_alone():
    game = hexnb.new("hack-and-sack", seed=4)
    alone = [wander_on(game.fork(seed=seed), seed) for seed in range(4)]
    forks = [game.fork(seed=seed) for seed in range(4)]
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(wander_on, forks, range(4))) == alone
