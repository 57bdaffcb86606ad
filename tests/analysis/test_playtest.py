"""`hexnb.check`: each way of being unsound is found, and the figures count what they say."""

import random
import re

import pytest

import hexnb
from hexnb.analysis.trials import Trial
from tests.inside import rules_of, state_of
from tests.playing import GAMES


def checked(game, n=2):
    return hexnb.check(game, n, jobs=1, progress=False)


def skirmish(*rules):
    return hexnb.new("hnakra-wars", "skirmish", seed=1, rules=rules, turn_limit=2)


@pytest.mark.parametrize("name", GAMES)
@pytest.mark.slow
def test_a_shipped_game_is_sound_and_its_columns_are_its_battles(name):
    game = hexnb.new(name, seed=1, turn_limit=3)
    report = checked(game, 1)
    assert report and report.problems == () and report.length <= 3 and game.step == 0
    columns = rules_of(game).columns(state_of(game).setup)
    assert set(report.unused["columns"]) < set(columns)


def test_a_game_that_one_side_cannot_lose_shows_in_every_figure():
    @hexnb.rule("victory")
    def gift(end):
        if end.game.phase == "movement":
            end.win("blue", "a gift")

    report = checked(skirmish(gift), 4)
    assert report.balance["blue"] == pytest.approx((1, 0.5101, 1), abs=1e-4)  # Wilson, 4 of 4.
    assert (report.balance["red"][0], report.skill[0], report.length) == (0, 0.5, 1)
    assert "tank" in " ".join(report.unused["counters"]) and len(report.unused["hexes"]) > 100
    assert "Blue 100% (51% to 100%)" in repr(report)
    assert "<img" in report._repr_html_() and len(report.plot().axes) == 4


def test_the_lead_changes_only_when_another_side_is_ahead():
    standings = [(0, 0), (1, 0), (1, 1), (2, 1), (2, 3), (3, 3), (4, 3)]
    assert Trial("experts", standings=standings).lead_changes == 2


@hexnb.rule("phase")
def fickle(start):
    start.award("red", random.random())


@hexnb.rule("phase")
def broken(start):
    if start.game.turn == 2:
        raise ValueError("<b>")


@pytest.mark.parametrize(
    ("start", "said"),
    [
        (lambda: skirmish(fickle), "two different games"),
        (lambda: skirmish(broken), r"house rule broken failed"),
        (lambda: hexnb.new("hot-spot", "sandbox"), "never ends"),
        (lambda: hexnb.new("hnakra-wars", "doing-nothing"), "no verdict|never ends"),
    ],
)
def test_an_unsound_game_is_false_and_says_why(start, said):
    report = checked(start(), 1)
    assert not report and re.search(said, " ".join(report.problems))
    assert "<b>'" not in report._repr_html_()


@pytest.mark.slow
def test_workers_give_the_same_report():
    pooled = hexnb.check(skirmish(), 3, jobs=2, progress=False)
    assert repr(pooled) == repr(checked(skirmish(), 3))


def test_a_design_that_nobody_can_win_is_reported_as_drawn(tmp_path):
    (path := tmp_path / "dull.toml").write_text('game="classic"\nturn_limit=1\nmap.rows=". ."')
    assert "Draws: 2 of the experts' 2 games" in repr(checked(hexnb.load(path)))


def test_only_a_hex_that_could_be_entered_counts_as_unused(tmp_path):
    (tmp_path / "isle.toml").write_text(
        'game = "classic"\nturn_limit = 1\nunits = [{ kind = "foot", hex = "0101" }]\n'
        '[terrains]\nland = { symbol = "." }\nsea = { symbol = "~", impassable = true }\n'
        '[map]\nrows = ". ~ ."\n[counters]\n'
        'foot = { side = "red", attack = 1, defend = 1, move = 1 }'
    )
    report = hexnb.check(hexnb.load(tmp_path / "isle.toml"), 2, jobs=1, progress=False)
    assert report.unused["hexes"] == ["0301"]
