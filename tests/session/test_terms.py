"""The terms of a game: what can be read of them, and what `new`, `fork` and `load` change."""

import re

import pytest

import hexnb
from tests.inside import to_json, to_toml
from tests.playing import GAMES
from tests.stored import complaint, opened


@pytest.mark.parametrize("name", GAMES)
def test_a_turn_limit_ends_the_game(name):
    for game in (hexnb.new(name, seed=1, turn_limit=2), hexnb.new(name, seed=1).fork(turn_limit=2)):
        game.players = dict.fromkeys(game.sides, "novice")
        game.autoplay()
        assert (game.name, game.turn, game.result.finished) == (name, 2, True)
        assert opened(to_json(game), "game.json").scenario.turn_limit == 2


def test_a_turn_limit_that_cannot_hold_is_refused():
    game = hexnb.new("hot-spot")
    game.jump(turn=3)
    with pytest.raises(hexnb.HexnbError, match="turn must be a whole number from 1 to 2"):
        game.fork(turn_limit=2)
    with pytest.raises(hexnb.HexnbError, match="never ends"):
        hexnb.new("hot-spot", "sandbox", turn_limit=2)


def test_tables_and_overrides_are_copies_of_what_is_in_force():
    changes = {"counters": {"legion": {"move": 9}}, "tables": {"combat": {"1": {"1": "Dx"}}}}
    game = hexnb.new("hack-and-sack", overrides=changes)
    assert (game.overrides, game.tables["combat"]["1"]["1"]) == (changes, "Dx")
    game.tables["combat"]["1"]["1"] = "Ax"
    assert game.view("jersey").tables["combat"]["1"]["1"] == "Dx"
    assert hexnb.new("hack-and-sack").overrides == {}


@pytest.mark.parametrize("file", ["game.json", "game.toml"])
def test_load_takes_options(file, tmp_path):
    game = hexnb.new("hack-and-sack", "skirmish", seed=1)
    game.apply(game.actions()[0])
    game.save(tmp_path / file)
    other = hexnb.load(tmp_path / file, options={"zones_of_control": False})
    assert (other.options["zones_of_control"], other.position) == (False, game.position)
    assert hexnb.load(tmp_path / file, options={"zones_of_control": True}).step == (
        file == "game.json"
    )


LATE = """
game = "hack-and-sack"
base = "skirmish"
[[units]]
kind = "NRA Unit"
hex = 1205
arrives = 2
confused = true
"""


@pytest.mark.parametrize("through", [None, to_json, to_toml])
def test_a_unit_arrives_on_its_turn_beside_a_hex_that_is_taken(through):
    game = opened(LATE, "late.toml")
    start = hexnb.new("hack-and-sack", "skirmish", seed=1).units
    assert game.units == start and "1205" in {unit.hex for unit in start.values()}
    game = opened(through(game), "again.txt") if through else game
    while game.turn == 1:
        game.apply(game.actions()[-1])
    (late,) = (unit for name, unit in game.units.items() if name not in start)
    assert (late.kind, late.confused, game.map.distance(late.hex, "1205")) == ("nra-unit", True, 1)
    assert len(opened(to_toml(game), "later.toml").scenario.arrivals) == 0


@pytest.mark.parametrize(
    ("clean", "typed", "said"),
    [("arrives = 2", "arrives = 0", "arrives must be"), ("1205", "9999", "arrival 1: .*9999")],
)
def test_a_bad_arrival_is_refused_when_the_file_opens(clean, typed, said):
    assert re.search(said, complaint(LATE.replace(clean, typed), "late.toml"))
