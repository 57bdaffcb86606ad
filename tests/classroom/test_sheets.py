"""A sheet describes the scenario that is played, and says which rules are ours."""

import re
from html import unescape

import pytest

import hexnb
from tests.classroom.test_classroom import rows_of

PUBLISHED = ["hack-and-sack", "hot-spot", "hnakra-wars"]


def counters_on(sheet):
    return {row[1] for row in rows_of(sheet) if not row[0]} - {"Counter"}


def text_of(*given):
    return unescape(hexnb.sheet(*given).html)


@pytest.mark.parametrize("name", PUBLISHED)
def test_a_skirmishs_sheet_has_the_counters_that_its_games_see_and_no_others(name):
    game = hexnb.new(name, "skirmish", seed=1)
    sheet = hexnb.sheet(name, scenario="skirmish")
    kinds = {piece.kind for piece in (*game.units.values(), *game.bodies.values())}
    kinds |= {"unarmed"} & set(game.counters)  # A scared hross drops its weapon.
    assert counters_on(sheet) == {game.counters[kind].name for kind in kinds}
    assert counters_on(sheet) < counters_on(hexnb.sheet(name, "sandbox"))
    assert f"It ends after turn {game.scenario.turn_limit}." in sheet.html
    assert f'download="{name}-skirmish-sheet.html"' in sheet._repr_html_()
    game.players = dict.fromkeys(game.sides, "random")
    game.autoplay()
    assert hexnb.sheet(game).html == sheet.html  # Not even the dead are dropped.


@pytest.mark.parametrize(
    ("name", "other", "only_in_the_skirmish", "only_in_the_other"),
    [
        ("hack-and-sack", None, ["wins after turn 4"], ["wins after turn 15", "Hopat", "Guard"]),
        ("hot-spot", None, ["to the end of turn 6"], ["long run of turns", "Long crustal"]),
        ("hnakra-wars", "pressure-ridge", [], ["Turn Mode", "Rough ice"]),
        ("hnakra-wars", "long", ["In a hunt"], []),
    ],
)
def test_a_sheet_has_only_the_rules_that_its_scenario_needs(
    name, other, only_in_the_skirmish, only_in_the_other
):
    texts, phrases = (text_of(name, "skirmish"), text_of(name, other)), only_in_the_skirmish
    found = [[p for p in (*phrases, *only_in_the_other) if p in text] for text in texts]
    assert found == [only_in_the_skirmish, only_in_the_other]


def test_a_sheet_has_one_editions_rules():
    for edition, name in ((1, "first"), (2, "second")):
        text = text_of(hexnb.new("hnakra-wars", options={"edition": edition}))
        assert re.findall(r"in the (\w+) edition</h2>", text) == [name]


def test_counters_that_come_later_or_by_choice_are_on_the_sheet():
    assert {"Hopat Cong", "Guard Infantry", "Catapult"} <= counters_on(hexnb.sheet("hack-and-sack"))
    game = hexnb.new("hot-spot", options={"setup": "free"})
    assert counters_on(hexnb.sheet(game)) == {c.name for c in game.counters.values()}


@pytest.mark.parametrize(
    ("name", "ruling"),
    [
        ("hack-and-sack", "A hex holds one unit"),  # HS-65
        ("hack-and-sack", "Boarding costs the passenger 1 MP"),  # HS-22
        ("hot-spot", "holding Central to the end"),  # HO-62
        ("hnakra-wars", "costs a fine"),  # HN-55
    ],
)
def test_our_rulings_are_marked(name, ruling):
    (passage,) = (p for p in re.findall("<i>.*?</i>", text_of(name, "skirmish")) if ruling in p)
    assert passage.startswith("<i>Our ruling: ")


def test_every_scenario_has_a_sheet_and_a_wrong_one_is_refused():
    for scenario in (s for s in hexnb.scenarios() if s.playable):
        text = text_of(scenario.game, scenario.name)
        assert f"<h2>{scenario.title}</h2>" in text and "turn None" not in text
    with pytest.raises(hexnb.HexnbError, match="Did you mean 'skirmish'"):
        hexnb.sheet("hot-spot", "skirmsh")
    with pytest.raises(hexnb.HexnbError, match="has its scenario already"):
        hexnb.sheet(hexnb.new("hot-spot"), "skirmish")
