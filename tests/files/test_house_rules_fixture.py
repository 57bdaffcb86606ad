"""A frozen save with house rules, arrivals, a new kind and a new terrain.

On turn 1 a harpoon set out from 1010 for 1013, and a pothole stopped it in 1012. A sword arrived on
turn 2, where the game was saved. A second harpoon is due in 0505 on turn 3.
"""

import json
from fractions import Fraction

import pytest

import hexnb
from tests.files.test_saves import followed, holds
from tests.stored import FIXTURES

SAVE = FIXTURES / "house-rules.json"
HARPOON = "red-harpoon-1"


@hexnb.rule("enter")
def potholes(move):
    """Whoever enters a pothole stops on a 1 or 2."""
    if move.hex.endswith("12") and move.roll("pothole") <= 2:
        move.stop()


@hexnb.rule("battle")
def sitting_duck(battle):
    """A target in a pothole is attacked two columns higher."""
    if battle.defenders[0].hex.endswith("12"):
        battle.shift(2)


def test_it_opens_and_replays_without_its_rules():
    game = hexnb.load(SAVE)
    assert (game.turn, game.units[HARPOON].hex, game.units["red-sword-1"].hex) == (
        2,
        "1012",
        "0101",
    )
    assert (game.counters["harpoon"].like, game.map.terrain("1008")) == ("sword", "slush")
    assert "House rule potholes: The move ends in 1012." in [event.text for event in game.log]
    for game.step, (stored, _) in enumerate(followed(json.loads(SAVE.read_bytes()))):
        assert holds(game.position, stored) and ">Harpoon<" in game.to_svg()
    # Without the rules, an answer about what comes next would be wrong.
    asks = lambda: game.reach(HARPOON), lambda: game.odds(HARPOON, "hnakra-1"), game.hint
    for ask in (game.end_phase, *asks):
        with pytest.raises(hexnb.IllegalAction, match=r"rules=\[potholes, sitting_duck\]"):
            ask()


def test_it_plays_on_with_them():
    game = hexnb.load(SAVE, rules=[potholes, sitting_duck])
    # A harpoon has 4 MP, and slush costs 3.
    assert "1009" in game.reach(HARPOON) and "1008" not in game.reach(HARPOON)
    trial = game.fork()
    trial.edit(HARPOON, hex="1011")
    assert trial.reach(HARPOON)["1013"] == Fraction(2, 3)
    # Strength 12 is column 10-12, before a pothole or slush shifts it.
    assert trial.odds(HARPOON, trial.place("hnakra", "1012")).column == "16-18"
    trial.edit(HARPOON, hex="1010")
    assert trial.odds(HARPOON, trial.place("hnakra", "1008")).column == "7-9"
    game.end_phase()
    assert (game.turn, game.units["red-harpoon-2"].hex) == (3, "0505")
    game.players = {"red": "novice"}
    game.autoplay()
    assert game.result.finished
