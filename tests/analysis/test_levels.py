"""`hexnb.bot`."""

import pickle
from random import Random

import pytest

import hexnb
from tests.playing import GAMES, short


@pytest.mark.parametrize("name", GAMES)
def test_a_level_as_a_function_plays_as_it_does_by_name(name):
    logs = set()
    for level in ("random", "novice", "expert"):
        named, called = (hexnb.new(name, short(name), seed=1) for _ in range(2))
        named.players = dict.fromkeys(named.sides, level)
        called.players = dict.fromkeys(named.sides, pickle.loads(pickle.dumps(hexnb.bot(level))))
        named.autoplay(1)
        called.autoplay(1)
        assert called.log == named.log
        logs.add(called.log)
    assert len(logs) == 3


def test_refusals():
    game, expert = hexnb.new("classic", seed=1), hexnb.bot("expert")
    with pytest.raises(hexnb.HexnbError, match="Did you mean 'expert'"):
        hexnb.bot("expret")
    for arguments, message in [
        ((game, game.actions(), Random(0)), "takes a view"),
        ((game.view("blue"), game.actions(), Random(0)), "blue has nothing to decide"),
        ((game.view("red"), [], Random(0)), "needs actions"),
        ((game.view("red"), game.actions(), 0), "random.Random"),
    ]:
        with pytest.raises(hexnb.HexnbError, match=message):
            expert(*arguments)
