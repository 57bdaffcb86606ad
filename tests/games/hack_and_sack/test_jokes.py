"""Jokes are only ever words in the log."""

import pytest

import hexnb

from .helpers import JERSEY_MOVE, KRYLON_COMBAT, E, do, events, field, hx, path


def serious(game):
    return [event for event in game.log if event.kind != "joke"]


def assert_only_a_joke(play, rule):
    """Play with jokes and without: the one joke cites `rule`, and all else is the same."""
    funny, plain = play(True), play(False)
    assert rule in {event.rule for event in events(funny, "joke")}
    assert not any(event.dice for event in events(funny, "joke"))
    assert (list(plain.log), plain.position) == (serious(funny), funny.position)


@pytest.mark.parametrize(
    ("others", "result", "rule"),
    [
        ("lawyer 1,0", "Dx", "II.1"),
        ("jersey-cow 1,0", "Dx", "V.9"),
        ("bikers 1,0; centurion -1,0", "Dx", "IV.7"),
        ("accountant 1,0", "Ax", "V.6"),
        ("accountant 1,0; centurion -1,0", "Ax", "VIII.4"),
        ("bikers 1,0", "Dc", "VIII"),
        ("bikers 1,0", "nr", "VIII"),
    ],
)
def test_battle_jokes(others, result, rule):
    def play(jokes):
        game = field(f"samurai 0,0; {others}", KRYLON_COMBAT, result=result, jokes=jokes)
        game.attack("samurai-1", hx("1,0"))
        return game

    assert_only_a_joke(play, rule)


def test_the_turn_signal():
    def play(jokes):
        game = field("samurai 0,0", road="0,0 1,0", jokes=jokes)
        game.move("samurai-1", path("1,0 2,0"))
        return game

    assert_only_a_joke(play, "VII")


def test_the_jeer_at_a_city_with_no_room():
    def play(jokes):
        game = field("bikers 0,0", "reinforcement", turn=8, city="0,0", rest="water", jokes=jokes)
        game.end_phase()
        return game

    assert_only_a_joke(play, "VI.1")


@pytest.mark.parametrize("jokes", [True, False])
def test_the_cows_moon_jump(jokes):
    game = field("jersey-cow 0,0; space-cruiser 1,0", JERSEY_MOVE, jokes=jokes)
    do(game, "wander", "jersey-cow-1", dice=[E])
    with pytest.raises(hexnb.IllegalAction) as caught:
        do(game, "load", "jersey-cow-1", target="space-cruiser-1")
    assert ("moon" in caught.value.reason) == jokes


def test_a_whole_game_runs_the_same_without_jokes():
    seats = {"krylon": "random", "jersey": "random"}
    funny, plain = (
        hexnb.new("hack-and-sack", seed=3, players=seats, options={"jokes": jokes})
        for jokes in (True, False)
    )
    funny.autoplay()
    plain.autoplay()
    assert events(funny, "joke")
    assert (list(plain.log), plain.position) == (serious(funny), funny.position)
