"""What the computer's players, hints and users' bots must do in every game."""

import re
from itertools import islice
from random import Random

import pytest

import hexnb
from hexnb.registry import NAMES
from hexnb.session import computer
from hexnb.session.game import table_of
from tests.playing import SECRETIVE, disguise_for, offering, positions, variant_id

every_game = pytest.mark.parametrize("name", NAMES)


def seated(game, player):
    game.players = dict.fromkeys(game.sides, player)
    return game


def spread(name, every, last):
    """Yield positions from a game in which the forces meet."""
    return islice(positions(hexnb.new(name, seed=1), 1, lively=True), 0, last, every)


@every_game
def test_a_seed_fixes_an_experts_game_even_if_it_is_saved_on_the_way(name, tmp_path):
    straight, broken = (seated(hexnb.new(name, seed=4), "expert") for _ in range(2))
    straight.autoplay(turns=2)
    broken.autoplay(turns=1)
    broken.save(tmp_path / "half.json")
    resumed = hexnb.load(tmp_path / "half.json")
    resumed.autoplay(turns=1)
    assert straight.turn == 3
    assert (resumed.position, resumed.log) == (straight.position, straight.log)


@pytest.mark.parametrize("name", offering("setup"))
def test_experts_set_up_for_themselves(name):
    game = seated(hexnb.new(name, seed=2, options={"setup": "free"}), "expert")
    assert game.phase == "setup"
    game.autoplay(turns=1)
    assert game.turn == 2
    assert {unit.side for unit in game.units.values()} >= set(game.sides)


@every_game
@pytest.mark.parametrize("kept", [0, 0.2, 0.7])
def test_experts_play_on_from_an_edited_position(name, kept):
    game, rng = seated(hexnb.new(name, seed=3), "novice"), Random(3)
    game.autoplay(turns=1)
    before = game.position
    for unit in list(game.units):
        if unit in game.units and rng.random() >= kept:
            game.remove(unit)
    game.jump(turn=5)
    assert len(game.units) < len(before["units"])
    seated(game, "expert").autoplay(turns=1)
    assert game.turn == 6 or game.result.finished


@every_game
def test_a_hint_is_the_experts_legal_choice_with_a_reason_and_changes_nothing(name):
    kinds = set()
    for game in spread(name, 9, 200):
        before = game.position, game.step, game.log
        hint = game.hint()
        assert (game.position, game.step, game.log) == before
        assert re.fullmatch(r"[A-Z0-9]((?![.!?] ).)+\.", hint.reason), hint.reason
        twin = game.fork()
        twin.apply(hint.action)
        assert twin.step == game.step + 1
        assert computer.ask(table_of(game), {game.to_act: "expert"}).action == hint.action
        kinds.add(hint.action.kind)
    assert len(kinds) > 2


@every_game
def test_there_is_no_hint_once_the_game_is_over(name):
    game = hexnb.new(name, seed=1)
    game.concede(game.sides[0])
    with pytest.raises(hexnb.HexnbError, match="game is over"):
        game.hint()


@pytest.mark.parametrize("name", SECRETIVE, ids=variant_id)
def test_a_hint_does_not_depend_on_the_other_sides_secrets(name):
    disguise = disguise_for(name)
    compared = 0
    for game in spread(name, 11, 250):
        one, other, rng, side = game.fork(), game.fork(), Random(game.step), game.to_act
        one.position, other.position = disguise(game, side, rng), disguise(game, side, rng)
        # Both are edited, so that their histories are equally long.
        if one.position != other.position and one.step == other.step:
            assert one.hint() == other.hint()
            compared += 1
    assert compared > 5


def test_a_bots_rng_does_not_count_a_rivals_secret_orders():
    def draws(red_orders):
        def blue(view, actions, rng):
            drawn.append(rng.random())
            return actions[0] if len(drawn) < 3 else actions[-1]

        drawn, game = [], hexnb.new("hnakra-wars", seed=1, players={"blue": blue})
        for _ in range(red_orders):
            game.apply(game.actions()[0])
        game.end_phase()
        game.autoplay()
        return drawn[:3]

    assert draws(0) == draws(1) == draws(4)
    assert len(set(draws(0))) == 3


def _crash(view, actions, rng):
    raise KeyError("my slip")


@every_game
@pytest.mark.parametrize(
    ("bot", "message"),
    [
        (_crash, r"failed with KeyError\('my slip'\)"),
        (lambda view, actions, rng: "charge", "must return an action, not 'charge'"),
        (lambda view, actions, rng: hexnb.Action("fly"), r"chose Action\('fly'\)"),
        (
            lambda view, actions, rng: view.action("move", unit="nobody", to=view.map.hexes[0]),
            r"chose Action\('move', unit='nobody'",
        ),
    ],
    ids=["raises", "no action", "no such kind", "illegal"],
)
def test_a_faulty_bot_gets_a_clear_error_and_the_game_goes_on(name, bot, message):
    game = hexnb.new(name, seed=1)
    before = game.position, game.log, game.step
    with pytest.raises(hexnb.HexnbError, match=f"player for {game.to_act} {message}"):
        seated(game, bot).autoplay()
    assert (game.position, game.log, game.step) == before
    seated(game, "random").autoplay(turns=1)
    assert game.turn == 2
